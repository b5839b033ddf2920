//! The tree as a selector sees it: elements only, with a template's content as a tree of its own.

use std::iter;

use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Element, Node};

/// Which templates a query takes for trees of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// All, as `querySelectorAll` does.
    Standard,
    /// All but declarative shadow roots. A browser shows those, so what removes or edits must not miss them.
    Shown,
}

impl Reach {
    #[inline]
    pub(super) fn stops_at(self, element: Element<'_>) -> bool {
        element.is_html(Name::TEMPLATE) && (self == Self::Standard || !element.is_shadow_root())
    }

    #[inline]
    pub(super) fn parent<'d>(self, node: impl Into<Node<'d>>) -> Option<Element<'d>> {
        node.into().parent()?.as_element().filter(|&parent| !self.stops_at(parent))
    }

    #[inline]
    pub(super) fn first_child(self, element: Element<'_>) -> Option<Element<'_>> {
        element.children().next().filter(|_| !self.stops_at(element))
    }

    /// The first node in `element`, of any kind.
    #[inline]
    pub(super) fn content(self, element: Element<'_>) -> Option<Node<'_>> {
        element.node().first_child().filter(|_| !self.stops_at(element))
    }

    /// The node that all of `element`'s tree is in: the document or a template, unless it was detached.
    pub(super) fn top(self, element: Element<'_>) -> Node<'_> {
        let path = iter::successors(Some(element), |&it| self.parent(it));
        let outermost = path.last().unwrap_or(element);
        outermost.node().parent().unwrap_or(outermost.node())
    }

    pub(super) fn tour(self, top: Node<'_>) -> Tour<'_> {
        Tour { reach: self, top, next: top.first_child().map(arrive) }
    }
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
    reach: Reach,
    top: Node<'d>,
    next: Option<Visit<'d>>,
}

impl<'d> Tour<'d> {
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
            Visit::Enter(element) => {
                Some(self.reach.content(element).map_or(Visit::Leave(element), arrive))
            }
            Visit::Leave(element) => self.after(element.node()),
            Visit::Leaf(node) => self.after(node),
        };
        Some(visit)
    }
}

fn arrive(node: Node<'_>) -> Visit<'_> {
    node.as_element().map_or(Visit::Leaf(node), Visit::Enter)
}
