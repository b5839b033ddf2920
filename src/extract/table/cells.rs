//! The tables of a tree, as grids of text.

use std::collections::HashSet;
use std::ops::Range;

use super::grid::{Grid, Spans};
use super::layout::holds_data;
use super::scripts;
use crate::construct::Subject;
use crate::error::Error;
use crate::extract::shown::display::{Display, Look, Rules};
use crate::extract::shown::formula::Formula;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::style::WhiteSpace;
use crate::extract::shown::walk::{Pruned, walk};
use crate::extract::text::lines::Lines;
use crate::names::Name;
use crate::tree::{Element, Node};

/// The bytes that the tables of one call may take: at first, and for each byte of the page. A span
/// repeats its text, so a short table could fill any memory.
const FREE_BYTES: usize = 4 << 20;
const BYTES_PER_BYTE: usize = 32;
/// Past this, a page earns only what its cells need without spans.
const MOST_FOR_SPANS: usize = 64 << 20;

/// What a cell or an element costs, besides its text.
const OVERHEAD: usize = 8;

/// A table as a grid of visible text, in which every row has the same length. A cell that spans several
/// rows or columns is repeated in each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Table {
    /// The text of its `caption`.
    pub caption: Option<String>,
    /// How many of the first rows are headers: those of `thead`, or else those with only `th`.
    pub header_rows: usize,
    /// The rows, as a browser orders them: `thead` first and `tfoot` last.
    pub rows: Vec<Vec<String>>,
}

/// The tables of data that a browser shows in `nodes`, such as a document's root or a selector's matches.
/// Tables with no text are left out. So are tables for layout, unless they are among `nodes` themselves.
///
/// ```
/// let html = "<table><tr><th colspan=2>Tea<tr><td>Green<td>3</table>";
/// let tables = tagstream::extract::tables([tagstream::tree::parse(html)?.root()])?;
/// assert_eq!(tables[0].rows, [["Tea", "Tea"], ["Green", "3"]]);
/// assert_eq!(tables[0].header_rows, 1);
/// # Ok::<(), tagstream::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `colspan` and `rowspan` would make the tables larger than 4 MiB plus 32 times the page. On a page
/// of over 2 MiB, the limit may be lower.
pub fn tables<'d>(
    nodes: impl IntoIterator<Item = impl Into<Node<'d>>>,
) -> Result<Vec<Table>, Error> {
    tables_in(nodes.into_iter().map(|node| Pruned::whole(node.into())))
}

pub(in crate::extract) fn tables_in<'p, 'd>(
    parts: impl IntoIterator<Item = Pruned<'p, 'd>>,
) -> Result<Vec<Table>, Error> {
    let (mut finder, mut found, mut limit) = (Finder::default(), Vec::new(), 0);
    let mut parts = parts.into_iter().peekable();
    while let Some(part) = parts.next() {
        let (len, nodes) = (part.top.document().source().len(), part.top.document().len());
        let most = MOST_FOR_SPANS + 2 * len + 4 * OVERHEAD * nodes;
        limit = limit.max(FREE_BYTES + (BYTES_PER_BYTE * len).min(most));
        finder.search(part, parts.peek().is_some());
        let kept = finder.tables.drain(..).filter(|table| part.has(table.node()));
        // A table of the main content stays whole.
        found.extend(kept.map(|it| Pruned { removed: part.removed, ..Pruned::whole(it.node()) }));
    }
    let (mut tables, mut room) = (Vec::new(), limit);
    for part in found {
        let offset = part.top.span().map_or(0, |span| span.start as u64);
        let table = read(part, &mut room).ok_or(Error::TableBudget { offset, limit })?;
        tables
            .extend(Some(table).filter(|it| it.rows.iter().flatten().any(|cell| !cell.is_empty())));
    }
    Ok(tables)
}

fn rules(node: Node<'_>) -> Rules {
    Rules { scripting: node.scripting(), wants_spans: true, wants_font: true, ..Rules::default() }
}

