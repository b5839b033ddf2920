//! Writing tables of data.
//!
//! <https://github.github.com/gfm/#tables-extension->

use std::iter::repeat_n;

use crate::construct::Subject;
use crate::extract::shown::style::declarations;
use crate::extract::table::{Grid, Spans};
use crate::names::Name;
use crate::tree::Element;

/// A row that is not empty, as `| a | b |`.
#[derive(Default)]
struct Row {
    text: String,
    columns: usize,
}

impl Row {
    fn fill_to(&mut self, columns: usize) {
        self.text.extend(repeat_n(" |", columns - self.columns));
        self.columns = columns;
    }
}

pub(super) struct Table {
    grid: Grid,
    header: Option<Row>,
    /// Whether the header is one only by being bold.
    is_header_guessed: bool,
    /// The delimiter under each cell of the first row.
    alignments: Vec<&'static str>,
    body: Vec<Row>,
    row: Row,
    has_content: bool,
    /// Whether the row so far has no content but in header cells, or in bold.
    is_header: bool,
}

impl Table {
    pub(super) fn new() -> Self {
        let (header, alignments, body, row) = Default::default();
        Self {
            grid: Grid::new(),
            header,
            is_header_guessed: false,
            alignments,
            body,
            row,
            has_content: false,
            is_header: false,
        }
    }

    fn is_at_first_row(&self) -> bool {
        self.header.is_none() && self.body.is_empty()
    }

    /// Editing and the depth limit can leave cells outside rows.
    pub(super) fn is_in_row(&self) -> bool {
        !self.row.text.is_empty()
    }

    pub(super) fn end_group(&mut self) {
        self.grid.end_group();
    }

    pub(super) fn start_row(&mut self) {
        self.grid.start_row();
        (self.has_content, self.is_header) = (false, self.is_at_first_row());
        if self.is_header {
            self.alignments.clear();
        }
        self.row.text.push('|');
    }

    /// Adds `cell`, whose Markdown is `content`.
    pub(super) fn add_cell(&mut self, cell: Element<'_>, spans: Spans, content: &str) {
        let column = self.grid.place(spans);
        self.row.fill_to(column);
        if self.is_header {
            let is_marked = content.is_empty()
                || cell.html_name() == Name::TH
                || cell.ancestors().nth(1).is_some_and(|up| up.is("thead"));
            let is_bold = |line: &str| {
                line.strip_prefix("**")
                    .and_then(|rest| rest.strip_suffix("**"))
                    .is_some_and(|inside| !inside.contains("**"))
            };
            self.is_header = is_marked || is_bold(content);
            self.is_header_guessed |= !is_marked;
            self.alignments.resize(column, "---");
            self.alignments.push(delimiter(cell));
        }
        self.has_content |= !content.is_empty();
        self.row.text.push(' ');
        // A pipe ends the cell even in code or in a URL.
        for (index, part) in content.split('|').enumerate() {
            self.row.text.extend([if index > 0 { "\\|" } else { "" }, part]);
        }
        self.row.text.push_str(if content.is_empty() { "|" } else { " |" });
        self.row.columns += 1;
        self.row.fill_to(self.grid.width());
    }

    pub(super) fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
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
        // A bold row with nothing under it heads nothing.
        let is_alone = self.is_header_guessed && self.body.is_empty();
        self.body.extend(self.header.take_if(|_| is_alone));
        let rows = self.header.iter().chain(&self.body);
        let Some(width) = rows.map(|row| row.columns).max() else { return };
        let mut header = self.header.unwrap_or_else(|| {
            self.alignments.clear();
            Row { text: "|".into(), columns: 0 }
        });
        header.fill_to(width);
        out.extend([&header.text, "\n|"]);
        self.alignments.resize(width, "---");
        out.extend(self.alignments.iter().flat_map(|delimiter| [" ", delimiter, " |"]));
        for mut row in self.body {
            // A renderer completes short rows itself.
            row.fill_to(row.columns + self.grid.take_slots(width - row.columns));
            out.extend(["\n", &row.text]);
        }
    }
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
