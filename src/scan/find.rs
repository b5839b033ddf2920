//! Searches for any byte of a small set.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, mask8x16, u8x16};

use super::{BLOCK, load_at, load_word};

const LANES: usize = 16;

/// A test of sixteen bytes at once.
pub(crate) trait ByteSet: Copy {
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S>;

    /// The offset of the first match, or else the length, if memchr can search for this set.
    fn find_with_memchr(self, _: &[u8]) -> Option<usize> {
        None
    }
}

impl<const N: usize> ByteSet for [u8; N] {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        let mut found = bytes.simd_eq(self[0]);
        for &member in &self[1..] {
            found |= bytes.simd_eq(member);
        }
        found
    }

    #[inline(always)]
    fn find_with_memchr(self, bytes: &[u8]) -> Option<usize> {
        let found = match *self.as_slice() {
            [a] => memchr::memchr(a, bytes),
            [a, b] => memchr::memchr2(a, b, bytes),
            [a, b, c] => memchr::memchr3(a, b, c, bytes),
            _ => return None,
        };
        found.or(Some(bytes.len()))
    }
}

/// The bytes that are not in a set.
#[cfg(feature = "tree")]
#[derive(Clone, Copy)]
pub(crate) struct AllBut<T>(pub(crate) T);

#[cfg(feature = "tree")]
impl<T: ByteSet> ByteSet for AllBut<T> {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        !self.0.mask(bytes)
    }
}

/// Every byte up to the space, and those of another set.
#[derive(Clone, Copy)]
struct UpToSpaceOr<T>(T);

impl<T: ByteSet> ByteSet for UpToSpaceOr<T> {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.simd_le(b' ') | self.0.mask(bytes)
    }
}

/// The bytes that folding a name to lower case may change: capitals, NUL and all but ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Unfolded;

impl ByteSet for Unfolded {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        Capitals.mask(bytes) | (bytes - 1).simd_ge(0x7F)
    }
}

/// Every byte but visible ASCII and DEL, and those of another set.
#[derive(Clone, Copy)]
struct InvisibleOr<T>(T);

impl<T: ByteSet> ByteSet for InvisibleOr<T> {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.bitcast::<i8x16<S>>().simd_lt(b'!' as i8) | self.0.mask(bytes)
    }
}

#[derive(Clone, Copy)]
struct Capitals;

impl ByteSet for Capitals {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        (bytes - b'A').simd_le(b'Z' - b'A')
    }
}

/// Up to sixteen bytes of visible ASCII.
pub(crate) struct ShortWord {
    pub(crate) len: usize,
    pub(crate) has_capitals: bool,
    /// The byte after it.
    pub(crate) next: u8,
}

/// The word that starts `bytes` and holds no byte of `set`, unless they are too short to load.
#[inline(always)]
pub(crate) fn short_word(bytes: &[u8], set: impl ByteSet) -> Option<ShortWord> {
    let bytes: &[u8; LANES + 1] = bytes.first_chunk()?;
    let lanes: &[u8; LANES] = bytes.first_chunk()?;
    let stops = matches(lanes, InvisibleOr(set)) | 1 << LANES;
    let len = stops.trailing_zeros() as usize;
    let has_capitals = matches(lanes, Capitals) & (stops ^ (stops - 1)) != 0;
    Some(ShortWord { len, has_capitals, next: bytes[len] })
}

/// The offset of the first byte of `set` in `window[range]`, or `range.end`.
///
/// The first `NEAR` bytes, up to three vectors, are searched inline and with no branch. That looks
/// past the range, so pass as long a window as there is.
#[inline(always)]
pub(crate) fn find<const NEAR: usize>(
    window: &[u8],
    range: Range<usize>,
    set: impl ByteSet,
) -> usize {
    let (rest, len) = (&window[range.start..], range.end - range.start);
    if let Some(near) = rest.first_chunk::<NEAR>() {
        // One test for "found, or nothing is left", since each half alone is unpredictable.
        let first = len.min((matches(near, set) | 1 << NEAR).trailing_zeros() as usize);
        if first < NEAR {
            return range.start + first;
        }
    }
    range.start + find_anywhere(rest, len, set)
}

/// Like [`find`], for ASCII whitespace as well as `set`, which holds no control character.
#[inline(always)]
pub(crate) fn find_space_or(window: &[u8], mut range: Range<usize>, set: impl ByteSet) -> usize {
    let is_stray = |byte: &u8| *byte < b' ' && !byte.is_ascii_whitespace();
    loop {
        // One comparison stands for five, and other controls are rare enough to step over.
        let at = find::<LANES>(window, range.clone(), UpToSpaceOr(set));
        if !(window.get(at).is_some_and(is_stray) && at < range.end) {
            return at;
        }
        range.start = at + 1;
    }
}

