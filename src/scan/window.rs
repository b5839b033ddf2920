//! Input that may be known to be UTF-8.

use std::ops::Range;

/// All the input at hand. A search of a short part loads whole vectors from around it.
#[derive(Clone, Copy, Debug)]
pub enum Window<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Window<'a> {
    #[inline]
    pub(crate) fn bytes(self) -> &'a [u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    /// The same, built afresh. Passing a field itself to a call would pin its whole struct in memory,
    /// which costs the push parser 2.5%.
    #[inline]
    pub(crate) fn for_call(self) -> Self {
        self.as_text().map_or(Self::Bytes(self.bytes()), Self::Text)
    }

    /// A part as text, unless it is invalid UTF-8.
    #[inline]
    pub(crate) fn text(self, part: Range<usize>) -> Option<&'a str> {
        match self {
            Self::Text(text) => text.get(part),
            Self::Bytes(bytes) => super::as_text(&bytes[part]),
        }
    }

    /// All of it as text, if that takes no validation.
    #[inline]
    pub(crate) fn as_text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bytes(_) => None,
        }
    }
}
