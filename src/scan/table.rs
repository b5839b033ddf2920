//! Perfect hash tables of short words, for lookups that happen once a tag or once a reference.
//!
//! `build.rs` makes them. Their hash is one multiplication, where phf's is SipHash.

use std::ops::Range;

use super::load_word;

/// A one in each byte.
const EACH: u64 = u64::MAX / 0xFF;

/// By length, the bytes of a word that a prefix has.
const MASKS: [u64; 9] =
    [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];

/// Numbers words by their length and first eight bytes. Number 0 is no word.
///
/// Both sizes are powers of two. Empty words fill the table, so that no number needs a bounds check.
pub(crate) struct WordTable<const WORDS: usize, const SLOTS: usize> {
    pub(crate) multiplier: u64,
    pub(crate) slots: [u16; SLOTS],
    pub(crate) prefixes: [u64; WORDS],
    pub(crate) words: [&'static str; WORDS],
}

impl<const WORDS: usize, const SLOTS: usize> WordTable<WORDS, SLOTS> {
    #[inline]
    fn word(&self, number: u16) -> &'static str {
        self.words[usize::from(number) % WORDS]
    }

    #[inline(always)]
    fn guess(&self, prefix: u64, len: usize) -> u16 {
        let hash = prefix.wrapping_add(len as u64).wrapping_mul(self.multiplier);
        self.slots[(hash >> (64 - SLOTS.ilog2())) as usize]
    }

    /// The number of the word with this prefix and length. Bytes past the eighth are not compared.
    #[inline]
    pub(crate) fn find(&self, prefix: u64, len: usize) -> Option<u16> {
        let number = self.guess(prefix, len);
        (self.prefixes[usize::from(number) % WORDS] == prefix && self.word(number).len() == len)
            .then_some(number)
    }

    /// The word that `window[range]` spells in any case, and its number. The table must be in lower case.
    #[inline(always)]
    pub(crate) fn find_in_any_case(
        &self,
        window: &[u8],
        range: Range<usize>,
    ) -> Option<(u16, &'static str)> {
        let len = range.end - range.start;
        let with_word = |number| (number, self.word(number));
        match (window[range.start..].first_chunk(), MASKS.get(len)) {
            (Some(&word), Some(mask)) => {
                self.find(lower_case(u64::from_le_bytes(word)) & mask, len).map(with_word)
            }
            _ => self.find_at_any_length(&window[range]).map(with_word),
        }
    }

    /// The same for the first `len` bytes of `head`, which are fewer than eight and all have bit 6.
    #[inline(always)]
    pub(crate) fn find_letters(&self, head: [u8; 8], len: usize) -> Option<u16> {
        let prefix = (u64::from_le_bytes(head) | (EACH * 0x20)) & MASKS[len % 8];
        Some(self.guess(prefix, len))
            .filter(|&number| self.prefixes[usize::from(number) % WORDS] == prefix)
    }

    #[inline(never)]
    fn find_at_any_length(&self, word: &[u8]) -> Option<u16> {
        let number = self.find(lower_case(load_word(word)), word.len())?;
        let known = self.word(number).as_bytes();
        let is_match = match word.len() {
            ..=8 => true,
            len @ 9..=16 => lower_case(load_word(&word[len - 8..])) == load_word(&known[len - 8..]),
            _ => known.eq_ignore_ascii_case(word),
        };
        is_match.then_some(number)
    }
}

/// The prefix of `bytes` that ends with the first `last`, padded with zeros, and its length, which is 9
/// if the first eight bytes have none.
#[inline]
pub(crate) fn prefix_through(bytes: &[u8], last: u8) -> (u64, usize) {
    let word = load_word(bytes);
    let others = word ^ (EACH * u64::from(last));
    // The lowest bit set is the top bit of the first zero byte.
    let found = others.wrapping_sub(EACH) & !others & (EACH * 0x80);
    (word & (found ^ found.wrapping_sub(1)), found.trailing_zeros() as usize / 8 + 1)
}

/// Eight bytes with their ASCII letters in lower case. Other bytes may change, but never into a
/// letter, a digit, a hyphen or a colon.
#[inline]
fn lower_case(word: u64) -> u64 {
    word | (word & (EACH * 0x40)) >> 1
}

#[cfg(test)]
mod tests {
    #[test]
    fn lower_case_agrees_with_std_on_what_names_hold() {
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b':');
        for byte in 0..=255u8 {
            let expected = Some(byte.to_ascii_lowercase()).filter(in_name);
            for lower in super::lower_case(u64::from_le_bytes([byte; 8])).to_le_bytes() {
                assert_eq!(Some(lower).filter(in_name), expected);
            }
        }
    }
}
