//! Searches for any byte of a small set.

use std::ops::Range;

use super::set::{ByteSet, LANES, UpToSpaceOr, matches};
use super::{BLOCK, load_word};

/// The offset of the first byte of `set` in `window[range]`, or `range.end`.
///
/// The first `NEAR` bytes, up to three vectors, are searched inline and with no branch. That looks
/// beyond the range, so pass as long a window as there is.
#[inline]
pub(crate) fn find<const NEAR: usize>(
    window: &[u8],
    range: Range<usize>,
    set: impl ByteSet,
) -> usize {
    let Range { mut start, end } = range;
    if let Some(last) = window.len().checked_sub(NEAR)
        && let Some(near) = window[start.min(last)..].first_chunk::<NEAR>()
    {
        let found = matches(near, set) >> (start - start.min(last)) | 1 << NEAR;
        // One test for "found, or nothing is left", since each half alone is unpredictable.
        let first = (end - start).min(found.trailing_zeros() as usize);
        if first < NEAR {
            return start + first;
        }
        start += NEAR;
    }
    find_anywhere(window, start..end, set)
}

/// Like [`find`], for ASCII whitespace as well as `set`, which holds no control character.
#[inline]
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

/// Calls `step` with the offset of each byte of `set`, for short texts in which they may be frequent.
#[inline(always)]
pub(crate) fn find_each(bytes: &[u8], set: impl ByteSet, mut step: impl FnMut(usize)) {
    for at in (0..bytes.len()).step_by(2 * LANES) {
        let rest = &bytes[at..];
        let mut found = match (rest.first_chunk::<{ 2 * LANES }>(), rest.first_chunk::<LANES>()) {
            (Some(both), _) => matches(both, set),
            (_, Some(first)) => {
                matches(first, set) | matches(&padded(&rest[LANES..]), set) << LANES
            }
            _ => matches(&padded(rest), set),
        } & !(u64::MAX << rest.len().min(2 * LANES));
        while found != 0 {
            step(at + found.trailing_zeros() as usize);
            found &= found - 1;
        }
    }
}

/// Less than a vector of `bytes`, and zeros after them.
#[inline(always)]
pub(super) fn padded(bytes: &[u8]) -> [u8; LANES] {
    let (low, high) = bytes.split_at(bytes.len().min(8));
    (u128::from(load_word(low)) | u128::from(load_word(high)) << 64).to_le_bytes()
}

#[inline(never)]
fn find_anywhere(window: &[u8], range: Range<usize>, set: impl ByteSet) -> usize {
    let Range { start, end } = range;
    if start >= end {
        return end;
    }
    // memchr has wider vectors, which saves 4% of tokenizing.
    if end - start > 2 * BLOCK
        && let Some(found) = set.find_with_memchr(&window[start..end])
    {
        return start + found;
    }
    let first = match window.len() {
        BLOCK.. => find_in_steps::<BLOCK>(window, start..end, set),
        32.. => find_in_steps::<32>(window, start..end, set),
        LANES.. => find_in_steps::<LANES>(window, start..end, set),
        _ => start + (matches(&padded(window), set) >> start).trailing_zeros() as usize,
    };
    first.min(end)
}

/// The first match, or any offset from the range's end on. The last step reaches back to fit the window.
#[inline]
fn find_in_steps<const STEP: usize>(
    window: &[u8],
    range: Range<usize>,
    set: impl ByteSet,
) -> usize {
    let mut at = range.start;
    while let Some(step) = window[at..].first_chunk::<STEP>() {
        let found = matches(step, set);
        if (found != 0) | (at + STEP >= range.end) {
            return at + found.trailing_zeros() as usize;
        }
        at += STEP;
    }
    let found = window.last_chunk::<STEP>().map_or(0, |step| matches(step, set));
    at + (found >> (at + STEP - window.len())).trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::Unfolded;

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
    fn any_range_of_a_window_of_any_size_is_searched_exactly() {
        for len in [0usize, 1, 7, 15, 16, 17, 31, 32, 47, 48, 49, 63, 64, 65, 112, 200] {
            for place in 0..=len {
                let window: Vec<_> =
                    (0..len).map(|at| if at == place { 0 } else { b'x' }).collect();
                for start in 0..=len {
                    for end in [start, len.min(start + 48), len] {
                        let expected = if (start..end).contains(&place) { place } else { end };
                        assert_eq!(find::<0>(&window, start..end, *b"&\0"), expected);
                        assert_eq!(find::<48>(&window, start..end, *b"&\0"), expected);
                    }
                }
            }
        }
    }
}
