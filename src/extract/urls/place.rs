//! Lines and columns for offsets that only move forward.

use crate::token::{Excerpt, Position};

#[derive(Clone, Default)]
pub(super) struct Cursor {
    offset: u64,
    position: Position,
}

impl Cursor {
    pub(super) fn at(offset: u64, position: Position) -> Self {
        Self { offset, position }
    }

    /// The position of `offset`. `source` has all the bytes since the last call's.
    pub(super) fn advance_to(&mut self, source: Excerpt<'_>, offset: u64) -> Position {
        if offset > self.offset {
            self.position.advance(source.bytes(self.offset..offset));
            self.offset = offset;
        }
        self.position
    }
}
