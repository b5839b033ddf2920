//! Telling tables of data from tables for layout.

use std::iter;

use crate::arena::Edge;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, Node, NodeKind};

/// A cell with more text than this, in a table with no header, holds an article and not a value.
const MAX_VALUE_LEN: usize = 1000;

/// A table in a cell is small up to this much text.
const MAX_INNER_LEN: usize = 200;

/// Signs that are only ever bullets, with those of the fonts Symbol and Wingdings.
const BULLETS: &str = "•·∙‣⁃\u{F0A7}\u{F0B7}\u{F0D8}";

/// Signs that are bullets before a sentence, and may be values or a key before a word.
const SHAPES: &str = "●○◦▪▫■◆♦►➢-–—";

/// A cell with more nodes than this is neither blank nor a bullet.
const MAX_NODES: usize = 16;

struct Row<'d> {
    element: Element<'d>,
    /// How many of its cells have text.
    values: usize,
    has_structure: bool,
}

/// Whether `table` holds data. This stops at tables that nest twice, so nesting costs no extra time.
pub(in crate::extract) fn holds_data(table: Element<'_>) -> bool {
    if table.attr_is("role", "presentation") || table.attr_is("role", "none") {
        return false;
    }
    let (mut has_header, mut has_article, mut has_inner) = (false, false, false);
    let (mut rows, mut cell_len) = (Vec::<Row<'_>>::new(), 0);
    let mut walk = table.walk();
    walk.next();
    while let Some(edge) = walk.next() {
        let Edge::Enter(id) = edge else { continue };
        let node = Node::new(table.document(), id);
        let len = match node.kind() {
            NodeKind::Text if !has_header && !has_article => node.text().trim().len(),
            NodeKind::Element(element) if element.html_name() == Name::TABLE => {
                let Some(len) = small_len(element) else { return false };
                walk.skip_children(id);
                has_inner = true;
                len
            }
            NodeKind::Element(element) => {
                match (element.html_name(), rows.last_mut()) {
                    (Name::TR, _) => rows.push(Row { element, values: 0, has_structure: false }),
                    (Name::TD, _) => cell_len = 0,
                    (Name::TH | Name::THEAD, _) => has_header = true,
                    (name, _) if name.is_heading() => has_article = true,
                    (name, Some(row)) => row.has_structure |= is_structure(name),
                    _ => {}
                }
                0
            }
            _ => 0,
        };
        if let Some(row) = rows.last_mut().filter(|_| cell_len == 0 && len > 0) {
            row.values += 1;
        }
        cell_len += len;
        has_article |= cell_len > MAX_VALUE_LEN;
    }
    if has_header || has_article {
        return has_header;
    }
    // One row with a table or a list in it is how old pages put things side by side.
    let is_one_enough = !has_inner && !rows.iter().any(|row| row.has_structure);
    let mut records = rows.iter().filter(|row| row.values > 1 && bullet(row.element).is_none());
    let are_enough = is_one_enough || records.clone().nth(1).is_some();
    are_enough && records.any(|row| !row.has_structure)
}

/// The cell with the bullet, if `row` is only a bullet and its item.
pub(in crate::extract) fn bullet(row: Element<'_>) -> Option<Element<'_>> {
    let (cell, sign) = leading_sign(row)?;
    // Shapes that differ down one column are a key, where each means something.
    let column =
        |cell: Element<'_>| iter::successors(Some(cell.node()), Node::previous_sibling).count();
    let neighbours = [Node::previous_sibling, Node::next_sibling]
        .map(|step| iter::successors(step(&row.node()), step).find_map(|node| node.as_element()));
    let is_key = SHAPES.contains(sign)
        && (neighbours.into_iter().flatten().filter_map(leading_sign)).any(|(other, its)| {
            its != sign && SHAPES.contains(its) && column(other) == column(cell)
        });
    (!is_key).then_some(cell)
}

/// The cell with the sign, and the sign, if `row` has the shape of a list item.
fn leading_sign(row: Element<'_>) -> Option<(Element<'_>, char)> {
    let is_large = |cell: &Element<'_>| cell.descendants().nth(MAX_NODES).is_some();
    let start = |cell: &Element<'_>| {
        let texts =
            cell.descendants().take(MAX_NODES).filter(|it| matches!(it.kind(), NodeKind::Text));
        String::from_iter(texts.map(|node| node.text())).replace('\u{200B}', "")
    };
    let mut cells = (row.children().map(|cell| (cell, start(&cell))))
        .filter(|(cell, text)| !text.trim().is_empty() || is_large(cell));
    let (cell, sign) = cells.next().filter(|(cell, _)| !is_large(cell))?;
    let sign = sign.trim().parse::<char>().ok()?;
    let (_, item) = cells.next()?;
    let is_sentence = item.split_whitespace().nth(2).is_some();
    let is_bullet = BULLETS.contains(sign) || SHAPES.contains(sign) && is_sentence;
    (is_bullet && item.contains(char::is_alphabetic) && cells.next().is_none())
        .then_some((cell, sign))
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
