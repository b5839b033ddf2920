//! Ranges of a source that is under 4 GiB.

use std::ops::Range;

use crate::token::{Excerpt, Lexeme};

/// A range of the source. It is empty for what the parser implied.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[inline]
    pub(crate) fn new(span: Range<u64>) -> Self {
        Self { start: span.start as u32, end: span.end as u32 }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The smallest span that covers both.
    pub(crate) fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
    }

    /// The markup here, to be read through one of the tokenizer's views.
    #[inline]
    pub(crate) fn markup(self, source: &str) -> Lexeme<'_> {
        Excerpt::of_text(source).markup(self.start.into()..self.end.into())
    }
}
