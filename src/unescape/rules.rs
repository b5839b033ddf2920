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
        let text = &text[self.skip(text.as_bytes(), text.len())..];
        self.apply_within::<0>(text, text.as_bytes())
    }

    /// Like [`apply`](Self::apply), given a `window` that starts with `text`, for [`scan::find`].
    #[inline(always)]
    pub(crate) fn apply_within<'a, const NEAR: usize>(
        self,
        text: &'a str,
        window: &[u8],
    ) -> Cow<'a, str> {
        let first = self.first_candidate::<NEAR>(window, 0..text.len());
        if first == text.len() {
            return Cow::Borrowed(text);
        }
        // Building the `Cow` here, not in the call, keeps it in registers on the plain path too.
        self.changed_from(text, window, first).map_or(Cow::Borrowed(text), Cow::Owned)
    }

    /// How many of the `len` bytes at the start of `window` can be left out before decoding.
    ///
    /// Between the tags of a file with CRLF, dropping the first byte is usually all there is to do.
    #[inline(always)]
    pub(crate) fn skip(self, window: &[u8], len: usize) -> usize {
        let is_text = self.whatwg && self.references != Some(Context::Attribute);
        usize::from(is_text & (window.first_chunk() == Some(b"\r\n")) & (len > 1))
    }

    #[cold]
    pub(crate) fn apply_to_invalid(self, bytes: &[u8]) -> String {
        self.apply(&String::from_utf8_lossy(bytes)).into_owned()
    }

    /// Appends the decoded `text` to `out`.
    pub(crate) fn append(self, text: &str, out: &mut String) {
        let first = self.first_candidate::<0>(text.as_bytes(), 0..text.len());
        let copied = if first < text.len() {
            self.write_changes(text, text.as_bytes(), first, out)
        } else {
            0
        };
        out.push_str(&text[copied..]);
    }

    /// The first byte in `range` that may start a change, or the range's end.
    #[inline(always)]
    fn first_candidate<const NEAR: usize>(self, window: &[u8], range: Range<usize>) -> usize {
        match (self.whatwg, self.references) {
            (false, None) => range.end,
            (false, Some(_)) => scan::find::<NEAR>(window, range, *b"&"),
            (true, None) => scan::find::<NEAR>(window, range, *b"\r\0"),
            (true, Some(_)) => scan::find::<NEAR>(window, range, *b"&\r\0"),
        }
    }

    /// The decoded `text`, if anything from `first` on changes.
    #[inline]
    fn changed_from(self, text: &str, window: &[u8], first: usize) -> Option<String> {
        let mut out = String::new();
        let copied = self.write_changes(text, window, first, &mut out);
        (copied > 0).then(|| out + &text[copied..])
    }

    /// Appends `text` up to the end of its last change, and returns that offset.
    #[inline(never)]
    fn write_changes(self, text: &str, window: &[u8], first: usize, out: &mut String) -> usize {
        let candidates = if self.whatwg { *b"&\r\0" } else { *b"&&&" };
        scan::fold(
            window,
            first..text.len(),
            candidates,
            0,
            #[inline(always)]
            move |copied, at| {
                let Some((len, value)) = self.change(&text.as_bytes()[at..]) else { return copied };
                if out.capacity() == 0 {
                    *out = String::with_capacity(text.len());
                }
                scan::push_prefix::<32>(out, &text[copied..], at - copied);
                match value {
                    Value::Character(character) => out.push(character),
                    Value::Named(text) => out.push_str(text),
                    Value::Numeric(number) if !self.whatwg && reference::python_drops(number) => {}
                    Value::Numeric(number) => out.push(reference::character(number)),
                }
                at + len
            },
        )
    }

    /// How many bytes at the start of `rest` change, and into what. No other change starts in them.
    #[inline(always)]
    fn change(self, rest: &[u8]) -> Option<(usize, Value)> {
        match (rest, self.nul) {
            ([b'&', ..], _) => reference::read(rest, self.references?),
            ([b'\r', b'\n', ..], _) => Some((2, Value::Character('\n'))),
            ([b'\r', ..], _) => Some((1, Value::Character('\n'))),
            ([0, ..], Nul::Replace) => Some((1, Value::Character(char::REPLACEMENT_CHARACTER))),
            #[cfg(feature = "tree")]
            ([0, ..], Nul::Drop) => Some((1, Value::Named(""))),
            _ => None,
        }
    }
}
