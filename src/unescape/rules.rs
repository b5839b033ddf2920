//! Turning source text into decoded text.

use std::borrow::Cow;
use std::ops::Range;

use super::reference::{self, Context, Value};
use crate::scan::{self, Window};

/// Runs of plain text up to this long are copied as one block.
const SHORT: usize = 32;

/// What becomes of U+0000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nul {
    Keep,
    Replace,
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

impl Rules {
    pub(crate) const fn python(references: Option<Context>) -> Self {
        Self { references, whatwg: false, nul: Nul::Keep }
    }

    pub(crate) const fn whatwg(references: Option<Context>, nul: Nul) -> Self {
        Self { references, whatwg: true, nul }
    }

    /// Decodes `text`, borrowing it if nothing changes.
    #[inline]
    pub(crate) fn apply(self, text: &str) -> Cow<'_, str> {
        let text = &text[usize::from(self.drops_first_byte(text.as_bytes()))..];
        let first = self.first_candidate::<0>(text.as_bytes(), 0..text.len());
        if first == text.len() {
            return Cow::Borrowed(text);
        }
        let mut out = String::new();
        match self.write_through_last_change(text, first, &mut out) {
            0 => Cow::Borrowed(text),
            copied => Cow::Owned(out + &text[copied..]),
        }
    }

    /// Like [`apply`](Self::apply) for a part of `window`, which is usually short.
    #[inline]
    pub(crate) fn apply_within(self, window: Window<'_>, part: Range<usize>) -> Cow<'_, str> {
        let start = part.start + usize::from(self.drops_first_byte(&window.bytes()[part.clone()]));
        let Some(text) = window.text(start..part.end) else {
            return Cow::Owned(self.apply_to_invalid(&window.bytes()[start..part.end]));
        };
        let first = self.first_candidate::<48>(window.bytes(), start..part.end);
        if first == part.end {
            return Cow::Borrowed(text);
        }
        // Building the `Cow` here, not in the call, keeps it in registers on the plain path too.
        self.rewrite_part(text, window.for_call(), start, first)
            .map_or(Cow::Borrowed(text), Cow::Owned)
    }

    /// Whether `bytes` start with a CRLF that becomes LF. Between tags, that is usually the only change,
    /// and skipping the CR saves 10% of decoding on old pages.
    #[inline]
    fn drops_first_byte(self, bytes: &[u8]) -> bool {
        bytes.starts_with(b"\r\n") && self.whatwg
    }

    #[cold]
    fn apply_to_invalid(self, bytes: &[u8]) -> String {
        self.apply(&String::from_utf8_lossy(bytes)).into_owned()
    }

    /// Appends the decoded `text` to `out`.
    pub(crate) fn append(self, text: &str, out: &mut String) {
        let first = self.first_candidate::<0>(text.as_bytes(), 0..text.len());
        let copied =
            if first < text.len() { self.write_through_last_change(text, first, out) } else { 0 };
        out.push_str(&text[copied..]);
    }

    /// The first byte in `range` that may start a change, or the range's end.
    #[inline]
    fn first_candidate<const NEAR: usize>(self, window: &[u8], range: Range<usize>) -> usize {
        match (self.whatwg, self.references) {
            (false, None) => range.end,
            (false, Some(_)) => scan::find::<NEAR>(window, range, *b"&"),
            (true, None) => scan::find::<NEAR>(window, range, *b"\r\0"),
            (true, Some(_)) => scan::find::<NEAR>(window, range, *b"&\r\0"),
        }
    }

    /// The decoded `text`, which is at `start` in `window`, if anything from `first` on changes.
    #[inline(never)]
    fn rewrite_part(
        self,
        text: &str,
        window: Window<'_>,
        start: usize,
        first: usize,
    ) -> Option<String> {
        // With what follows the text, its last runs can be copied as blocks too.
        let ahead = window.as_text().and_then(|all| all.get(start..)).unwrap_or(text);
        let mut out = String::new();
        let copied = scan::visit_each(
            window.bytes(),
            first..start + text.len(),
            *b"&\r\0",
            0,
            #[inline(always)]
            |copied, at| self.write_change(ahead, text.len(), copied..at - start, &mut out),
        );
        if copied == 0 {
            return None;
        }
        scan::push_prefix::<SHORT>(&mut out, &ahead[copied..], text.len() - copied);
        Some(out)
    }

    /// Appends `text` up to the end of its last change, and returns that offset.
    #[inline(never)]
    fn write_through_last_change(self, text: &str, first: usize, out: &mut String) -> usize {
        scan::visit_each(
            text.as_bytes(),
            first..text.len(),
            if self.whatwg { *b"&\r\0" } else { *b"&&&" },
            0,
            #[inline(always)]
            move |copied, at| self.write_change(text, text.len(), copied..at, out),
        )
    }

    /// If a change follows the `plain` part of `ahead[..len]`, appends both. Returns how far that
    /// text has now been written.
    // Inlining this and all that it calls saves 3% of unescaping.
    #[inline(always)]
    fn write_change(self, ahead: &str, len: usize, plain: Range<usize>, out: &mut String) -> usize {
        let Some((changed, value)) = self.read_change(&ahead.as_bytes()[plain.end..len]) else {
            return plain.start;
        };
        if out.capacity() == 0 {
            *out = String::with_capacity(len + SHORT);
        }
        scan::push_prefix::<SHORT>(out, &ahead[plain.start..], plain.end - plain.start);
        match value {
            Value::Character(character) => out.push(character),
            Value::Named(text) => out.push_str(text),
            Value::Numeric(number) if !self.whatwg && reference::python_drops(number) => {}
            Value::Numeric(number) => out.push(reference::character(number)),
        }
        plain.end + changed
    }

    /// How many bytes at the start of `rest` change, and into what. No other change starts in them.
    #[inline(always)]
    fn read_change(self, rest: &[u8]) -> Option<(usize, Value)> {
        match (rest, self.nul) {
            ([b'&', ..], _) => reference::read(rest, self.references?),
            _ if !self.whatwg => None,
            ([b'\r', b'\n', ..], _) => Some((2, Value::Character('\n'))),
            ([b'\r', ..], _) => Some((1, Value::Character('\n'))),
            ([0, ..], Nul::Replace) => Some((1, Value::Character(char::REPLACEMENT_CHARACTER))),
            ([0, ..], Nul::Drop) => Some((1, Value::Named(""))),
            _ => None,
        }
    }
}
