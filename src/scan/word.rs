//! Searches for what encoding detection needs: a word in any case, and the end of plain ASCII.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::prefetch::prefetch_beyond;
use super::{BLOCK, load};

/// The first offset at which `bytes` spell `word`, which is in lower-case letters, in any case.
pub(crate) fn find_word<const N: usize>(bytes: &[u8], word: &[u8; N]) -> Option<usize> {
    dispatch!(Level::new(), simd => find_word_with(simd, bytes, word))
}

/// Three letters at once rule out nearly every offset.
#[inline(always)]
fn find_word_with<S: Simd, const N: usize>(simd: S, bytes: &[u8], word: &[u8; N]) -> Option<usize> {
    let mut at = 0;
    while at + N <= bytes.len() {
        prefetch_beyond(simd, bytes, at);
        let first = (load(simd, &bytes[at..]) | 0x20).simd_eq(word[0]);
        let middle = (load(simd, &bytes[at + N / 2..]) | 0x20).simd_eq(word[N / 2]);
        let last = (load(simd, &bytes[at + N - 1..]) | 0x20).simd_eq(word[N - 1]);
        let mut candidates = (first & middle & last).to_bitmask();
        while candidates != 0 {
            let start = at + candidates.trailing_zeros() as usize;
            if bytes[start..start + N].eq_ignore_ascii_case(word) {
                return Some(start);
            }
            candidates &= candidates - 1;
        }
        at += BLOCK;
    }
    None
}

/// How many bytes come before the first that is ESC or not ASCII.
pub(crate) fn plain_ascii_len(bytes: &[u8]) -> usize {
    dispatch!(Level::new(), simd => plain_ascii_len_with(simd, bytes))
}

#[inline(always)]
fn plain_ascii_len_with<S: Simd>(simd: S, bytes: &[u8]) -> usize {
    for at in (0..bytes.len()).step_by(BLOCK) {
        prefetch_beyond(simd, bytes, at);
        let block = load(simd, &bytes[at..]);
        let found = (block.simd_ge(0x80) | block.simd_eq(0x1B)).to_bitmask();
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_searches_find_every_place() {
        for place in 0..150 {
            let before = "cxxrxxt ".repeat(20)[..place].to_owned();
            assert_eq!(find_word(format!("{before}ChArSeT").as_bytes(), b"charset"), Some(place));
            assert_eq!(find_word(format!("{before}charse").as_bytes(), b"charset"), None);
            for end in ["", "é", "\x1B"] {
                assert_eq!(plain_ascii_len(format!("{before}{end}").as_bytes()), place);
            }
        }
    }
}
