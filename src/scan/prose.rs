//! Finding how much text needs no change when whitespace collapses.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::find::{find, padded};
use super::set::{ByteSet, LANES, matches};

/// The first byte of U+0080 to U+00BF, among which are controls and the soft hyphen.
const LATIN_1_LEAD: u8 = 0xC2;

/// The bytes that are or may start a control character.
#[derive(Clone, Copy)]
struct MaybeControl;

impl ByteSet for MaybeControl {
    #[inline(always)]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.simd_lt(b' ') | [0x7F, LATIN_1_LEAD].mask(bytes)
    }
}

/// How many bytes of UTF-8 come before the first control character, soft hyphen or pair of spaces.
#[inline(always)]
pub(crate) fn prose_len(bytes: &[u8]) -> usize {
    let mut at = 0;
    loop {
        // The zeros past the end are controls, and so end the search.
        let lanes = &bytes[at..].first_chunk().copied().unwrap_or_else(|| padded(&bytes[at..]));
        let spaces = matches(lanes, *b" ");
        // Steps overlap by a byte, so that no pair falls between two.
        let candidates = matches(lanes, MaybeControl) | spaces & spaces >> 1 | 1 << (LANES - 1);
        let step = candidates.trailing_zeros() as usize;
        at += step;
        if step < LANES - 1 {
            if ends_prose(&bytes[at..]) {
                return at;
            }
            at += 1;
        }
    }
}

/// The same for preformatted text, in which newlines, tabs and spaces stay.
pub(crate) fn preformatted_len(bytes: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at = find::<0>(bytes, at..bytes.len(), MaybeControl);
        if !matches!(bytes.get(at), Some(b'\n' | b'\t')) && ends_prose(&bytes[at..]) {
            return at;
        }
        at += 1;
    }
}

fn ends_prose(rest: &[u8]) -> bool {
    matches!(rest, [] | [..b' ' | 0x7F, ..] | [b' ', b' ', ..] | [LATIN_1_LEAD, ..0xA0 | 0xAD, ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_agree_with_bytes() {
        let others = ('\0'..='\u{100}').map(String::from).chain(["  ".into()]);
        for other in others {
            for place in 0..40 {
                for after in ["", "x", "£ and more than a vector of text"] {
                    let text = format!("{}{other}{after}", &"a b".repeat(14)[..place]);
                    let plain = (0..).find(|&at| ends_prose(&text.as_bytes()[at..]));
                    assert_eq!(Some(prose_len(text.as_bytes())), plain);
                }
            }
        }
    }
}
