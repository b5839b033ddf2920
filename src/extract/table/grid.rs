//! HTML's table model: which column each cell starts in.
//!
//! ```text
//! <tr><td rowspan=2>A<td>B      A B
//! <tr><td>C                     . C     one slot is passed before C
//! ```
//!
//! <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

use crate::construct::Subject;

/// How many empty slots may be passed: at first, and for each cell. Beyond that spans are ignored, or a
/// small table could fill any memory.
const FREE_SLOTS: usize = 64;
const SLOTS_PER_CELL: usize = 8;

/// How many columns and rows a cell covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spans {
    columns: u16,
    /// 0 is for the rest of its row group.
    pub(super) rows: u16,
}

impl Spans {
    pub(crate) const ONE: Self = Self { columns: 1, rows: 1 };

    pub(crate) fn of(cell: &impl Subject) -> Self {
        let span = |name, max| {
            integer(cell, name).filter(|&span| span >= 0).map_or(1, |span| span.min(max) as u16)
        };
        Self { columns: span("colspan", 1000).max(1), rows: span("rowspan", 65534) }
    }
}

/// Places the cells of one table, as they come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    row: usize,
    /// The first column after the last cell.
    next: usize,
    /// For each column, the last row that a cell from above covers.
    covered_until: Vec<usize>,
    slots_left: usize,
    slots_taken: usize,
    is_short_of_slots: bool,
}

impl Grid {
    pub(crate) fn new() -> Self {
        Self::with_slots(FREE_SLOTS)
    }

    pub(super) fn with_slots(slots_left: usize) -> Self {
        Self { slots_left, ..Self::default() }
    }

    /// How many empty slots have been passed, unless a span has been ignored for lack of them.
    #[cfg(feature = "tree")]
    pub(super) fn slots_taken(&self) -> Option<usize> {
        (!self.is_short_of_slots).then_some(self.slots_taken)
    }

    pub(crate) fn start_row(&mut self) {
        (self.row, self.next) = (self.row + 1, 0);
    }

    /// No span reaches from one `thead`, `tbody` or `tfoot` into the next.
    pub(crate) fn end_group(&mut self) {
        self.covered_until.clear();
    }

    /// The column of the row's next cell.
    pub(crate) fn place(&mut self, spans: Spans) -> usize {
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
    #[cfg(feature = "tree")]
    pub(crate) fn width(&self) -> usize {
        self.next
    }

    /// Spends up to `wanted` empty slots, and returns how many.
    pub(crate) fn take_slots(&mut self, wanted: usize) -> usize {
        let count = wanted.min(self.slots_left);
        self.slots_left -= count;
        self.slots_taken += count;
        self.is_short_of_slots |= count < wanted;
        count
    }
}

/// <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers>
pub(crate) fn integer(element: &impl Subject, attribute: &str) -> Option<i64> {
    let value = element.rare_attr(attribute)?;
    let value = value.trim_ascii_start();
    let sign = usize::from(value.starts_with(['+', '-']));
    let digits = value[sign..].bytes().take_while(u8::is_ascii_digit).count();
    value[..sign + digits].parse().ok()
}
