//! A list's items and their numbers.

use super::blocks::Item;
use crate::construct::Subject;
use crate::extract::table::integer;
use crate::names::Name;
use crate::tree::{Element, Node};

/// A list marker has at most nine digits.
const MAX_NUMBER: i64 = 999_999_999;

pub(super) struct List {
    id: usize,
    /// How many containers are around its items.
    pub(super) depth: usize,
    next_number: Option<i64>,
    step: i64,
    last: Option<Item>,
    is_loose: bool,
}

impl List {
    /// The list of the items that are in none.
    pub(super) fn implied(depth: usize) -> Self {
        Self { id: 0, depth, next_number: None, step: 1, last: None, is_loose: false }
    }

    /// A list that no element stands for.
    pub(super) fn of_paragraphs(id: usize, depth: usize) -> Self {
        Self { id, ..Self::implied(depth) }
    }

    pub(super) fn new(element: Element<'_>, id: usize, depth: usize) -> Self {
        let items = || children_named(element.node(), Name::LI);
        let is_loose = items().any(|item| children_named(item, Name::P).next().is_some());
        let mut list = Self { id, is_loose, ..Self::implied(depth) };
        if element.html_name() == Name::OL {
            let is_reversed = element.attr("reversed").is_some();
            let first = || if is_reversed { items().count() as i64 } else { 1 };
            list.next_number = Some(integer(&element, "start").unwrap_or_else(first));
            list.step = if is_reversed { -1 } else { 1 };
        }
        list
    }

    pub(super) fn next_item(&mut self, element: Element<'_>) -> Item {
        let number = self.next_number.map(|next| integer(&element, "value").unwrap_or(next));
        self.item(number)
    }

    /// The item for a paragraph of Word's, whose `marker` is written out in it.
    pub(super) fn next_marked(&mut self, marker: &str) -> Item {
        let label = marker
            .trim()
            .strip_suffix(['.', ')'])
            .map(|label| label.rsplit(['.', '(']).next().unwrap_or(label));
        let number = label
            .filter(|label| label.starts_with(char::is_alphanumeric))
            .map(|label| label.parse().unwrap_or(self.next_number.unwrap_or(1)));
        self.item(number)
    }

    fn item(&mut self, number: Option<i64>) -> Item {
        self.next_number = number.map(|number| number.saturating_add(self.step));
        let number = number.map(|number| number.clamp(0, MAX_NUMBER) as u32);
        let part = self
            .last
            .map_or(0, |last| last.part + usize::from(last.number.map(|last| last + 1) != number));
        *self.last.insert(Item { list: self.id, part, number, is_loose: self.is_loose })
    }
}

fn children_named(node: Node<'_>, name: Name) -> impl Iterator<Item = Node<'_>> {
    node.children()
        .filter(move |child| child.as_element().map(|child| child.html_name()) == Some(name))
}

/// Whether `element` holds no more than a bullet or a number. One that was never closed holds the item.
pub(super) fn fits_marker(element: Element<'_>) -> bool {
    const MAX_NODES: usize = 8;
    const MAX_LEN: usize = "xxviii.10.10.".len();
    let is_short =
        |text: &str| text.split_whitespace().count() <= 2 && text.trim().len() <= MAX_LEN;
    element.descendants().nth(MAX_NODES).is_none() && is_short(&element.text())
}
