//! The part of the input that tokens point into.

use std::ops::Range;

use crate::scan::{self, Window};

/// How far the searches that decode a token may look beyond it.
const LOOK_AHEAD: usize = 48;

/// The input at hand, and the window on it that the next tokens get.
///
/// Tokens decode much faster from text. So bytes are validated a batch at a time, while they are in
/// cache, and not a name or a value at a time. Long scripts are in no batch, and cost nothing here.
#[derive(Clone, Copy, Debug)]
pub struct Viewport<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) window: Window<'a>,
    /// Where `window` starts in `bytes`.
    pub(super) origin: usize,
    /// Whether the window moves from batch to batch. If not, it is the whole input.
    moves: bool,
}

impl<'a> Viewport<'a> {
    #[inline]
    pub(super) fn new(whole: Window<'a>) -> Self {
        // std's validator, on text beyond ASCII, would halve the speed of those who decode nothing.
        let moves = whole.as_text().is_none() && scan::VALIDATES_WITH_VECTORS;
        Self { moves, ..Self::fixed(whole) }
    }

    /// A viewport that validates nothing ahead.
    #[inline]
    pub(super) fn fixed(whole: Window<'a>) -> Self {
        Self { bytes: whole.bytes(), window: whole, origin: 0, moves: false }
    }

    /// Moves to a new batch, which covers this range of the input.
    #[inline]
    pub(super) fn show_batch(&mut self, batch: Range<usize>) {
        if self.moves {
            self.validate(batch);
        }
    }

    /// Moves to a token that is in no batch.
    #[inline]
    pub(super) fn show_all(&mut self) {
        if self.moves {
            (self.window, self.origin) = (Window::Bytes(self.bytes), 0);
        }
    }

    fn validate(&mut self, batch: Range<usize>) {
        // Whole blocks spare the validator a copy of the last one.
        let wanted = batch.start + (batch.len() + LOOK_AHEAD).next_multiple_of(64);
        let ahead = &self.bytes[batch.end..wanted.min(self.bytes.len())];
        // A batch ends between characters, and so does what ends in ASCII.
        let end = batch.end + ahead.iter().rposition(u8::is_ascii).map_or(0, |last| last + 1);
        match scan::as_text(&self.bytes[batch.start..end]) {
            Some(text) => (self.window, self.origin) = (Window::Text(text), batch.start),
            None => self.show_all(),
        }
    }
}
