//! Why a stream cannot go on.

use std::{fmt, io};

use crate::construct::OverBudget;
use crate::tokenizer::HoldLimitError;

/// A limit that the input exceeded. Malformed markup is never an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Something that had to be held whole outgrew [`max_held`](super::StreamOptions::max_held).
    #[non_exhaustive]
    HoldLimit {
        /// A byte of the input that was being held.
        offset: u64,
        /// The limit, in bytes.
        limit: usize,
    },
    /// Elements nest past [`max_depth`](super::StreamOptions::max_depth).
    #[non_exhaustive]
    DepthLimit {
        /// The byte of the input at which they do.
        offset: u64,
        /// The limit, in elements.
        limit: usize,
    },
    /// Elements outgrew the [`node_budget`](super::StreamOptions::node_budget).
    #[non_exhaustive]
    NodeBudget {
        /// The byte of the input at which the budget ran out.
        offset: u64,
        /// The budget for the input so far, in nodes.
        limit: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::HoldLimit { offset, limit } => write!(
                f,
                "the content at byte {offset} is still unfinished past the hold limit of {limit} bytes; \
                 max_held raises the limit"
            ),
            Self::DepthLimit { offset, limit } => write!(
                f,
                "elements nest past the depth limit of {limit} at byte {offset}; max_depth raises the limit"
            ),
            Self::NodeBudget { offset, limit } => OverBudget { offset, limit }.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<HoldLimitError> for Error {
    fn from(error: HoldLimitError) -> Self {
        Self::HoldLimit { offset: error.offset(), limit: error.limit() }
    }
}

/// The kind is `InvalidData`. It lets one `?` serve both a reader and the stream that it feeds.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
