//! Ruling out that a tag holds any of a few words, without parsing its attributes.
//!
//! Looking for what hides an element in this way saves text a fifth or more of its instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::{BLOCK, CASE};

/// Which letters of a word are compared. With two, `php` would pass for `popover`.
const PROBES: [usize; 3] = [0, 2, 3];

/// False only if none of `words` starts in `window[range]` in any case. Each is four or more
/// lower-case letters.
#[inline(always)]
pub(crate) fn may_have_any<const N: usize>(
    window: &[u8],
    range: Range<usize>,
    words: &[&str; N],
) -> bool {
    dispatch!(Level::new(), simd => may_have_any_with(simd, &window[range.start..], range.len(), words))
}

#[inline(always)]
fn may_have_any_with<S: Simd, const N: usize>(
    simd: S,
    mut rest: &[u8],
    mut len: usize,
    words: &[&str; N],
) -> bool {
    while let Some(bytes) = rest.first_chunk::<{ BLOCK + PROBES[2] }>() {
        let mut found = mask8x64::splat(simd, false);
        for word in words {
            let mut is_word = mask8x64::splat(simd, true);
            for at in PROBES {
                is_word &= (u8x64::from_slice(simd, &bytes[at..][..BLOCK]) | CASE)
                    .simd_eq(word.as_bytes()[at]);
            }
            found |= is_word;
        }
        let first = found.to_bitmask().trailing_zeros() as usize;
        if first < BLOCK || len <= BLOCK {
            return first < len;
        }
        (rest, len) = (&rest[BLOCK..], len - BLOCK);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_just_where_it_starts_in_the_range() {
        for word in ["leaf", "MILK"] {
            for place in 0..100 {
                let window = ["x".repeat(place), word.into(), "x".repeat(150)].concat();
                for range in [0..1, 0..64, 5..70, 20..99] {
                    let found = may_have_any(window.as_bytes(), range.clone(), &["leaf", "milk"]);
                    assert_eq!(found, range.contains(&place));
                }
                assert!(may_have_any(
                    &window.as_bytes()[..place + 4],
                    0..place + 4,
                    &["leaf", "milk"]
                ));
            }
        }
    }
}
