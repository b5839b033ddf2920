//! The telling bytes of a page in a legacy encoding, and the guess that they give.

use std::mem;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// How many letters' bytes beyond ASCII make a guess safe enough to stop waiting for more.
const ENOUGH: usize = 256;

/// How many bytes the guess reads. It is slow, and four times as many put right only one more
/// page in a thousand.
const BUDGET: usize = 2048;

/// How much ASCII on each side of other bytes tells the guess something.
pub(super) const CONTEXT: usize = 4;

/// The runs of bytes beyond ASCII, each with its neighbours.
///
/// A symbol such as `©` is taken once, since it can rule an encoding out. More would use up the
/// budget, and it has no weight: letter statistics take `±` alone for a Polish `ą`.
pub(super) struct Sample {
    bytes: Vec<u8>,
    /// How many of them are beyond ASCII, symbols aside.
    weight: usize,
}

impl Sample {
    /// Samples `window`, which follows the ASCII in `before`, at most [`CONTEXT`] bytes.
    pub(super) fn new(before: &[u8], window: &[u8]) -> Self {
        let (mut bytes, mut weight) = (before.to_vec(), 0);
        let mut has_symbol = [false; 256];
        // The last run ends at `end`, and the sample has what it wants up to `taken`.
        let (mut end, mut taken) = (0, 0);
        while bytes.len() < BUDGET {
            let start = end + Encoding::ascii_valid_up_to(&window[end..]);
            let Some(&first) = window.get(start) else { break };
            end = start + window[start..].iter().take_while(|byte| !byte.is_ascii()).count();
            let previous = window[..start].last().or(before.last());
            if !is_symbol(previous.copied(), &window[start..end], window.get(end).copied()) {
                weight += end - start;
            } else if mem::replace(&mut has_symbol[usize::from(first)], true) && start > taken {
                // Close behind another run it stays, as it may be part of a longer character.
                continue;
            }
            let from = start - ascii_context(window[taken..start].iter().rev());
            taken = end + ascii_context(window[end..].iter());
            bytes.extend(window[from..taken].iter().take(BUDGET - bytes.len()));
        }
        Self { bytes, weight }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.weight == 0
    }

    /// Whether more of the page is unlikely to change the guess.
    pub(super) fn is_enough(&self) -> bool {
        self.weight >= ENOUGH || self.bytes.len() >= BUDGET
    }

    pub(super) fn guess(&self) -> &'static Encoding {
        // As in browsers, ISO-2022-JP must be declared: guessing it lets ASCII hide markup.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, false);
        let guess = detector.guess(None, Utf8Detection::Deny);
        if guess == WINDOWS_1252 && self.is_hungarian() {
            return detector.guess(Some(b"hu"), Utf8Detection::Deny);
        }
        guess
    }

    /// Hungarian differs from windows-1252 only in `ő` and `ű`, and chardetng often lets those pass
    /// as `õ` and `û`. Western languages that have these use them beside other letters than `á`.
    fn is_hungarian(&self) -> bool {
        let count = |letters: &[u8]| self.bytes.iter().filter(|b| letters.contains(b)).count();
        // à ã ä ç è ê ñ ô
        let western = count(b"\xE0\xE3\xE4\xE7\xE8\xEA\xF1\xF4");
        count(b"\xF5\xFB").min(count(b"\xE1")) > western
    }
}

fn ascii_context<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take(CONTEXT).take_while(|byte| byte.is_ascii()).count()
}

/// Whether `run` is, in windows-1252, one symbol or a row of it, in a place where that symbol stands.
///
/// Some are letters in Central European encodings, and give that away by their place in a word:
/// `m³` and `¿Qué` have symbols, but `by³o` and `ju¿` are the Polish `było` and `już`.
fn is_symbol(before: Option<u8>, run: &[u8], after: Option<u8>) -> bool {
    let Some((&first, rest)) = run.split_first() else { return false };
    let follows_letter = before.is_some_and(|byte| byte.is_ascii_alphabetic());
    let precedes_letter = after.is_some_and(|byte| {
        byte.is_ascii_lowercase()
            || byte.is_ascii_uppercase() && before.is_some_and(|byte| byte.is_ascii_uppercase())
    });
    let is_in_place = match first {
        // ¡ £ ¥ ± ¿ come before a word.
        0xA1 | 0xA3 | 0xA5 | 0xB1 | 0xBF => !follows_letter,
        // ³ comes after a unit, and none ends in a vowel.
        0xB3 => !precedes_letter && !before.is_some_and(|byte| b"aeiouy".contains(&byte)),
        // ® ¶ ¹ ¼ ¾ come after any word.
        0xAE | 0xB6 | 0xB9 | 0xBC | 0xBE => !precedes_letter,
        // ¦ © « ¬ ¯ » come on either side.
        0xA6 | 0xA9 | 0xAB | 0xAC | 0xAF | 0xBB => !(follows_letter && precedes_letter),
        // The rest, such as ’ and a no-break space, come anywhere.
        0x80 | 0x82 | 0x84..=0x87 | 0x89 | 0x8B | 0x91..=0x99 | 0x9B => true,
        0xA0 | 0xA2 | 0xA4 | 0xA7 | 0xA8 | 0xAD | 0xB0 | 0xB2 | 0xB4 | 0xB7 | 0xB8 | 0xBD => true,
        0xD7 | 0xF7 => true,
        _ => false,
    };
    is_in_place && rest.iter().all(|&byte| byte == first)
}
