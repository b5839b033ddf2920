//! A token with its own copy of its bytes.

use std::fmt;

use super::{Dialect, Form, Kind, Source, Token};
use crate::scan::Window;

/// A token that outlives its input, from [`Token::into_owned`].
///
/// ```
/// let owned: Vec<_> = tagstream::tokenize(&String::from("<p>")).map(|t| t.into_owned()).collect();
/// assert_eq!(owned[0].as_token().raw(), "<p>");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct OwnedToken {
    kind: Kind,
    bytes: Box<[u8]>,
    offset: u64,
    dialect: Dialect,
    form: Form,
}

impl OwnedToken {
    /// The token, with all its accessors and its original span.
    pub fn as_token(&self) -> Token<'_> {
        let Self { kind, ref bytes, offset, dialect, form } = *self;
        Token::new(
            kind,
            Source {
                window: Window::Bytes(bytes),
                base: offset,
                start: 0,
                end: bytes.len(),
                dialect,
                form,
            },
        )
    }
}

impl From<Token<'_>> for OwnedToken {
    fn from(token: Token<'_>) -> Self {
        let (kind, source) = token.parts();
        let (offset, Source { dialect, form, .. }) = (source.span().start, source);
        Self { kind, bytes: source.bytes().into(), offset, dialect, form }
    }
}

impl fmt::Debug for OwnedToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.as_token(), f)
    }
}

impl fmt::Display for OwnedToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_token(), f)
    }
}
