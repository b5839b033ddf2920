//! The tree as a selector sees it: elements only, with a template's content as a tree of its own.

use std::iter;

use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, Node};

#[inline]
pub(super) fn parent(element: Element<'_>) -> Option<Element<'_>> {
    parent_of(element.node())
}

#[inline]
pub(super) fn parent_of(node: Node<'_>) -> Option<Element<'_>> {
    node.parent()?.as_element().filter(|parent| !parent.is_html(Name::TEMPLATE))
}

#[inline]
pub(super) fn previous(element: Element<'_>) -> Option<Element<'_>> {
    iter::successors(element.node().previous_sibling(), Node::previous_sibling)
        .find_map(|node| node.as_element())
}

#[inline]
pub(super) fn next(element: Element<'_>) -> Option<Element<'_>> {
    first_from(element.node().next_sibling())
}

#[inline]
pub(super) fn first_child(element: Element<'_>) -> Option<Element<'_>> {
    first_from(content(element))
}

/// The first node in `element`, of any kind.
#[inline]
pub(super) fn content(element: Element<'_>) -> Option<Node<'_>> {
    element.node().first_child().filter(|_| !element.is_html(Name::TEMPLATE))
}

/// The node that all of `element`'s tree is in: the document or a template, unless it was detached.
pub(super) fn top(element: Element<'_>) -> Node<'_> {
    let outermost = iter::successors(Some(element), |&it| parent(it)).last().unwrap_or(element);
    outermost.node().parent().unwrap_or(outermost.node())
}

#[inline]
fn first_from(node: Option<Node<'_>>) -> Option<Element<'_>> {
    iter::successors(node, Node::next_sibling).find_map(|node| node.as_element())
}

/// A step of a [`Tour`].
#[derive(Clone, Copy)]
pub(super) enum Visit<'d> {
    Enter(Element<'d>),
    Leave(Element<'d>),
    /// A node that is no element.
    Leaf(Node<'d>),
}

/// The nodes under a node in document order, with a second visit to each element after its content.
pub(super) struct Tour<'d> {
    top: Node<'d>,
    next: Option<Visit<'d>>,
}

impl<'d> Tour<'d> {
    pub(super) fn of(top: Node<'d>) -> Self {
        Self { top, next: top.first_child().map(arrive) }
    }

    /// Leaves `element`, which has just been entered, next.
    pub(super) fn skip_content(&mut self, element: Element<'d>) {
        self.next = Some(Visit::Leave(element));
    }

    fn after(&self, node: Node<'d>) -> Option<Visit<'d>> {
        let parent = || node.parent().filter(|&parent| parent != self.top)?.as_element();
        node.next_sibling().map(arrive).or_else(|| parent().map(Visit::Leave))
    }
}

impl<'d> Iterator for Tour<'d> {
    type Item = Visit<'d>;

    fn next(&mut self) -> Option<Visit<'d>> {
        let visit = self.next?;
        self.next = match visit {
            Visit::Enter(element) => Some(content(element).map_or(Visit::Leave(element), arrive)),
            Visit::Leave(element) => self.after(element.node()),
            Visit::Leaf(node) => self.after(node),
        };
        Some(visit)
    }
}

fn arrive(node: Node<'_>) -> Visit<'_> {
    node.as_element().map_or(Visit::Leaf(node), Visit::Enter)
}