/// Finds the tables that are shown.
#[derive(Default)]
struct Finder<'d> {
    tables: Vec<Element<'d>>,
    /// The nodes that have been searched, since one of the parts may be inside another.
    seen: HashSet<Node<'d>>,
    taken: HashSet<Element<'d>>,
}

impl<'d> Finder<'d> {
    fn search(&mut self, part: Pruned<'_, 'd>, has_more: bool) {
        let (top, document) = (part.top, part.top.document());
        if let Some(table) = top.as_element().filter(|element| element.is_html(Name::TABLE)) {
            return self.take(table);
        }
        if self.seen.insert(top) && (top != document.root() || document.may_have(Name::TABLE)) {
            self.seen.extend(has_more.then(|| top.descendants()).into_iter().flatten());
            walk(part, rules(top), self);
        }
    }

    fn take(&mut self, table: Element<'d>) {
        self.tables.extend(self.taken.insert(table).then_some(table));
    }
}

impl<'d> Steps<Element<'d>> for Finder<'d> {
    fn start(&mut self, element: Element<'d>, _: Look) {
        if element.is_html(Name::TABLE) && holds_data(element) {
            self.take(element);
        }
    }

    fn end(&mut self, _: Display) {}

    fn text(&mut self, _: &str, _: WhiteSpace) {}

    fn space(&mut self) {}

    fn formula(&mut self, _: &Formula) {}
}

/// It is `None` if the table needs more than `room`.
fn read(table: Pruned<'_, '_>, room: &mut usize) -> Option<Table> {
    let mut reader = TableReader { grid: Grid::with_slots(*room / OVERHEAD), ..Default::default() };
    walk(table, rules(table.top), &mut reader);
    reader.end_group();
    let TableReader { grid, rows, cells, caption, steps, .. } = reader;

    // A span ends at the last column in which a cell starts, since `colspan=100` means "all".
    let width = cells.iter().map(|cell| cell.columns.start + 1).max().unwrap_or(0);
    let mut cost = rows.len().checked_mul(width)?.checked_add(steps)?.checked_mul(OVERHEAD)?;
    for cell in &cells {
        let slots =
            cell.rows.len().checked_mul(cell.columns.end.min(width) - cell.columns.start)?;
        cost = cost.checked_add(slots.checked_mul(cell.text.len() + 1)?)?;
    }
    cost += grid.slots_taken()? * OVERHEAD + caption.as_ref().map_or(0, String::len);
    *room = room.checked_sub(cost)?;

    let mut texts = vec![vec![String::new(); width]; rows.len()];
    // Where cells overlap, the first is shown.
    for cell in cells.iter().rev() {
        for row in &mut texts[cell.rows.clone()] {
            row[cell.columns.start..cell.columns.end.min(width)].fill(cell.text.clone());
        }
    }
    let mut rows = Vec::from_iter(rows.into_iter().zip(texts).filter(|(row, _)| row.has_cells));
    rows.sort_by_key(|(row, _)| !row.is_in_head);
    let has_head = rows.first().is_some_and(|(row, _)| row.is_in_head);
    let is_header = |row: &Row| if has_head { row.is_in_head } else { row.has_th && !row.has_data };
    let header_rows = rows.iter().take_while(|(row, _)| is_header(row)).count();
    Some(Table { caption, header_rows, rows: rows.into_iter().map(|(_, texts)| texts).collect() })
}

#[derive(Default)]
struct Row {
    is_in_head: bool,
    has_cells: bool,
    has_th: bool,
    /// Whether it has a `td` that is not blank, as one in a corner is.
    has_data: bool,
}

struct Cell {
    rows: Range<usize>,
    columns: Range<usize>,
    text: String,
}

/// The cell or caption whose text is being collected.
struct OpenCell {
    name: Name,
    depth: usize,
    lines: Lines,
    /// Each open superscript or subscript: its depth, its start in `lines`, and whether it is raised.
    scripts: Vec<(usize, usize, bool)>,
}

