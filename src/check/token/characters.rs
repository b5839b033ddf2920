//! The characters that are errors wherever they stand.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#preprocessing-the-input-stream>

use super::{Code, Found};

#[derive(Clone, Debug)]
pub(super) struct Characters {
    /// The next such character.
    next: Option<(Code, usize, usize)>,
    allows_nul: bool,
}

impl Characters {
    pub(super) fn new(bytes: &[u8], allows_nul: bool) -> Self {
        Self { next: find(bytes, 0, allows_nul), allows_nul }
    }

    pub(super) fn has_error(&self) -> bool {
        self.next.is_some()
    }

    /// The next error, if it comes before one that the states notice at `limit`.
    ///
    /// The input stream sees a character before the states do, but NUL is left to the states, and
    /// they come to it last.
    pub(super) fn next_before(&mut self, bytes: &[u8], limit: usize) -> Option<Found> {
        let (code, start, end) = self.next?;
        if start > limit || start == limit && code == Code::UnexpectedNullCharacter {
            return None;
        }
        self.next = find(bytes, end, self.allows_nul);
        Some(Found::at_start(code, start..end))
    }
}

fn find(bytes: &[u8], mut at: usize, allows_nul: bool) -> Option<(Code, usize, usize)> {
    loop {
        at = skip_harmless(bytes, at);
        let (code, len) = match bytes[at..] {
            [] => return None,
            [0, ..] if !allows_nul => (Code::UnexpectedNullCharacter, 1),
            [1..0x20 | 0x7F, ..] => (Code::ControlCharacterInInputStream, 1),
            [0xC2, 0x80..0xA0, ..] => (Code::ControlCharacterInInputStream, 2),
            // Not UTF-8, but it is how lone surrogates get out of UTF-16.
            [0xED, 0xA0..0xC0, 0x80..0xC0, ..] => (Code::SurrogateInInputStream, 3),
            [0xEF, 0xB7, 0x90..0xB0, ..] | [0xEF, 0xBF, 0xBE | 0xBF, ..] => {
                (Code::NoncharacterInInputStream, 3)
            }
            [0xF0, 0x9F | 0xAF | 0xBF, 0xBF, 0xBE | 0xBF, ..]
            | [0xF1..=0xF3, 0x8F | 0x9F | 0xAF | 0xBF, 0xBF, 0xBE | 0xBF, ..]
            | [0xF4, 0x8F, 0xBF, 0xBE | 0xBF, ..] => (Code::NoncharacterInInputStream, 4),
            _ => {
                at += 1;
                continue;
            }
        };
        return Some((code, at, at + len));
    }
}

/// The first byte from `at` on that can start such a character, or the end.
fn skip_harmless(bytes: &[u8], at: usize) -> usize {
    // With no early exit in a block, the compiler tests all its bytes at once.
    let is_harmless = |block: &&[u8; 16]| !block.iter().fold(false, |any, &b| any | is_suspect(b));
    let at = at + 16 * bytes[at..].as_chunks().0.iter().take_while(is_harmless).count();
    at + bytes[at..].iter().take_while(|&&byte| !is_suspect(byte)).count()
}

fn is_suspect(byte: u8) -> bool {
    let is_space = (byte == b'\t') | (byte == b'\n') | (byte == b'\x0C') | (byte == b'\r');
    (byte < 0x20) & !is_space | (byte == 0x7F) | (byte == 0xC2) | (byte >= 0xED)
}
