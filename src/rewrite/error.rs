//! Why a rewrite cannot go on.

use std::{fmt, io};

use super::EditError;
use crate::select::SelectorError;
use crate::stream;

/// Why a rewrite stopped. Malformed markup is never an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A selector needs to look ahead.
    Selector(SelectorError),
    /// The page exceeded a limit, or input came after its end.
    Limit(stream::Error),
    /// An edit was refused. None of the edits to that node has been made.
    Edit(EditError),
    /// The page is in ISO-2022-JP or the replacement encoding, which cannot be edited in place.
    #[non_exhaustive]
    UnsupportedEncoding {
        /// Its name in the Encoding Standard.
        encoding: &'static str,
    },
    /// An edit has a character that the page's encoding lacks, where no reference can stand for it.
    #[non_exhaustive]
    Unencodable {
        /// The character.
        character: char,
        /// The encoding's name, or `ASCII` for a page that gives no sign of having one.
        encoding: &'static str,
        /// Where the edited node starts in the input, in bytes of UTF-8.
        offset: Option<u64>,
    },
    /// `next_node` was called after `next_element`, which has passed over text and comments.
    MixedCalls,
    /// Something was appended to the document too late: the rewriter had finished, or had already written
    /// an unfinished tag in which the page ended.
    AppendedTooLate,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Selector(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
            Self::Edit(error) => error.fmt(f),
            Self::UnsupportedEncoding { encoding } => {
                write!(f, "a page in {encoding} cannot be edited in place; convert it to UTF-8 first")
            }
            Self::Unencodable { character, encoding, offset } => {
                offset.iter().try_for_each(|offset| write!(f, "cannot edit at byte {offset}: "))?;
                write!(f, "no reference can stand for {character:?} in a name, comment, script or style, ")?;
                match *encoding {
                    "ASCII" => f.write_str(
                        "and the page declares no encoding; give one with the option transport, as in \
                         --transport utf-8",
                    ),
                    _ => write!(f, "and the page's {encoding} lacks it; convert the page to UTF-8"),
                }
            }
            Self::MixedCalls => f.write_str("next_node cannot follow next_element, which passes over text; use next_node for the whole page"),
            Self::AppendedTooLate => f.write_str("the end of the document has been written; append to it before feeding the page"),
        }
    }
}

impl std::error::Error for Error {}

impl From<SelectorError> for Error {
    fn from(error: SelectorError) -> Self {
        Self::Selector(error)
    }
}

impl From<stream::Error> for Error {
    fn from(error: stream::Error) -> Self {
        Self::Limit(error)
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::Edit(error)
    }
}

/// The kind is `InvalidData`.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}

impl Error {
    /// The error for an edit to the node at `offset`.
    pub(super) fn at(self, offset: u64) -> Self {
        match self {
            Self::Edit(error) => Self::Edit(error.at(Some(offset))),
            Self::Unencodable { character, encoding, .. } => {
                Self::Unencodable { character, encoding, offset: Some(offset) }
            }
            other => other,
        }
    }
}
