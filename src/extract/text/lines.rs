//! Laying text out in lines.

use std::{iter, mem};

use super::words::{Piece, pieces, preformatted_runs};
use crate::extract::shown::display::{Display, Look};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::table::Grid;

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
pub(crate) struct Lines {
    pub(crate) out: String,
    /// Whether paragraphs have blank lines between them, and cells have tabs.
    has_paragraphs: bool,
    written: Written,
    pending: Pending,
    /// If cells have tabs, each open table with the column of its last cell.
    tables: Vec<(Grid, usize)>,
}

/// What has been asked for since the last text.
#[derive(Clone, Copy, Debug, Default)]
struct Pending {
    gap: Gap,
    /// The part of `gap` that is due to a row. The rest gives way to a tab, so that a row stays on
    /// one line when its cells each hold a block.
    row_gap: Gap,
    tabs: usize,
    is_at_cell_start: bool,
    is_at_line_start: bool,
    /// Whether a line of code has ended with no newline.
    follows_line: bool,
}

impl Lines {
    pub(crate) fn new(has_paragraphs: bool) -> Self {
        Self { has_paragraphs, ..Self::default() }
    }

    /// Keeps what follows the edge of an element apart from what came before.
    #[inline]
    pub(crate) fn separate(&mut self, display: Display) {
        match display {
            Display::Inline | Display::Break | Display::Line | Display::RowGroup => {}
            Display::InlineBlock | Display::Cell(_) => self.widen(Gap::Space),
            Display::Paragraph if self.has_paragraphs => self.widen(Gap::Paragraph),
            Display::Paragraph | Display::Block | Display::Table => self.widen(Gap::Line),
            Display::Row => {
                (self.pending.tabs, self.pending.is_at_cell_start) = (0, false);
                self.widen(Gap::Line);
                self.pending.row_gap = self.pending.gap;
            }
        }
    }

    /// A part of a table starts, where cells have tabs.
    fn start_in_table(&mut self, display: Display) {
        // The rows of a fragment have no table.
        if self.tables.is_empty() {
            self.tables.push((Grid::new(), 0));
        }
        match (display, self.tables.last_mut()) {
            (Display::Table, _) => self.tables.push((Grid::new(), 0)),
            (Display::RowGroup, Some((grid, _))) => grid.end_group(),
            (Display::Row, Some((grid, last))) => {
                grid.start_row();
                *last = 0;
            }
            (Display::Cell(spans), Some((grid, last))) => {
                let column = grid.place(spans);
                self.pending.tabs += column - mem::replace(last, column);
                (self.pending.gap, self.pending.is_at_cell_start) = (self.pending.row_gap, true);
                return;
            }
            _ => {}
        }
        self.separate(display);
    }

    #[inline]
    fn widen(&mut self, gap: Gap) {
        if !self.pending.is_at_cell_start {
            self.pending.gap = self.pending.gap.max(gap);
        }
    }

    #[inline]
    fn collapse(&mut self, text: &str) {
        for piece in pieces(text) {
            match piece {
                Piece::Words(words) => self.write(words),
                Piece::Space => self.widen(Gap::Space),
            }
        }
    }

    #[inline]
    fn write(&mut self, text: &str) {
        let Pending { gap, tabs, .. } = mem::take(&mut self.pending);
        match (self.written, gap) {
            (Written::Text, Gap::Space) if tabs == 0 => self.out.push(' '),
            (Written::Text, Gap::Line) | (Written::Newline, Gap::Paragraph) => self.out.push('\n'),
            (Written::Text, Gap::Paragraph) => self.out.push_str("\n\n"),
            _ => {}
        }
        self.out.extend(iter::repeat_n('\t', tabs));
        self.out.push_str(text);
        self.written = if text.ends_with('\n') { Written::Newline } else { Written::Text };
    }

    fn line_break(&mut self) {
        self.widen(if self.has_paragraphs && self.pending.gap >= Gap::Line {
            Gap::Paragraph
        } else {
            Gap::Line
        });
    }
}

impl<E> Steps<E> for Lines {
    #[inline]
    fn start(&mut self, _: E, look: Look) {
        match look.display {
            Display::Inline => {}
            Display::Break if look.inside.white_space == WhiteSpace::Keep => self.write("\n"),
            Display::Break => self.line_break(),
            Display::Line => {
                if self.pending.follows_line && self.pending.gap < Gap::Line {
                    self.pending.gap = Gap::None;
                    self.write("\n");
                }
                self.pending.is_at_line_start = true;
            }
            display if self.has_paragraphs => self.start_in_table(display),
            display => self.separate(display),
        }
    }

    #[inline]
    fn end(&mut self, display: Display) {
        match display {
            Display::Inline => {}
            Display::Line => {
                self.pending.follows_line = self.written == Written::Text
                    || self.pending.is_at_line_start && self.written == Written::Newline
            }
            Display::Cell(_) if self.has_paragraphs => {
                (self.pending.gap, self.pending.is_at_cell_start) = (self.pending.row_gap, false)
            }
            _ => {
                self.tables.pop_if(|_| display == Display::Table);
                self.separate(display);
            }
        }
    }

    #[inline]
    fn text(&mut self, text: &str, white_space: WhiteSpace) {
        match white_space {
            WhiteSpace::Collapse => self.collapse(text),
            WhiteSpace::Keep => preformatted_runs(text).for_each(|run| self.write(run)),
            WhiteSpace::KeepLines => {
                for line in text.split_inclusive('\n') {
                    self.collapse(line);
                    if line.ends_with('\n') {
                        self.line_break();
                    }
                }
            }
        }
    }

    #[inline]
    fn space(&mut self) {
        self.widen(Gap::Space);
    }

    fn formula(&mut self, formula: &Formula) {
        let display = if formula.is_block { Display::Block } else { Display::Inline };
        self.separate(display);
        self.collapse(formula.text());
        self.separate(display);
    }
}
