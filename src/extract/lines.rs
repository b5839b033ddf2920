//! Laying text out in lines.

use super::display::Display;
use super::words::{Piece, pieces, preformatted_runs};

/// What separates the next word from the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

/// What has been written last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Written {
    #[default]
    Nothing,
    Text,
    Newline,
}

/// Writes text, and between its pieces the widest gap that any element asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// Whether paragraphs have blank lines between them, and cells have tabs.
    has_paragraphs: bool,
    written: Written,
    gap: Gap,
    /// The part of `gap` that is due to a row. The rest gives way to a tab, so that a row stays on
    /// one line when its cells each hold a block.
    row_gap: Gap,
    tabs: usize,
    is_at_cell_start: bool,
}

impl Lines {
    pub(super) fn new(has_paragraphs: bool) -> Self {
        Self { has_paragraphs, ..Self::default() }
    }

    /// An element starts. `is_preformatted` is about its content.
    pub(super) fn start(&mut self, display: Display, is_preformatted: bool, out: &mut String) {
        match display {
            Display::Break if is_preformatted => self.write("\n", out),
            Display::Break if self.has_paragraphs && self.gap >= Gap::Line => {
                self.widen(Gap::Paragraph)
            }
            Display::Break => self.widen(Gap::Line),
            Display::FirstCell | Display::LaterCell if self.has_paragraphs => {
                self.tabs += usize::from(display == Display::LaterCell);
                (self.gap, self.is_at_cell_start) = (self.row_gap, true);
            }
            _ => self.end(display),
        }
    }

    pub(super) fn end(&mut self, display: Display) {
        match display {
            Display::Inline | Display::Break => {}
            Display::FirstCell | Display::LaterCell if self.has_paragraphs => {
                (self.gap, self.is_at_cell_start) = (self.row_gap, false);
            }
            Display::InlineBlock | Display::FirstCell | Display::LaterCell => {
                self.widen(Gap::Space)
            }
            Display::Paragraph if self.has_paragraphs => self.widen(Gap::Paragraph),
            Display::Paragraph | Display::Block => self.widen(Gap::Line),
            Display::Row => {
                (self.tabs, self.is_at_cell_start) = (0, false);
                self.widen(Gap::Line);
                self.row_gap = self.gap;
            }
        }
    }

    pub(super) fn text(&mut self, text: &str, is_preformatted: bool, out: &mut String) {
        if is_preformatted {
            return preformatted_runs(text).for_each(|run| self.write(run, out));
        }
        for piece in pieces(text) {
            match piece {
                Piece::Words(words) => self.write(words, out),
                Piece::Space => self.space(),
            }
        }
    }

    pub(super) fn space(&mut self) {
        self.widen(Gap::Space);
    }

    fn widen(&mut self, gap: Gap) {
        if !self.is_at_cell_start {
            self.gap = self.gap.max(gap);
        }
    }

    fn write(&mut self, text: &str, out: &mut String) {
        match (self.written, self.gap) {
            (Written::Text, Gap::Space) if self.tabs == 0 => out.push(' '),
            (Written::Text, Gap::Line) | (Written::Newline, Gap::Paragraph) => out.push('\n'),
            (Written::Text, Gap::Paragraph) => out.push_str("\n\n"),
            _ => {}
        }
        out.extend(std::iter::repeat_n('\t', self.tabs));
        out.push_str(text);
        let written = if text.ends_with('\n') { Written::Newline } else { Written::Text };
        *self = Self { written, ..Self::new(self.has_paragraphs) };
    }
}
