//! Lines and columns for any offset of a document in memory.

use super::Position;
use crate::scan::floor_char_boundary;

/// How many bytes lie between two remembered positions, and so bound the cost of a lookup.
const STRIDE: usize = 256;

/// Finds the line and column of any offset, such as a node's span, in constant time.
///
/// ```
/// let lines = tagstream::LineIndex::new("<p>\né<b>");
/// let position = lines.position(6).unwrap();
/// assert_eq!((position.line(), position.column()), (2, 1));
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex<'a> {
    text: &'a str,
    /// The position of the character at each multiple of `STRIDE`.
    positions: Vec<Position>,
}

impl<'a> LineIndex<'a> {
    /// Reads `text` once. The index takes a sixteenth as much memory as `text`.
    pub fn new(text: &'a str) -> Self {
        let (mut position, mut counted) = (Position::new(), 0);
        let advance_to = |offset| {
            let offset = floor_char_boundary(text, offset);
            position.advance(&text.as_bytes()[counted..offset]);
            counted = offset;
            position
        };
        Self { text, positions: (0..=text.len()).step_by(STRIDE).map(advance_to).collect() }
    }

    /// The position of the character at byte `offset`, or `None` past the end of the text.
    pub fn position(&self, offset: usize) -> Option<Position> {
        let mut position =
            *self.positions.get(offset / STRIDE).filter(|_| offset <= self.text.len())?;
        let [start, end] =
            [offset - offset % STRIDE, offset].map(|at| floor_char_boundary(self.text, at));
        position.advance(&self.text.as_bytes()[start..end]);
        Some(position)
    }
}
