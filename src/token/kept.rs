//! Reading markup again that the WHATWG dialect has already tokenized.

use std::ops::Range;

use super::{Characters, Comment, Decl, Dialect, EndTag, Form, Lexeme, Pi, StartTag, Token};
use crate::scan::Window;
use crate::unescape::Rules;

/// A part of a stream: what a tokenizer has at hand, or a copy.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    window: Window<'a>,
    /// Where `window` starts in the stream.
    base: u64,
}

impl<'a> Token<'a> {
    /// The token's bytes, and whatever it sees around them.
    #[inline]
    pub(crate) fn excerpt(&self) -> Excerpt<'a> {
        let Lexeme { window, base, .. } = self.parts().1;
        Excerpt { window, base }
    }
}

impl<'a> Excerpt<'a> {
    #[inline]
    pub(crate) fn new(window: Window<'a>, base: u64) -> Self {
        Self { window, base }
    }

    #[cfg(feature = "rewrite")]
    pub(crate) fn start(self) -> u64 {
        self.base
    }

    /// Where it ends in the stream.
    pub(crate) fn end(self) -> u64 {
        self.base + self.window.bytes().len() as u64
    }

    /// All of `text`, as a stream of its own.
    #[inline]
    pub(crate) fn of_text(text: &'a str) -> Self {
        Self::new(Window::Text(text), 0)
    }

    /// The bytes at `span` of the stream, which must be in the excerpt.
    #[inline]
    pub(crate) fn bytes(self, span: Range<u64>) -> &'a [u8] {
        &self.window.bytes()[self.range(span)]
    }

    /// The text at `span`, if the excerpt is known to be UTF-8.
    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn text(self, span: Range<u64>) -> Option<&'a str> {
        self.window.as_text()?.get(self.range(span))
    }

    /// The markup at `span`.
    #[inline]
    pub(crate) fn markup(self, span: Range<u64>) -> Lexeme<'a> {
        let (Self { window, base }, Range { start, end }) = (self, self.range(span));
        Lexeme { window, base, start, end, dialect: Dialect::Whatwg, form: Form::DataState }
    }

    /// The markup that fills the excerpt.
    pub(crate) fn whole(self) -> Lexeme<'a> {
        self.markup(self.base..self.end())
    }

    /// The text at `span`.
    #[inline]
    pub(crate) fn characters(self, span: Range<u64>, rules: Rules) -> Characters<'a> {
        let (Self { window, base }, Range { start, end }) = (self, self.range(span));
        Characters { window, base, start, end, rules }
    }

    #[inline]
    fn range(self, span: Range<u64>) -> Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }
}

/// Whoever has kept a token's bytes knows its kind.
impl<'a> Lexeme<'a> {
    #[inline]
    pub(crate) fn start_tag(self) -> StartTag<'a> {
        StartTag(self)
    }

    #[inline]
    pub(crate) fn end_tag(self) -> EndTag<'a> {
        EndTag(self)
    }

    pub(crate) fn comment(self) -> Comment<'a> {
        Comment(self)
    }

    pub(crate) fn decl(self) -> Decl<'a> {
        Decl(self)
    }

    pub(crate) fn pi(self) -> Pi<'a> {
        Pi(self)
    }
}
