//! A list's items and their numbers.

use super::blocks::Item;
use crate::construct::Subject;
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
    is_loose: bool,
}

impl List {
    /// The list of the items that are in none.
    pub(super) fn implied(depth: usize) -> Self {
        Self { id: 0, depth, next_number: None, step: 1, is_loose: false }
    }

    pub(super) fn new(element: Element<'_>, id: usize, depth: usize) -> Self {
        let items = || children_named(element.node(), Name::LI);
        let is_loose = items().any(|item| children_named(item, Name::P).next().is_some());
        let mut list = Self { id, is_loose, ..Self::implied(depth) };
        if element.html_name() == Name::OL {
            let is_reversed = element.attr("reversed").is_some();
            let first = || if is_reversed { items().count() as i64 } else { 1 };
            list.next_number = Some(integer(element, "start").unwrap_or_else(first));
            list.step = if is_reversed { -1 } else { 1 };
        }
        list
    }

    pub(super) fn next_item(&mut self, element: Element<'_>) -> Item {
        let number = self.next_number.map(|next| integer(element, "value").unwrap_or(next));
        self.next_number = number.map(|number| number.saturating_add(self.step));
        let number = number.map(|number| number.clamp(0, MAX_NUMBER) as u32);
        Item { list: self.id, number, is_loose: self.is_loose }
    }
}

fn children_named(node: Node<'_>, name: Name) -> impl Iterator<Item = Node<'_>> {
    node.children()
        .filter(move |child| child.as_element().map(|child| child.html_name()) == Some(name))
}

/// <https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers>
pub(super) fn integer(element: Element<'_>, attribute: &str) -> Option<i64> {
    let value = element.rare_attr(attribute)?;
    let value = value.trim_ascii_start();
    let sign = usize::from(value.starts_with(['+', '-']));
    let digits = value[sign..].bytes().take_while(u8::is_ascii_digit).count();
    value[..sign + digits].parse().ok()
}
