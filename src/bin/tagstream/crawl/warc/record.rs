//! One record, as it is handed to a job.

use std::fmt;

use super::head::Head;
use super::{Capture, digest, gzip};
use crate::Result;

/// Where a record starts.
#[derive(Clone, Copy)]
pub enum Offset {
    /// As an index of the archive would say.
    InFile(u64),
    Unpacked(u64),
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InFile(offset) => write!(f, "record at byte {offset}"),
            Self::Unpacked(offset) => write!(f, "record at byte {offset} of the unpacked data"),
        }
    }
}

pub struct Record {
    pub offset: Offset,
    pub(super) stored: Stored,
}

pub(super) enum Stored {
    Whole {
        bytes: Vec<u8>,
        /// Whether a checksum of the compression covers it.
        is_checked: bool,
    },
    Packed(gzip::Packed),
    /// A long record that is no page.
    Skipped,
    Damaged(String),
}

impl Record {
    /// About how much memory it takes.
    pub(super) fn size(&self) -> usize {
        match &self.stored {
            Stored::Whole { bytes, .. } => bytes.len(),
            Stored::Packed(packed) => packed.size(),
            Stored::Skipped | Stored::Damaged(_) => size_of::<Self>(),
        }
    }

    /// The page that it holds, if any, and whether its digest shows that it has changed since it was
    /// written.
    pub fn open(&mut self) -> Result<(Option<Capture<'_>>, bool)> {
        let (bytes, is_checked) = match &mut self.stored {
            Stored::Whole { bytes, is_checked } => (&**bytes, *is_checked),
            Stored::Packed(packed) => (packed.inflate()?, true),
            Stored::Skipped => return Ok((None, false)),
            Stored::Damaged(cause) => return Err(cause.as_str().into()),
        };
        let head = Head::parse(bytes)?.ok_or("its header has no end")?;
        let (block, digest) = (head.block(bytes), head.header.get("WARC-Block-Digest"));
        let has_changed = !is_checked && digest.is_some_and(|it| digest::is_wrong(&it, block));
        Ok((Capture::of(&head, block)?, has_changed))
    }
}