/// Takes the steps through one table.
#[derive(Default)]
struct TableReader {
    grid: Grid,
    rows: Vec<Row>,
    cells: Vec<Cell>,
    caption: Option<String>,
    depth: usize,
    open_cell: Option<OpenCell>,
    /// Only the first `thead` goes to the top.
    has_head: bool,
    is_in_head: bool,
    /// The first cell of the current row group.
    group_start: usize,
    steps: usize,
}

impl TableReader {
    fn start_cell(&mut self, spans: Spans) {
        // Editing can leave a cell outside any row.
        if self.rows.is_empty() {
            self.start_row();
        }
        let (row, column) = (self.rows.len() - 1, self.grid.place(spans));
        let end = if spans.rows == 0 { usize::MAX } else { row + usize::from(spans.rows) };
        self.cells.push(Cell {
            rows: row..end,
            columns: column..self.grid.width(),
            text: String::new(),
        });
    }

    fn start_row(&mut self) {
        self.grid.start_row();
        self.rows.push(Row { is_in_head: self.is_in_head, ..Row::default() });
    }

    fn end_cell(&mut self, OpenCell { name, lines, .. }: OpenCell) {
        let text = lines.out.trim().to_owned();
        if name == Name::CAPTION {
            self.caption = self.caption.take().or(Some(text).filter(|text| !text.is_empty()));
        } else if let (Some(row), Some(cell)) = (self.rows.last_mut(), self.cells.last_mut()) {
            row.has_cells = true;
            row.has_th |= name == Name::TH;
            row.has_data |= name != Name::TH && !text.is_empty();
            cell.text = text;
        }
    }

    fn end_group(&mut self) {
        for cell in &mut self.cells[self.group_start..] {
            cell.rows.end = cell.rows.end.min(self.rows.len());
        }
        self.group_start = self.cells.len();
        self.grid.end_group();
    }

    fn in_cell(&mut self, step: impl FnOnce(&mut dyn Steps<()>)) {
        if let Some(cell) = &mut self.open_cell {
            step(&mut cell.lines);
        }
    }
}

impl<'d> Steps<Element<'d>> for TableReader {
    fn start(&mut self, element: Element<'d>, look: Look) {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        let name = element.html_name();
        if let Some(cell) = &mut self.open_cell {
            let is_raised = match name {
                Name::SUP | Name::SUB => Some(name == Name::SUP),
                _ => look.font.is_raised.filter(|_| look.display == Display::Inline),
            };
            cell.scripts.extend(is_raised.map(|it| (self.depth, cell.lines.out.len(), it)));
            return cell.lines.start((), look);
        }
        match look.display {
            Display::RowGroup => {
                self.end_group();
                self.is_in_head =
                    name == Name::THEAD && !std::mem::replace(&mut self.has_head, true);
            }
            Display::Row => self.start_row(),
            Display::Cell(spans) => self.start_cell(spans),
            _ => {}
        }
        if matches!(name, Name::CAPTION | Name::TD | Name::TH) {
            self.open_cell = Some(OpenCell {
                name,
                depth: self.depth,
                lines: Lines::new(false),
                scripts: Vec::new(),
            });
        }
    }

    fn end(&mut self, display: Display) {
        if let Some(cell) = &mut self.open_cell
            && let Some((_, start, is_raised)) = cell.scripts.pop_if(|it| it.0 == self.depth)
        {
            scripts::set_off(&mut cell.lines.out, start, is_raised);
        }
        match self.open_cell.take_if(|cell| cell.depth == self.depth) {
            Some(cell) => self.end_cell(cell),
            None => self.in_cell(|lines| lines.end(display)),
        }
        self.depth -= 1;
    }

    fn text(&mut self, text: &str, white_space: WhiteSpace) {
        self.in_cell(|lines| lines.text(text, white_space));
    }

    fn space(&mut self) {
        self.in_cell(|lines| lines.space());
    }

    fn formula(&mut self, formula: &Formula) {
        self.in_cell(|lines| lines.formula(formula));
    }
}
