//! What a text looks like, in any language: its length, its punctuation and how it ends.

use crate::scan::load_word;

/// Counts of the characters in a text.
#[derive(Clone, Copy, Default)]
pub(super) struct Letters {
    /// Without spaces. A Latin, Greek, Cyrillic or Arabic letter counts as one, and a Chinese character
    /// as three, which is about what it says.
    pub(super) len: u32,
    /// Commas, full stops and their like.
    pub(super) pauses: u32,
    pub(super) digits: u32,
    /// Such as `|` and `:`, which stand between labels, and in dates and times.
    pub(super) separators: u32,
    /// Equal for equal texts.
    pub(super) hash: u64,
}

/// For each byte, what it adds to the four counts, which have 16 bits each.
const COUNTS: [u64; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < counts.len() {
        counts[byte] = match byte as u8 {
            // Spaces, and the first of a letter's two bytes.
            0..=b' ' | 0xC2..=0xDF => 0,
            // The last starts the punctuation of Chinese and Japanese.
            b',' | b'.' | b';' | b'?' | b'!' | 0xEF => 1 | 1 << 16,
            b'0'..=b'9' => 1 | 1 << 32,
            b'|' | b':' | b'/' | b'>' | b'@' => 1 | 1 << 48,
            _ => 1,
        };
        byte += 1;
    }
    counts
};

impl Letters {
    /// Returns how much longer that makes the text.
    pub(super) fn add(&mut self, text: &str) -> u32 {
        let (bytes, before) = (text.as_bytes(), self.len);
        for chunk in bytes.chunks(u16::MAX.into()) {
            let sums: u64 = chunk.iter().map(|&byte| COUNTS[usize::from(byte)]).sum();
            let counts = [&mut self.len, &mut self.pauses, &mut self.digits, &mut self.separators];
            for (lane, count) in counts.into_iter().enumerate() {
                *count += u32::from((sums >> (16 * lane)) as u16);
            }
        }
        let tail = &bytes[bytes.len().saturating_sub(8)..];
        self.hash = mix(mix(self.hash ^ u64::from(self.len), load_word(bytes)), load_word(tail));
        self.len - before
    }
}

/// One step of a quick hash. Only tables of a fixed size use it, so collisions cost no time.
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A text's last character.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ending {
    #[default]
    Other,
    Sentence,
    Colon,
    /// An ellipsis or an arrow, as after a teaser.
    More,
    Bracket,
}

impl Ending {
    pub(super) fn of(text: &str) -> Self {
        match text.chars().next_back() {
            Some('.') if text.ends_with("..") => Self::More,
            Some(
                '.' | '!' | '?' | '"' | '”' | '“' | '。' | '！' | '？' | '」' | '।' | '؟' | '۔',
            ) => Self::Sentence,
            Some(':' | '：') => Self::Colon,
            Some('…' | '>' | '›' | '→') => Self::More,
            Some(']') => Self::Bracket,
            _ => Self::Other,
        }
    }
}
