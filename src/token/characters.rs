//! The standard's character tokens, as runs of source that are split without being decoded.

use std::borrow::Cow;
use std::ops::Range;

use super::{CharRef, Data, Form, Lexeme, Token};
use crate::scan::{self, AllBut, Window};
use crate::unescape::reference::{self, Context, Value};
use crate::unescape::{Nul, Rules};

/// A run of character tokens, and the rules that decode it as a tree has it.
#[derive(Clone, Copy)]
pub(crate) struct Characters<'a> {
    pub(super) window: Window<'a>,
    /// Where `window` starts in the stream.
    pub(super) base: u64,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) rules: Rules,
}

impl<'a> Token<'a> {
    /// The token's characters, if it has any.
    #[inline(always)]
    pub(crate) fn characters(&self) -> Option<Characters<'a>> {
        let (lexeme, range, references, nul) = match self {
            Self::CData(cdata) => (cdata.0, cdata.0.in_window(cdata.content()), None, Nul::Drop),
            Self::CharRef(CharRef(text)) | Self::Data(Data(text)) => match text.form {
                Form::DataState => (*text, text.range(), Some(Context::Text), Nul::Drop),
                Form::Rcdata => (*text, text.range(), Some(Context::Text), Nul::Replace),
                Form::RawText | Form::OpenCdata => (*text, text.range(), None, Nul::Replace),
                Form::Discarded => return None,
            },
            _ => return None,
        };
        let (Lexeme { window, base, .. }, Range { start, end }) = (lexeme, range);
        (start < end).then_some(Characters {
            window,
            base,
            start,
            end,
            rules: Rules::whatwg(references, nul),
        })
    }
}

impl<'a> Characters<'a> {
    #[inline]
    pub(crate) fn raw(&self) -> &'a [u8] {
        &self.window.bytes()[self.start..self.end]
    }

    #[inline]
    pub(crate) fn span(&self) -> Range<u64> {
        self.base + self.start as u64..self.base + self.end as u64
    }

    /// The span, less the NULs at either end that will be dropped.
    #[cfg(feature = "rewrite")]
    pub(crate) fn trimmed_span(&self) -> Range<u64> {
        let is_dropped = |byte: &&u8| **byte == 0 && self.rules.nul == Nul::Drop;
        let start = self.raw().iter().take_while(is_dropped).count();
        let end = self.raw()[start..].iter().rev().take_while(is_dropped).count();
        self.span().start + start as u64..self.span().end - end as u64
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub(crate) fn text(&self) -> Cow<'a, str> {
        self.rules.apply_within(self.window, self.start..self.end)
    }

    /// The same run as SVG and MathML have it, where NUL is replaced and not dropped.
    pub(crate) fn in_foreign_content(mut self) -> Self {
        self.rules.nul = Nul::Replace;
        self
    }

    /// The first `len` bytes, which must be some.
    pub(crate) fn before(&self, len: usize) -> Self {
        Self { end: self.start + len, ..*self }
    }

    /// What is left after `len` bytes, if anything.
    pub(crate) fn after(&self, len: usize) -> Option<Self> {
        (self.start + len < self.end).then_some(Self { start: self.start + len, ..*self })
    }

    pub(crate) fn starts_with_space(&self) -> bool {
        is_space(self.first(self.raw()).1)
    }

    /// How many bytes the leading whitespace takes.
    pub(crate) fn space_len(&self) -> usize {
        self.prefix_len(self.plain_space_len(), is_space)
    }

    /// How many bytes come before the first whitespace.
    pub(crate) fn word_len(&self) -> usize {
        self.prefix_len(0, |byte| !is_space(byte))
    }

    /// How many bytes a leading newline takes, if there is one.
    pub(crate) fn newline_len(&self) -> usize {
        let (len, first) = self.first(self.raw());
        if first == b'\n' { len } else { 0 }
    }

    /// How many bytes a leading U+FEFF takes, if there is one.
    pub(crate) fn byte_order_mark_len(&self) -> usize {
        const MARK: &[u8] = "\u{FEFF}".as_bytes();
        if self.raw().starts_with(MARK) { MARK.len() } else { 0 }
    }

    /// Whether it has nothing but whitespace, and NULs that will be dropped.
    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        self.prefix_len(self.plain_space_len(), |byte| is_space(byte) || byte == 0)
            == self.end - self.start
    }

    /// Whether it is a newline and any more whitespace, as most runs are. This decodes nothing.
    #[inline]
    pub(crate) fn is_indentation(&self) -> bool {
        matches!(self.raw(), [b'\n' | b'\r', ..]) && self.is_plain_space()
    }

    /// Whether it is all whitespace, with no reference.
    #[inline]
    pub(crate) fn is_plain_space(&self) -> bool {
        self.plain_space_len() == self.end - self.start
    }

    /// Whether it has nothing but NULs that will be dropped.
    #[inline]
    pub(crate) fn vanishes(&self) -> bool {
        self.raw().iter().all(|&byte| byte == 0) && self.rules.nul == Nul::Drop
    }

    /// Whether it has a NUL that the tokenizer has left for tree construction.
    pub(crate) fn has_nul(&self) -> bool {
        self.rules.nul == Nul::Drop && self.raw().contains(&0)
    }

    /// The leading whitespace that needs no decoding, which is nearly always all of it.
    #[inline]
    fn plain_space_len(&self) -> usize {
        scan::find::<48>(self.window.bytes(), self.start..self.end, AllBut(*b" \n\t\r\x0C"))
            - self.start
    }

    /// How far `accepts` takes the decoded bytes, in the source and from `at` on.
    #[inline]
    fn prefix_len(&self, mut at: usize, accepts: impl Fn(u8) -> bool) -> usize {
        let bytes = self.raw();
        while at < bytes.len() {
            let (len, byte) = self.first(&bytes[at..]);
            if !accepts(byte) {
                break;
            }
            at += len;
        }
        at
    }

    /// The first byte that `bytes` decode to, and how many of them that takes. It is exact for
    /// whitespace and dropped NULs; for anything else it is some other byte.
    #[inline]
    fn first(&self, bytes: &[u8]) -> (usize, u8) {
        const OTHER: u8 = b'?';
        match *bytes {
            [b'&', ..] => {
                match self.rules.references.and_then(|context| reference::read(bytes, context)) {
                    Some((len, Value::Named(text))) => (len, text.as_bytes()[0]),
                    Some((len, Value::Numeric(number @ 1..0x80))) => (len, number as u8),
                    // No common name stands for whitespace.
                    Some((len, Value::Numeric(_) | Value::Character(_))) => (len, OTHER),
                    None => (1, OTHER),
                }
            }
            [b'\r', b'\n', ..] => (2, b'\n'),
            [b'\r', ..] => (1, b'\n'),
            [0, ..] if self.rules.nul != Nul::Drop => (1, OTHER),
            [byte, ..] => (1, byte),
            [] => (0, OTHER),
        }
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}
