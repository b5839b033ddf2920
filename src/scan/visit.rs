//! Visits to every byte of a small set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{BLOCK, load_at};

/// Calls `step` with the offset of each byte of `set` in `window[range]`, and hands `state` along.
///
/// The dispatch is a call, so what `step` borrows stays in memory while `state` can be in a register.
#[inline(always)]
pub(crate) fn visit_each<T, const N: usize>(
    window: &[u8],
    range: Range<usize>,
    set: [u8; N],
    state: T,
    step: impl FnMut(T, usize) -> T,
) -> T {
    dispatch!(Level::new(), simd => visit_each_with(simd, window, range, set, state, step))
}

#[inline(always)]
fn visit_each_with<S: Simd, T, const N: usize>(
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
    fn every_place_in_the_range_is_visited() {
        for place in 0..200 {
            let mut window = [b'x'; 200];
            window[place] = b'&';
            for range in [0..150, 170..200] {
                let expected = Some(place).filter(|place| range.contains(place));
                assert_eq!(visit_each(&window, range, *b"<&", None, |_, at| Some(at)), expected);
            }
        }
    }
}
