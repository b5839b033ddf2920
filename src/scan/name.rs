//! Quick guesses at where a name ends. The caller checks the byte that a guess stops at.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, mask8x16, u8x16};

use super::set::{ByteSet, LANES, matches};

/// How many of `bytes` are letters, before the first that is not. Any byte with bit 6 counts as one.
#[inline]
pub(crate) fn guess_tag_name(bytes: [u8; 8]) -> usize {
    (!u64::from_le_bytes(bytes) & u64::from_le_bytes([0x40; 8])).trailing_zeros() as usize / 8
}

/// How many of `bytes` are letters or hyphens, before the first that is not, and whether those are
/// sure to have no capital. Any ASCII from `?` up counts as a letter.
#[inline]
pub(crate) fn guess_attribute_name(bytes: &[u8; LANES]) -> (usize, bool) {
    let first = |found: u64| (found | 1 << LANES).trailing_zeros() as usize;
    let len = first(matches(bytes, NonLetters));
    (len, first(matches(bytes, CapitalRows)) >= len)
}

#[derive(Clone, Copy)]
struct NonLetters;

impl ByteSet for NonLetters {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.bitcast::<i8x16<S>>().simd_lt(b'?' as i8) & !bytes.simd_eq(b'-')
    }
}

/// Within visible ASCII, the capitals and the signs beside them.
#[derive(Clone, Copy)]
struct CapitalRows;

impl ByteSet for CapitalRows {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        (bytes & 0x20).simd_eq(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_take_every_letter_and_pass_no_end_of_a_name() {
        for byte in 0..=255u8 {
            let ends_name = byte.is_ascii_whitespace() || b"/=>".contains(&byte);
            for place in 0..16 {
                let mut bytes = [b'x'; 16];
                bytes[place] = byte;
                let tag = guess_tag_name(*bytes.first_chunk().unwrap());
                let (attribute, is_plain) = guess_attribute_name(&bytes);
                if ends_name {
                    assert_eq!((tag, attribute, is_plain), (place.min(8), place, true));
                } else if byte.is_ascii_alphabetic() {
                    assert_eq!((tag, attribute, is_plain), (8, 16, byte.is_ascii_lowercase()));
                } else if matches!(byte, 0 | 0x80..) {
                    assert_eq!(attribute, place);
                }
            }
        }
        assert_eq!(guess_attribute_name(b"a-b=CAPITALS TOO"), (3, true));
    }
}
