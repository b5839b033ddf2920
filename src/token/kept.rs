//! Reading markup again that the WHATWG dialect has already tokenized.

use std::ops::Range;

use super::{Comment, Decl, Dialect, EndTag, Form, Pi, Source, StartTag};
use crate::scan::Window;

/// A whole token, wherever a tree or a stream has kept its bytes. The keeper knows its kind.
#[derive(Clone, Copy)]
pub(crate) struct Kept<'a>(Source<'a>);

impl<'a> Kept<'a> {
    /// The token at `range` of the document that it came from.
    #[inline]
    pub(crate) fn in_document(source: &'a str, range: Range<usize>) -> Self {
        Self::new(Window::Text(source), range, 0)
    }

    /// The token that stood at `offset` in its stream, and has been copied to `bytes[range]`.
    #[inline]
    pub(crate) fn in_copy(bytes: &'a [u8], range: Range<usize>, offset: u64) -> Self {
        let base = offset.wrapping_sub(range.start as u64);
        Self::new(Window::Bytes(bytes), range, base)
    }

    #[inline]
    fn new(window: Window<'a>, Range { start, end }: Range<usize>, base: u64) -> Self {
        Self(Source { window, base, start, end, dialect: Dialect::Whatwg, form: Form::Usual })
    }

    #[inline]
    pub(crate) fn start_tag(self) -> StartTag<'a> {
        StartTag(self.0)
    }

    #[inline]
    pub(crate) fn end_tag(self) -> EndTag<'a> {
        EndTag(self.0)
    }

    pub(crate) fn comment(self) -> Comment<'a> {
        Comment(self.0)
    }

    pub(crate) fn decl(self) -> Decl<'a> {
        Decl(self.0)
    }

    pub(crate) fn pi(self) -> Pi<'a> {
        Pi(self.0)
    }
}
