//! Searches for any byte of a small set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};

use super::BLOCK;

/// A test of one byte, and the same test of sixteen.
pub(crate) trait ByteSet: Copy {
    fn has(self, byte: u8) -> bool;
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S>;
}

impl<const N: usize> ByteSet for [u8; N] {
    #[inline(always)]
    fn has(self, byte: u8) -> bool {
        self.iter().fold(false, |found, &member| found | (member == byte))
    }

    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        let mut found = bytes.simd_eq(self[0]);
        for &member in &self[1..] {
            found |= bytes.simd_eq(member);
        }
        found
    }
}

/// The bytes that folding a name to lower case may change: capitals, NUL and all but ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Unfolded;

impl ByteSet for Unfolded {
    #[inline(always)]
    fn has(self, byte: u8) -> bool {
        matches!(byte, 0 | b'A'..=b'Z' | 0x80..)
    }

    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        (bytes - b'A').simd_le(b'Z' - b'A') | (bytes - 1).simd_ge(0x7F)
    }
}

/// The offset of the first byte of `set` in `window[range]`, or `range.end`.
///
/// This is for short distances: it inlines, because it needs only the target's baseline
/// instruction set. It may look at bytes past the range, so pass as long a window as there is.
#[inline(always)]
pub(crate) fn find(window: &[u8], range: Range<usize>, set: impl ByteSet) -> usize {
    dispatch!(Level::baseline(), simd => find_with(simd, window, range, set))
}

#[inline(always)]
fn find_with<S: Simd>(simd: S, window: &[u8], range: Range<usize>, set: impl ByteSet) -> usize {
    let mut at = range.start;
    while let Some(bytes) = window.get(at..at + 16) {
        // With a bit for the range's end, the branch does not depend on what lies past it.
        let end = 1 << (range.end - at).min(17);
        let first =
            (set.mask(u8x16::from_slice(simd, bytes)).to_bitmask() | end).trailing_zeros() as usize;
        if first <= 16 {
            return at + first;
        }
        at += 16;
    }
    while at < range.end && !set.has(window[at]) {
        at += 1;
    }
    at
}

/// Like [`find`], for distances that may be long: after a first look it hands over to memchr.
#[inline(always)]
pub(crate) fn find_far<const N: usize>(window: &[u8], range: Range<usize>, set: [u8; N]) -> usize {
    let near = range.end.min(range.start + BLOCK);
    let at = find(window, range.start..near, set);
    // One test for "found, or nothing is left", since each half alone is unpredictable.
    if at - range.start < BLOCK { at } else { find_with_memchr(window, near..range.end, set) }
}

#[inline(never)]
fn find_with_memchr<const N: usize>(window: &[u8], range: Range<usize>, set: [u8; N]) -> usize {
    let rest = &window[range.clone()];
    let found = match *set.as_slice() {
        [a] => memchr::memchr(a, rest),
        [a, b] => memchr::memchr2(a, b, rest),
        [a, b, c] => memchr::memchr3(a, b, c, rest),
        _ => return find(window, range, set),
    };
    found.map_or(range.end, |at| range.start + at)
}

/// Calls `visit` with the offset of each byte of `set`, which must not hold NUL, from `start` on.
#[inline(always)]
pub(crate) fn for_each<const N: usize>(
    bytes: &[u8],
    start: usize,
    set: [u8; N],
    visit: impl FnMut(usize),
) {
    dispatch!(Level::new(), simd => for_each_with(simd, bytes, start, set, visit));
}

#[inline(always)]
fn for_each_with<S: Simd, const N: usize>(
    simd: S,
    bytes: &[u8],
    mut at: usize,
    set: [u8; N],
    mut visit: impl FnMut(usize),
) {
    while at < bytes.len() {
        let block = super::load(simd, &bytes[at..]);
        let mut found = block.simd_eq(set[0]);
        for &member in &set[1..] {
            found |= block.simd_eq(member);
        }
        let mut found = found.to_bitmask();
        while found != 0 {
            visit(at + found.trailing_zeros() as usize);
            found &= found - 1;
        }
        at += BLOCK;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees_with_plain_search(set: impl ByteSet) {
        for byte in 0..=255 {
            for place in 0..40 {
                let mut window = [b'x'; 40];
                window[place] = byte;
                for range in [0..40, 3..19, 17..18, 30..40, 9..9] {
                    let plain = range.clone().find(|&at| set.has(window[at]));
                    assert_eq!(find(&window, range.clone(), set), plain.unwrap_or(range.end));
                }
            }
        }
    }

    #[test]
    fn vectors_agree_with_bytes() {
        agrees_with_plain_search(*b"&\r\0");
        agrees_with_plain_search(Unfolded);
    }

    #[test]
    fn long_searches_find_every_place() {
        for place in 0..200 {
            let mut window = [b'x'; 200];
            window[place] = b'&';
            assert_eq!(find_far(&window, 0..150, *b"<&"), place.min(150));
            let mut visited = Vec::new();
            for_each(&window, 0, *b"<&", |at| visited.push(at));
            assert_eq!(visited, [place]);
        }
    }
}
