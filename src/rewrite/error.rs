//! Why a rewrite cannot go on.

use std::{fmt, io};

use super::EditError;
use crate::encoding::Unencodable;
use crate::select::SelectorError;
use crate::stream;

/// Why a rewrite stopped. Malformed markup is never an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A selector needs to look ahead.
    Selector(SelectorError),
    /// The page, or markup that an edit adds, exceeded a limit.
    Limit(stream::Error),
    /// An edit was refused. None of the edits to that node has been made.
    Edit(EditError),
    /// The page's encoding does not keep ASCII as it is, and so cannot be edited in place.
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
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Selector(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
            Self::Edit(error) => error.fmt(f),
            Self::UnsupportedEncoding { encoding } => {
                write!(
                    f,
                    "a page in {encoding} cannot be edited in place; convert it to UTF-8 first"
                )
            }
            Self::Unencodable { character, encoding } => write!(
                f,
                "the page is in {encoding}, which lacks {character:?}, and no reference can stand \
                 for that in a name, comment, script or style"
            ),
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
    pub(super) fn unencodable(Unencodable { character, encoding }: Unencodable) -> Self {
        Self::Unencodable { character, encoding }
    }
}
