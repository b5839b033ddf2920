//! Lines and columns.

use crate::scan;

/// A line and column, counted as Python's `getpos` counts them.
///
/// The tokenizer counts nothing itself. To know where each token starts, keep a position and
/// advance it over every token, across feeds too:
///
/// ```
/// let mut position = tagstream::Position::new();
/// let mut starts = Vec::new();
/// for token in tagstream::tokenize("<p>\né<b>") {
///     starts.push((position.line(), position.column()));
///     position.advance(token.raw());
/// }
/// assert_eq!(starts, [(1, 0), (1, 3), (2, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    line: u64,
    column: u64,
}

impl Position {
    /// The start of a document: line 1, column 0.
    pub const fn new() -> Self {
        Self { line: 1, column: 0 }
    }

    /// The line, from 1. Only LF ends a line.
    pub const fn line(self) -> u64 {
        self.line
    }

    /// The characters since the line's start, from 0.
    pub const fn column(self) -> u64 {
        self.column
    }

    /// Moves past `bytes`, which must not end inside a character. A token's bytes never do.
    pub fn advance(&mut self, bytes: &[u8]) {
        let mut last_line = bytes;
        if bytes.len() <= 64 && bytes.is_ascii() {
            // Most tokens are so short that three searches would take several times as long.
            let mut line_start = 0;
            scan::find_each(bytes, *b"\n", |at| {
                (self.line, self.column, line_start) = (self.line + 1, 0, at + 1);
            });
            return self.column += (bytes.len() - line_start) as u64;
        } else if let Some(newline) = memchr::memrchr(b'\n', bytes) {
            self.line += 1 + memchr::memchr_iter(b'\n', &bytes[..newline]).count() as u64;
            self.column = 0;
            last_line = &bytes[newline + 1..];
        }
        let characters = if last_line.is_ascii() {
            last_line.len()
        } else if let Some(text) = scan::as_text(last_line) {
            text.chars().count()
        } else {
            String::from_utf8_lossy(last_line).chars().count()
        };
        self.column += characters as u64;
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new()
    }
}
