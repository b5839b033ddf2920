//! Perfect hash tables of short words, for lookups that happen once a tag or once a reference.
//!
//! `build.rs` makes them. Their hash is one multiplication, where phf's is SipHash.

use std::ops::Range;

use super::padded;

const SLOT_BITS: u32 = 12;

/// Numbers words by their length and first eight bytes. Number 0 is no word.
pub(crate) struct WordTable<const N: usize> {
    pub(crate) multiplier: u64,
    pub(crate) slots: [u8; 1 << SLOT_BITS],
    pub(crate) prefixes: [u64; N],
    pub(crate) words: [&'static str; N],
}

impl<const N: usize> WordTable<N> {
    /// The number of the word with this [`prefix`] and length. Bytes past the eighth are not compared.
    #[inline(always)]
    pub(crate) fn find(&self, prefix: u64, len: usize) -> Option<usize> {
        let slot =
            prefix.wrapping_add(len as u64).wrapping_mul(self.multiplier) >> (64 - SLOT_BITS);
        let number = usize::from(self.slots[slot as usize]);
        (self.prefixes[number] == prefix && self.words[number].len() == len).then_some(number)
    }
}

/// The first eight bytes of `window[range]` as a little-endian integer, padded with zeros.
#[inline(always)]
pub(crate) fn prefix(window: &[u8], range: Range<usize>) -> u64 {
    u64::from_le_bytes(padded(&window[range.start..]))
        & u64::MAX >> (64 - 8 * range.len().clamp(1, 8))
}

/// Eight bytes in ASCII lower case, at once.
#[inline(always)]
pub(crate) fn lower_case(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xFF;
    let ascii = word & (EACH * 0x7F);
    // The top bit of each byte tells whether it is at least `A`, and whether it is past `Z`.
    let from_a = ascii + EACH * u64::from(0x80 - b'A');
    let past_z = ascii + EACH * u64::from(0x7F - b'Z');
    word | (from_a & !past_z & !word & (EACH * 0x80)) >> 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn lower_case_agrees_with_std() {
        for byte in 0..=255u8 {
            let expected = [byte.to_ascii_lowercase(); 8];
            assert_eq!(super::lower_case(u64::from_le_bytes([byte; 8])).to_le_bytes(), expected);
        }
    }
}
