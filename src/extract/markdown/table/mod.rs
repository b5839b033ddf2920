//! Writing tables of data.
//!
//! <https://github.github.com/gfm/#tables-extension->

mod amounts;
mod columns;

use std::iter::repeat_n;
use std::ops::Range;

use crate::construct::Subject;
use crate::extract::shown::style::declarations;
use crate::extract::table::{Grid, Spans};
use crate::names::Name;
use crate::tree::Element;

const EMPHASIS: [char; 2] = ['*', '_'];

/// A cell that is not empty.
struct Cell {
    columns: Range<usize>,
    /// In Markdown.
    text: String,
    /// What stands under it in the delimiter row, if it is in the header.
    delimiter: &'static str,
    /// Whether it is made of an amount and its signs.
    is_joined: bool,
}

/// What the first row is, by its cells so far.
#[derive(Clone, Copy, PartialEq)]
enum FirstRow {
    Data,
    /// A header, unless there is nothing under it.
    Bold,
    Header,
}

pub(super) struct Table {
    grid: Grid,
    /// Those that are not empty.
    rows: Vec<Vec<Cell>>,
    open_row: Option<Vec<Cell>>,
    first_row: FirstRow,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { grid: Grid::new(), rows: Vec::new(), open_row: None, first_row: FirstRow::Header }
    }

    /// Editing and the depth limit can leave cells outside rows.
    pub(super) fn is_in_row(&self) -> bool {
        self.open_row.is_some()
    }

    pub(super) fn end_group(&mut self) {
        self.grid.end_group();
    }

    pub(super) fn start_row(&mut self) {
        self.grid.start_row();
        self.open_row = Some(Vec::new());
    }

    /// Adds `cell`, whose Markdown is `content`.
    pub(super) fn add_cell(&mut self, cell: Element<'_>, spans: Spans, content: &str) {
        let columns = self.grid.place(spans)..self.grid.width();
        let Some(row) = self.open_row.as_mut().filter(|_| !plain(content).is_empty()) else {
            return;
        };
        let is_in_header = self.rows.is_empty() && self.first_row != FirstRow::Data;
        if is_in_header
            && cell.html_name() != Name::TH
            && !cell.ancestors().nth(1).is_some_and(|up| up.is("thead"))
        {
            self.first_row = if is_bold(content) { FirstRow::Bold } else { FirstRow::Data };
        }
        let delimiter = if is_in_header { delimiter(cell) } else { "---" };
        row.push(Cell { columns, text: content.into(), delimiter, is_joined: false });
    }

    pub(super) fn end_row(&mut self) {
        self.rows.extend(self.open_row.take().filter(|row| !row.is_empty()));
    }

    /// Writes the table, if it has anything in it. One with no header gets an empty one.
    pub(super) fn write(mut self, out: &mut String) {
        amounts::join_signs(&mut self.rows);
        let width = columns::compact(&mut self.rows);
        let (header, body) = match (self.first_row, &self.rows[..]) {
            (_, []) => return,
            (FirstRow::Data, rows) | (FirstRow::Bold, rows @ [_]) => (&[][..], rows),
            (_, [first, rest @ ..]) => (&first[..], rest),
        };
        let filled = write_cells(header, out);
        out.extend(repeat_n(" |", width - filled));
        let mut delimiters = vec!["---"; width];
        header.iter().for_each(|cell| delimiters[cell.columns.start] = cell.delimiter);
        out.push_str("\n|");
        out.extend(delimiters.into_iter().flat_map(|delimiter| [" ", delimiter, " |"]));
        for row in body {
            out.push('\n');
            let filled = write_cells(row, out);
            // A renderer completes short rows itself.
            out.extend(repeat_n(" |", self.grid.take_slots(width - filled)));
        }
    }
}

/// Writes a row up to its last cell, and returns how many columns that is.
fn write_cells(cells: &[Cell], out: &mut String) -> usize {
    out.push('|');
    cells.iter().fold(0, |filled, cell| {
        out.extend(repeat_n(" |", cell.columns.start - filled));
        // A pipe ends the cell even in code or in a URL.
        for (index, part) in cell.text.split('|').enumerate() {
            out.extend([if index > 0 { "\\|" } else { " " }, part]);
        }
        out.push_str(" |");
        cell.columns.end
    })
}

/// The Markdown of a cell without the emphasis around all of it, or the spaces that pad it.
fn plain(cell: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}');
    let cell = cell.trim_matches(is_padding);
    let (before, rest) = cell.split_at(cell.len() - cell.trim_start_matches(EMPHASIS).len());
    let (inside, after) = rest.split_at(rest.trim_end_matches(EMPHASIS).len());
    // Delimiters that mirror each other and touch no space are no text, which would be escaped.
    let is_emphasized = before.chars().eq(after.chars().rev()) && inside == inside.trim();
    if is_emphasized && !before.is_empty() { inside.trim_matches(is_padding) } else { cell }
}

/// Whether all of a cell is bold, but for a footnote's mark at its end.
fn is_bold(cell: &str) -> bool {
    let text = cell.strip_suffix("</sup>").and_then(|it| it.rsplit_once("<sup>"));
    let parts = text.map_or(cell, |(text, _)| text).trim().split("**");
    let is_gap = |part: &str| part.split("<br>").all(|gap| gap.trim().is_empty());
    cell.contains("**") && parts.step_by(2).all(is_gap)
}

fn delimiter(cell: Element<'_>) -> &'static str {
    let from_style = || {
        let style = cell.rare_attr("style")?.to_ascii_lowercase();
        declarations(&style)
            .filter(|(property, _)| *property == "text-align")
            .last()
            .map(|(_, side)| side.to_owned())
    };
    let align = from_style().or_else(|| Some(cell.attr("align")?.to_ascii_lowercase()));
    match align.as_deref() {
        Some("left") => ":--",
        Some("center") => ":-:",
        Some("right") => "--:",
        _ => "---",
    }
}
