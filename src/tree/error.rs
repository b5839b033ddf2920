//! Why a tree could not be built.

use std::{fmt, io};

use crate::construct::OverBudget;

/// A limit that the input exceeded. Malformed markup is never an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The tree outgrew [`Options::node_budget`](super::Options::node_budget).
    #[non_exhaustive]
    NodeBudget {
        /// The byte of the input at which the budget ran out.
        offset: u64,
        /// The budget for this input, in nodes.
        limit: u64,
    },
    /// The input is 4 GiB or more, which a tree's 32-bit offsets cannot address.
    #[non_exhaustive]
    InputTooLarge {
        /// The input's length in bytes.
        len: u64,
    },
    /// A sanitizer's result outgrew its policy's `output_budget`.
    #[non_exhaustive]
    OutputBudget {
        /// The budget for this input, in bytes.
        limit: u64,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::NodeBudget { offset, limit } => OverBudget { offset, limit }.fmt(f),
            Self::InputTooLarge { len } => write!(
                f,
                "the input has {len} bytes, and a tree's limit is 4 GiB; the tokenizer has no such limit"
            ),
            Self::OutputBudget { limit } => write!(
                f,
                "the result exceeds its output budget of {limit} bytes; output_budget raises the limit"
            ),
        }
    }
}

impl std::error::Error for Error {}

/// The kind is `InvalidData`. It lets one `?` serve both a reader and the parser that it feeds.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
