//! HTML's table model: which column each cell starts in.
//!
//! ```text
//! <tr><td rowspan=2>A<td>B      A B
//! <tr><td>C                     . C     one slot is passed before C
//! ```
//!
//! <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

#[cfg(feature = "tree")]
mod layout;

#[cfg(feature = "tree")]
pub(super) use layout::holds_data;

use crate::construct::Subject;

/// How many empty slots may be passed: at first, and for each cell. Beyond that spans are ignored, or a
/// small table could fill any memory.
const FREE_SLOTS: usize = 64;
const SLOTS_PER_CELL: usize = 8;

/// How many columns and rows a cell covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spans {
    columns: u16,
    /// 0 is for the rest of its row group.
    rows: u16,
}

impl Spans {
    pub(super) const ONE: Self = Self { columns: 1, rows: 1 };

    pub(super) fn of(cell: &impl Subject) -> Self {
        let span = |name, max| {
            integer(cell, name).filter(|&span| span >= 0).map_or(1, |span| span.min(max) as u16)
        };
        Self { columns: span("colspan", 1000).max(1), rows: span("rowspan", 65534) }
    }
}

/// Places the cells of one table, as they come.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    row: usize,
    /// The first column after the last cell.
    next: usize,
    /// For each column, the last row that a cell from above covers.
    covered_until: Vec<usize>,
    slots_left: usize,
}

impl Grid {
    pub(super) fn new() -> Self {
        Self { row: 0, next: 0, covered_until: Vec::new(), slots_left: FREE_SLOTS }
    }

    pub(super) fn start_row(&mut self) {
        (self.row, self.next) = (self.row + 1, 0);
    }

    /// No span reaches from one `thead`, `tbody` or `tfoot` into the next.
    pub(super) fn end_group(&mut self) {
        self.covered_until.clear();
    }

    /// The column of the row's next cell.
    pub(super) fn place(&mut self, spans: Spans) -> usize {
        self.slots_left += SLOTS_PER_CELL;
        while self.covered_until.get(self.next) >= Some(&self.row) && self.take_slots(1) == 1 {
            self.next += 1;
        }
        let column = self.next;
        self.next += 1 + self.take_slots(usize::from(spans.columns - 1));
        if spans.rows != 1 {
            let last =
                if spans.rows == 0 { usize::MAX } else { self.row + usize::from(spans.rows - 1) };
            self.covered_until.resize(self.covered_until.len().max(self.next), 0);
            self.covered_until[column..self.next]
                .iter_mut()
                .for_each(|until| *until = last.max(*until));
        }
        column
    }

    /// How many columns the row has so far.
    pub(super) fn width(&self) -> usize {
        self.next
    }

    /// Spends up to `wanted` empty slots, and returns how many.
    pub(super) fn take_slots(&mut self, wanted: usize) -> usize {
        let count = wanted.min(self.slots_left);
        self.slots_left -= count;
        count
    }
}

/// <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers>
pub(super) fn integer(element: &impl Subject, attribute: &str) -> Option<i64> {
    let value = element.rare_attr(attribute)?;
    let value = value.trim_ascii_start();
    let sign = usize::from(value.starts_with(['+', '-']));
    let digits = value[sign..].bytes().take_while(u8::is_ascii_digit).count();
    value[..sign + digits].parse().ok()
}
