//! Why a selector was refused.

use std::fmt;

/// A selector that is malformed, or that cannot be used as asked.
///
/// ```
/// use tagstream::select::{Selector, SelectorErrorKind};
///
/// let error = Selector::parse("nav a:hover").unwrap_err();
/// assert_eq!((error.kind(), error.offset()), (SelectorErrorKind::Unsupported, Some(5)));
/// assert_eq!(
///     error.to_string(),
///     "`:hover` depends on a user or a script, and a parsed page has neither (at byte 5: `:hover`)"
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectorError {
    kind: SelectorErrorKind,
    message: String,
    offset: Option<usize>,
}

/// The sorts of [`SelectorError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SelectorErrorKind {
    /// The text is not a selector.
    Syntax,
    /// The selector has a pseudo-element, or a pseudo-class such as `:hover` that markup does not decide.
    Unsupported,
    /// The selector is too long, or nests too deeply.
    Limit,
    /// The selector was given to a stream, and depends on what follows an element's start tag.
    LookAhead,
}

impl SelectorError {
    pub(super) fn new(kind: SelectorErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), offset: None }
    }

    /// Points at `offset` in `source`, and quotes what stands there.
    pub(super) fn at(mut self, source: &str, offset: usize) -> Self {
        const QUOTED: usize = 24;

        let rest = &source[offset..];
        self.message += &match rest.char_indices().nth(QUOTED) {
            _ if rest.is_empty() => " (at the end)".to_owned(),
            Some((cut, _)) => format!(" (at byte {offset}: `{}…`)", &rest[..cut]),
            None => format!(" (at byte {offset}: `{rest}`)"),
        };
        Self { offset: Some(offset), ..self }
    }

    /// What sort of error it is.
    pub fn kind(&self) -> SelectorErrorKind {
        self.kind
    }

    /// The byte of the selector at which the error starts, or `None` if the error is about the whole selector.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }
}

impl fmt::Display for SelectorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SelectorError {}
