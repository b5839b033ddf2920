//! A token with its own copy of its bytes.

use std::fmt;

use super::{Dialect, Form, Kind, Lexeme, Token};
use crate::scan::Window;

/// A token that outlives its input, from [`Token::into_owned`].
///
/// ```
/// let owned: Vec<_> = tagstream::tokenize(&String::from("<p>")).map(|t| t.into_owned()).collect();
/// assert_eq!(owned[0].as_token().raw(), "<p>");
/// ```
#[derive(Clone)]
pub struct OwnedToken {
    kind: Kind,
    bytes: Box<[u8]>,
    /// Whether `bytes` end with the byte after the token, which decides the error at a final `<`.
    has_next_byte: bool,
    offset: u64,
    dialect: Dialect,
    form: Form,
}

impl OwnedToken {
    /// The token, with all its accessors and its original span.
    pub fn as_token(&self) -> Token<'_> {
        let Self { kind, ref bytes, has_next_byte, offset, dialect, form } = *self;
        Token::new(
            kind,
            Lexeme {
                window: Window::Bytes(bytes),
                base: offset,
                start: 0,
                end: bytes.len() - usize::from(has_next_byte),
                dialect,
                form,
            },
        )
    }
}

impl From<Token<'_>> for OwnedToken {
    fn from(token: Token<'_>) -> Self {
        let (kind, lexeme) = token.parts();
        let (offset, Lexeme { dialect, form, .. }) = (lexeme.span().start, lexeme);
        let has_next_byte = lexeme.bytes().ends_with(b"<") && lexeme.end < lexeme.input().len();
        let bytes = lexeme.input()[lexeme.start..lexeme.end + usize::from(has_next_byte)].into();
        Self { kind, bytes, has_next_byte, offset, dialect, form }
    }
}

impl PartialEq for OwnedToken {
    fn eq(&self, other: &Self) -> bool {
        self.as_token() == other.as_token()
    }
}

impl Eq for OwnedToken {}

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
