//! Where CPython cuts a run of text, and how much of it comes out before the run has ended.

use std::ops::Range;

use bstr::ByteSlice;

use crate::scan::find;
use crate::token::{Data, Form, Kind, Lexeme, Token};
use crate::tokenizer::{State, Tokens};

/// How near the end of a feed, in characters, CPython takes a `&` for an unfinished reference.
const REFERENCE_REACH: usize = 34;
/// A held tail of this length is read again only when it has doubled, which keeps time linear.
const LONG: usize = 256;

#[derive(Debug)]
pub(super) struct Splitter {
    convert_charrefs: bool,
    /// The length that the held tail needs for another look.
    retry_at: usize,
}

/// The characters that CPython stops at, in one state.
#[derive(Clone, Copy)]
struct Stops {
    bracket: bool,
    ampersand: bool,
}

impl Splitter {
    pub(super) fn new(convert_charrefs: bool) -> Self {
        Self { convert_charrefs, retry_at: 0 }
    }

    /// The first piece of `text`, and what is left. `is_last` says that the input ends with `text`.
    #[inline]
    pub(super) fn split<'a>(&self, text: Data<'a>, is_last: bool) -> (Data<'a>, Option<Data<'a>>) {
        let (lexeme, stops) = (text.0, self.stops(text.0.form));
        let bytes = lexeme.bytes();
        let len = match stops.first(lexeme.input(), lexeme.start..lexeme.end) {
            None => bytes.len(),
            Some(0) if is_last && is_undecided(bytes) => bytes.len(),
            Some(0) => lone_len(bytes),
            Some(stop) => stop,
        };
        let cut = lexeme.start + len;
        let rest = (cut < lexeme.end).then_some(Data(Lexeme { start: cut, ..lexeme }));
        (Data(Lexeme { end: cut, ..lexeme }), rest)
    }

    /// The next piece that CPython would handle of what `tokens` is holding back.
    pub(super) fn flush<'a>(&mut self, tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
        let held = tokens.rest();
        if held.len() < self.retry_at {
            return None;
        }
        let form = match tokens.state() {
            State::Data => Form::DataState,
            State::Rcdata => Form::Rcdata,
            State::Plaintext => Form::RawText,
            _ => return None,
        };
        let piece = self.ready(held, form);
        self.retry_at = if piece.is_none() && held.len() > LONG { 2 * held.len() } else { 0 };
        piece.map(|(kind, len)| tokens.cut(kind, form, len))
    }

    /// Notes that the tail that was held has become a token.
    #[inline]
    pub(super) fn restart(&mut self) {
        self.retry_at = 0;
    }

    /// The kind and length of the piece that `held` starts with, unless that has to wait.
    fn ready(&self, held: &[u8], form: Form) -> Option<(Kind, usize)> {
        let waits_for_references = self.convert_charrefs && form == Form::DataState;
        let len = match (self.stops(form).first(held, 0..held.len()), held) {
            (Some(0), _) if is_undecided(held) => return None,
            (Some(0), [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!' | b'?', ..]) => return None,
            (Some(0), [b'&', b'#', b'0'..=b'9', ..]) => return None,
            (Some(0), [b'&', b'#', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
                return None;
            }
            // CPython's pattern wants a character after a name, and gives back a `-` or `.` for it.
            (Some(0), [b'&', b'a'..=b'z' | b'A'..=b'Z', ..]) => {
                return Some((Kind::CharRef, memchr::memrchr2(b'-', b'.', held)?));
            }
            (Some(0), _) => lone_len(held),
            (Some(stop), _) => stop,
            (None, _) if form == Form::Rcdata => return None,
            (None, _) if waits_for_references && may_end_in_reference(held) => return None,
            // A chunk of bytes may end inside a character.
            (None, _) => match bstr::decode_last_utf8(held) {
                (Some(_), _) => held.len(),
                (None, unfinished) => held.len() - unfinished,
            },
        };
        (len > 0).then_some((Kind::Data, len))
    }

    fn stops(&self, form: Form) -> Stops {
        let bracket = form == Form::DataState;
        Stops { bracket, ampersand: !self.convert_charrefs && (bracket || form == Form::Rcdata) }
    }
}

impl Stops {
    /// How far into `text`, which is a range of `window`, the first of them is.
    #[inline(always)]
    fn first(self, window: &[u8], text: Range<usize>) -> Option<usize> {
        let at = match (self.bracket, self.ampersand) {
            (true, true) => find::<32>(window, text.clone(), *b"<&"),
            (true, false) => find::<32>(window, text.clone(), *b"<"),
            (false, true) => find::<32>(window, text.clone(), *b"&"),
            (false, false) => text.end,
        };
        (at < text.end).then(|| at - text.start)
    }
}

/// Whether the `<` or `&` that starts `rest` is too near the end of the input for CPython to judge.
fn is_undecided(rest: &[u8]) -> bool {
    match rest {
        b"<" | b"</" | b"&" => true,
        [b'&', b'#', after @ ..] => after.chars().nth(1).is_none(),
        _ => false,
    }
}

/// The length of the `<`, `&` or `&#` that starts `text`, and has turned out to start nothing.
fn lone_len(text: &[u8]) -> usize {
    if text.starts_with(b"&#") { 2 } else { 1 }
}

fn may_end_in_reference(text: &[u8]) -> bool {
    let mut tail = text.chars().rev().take(REFERENCE_REACH);
    tail.find(|c| c.is_ascii_whitespace() || matches!(c, ';' | '&')) == Some('&')
}
