//! The limit on the size of a result.
//!
//! The node budget cannot give one: a copy of an element repeats its attributes, and they can grow
//! sixfold when written.

use crate::tree::Error;

/// How many bytes one call may write.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) limit: usize,
}

impl Budget {
    /// Room for a document's skeleton, or a few forced attributes, however short the input.
    const FREE_BYTES: usize = 1024;

    pub(super) fn new(bytes_per_byte: f64, input_len: usize) -> Self {
        let earned = (input_len as f64 * bytes_per_byte) as usize;
        Self { limit: earned.saturating_add(Self::FREE_BYTES) }
    }

    #[inline]
    pub(super) fn check(self, bytes: usize) -> Result<(), Error> {
        if bytes > self.limit { Err(self.error()) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn error(self) -> Error {
        Error::OutputBudget { limit: self.limit as u64 }
    }
}
