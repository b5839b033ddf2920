//! Ruling out that a tag holds any of a few words, without parsing its attributes.
//!
//! Looking for what hides an element in this way saves text a fifth or more of its instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};

use super::set::LANES;

/// The bit that tells an ASCII letter's cases apart.
const CASE: u8 = 0x20;

/// How many places one step tests.
const STEP: usize = 2 * LANES;

/// False only if none of `words`, which are lower-case letters, starts in `window[range]` in any
/// case. It goes by their first and third letters.
#[inline]
pub(crate) fn may_have_any<const N: usize>(
    window: &[u8],
    range: Range<usize>,
    words: [&str; N],
) -> bool {
    let mut at = range.start;
    while let Some(bytes) = window[at..].first_chunk::<{ STEP + 2 }>() {
        let first = places(bytes, words).trailing_zeros() as usize;
        if first < STEP || range.end - at <= STEP {
            return first < range.end - at;
        }
        at += STEP;
    }
    true
}

#[inline]
fn places<const N: usize>(bytes: &[u8; STEP + 2], words: [&str; N]) -> u64 {
    let mut places = 0;
    for start in [0, LANES] {
        let found = dispatch!(Level::baseline(), simd => starts(simd, &bytes[start..], words));
        places |= found << start;
    }
    places
}

#[inline]
fn starts<S: Simd, const N: usize>(simd: S, bytes: &[u8], words: [&str; N]) -> u64 {
    let firsts = u8x16::from_slice(simd, &bytes[..LANES]) | CASE;
    let thirds = u8x16::from_slice(simd, &bytes[2..][..LANES]) | CASE;
    let mut found = mask8x16::splat(simd, false);
    for word in words {
        found |= firsts.simd_eq(word.as_bytes()[0]) & thirds.simd_eq(word.as_bytes()[2]);
    }
    found.to_bitmask()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_just_where_it_starts_in_the_range() {
        for word in ["tea", "MILK"] {
            for place in 0..100 {
                let window = ["x".repeat(place), word.into(), "x".repeat(150)].concat();
                for range in [0..1, 0..32, 5..38, 20..90] {
                    let found = may_have_any(window.as_bytes(), range.clone(), ["tea", "milk"]);
                    assert_eq!(found, range.contains(&place));
                }
                assert!(may_have_any(
                    &window.as_bytes()[..place + 4],
                    0..place + 4,
                    ["tea", "milk"]
                ));
            }
        }
    }
}
