//! The one error for every limit.

use std::{fmt, io};

/// Why input was refused: it exceeded a limit, or came after its end. Malformed markup is never an
/// error.
///
/// If an option raises the limit, the message ends by naming it. `{:#}` leaves that ending out, for a
/// program whose users set the limit in another way.
///
/// ```
/// let mut tokenizer = tagstream::Tokenizer::with_options(tagstream::Options::new().max_held(4));
/// let error = tokenizer.feed("<!-- never closed").unwrap_err();
/// assert_eq!((error.offset(), error.limit(), error.option()), (0, 4, Some("max_held")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Something that had to be held whole, such as a tag, outgrew `max_held`.
    #[non_exhaustive]
    HoldLimit {
        /// The offset of a byte that was being held. For a token, it is the token's first byte.
        offset: u64,
        /// The limit, in bytes.
        limit: usize,
    },
    /// Elements on a stream nest past `max_depth`.
    #[non_exhaustive]
    DepthLimit {
        /// The byte of the input at which the nesting passed the limit.
        offset: u64,
        /// The limit, in elements.
        limit: usize,
    },
    /// The nodes outgrew the `node_budget`.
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
    /// `colspan` and `rowspan` would make a page's tables far larger than the page.
    #[non_exhaustive]
    TableBudget {
        /// The byte of the input at which the table that exceeds the budget starts.
        offset: u64,
        /// The budget for this page, in bytes.
        limit: usize,
    },
    /// Input came after `close`. To start another document, call `reset`.
    Closed,
}

impl Error {
    /// The byte of the input at which the limit was met, or 0 if the error is about the whole input.
    pub fn offset(&self) -> u64 {
        match *self {
            Self::HoldLimit { offset, .. }
            | Self::DepthLimit { offset, .. }
            | Self::NodeBudget { offset, .. }
            | Self::TableBudget { offset, .. } => offset,
            Self::InputTooLarge { .. } | Self::OutputBudget { .. } | Self::Closed => 0,
        }
    }

    /// The limit, in the unit that the variant names. It is 0 for `Closed`.
    pub fn limit(&self) -> usize {
        match *self {
            Self::HoldLimit { limit, .. }
            | Self::DepthLimit { limit, .. }
            | Self::TableBudget { limit, .. } => limit,
            Self::NodeBudget { limit, .. } | Self::OutputBudget { limit } => {
                limit.try_into().unwrap_or(usize::MAX)
            }
            Self::InputTooLarge { .. } => u32::MAX as usize,
            Self::Closed => 0,
        }
    }

    /// The name of the option that raises the limit, if one does.
    pub fn option(&self) -> Option<&'static str> {
        match self {
            Self::HoldLimit { .. } => Some("max_held"),
            Self::DepthLimit { .. } => Some("max_depth"),
            Self::NodeBudget { .. } => Some("node_budget"),
            Self::OutputBudget { .. } => Some("output_budget"),
            Self::InputTooLarge { .. } | Self::TableBudget { .. } | Self::Closed => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HoldLimit { offset, limit } => write!(
                f,
                "the markup at byte {offset} is still unfinished past the hold limit of {limit} bytes"
            ),
            Self::DepthLimit { offset, limit } => {
                write!(f, "elements nest past the depth limit of {limit} at byte {offset}")
            }
            Self::NodeBudget { offset, limit } => {
                write!(f, "the tree exceeds its node budget of {limit} at byte {offset}")
            }
            Self::InputTooLarge { len } => write!(
                f,
                "the input has {len} bytes, and a tree's limit is 4 GiB; the tokenizer has no such limit"
            ),
            Self::OutputBudget { limit } => {
                write!(f, "the result exceeds its output budget of {limit} bytes")
            }
            Self::TableBudget { offset, limit } => write!(
                f,
                "with the table at byte {offset}, the cells and their spans exceed this page's limit of {limit} bytes"
            ),
            Self::Closed => f.write_str("the input has been closed; reset starts another document"),
        }?;
        match self.option().filter(|_| !f.alternate()) {
            Some(option) => write!(f, "; {option} raises the limit"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// The kind is `InvalidData`. So `?` works on both a reader and what the reader feeds.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}
