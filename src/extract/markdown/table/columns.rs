//! Leaving out the columns that only make room.
//!
//! Typeset tables are drawn on a fine grid, and one column that a reader sees is several of the grid's:
//!
//! ```text
//! |       | |   2031    |        |       | 2031 |
//! | Sales | | $410  |   |        | Sales | $410 |
//! | Loss  | |   | (12)  |        | Loss  | (12) |
//! ```
//!
//! So only as many columns stay as give each cell one that it covers.

use super::Cell;

/// Moves each cell to its column among those that stay, and returns how many they are.
pub(super) fn compact(rows: &mut [Vec<Cell>]) -> usize {
    let mut spans = Vec::from_iter(rows.iter().flatten().map(|cell| cell.columns.clone()));
    spans.sort_unstable_by_key(|span| span.end);
    // The last column of the span that ends first is in more of the others than any before it.
    let mut kept = Vec::new();
    for span in spans {
        if kept.last().is_none_or(|&column| column < span.start) {
            kept.push(span.end - 1);
        }
    }
    let kept_before = |edge| kept.partition_point(|&column| column < edge);
    for cell in rows.iter_mut().flatten() {
        cell.columns = kept_before(cell.columns.start)..kept_before(cell.columns.end);
    }
    merge_halves(rows, kept.len())
}

/// Makes one of two columns that an amount and its sign cover and that no row fills both of, as where a heading
/// stands over the dollar signs alone.
fn merge_halves(rows: &mut [Vec<Cell>], width: usize) -> usize {
    let mut joins_last = vec![false; width];
    for cell in rows.iter().flatten().filter(|cell| cell.is_joined && cell.columns.len() == 2) {
        joins_last[cell.columns.start + 1] = true;
    }
    for pair in rows.iter().flat_map(|row| row.windows(2)) {
        joins_last[pair[1].columns.start] &= pair[0].columns.start + 1 < pair[1].columns.start;
    }
    let (mut merged, mut count, mut is_merged) = (Vec::with_capacity(width), 0, false);
    for joins_last in joins_last {
        // A row may fill the first and the last of three.
        is_merged = joins_last && !is_merged;
        count += usize::from(!is_merged);
        merged.push(count - 1);
    }
    for cell in rows.iter_mut().flatten() {
        let column = merged[cell.columns.start];
        cell.columns = column..column + 1;
    }
    count
}
