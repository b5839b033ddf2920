//! Visits to every byte of a small set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{BLOCK, load_at};

/// Folds the offset of each byte of `set` in `window[range]` into `state`.
///
/// The dispatch is a call, so what `step` borrows stays in memory while `state` can be in a register.
#[inline(always)]
pub(crate) fn fold<T, const N: usize>(
    window: &[u8],
    range: Range<usize>,
    set: [u8; N],
    state: T,
    step: impl FnMut(T, usize) -> T,
) -> T {
    dispatch!(Level::new(), simd => fold_with(simd, window, range, set, state, step))
}

/// Like [`fold`] with narrower vectors and no dispatch, which suits a short range.
#[inline(always)]
pub(crate) fn fold_inline<T, const N: usize>(
    window: &[u8],
    range: Range<usize>,
    set: [u8; N],
    state: T,
    step: impl FnMut(T, usize) -> T,
) -> T {
    dispatch!(Level::baseline(), simd => fold_with(simd, window, range, set, state, step))
}

#[inline(always)]
fn fold_with<S: Simd, T, const N: usize>(
    simd: S,
    window: &[u8],
    Range { start: mut at, end }: Range<usize>,
    set: [u8; N],
    mut state: T,
    mut step: impl FnMut(T, usize) -> T,
) -> T {
    while at < end {
        let (block, seen) = load_at(simd, window, at);
        let mut found = block.simd_eq(set[0]);
        for &member in &set[1..] {
            found |= block.simd_eq(member);
        }
        let mut found = found.to_bitmask() >> seen & u64::MAX >> BLOCK.saturating_sub(end - at);
        while found != 0 {
            state = step(state, at + found.trailing_zeros() as usize);
            found &= found - 1;
        }
        at += BLOCK;
    }
    state
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_folds_visit_every_place_in_the_range() {
        for place in 0..200 {
            let mut window = [b'x'; 200];
            window[place] = b'&';
            for range in [0..150, 170..200] {
                let expected = Some(place).filter(|place| range.contains(place));
                assert_eq!(fold(&window, range.clone(), *b"<&", None, |_, at| Some(at)), expected);
                assert_eq!(fold_inline(&window, range, *b"<&", None, |_, at| Some(at)), expected);
            }
        }
    }
}
