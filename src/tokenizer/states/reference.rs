//! References as tokens of their own, when `convert_charrefs` is off.

use super::{Attempt, Found, Verdict};
use crate::token::{Dialect, Kind};
use crate::unescape::reference::{self, Context};

impl Attempt<'_> {
    /// Whether a reference starts at the `&` that `here` starts with. This looks a bounded way ahead.
    pub(in crate::tokenizer) fn starts_reference(&self, here: &[u8]) -> Verdict {
        match here[1..] {
            [] | [b'#'] | [b'#', b'x' | b'X'] => Verdict::Undecided,
            [b'#', b'x' | b'X', digit, ..] => digit.is_ascii_hexdigit().into(),
            [b'#', digit, ..] => digit.is_ascii_digit().into(),
            // Python reports any name. The standard knows only those in its table.
            [initial, ..] if self.options.dialect == Dialect::Python => {
                initial.is_ascii_alphabetic().into()
            }
            _ if !self.closed && 1 + reference::name_len(&here[1..]) == here.len() => {
                Verdict::Undecided
            }
            _ => reference::read(here, Context::Text).is_some().into(),
        }
    }

    /// The reference at the start of `rest`.
    pub(in crate::tokenizer) fn reference(&mut self) -> Option<Found> {
        if !self.may_rescan() {
            return None;
        }
        let rest = self.rest;
        let is_python_name = self.options.dialect == Dialect::Python && rest[1] != b'#';
        let mut len = if is_python_name {
            python_name_end(rest)
        } else {
            reference::read(rest, Context::Text)?.0
        };
        if len == rest.len() && !rest.ends_with(b";") {
            if !self.closed {
                self.postpone_rescan();
                return None;
            }
            // Python's pattern wants a character after the name, and gives back a `-` or `.` for it.
            len = memchr::memrchr2(b'-', b'.', rest).unwrap_or(len);
        }
        Some(Found::new(Kind::CharRef, len))
    }
}

fn python_name_end(reference: &[u8]) -> usize {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.');
    let end = 1 + reference[1..].iter().take_while(in_name).count();
    end + usize::from(reference.get(end) == Some(&b';'))
}