/// The offset of the first byte of `set` in `window[..len]`, or `len`.
#[inline(never)]
fn find_anywhere(window: &[u8], len: usize, set: impl ByteSet) -> usize {
    if len > 2 * BLOCK
        && let Some(found) = set.find_with_memchr(&window[..len])
    {
        return found;
    }
    let first = match window.len() {
        BLOCK.. => find_in_steps::<BLOCK>(window, len, set),
        32.. => find_in_steps::<32>(window, len, set),
        LANES.. => find_in_steps::<LANES>(window, len, set),
        _ => {
            let (low, high) = window.split_at(window.len().min(8));
            let padded = u128::from(load_word(low)) | u128::from(load_word(high)) << 64;
            matches(&padded.to_le_bytes(), set).trailing_zeros() as usize
        }
    };
    first.min(len)
}

/// The first match, or any offset from `len` on. The last step reaches back to fit the window.
#[inline(always)]
fn find_in_steps<const STEP: usize>(window: &[u8], len: usize, set: impl ByteSet) -> usize {
    let mut at = 0;
    while let Some(step) = window[at..].first_chunk::<STEP>() {
        let found = matches(step, set);
        if (found != 0) | (at + STEP >= len) {
            return at + found.trailing_zeros() as usize;
        }
        at = (at + STEP).min(window.len() - STEP);
    }
    len
}

/// A bit for each byte that is in `set`. This inlines, since it needs only the target's baseline
/// instruction set.
#[inline(always)]
fn matches<const N: usize>(bytes: &[u8; N], set: impl ByteSet) -> u64 {
    let mut found = 0;
    for (index, &lanes) in bytes.as_chunks::<LANES>().0.iter().enumerate() {
        let mask = dispatch!(Level::baseline(), simd => set.mask(u8x16::load_array(simd, lanes)).to_bitmask());
        found |= mask << (index * LANES);
    }
    found
}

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

    fn agrees_with_plain_search(search: fn(&[u8], Range<usize>) -> usize, has: fn(u8) -> bool) {
        for byte in 0..=255 {
            for place in 0..40 {
                let mut window = [b'x'; 40];
                window[place] = byte;
                for range in
                    [0..40, 3..19, 17..18, 9..9, 25..40, 28..39, 30..40, 35..40, 38..40, 40..40]
                {
                    let plain = range.clone().find(|&at| has(window[at]));
                    assert_eq!(search(&window, range.clone()), plain.unwrap_or(range.end));
                }
            }
        }
    }

    #[test]
    fn vectors_agree_with_bytes() {
        agrees_with_plain_search(
            |window, range| find::<32>(window, range, *b"&\r\0"),
            |byte| b"&\r\0".contains(&byte),
        );
        agrees_with_plain_search(
            |window, range| find::<16>(window, range, Unfolded),
            |byte| matches!(byte, 0 | b'A'..=b'Z' | 0x80..),
        );
        agrees_with_plain_search(
            |window, range| find_space_or(window, range, *b"=/"),
            |byte| b"=/ \t\n\x0C\r".contains(&byte),
        );
    }

    #[test]
    fn a_short_word_ends_at_any_invisible_byte_and_sees_only_its_own_capitals() {
        for byte in 0..=255 {
            for place in 0..20 {
                let mut bytes = *b"xxxxxxxxxxxxxxxxxxxxX";
                bytes[place] = byte;
                bytes[place + 1] = b'=';
                let stops = |byte: &u8| !matches!(byte, b'!'..=0x7F) || *byte == b'=';
                let len = bytes.iter().take(16).take_while(|byte| !stops(byte)).count();
                let word = short_word(&bytes, *b"=").unwrap();
                assert_eq!((word.len, word.next), (len, bytes[len]));
                assert_eq!(word.has_capitals, bytes[..len].iter().any(u8::is_ascii_uppercase));
            }
        }
        assert!(!short_word(b"a=CAPITALS AFTER IT", *b"=").unwrap().has_capitals);
    }

    #[test]
    fn long_searches_find_every_place() {
        for place in 0..200 {
            let mut window = [b'x'; 200];
            window[place] = b'&';
            assert_eq!(find::<48>(&window, 0..150, *b"<&"), place.min(150));
            let mut visited = Vec::new();
            fold(&window, 0..150, *b"<&", (), |(), at| visited.push(at));
            assert_eq!(visited, Vec::from_iter((place < 150).then_some(place)));
        }
    }
}
