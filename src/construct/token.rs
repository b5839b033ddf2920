//! Tokens as the insertion modes see them: names as integers, and everything else as spans.

use crate::scan::{self, AllBut};
use crate::token::StartTag;
use crate::tree::arena::{Content, Span};
use crate::tree::name::Name;
use crate::unescape::reference::{self, Value};
use crate::unescape::{Nul, Rules};

// Fields that are all words are copied without a stall.
#[repr(u32)]
#[derive(Clone, Copy)]
pub(super) enum Token {
    Start(Tag),
    End(Tag),
    /// Never empty.
    Text(Text),
    /// A comment, or a processing instruction, which goes wherever a comment would.
    Comment(Remark, Span),
    Doctype(Span),
    Eof,
}

#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remark {
    Comment,
    Pi,
}

impl From<Remark> for Content {
    fn from(remark: Remark) -> Self {
        match remark {
            Remark::Comment => Self::Comment,
            Remark::Pi => Self::Pi,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub(super) name: Name,
    pub(super) span: Span,
}

impl Tag {
    /// A start tag that the author did not write.
    pub(super) const fn implied(name: Name) -> Self {
        Self { name, span: Span { start: 0, end: 0 } }
    }

    /// The attributes and flag of a start tag that the author wrote.
    #[inline]
    pub(super) fn view(self, source: &str) -> StartTag<'_> {
        self.span.token(source).start_tag()
    }
}

/// A run of character tokens. It is split in the source, and never decoded for that.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub(super) span: Span,
    pub(super) rules: Rules,
}

impl Text {
    /// The leading whitespace and the rest, where either may be missing.
    pub(super) fn split_space(self, source: &str) -> (Option<Self>, Option<Self>) {
        self.split_at(self.prefix_len(source, self.plain_space_len(source), is_space))
    }

    pub(super) fn starts_with_space(self, source: &str) -> bool {
        is_space(self.first(&source.as_bytes()[self.span.range()]).1)
    }

    /// What is left from the first whitespace on.
    pub(super) fn skip_to_space(self, source: &str) -> Option<Self> {
        self.split_at(self.prefix_len(source, 0, |byte| !is_space(byte))).1
    }

    /// What is left after one leading newline, if there is one.
    pub(super) fn skip_newline(self, source: &str) -> Option<Self> {
        let (len, first) = self.first(&source.as_bytes()[self.span.range()]);
        self.split_at(if first == b'\n' { len } else { 0 }).1
    }

    /// Whether it has nothing but whitespace, and NULs that will be dropped.
    #[inline]
    pub(super) fn is_blank(self, source: &str) -> bool {
        self.prefix_len(source, self.plain_space_len(source), |byte| is_space(byte) || byte == 0)
            == self.span.range().len()
    }

    /// Whether it has nothing but NULs that will be dropped.
    #[inline]
    pub(super) fn is_void(self, source: &str) -> bool {
        source.as_bytes()[self.span.range()].iter().all(|&byte| byte == 0)
            && self.rules.nul == Nul::Drop
    }

    fn split_at(self, len: usize) -> (Option<Self>, Option<Self>) {
        let middle = self.span.start + len as u32;
        let part = |span: Span| (!span.is_empty()).then_some(Self { span, ..self });
        (part(Span { end: middle, ..self.span }), part(Span { start: middle, ..self.span }))
    }

    /// The leading whitespace that needs no decoding, which is nearly always all of it.
    #[inline]
    fn plain_space_len(self, source: &str) -> usize {
        scan::find::<48>(source.as_bytes(), self.span.range(), AllBut(*b" \n\t\r\x0C"))
            - self.span.range().start
    }

    /// How far `accepts` takes the decoded bytes, in the source and from `at` on.
    #[inline]
    fn prefix_len(self, source: &str, mut at: usize, accepts: impl Fn(u8) -> bool) -> usize {
        let bytes = &source.as_bytes()[self.span.range()];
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
    fn first(self, bytes: &[u8]) -> (usize, u8) {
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
