//! Telling tables of data from tables for layout.

use crate::arena::Edge;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, Node, NodeKind};

/// A cell with more text than this, in a table with no header, holds an article and not a value.
const MAX_VALUE_LEN: usize = 1000;

/// A table in a cell is small up to this much text.
const MAX_INNER_LEN: usize = 200;

/// Whether `table` holds data. This stops at tables that nest twice, so nesting costs no extra time.
pub(in crate::extract) fn holds_data(table: Element<'_>) -> bool {
    if table.attr_is("role", "presentation") || table.attr_is("role", "none") {
        return false;
    }
    let (mut has_header, mut has_structure, mut has_inner) = (false, false, false);
    let (mut rows_with_columns, mut values_in_row, mut cell_len) = (0, 0, 0);
    let mut walk = table.walk();
    walk.next();
    while let Some(edge) = walk.next() {
        let Edge::Enter(id) = edge else { continue };
        let node = Node::new(table.document(), id);
        let len = match node.kind() {
            NodeKind::Text if !has_header && !has_structure => node.text().trim().len(),
            NodeKind::Element(element) if element.html_name() == Name::TABLE => {
                let Some(len) = small_len(element) else { return false };
                walk.skip_children(id);
                has_inner = true;
                len
            }
            NodeKind::Element(element) => {
                match element.html_name() {
                    Name::TR => values_in_row = 0,
                    Name::TD => cell_len = 0,
                    Name::TH | Name::THEAD => has_header = true,
                    name => has_structure |= is_structure(name),
                }
                0
            }
            _ => 0,
        };
        if cell_len == 0 && len > 0 {
            values_in_row += 1;
            rows_with_columns += usize::from(values_in_row == 2);
        }
        cell_len += len;
        has_structure |= cell_len > MAX_VALUE_LEN;
    }
    // One row with a table in it is how old pages put things side by side.
    has_header || rows_with_columns > usize::from(has_inner) && !has_structure
}

fn is_structure(name: Name) -> bool {
    name.is_heading()
        || matches!(name, Name::BLOCKQUOTE | Name::HR | Name::LI | Name::PRE | Name::TABLE)
}

/// How much text `table` has, if it is small enough to be one value.
fn small_len(table: Element<'_>) -> Option<usize> {
    table.descendants().try_fold(0, |len, node| match node.kind() {
        NodeKind::Text => Some(len + node.text().trim().len()).filter(|&len| len <= MAX_INNER_LEN),
        NodeKind::Element(element) if is_structure(element.html_name()) => None,
        _ => Some(len),
    })
}
