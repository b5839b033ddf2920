//! The one loop that turns source text into decoded text.

use std::borrow::Cow;
use std::ops::Range;

use super::reference::{self, Context, Value};
use crate::scan;

/// What becomes of U+0000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nul {
    Keep,
    Replace,
    #[cfg(feature = "tree")]
    Drop,
}

/// How a piece of source text is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// `None` leaves references as they are.
    pub(crate) references: Option<Context>,
    /// Whether CR and CRLF become LF, and references to controls are kept.
    whatwg: bool,
    pub(crate) nul: Nul,
}

/// A range of the source, and what stands for it.
struct Change {
    range: Range<usize>,
    value: Value,
}

impl Rules {
    pub(crate) const fn python(references: Option<Context>) -> Self {
        Self { references, whatwg: false, nul: Nul::Keep }
    }

    pub(crate) const fn whatwg(references: Option<Context>, nul: Nul) -> Self {
        Self { references, whatwg: true, nul }
    }

    /// Decodes `text`, borrowing it if nothing changes.
    #[inline(always)]
    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        self.apply_within(text, text.as_bytes())
    }

    /// Like [`apply`](Self::apply), given a `window` that starts with `text` for vector loads to use.
    #[inline(always)]
    pub(crate) fn apply_within<'a>(self, text: &'a str, window: &[u8]) -> Cow<'a, str> {
        // Between the tags of a file with CRLF, dropping the first byte is usually all there is to do.
        let skip = usize::from(self.whatwg && text.as_bytes().first_chunk() == Some(b"\r\n"));
        let first = self.next_candidate(window, skip..text.len());
        let (is_plain, text) = (first == text.len(), &text[skip..]);
        if is_plain {
            return Cow::Borrowed(text);
        }
        // Building the `Cow` here, not in the call, keeps it in registers on the plain path too.
        self.changed_from(text, first - skip).map_or(Cow::Borrowed(text), Cow::Owned)
    }

    #[cold]
    pub(crate) fn apply_to_invalid(self, bytes: &[u8]) -> String {
        self.apply(&String::from_utf8_lossy(bytes)).into_owned()
    }

    /// Appends the decoded `text` to `out`.
    pub(crate) fn append(self, text: &str, out: &mut String) {
        self.write(text, self.next_change(text.as_bytes(), 0), out);
    }

    /// The decoded `text`, if anything from `first` on changes.
    fn changed_from(self, text: &str, first: usize) -> Option<String> {
        let change = self.next_change(text.as_bytes(), first)?;
        let mut out = String::with_capacity(text.len());
        self.write(text, Some(change), &mut out);
        Some(out)
    }

    #[inline(always)]
    fn write(self, text: &str, mut next: Option<Change>, out: &mut String) {
        let mut copied = 0;
        while let Some(Change { range, value }) = next {
            out.push_str(&text[copied..range.start]);
            match value {
                Value::Named(text) => out.push_str(text),
                Value::Numeric(number) if !self.whatwg && reference::python_drops(number) => {}
                Value::Numeric(number) => out.push(reference::character(number)),
            }
            copied = range.end;
            next = self.next_change(text.as_bytes(), copied);
        }
        out.push_str(&text[copied..]);
    }

    /// The first byte in `range` that may start a change, or the range's end.
    #[inline(always)]
    fn next_candidate(self, window: &[u8], range: Range<usize>) -> usize {
        match (self.whatwg, self.references) {
            (false, None) => range.end,
            (false, Some(_)) => scan::find_far(window, range, *b"&"),
            (true, None) => scan::find_far(window, range, *b"\r\0"),
            (true, Some(_)) => scan::find_far(window, range, *b"&\r\0"),
        }
    }

    #[inline(always)]
    fn next_change(self, bytes: &[u8], mut at: usize) -> Option<Change> {
        loop {
            at = self.next_candidate(bytes, at..bytes.len());
            let found = match &bytes[at..] {
                [] => return None,
                rest @ [b'&', ..] => {
                    self.references.and_then(|context| reference::read(rest, context))
                }
                [b'\r', b'\n', ..] => Some((2, Value::Named("\n"))),
                [b'\r', ..] => Some((1, Value::Named("\n"))),
                _ => match self.nul {
                    Nul::Keep => None,
                    Nul::Replace => Some((1, Value::Named("\u{FFFD}"))),
                    #[cfg(feature = "tree")]
                    Nul::Drop => Some((1, Value::Named(""))),
                },
            };
            match found {
                Some((len, value)) => return Some(Change { range: at..at + len, value }),
                None => at += 1,
            }
        }
    }
}
