//! Cutting a piece from a run of text that has not ended yet.

use super::Attempt;
use crate::entities::LONGEST_NAME;
use crate::token::Form;

impl Attempt<'_> {
    /// The length of the piece to hand out now, if any, given that `rest[..certain]` is text.
    pub(super) fn piece(&mut self, certain: usize, form: Form) -> Option<usize> {
        if !self.options.wants_piece(self.rest.len()) || !self.may_rescan() {
            return None;
        }
        let text = &self.rest[..certain];
        let held_back = if certain < self.rest.len() {
            0
        } else if text.ends_with(b"\r") {
            1
        } else if form == Form::RawText {
            unfinished_character(text)
        } else {
            unfinished_character(text).max(unfinished_reference(text))
        };
        if held_back == certain {
            self.postpone_rescan();
            return None;
        }
        Some(certain - held_back)
    }
}

/// The length of the incomplete UTF-8 sequence at the end of `text`.
fn unfinished_character(text: &[u8]) -> usize {
    let is_incomplete = |len: &usize| {
        let error = str::from_utf8(&text[text.len() - len..]).err();
        error.is_some_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (1..=text.len().min(3)).find(is_incomplete).unwrap_or(0)
}

/// The length of what may be the start of a reference at the end of `text`.
fn unfinished_reference(text: &[u8]) -> usize {
    let len = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (before, word) = text.split_at(text.len() - len);
    let is_number = || match word {
        [b'x' | b'X', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        digits => digits.iter().all(u8::is_ascii_digit),
    };
    match before {
        [.., b'&'] if len < LONGEST_NAME => len + 1,
        [.., b'&', b'#'] if is_number() => len + 2,
        _ => 0,
    }
}
