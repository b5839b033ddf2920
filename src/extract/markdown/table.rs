//! Telling tables of data from tables for layout, and writing the former.
//!
//! <https://github.github.com/gfm/#tables-extension->

use std::iter::repeat_n;

use super::list::integer;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, NodeKind};

/// A cell with more text than this, in a table with no header, holds an article and not a value.
const MAX_VALUE_LEN: usize = 1000;

/// How many empty cells may be added for spans and short rows: at first, and for each real cell.
/// Beyond that spans are ignored and rows stay short, or a small table could fill any memory.
const FREE_FILLERS: usize = 64;
const FILLERS_PER_CELL: usize = 8;

/// Whether `table` holds data. This stops at any table in it, so nesting costs no extra time.
pub(super) fn holds_data(table: Element<'_>) -> bool {
    let is_presentation =
        |role: &str| role.eq_ignore_ascii_case("presentation") || role.eq_ignore_ascii_case("none");
    if table.attr("role").is_some_and(|role| is_presentation(&role)) {
        return false;
    }
    let (mut has_header, mut has_columns, mut has_structure) = (false, false, false);
    let (mut values_in_row, mut cell_len) = (0, 0);
    for node in table.node().descendants() {
        match node.kind() {
            NodeKind::Text if !has_header && !has_structure => {
                let len = node.text().trim().len();
                values_in_row += usize::from(cell_len == 0 && len > 0);
                cell_len += len;
                has_columns |= values_in_row > 1;
                has_structure |= cell_len > MAX_VALUE_LEN;
            }
            NodeKind::Element(element) => match element.html_name() {
                Name::TABLE => return false,
                Name::TR => values_in_row = 0,
                Name::TD => cell_len = 0,
                Name::TH | Name::THEAD => has_header = true,
                Name::BLOCKQUOTE | Name::HR | Name::LI | Name::PRE => has_structure = true,
                name => has_structure |= name.is_heading(),
            },
            _ => {}
        }
    }
    has_header || has_columns && !has_structure
}

/// A row that is not empty, as `| a | b |`.
struct Row {
    text: String,
    columns: usize,
}

#[derive(Default)]
pub(super) struct Table {
    header: Option<Row>,
    /// The delimiter under each cell of the header.
    alignments: Vec<&'static str>,
    body: Vec<Row>,
    row: String,
    column: usize,
    has_content: bool,
    /// Whether the row so far has no content but in header cells.
    is_header: bool,
    rows_started: usize,
    /// For each column, the last row that a cell from above covers.
    covered_until: Vec<usize>,
    fillers_left: usize,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { fillers_left: FREE_FILLERS, ..Self::default() }
    }

    fn is_at_first_row(&self) -> bool {
        self.header.is_none() && self.body.is_empty()
    }

    /// Editing and the depth limit can leave cells outside rows.
    pub(super) fn is_in_row(&self) -> bool {
        !self.row.is_empty()
    }

    pub(super) fn start_row(&mut self) {
        self.rows_started += 1;
        (self.column, self.has_content) = (0, false);
        self.is_header = self.is_at_first_row();
        if self.is_header {
            self.alignments.clear();
        }
        self.row.push('|');
    }

    /// Adds `cell`, whose Markdown is `content`.
    pub(super) fn add_cell(&mut self, cell: Element<'_>, content: &str) {
        self.fillers_left += FILLERS_PER_CELL;
        while self.covered_until.get(self.column) >= Some(&self.rows_started) && self.fill(1) == 1 {
        }

        if self.is_header {
            let is_in_head = cell.node().ancestors().nth(1).is_some_and(|up| up.is("thead"));
            self.is_header = content.is_empty() || is_in_head || cell.html_name() == Name::TH;
            self.alignments.resize(self.column, "---");
            self.alignments.push(delimiter(cell));
        }
        self.has_content |= !content.is_empty();
        self.row.push(' ');
        // A pipe ends the cell even in code or in a URL.
        for (index, part) in content.split('|').enumerate() {
            self.row.extend([if index > 0 { "\\|" } else { "" }, part]);
        }
        self.row.push_str(if content.is_empty() { "|" } else { " |" });

        let first_column = self.column;
        let span = |name| integer(cell, name).and_then(|span| usize::try_from(span).ok());
        self.column += 1;
        self.fill(span("colspan").unwrap_or(1).saturating_sub(1));
        if let Some(rows @ 2..) = span("rowspan") {
            self.covered_until.resize(self.covered_until.len().max(self.column), 0);
            self.covered_until[first_column..self.column]
                .fill(self.rows_started.saturating_add(rows - 1));
        }
    }

    /// Adds up to `wanted` empty cells, and returns how many.
    fn fill(&mut self, wanted: usize) -> usize {
        let count = wanted.min(self.fillers_left);
        self.row.extend(repeat_n(" |", count));
        (self.column, self.fillers_left) = (self.column + count, self.fillers_left - count);
        count
    }

    pub(super) fn end_row(&mut self) {
        let row = Row { text: std::mem::take(&mut self.row), columns: self.column };
        if self.has_content {
            if self.is_header {
                self.header = Some(row);
            } else {
                self.body.push(row);
            }
        }
    }

    /// Writes the table, if it has anything in it. One with no header gets an empty one.
    pub(super) fn write(mut self, out: &mut String) {
        let rows = self.header.iter().chain(&self.body);
        let Some(width) = rows.map(|row| row.columns).max() else { return };
        let header = self.header.unwrap_or_else(|| {
            self.alignments.clear();
            Row { text: "|".into(), columns: 0 }
        });
        out.push_str(&header.text);
        out.extend(repeat_n(" |", width - header.columns));
        out.push_str("\n|");
        self.alignments.resize(width, "---");
        out.extend(self.alignments.iter().flat_map(|delimiter| [" ", delimiter, " |"]));
        for row in &self.body {
            // A renderer completes short rows itself.
            let count = (width - row.columns).min(self.fillers_left);
            self.fillers_left -= count;
            out.extend(["\n", &row.text].into_iter().chain(repeat_n(" |", count)));
        }
    }
}

fn delimiter(cell: Element<'_>) -> &'static str {
    let from_style = || {
        let style = cell.rare_attr("style")?.to_ascii_lowercase();
        let (_, rest) = style.split_once("text-align:")?;
        Some(rest.split(';').next()?.trim_ascii().to_owned())
    };
    let align = from_style().or_else(|| Some(cell.attr("align")?.to_ascii_lowercase()));
    match align.as_deref() {
        Some("left") => ":--",
        Some("center") => ":-:",
        Some("right") => "--:",
        _ => "---",
    }
}
