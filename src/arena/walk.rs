//! Walking a subtree by its links, with no stack and no recursion.

use super::{Arena, NodeId};

/// Every node is entered and then left, with its children in between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Enter(NodeId),
    Leave(NodeId),
}

#[derive(Clone)]
pub(crate) struct Walk<'d, T> {
    arena: &'d Arena<T>,
    top: NodeId,
    next: Option<Edge>,
}

impl<'d, T> Walk<'d, T> {
    pub(super) fn new(arena: &'d Arena<T>, top: NodeId) -> Self {
        Self { arena, top, next: Some(Edge::Enter(top)) }
    }

    /// Leaves `node`, which has just been entered, next.
    pub(crate) fn skip_children(&mut self, node: NodeId) {
        self.next = Some(Edge::Leave(node));
    }
}

impl<T> Iterator for Walk<'_, T> {
    type Item = Edge;

    #[inline]
    fn next(&mut self) -> Option<Edge> {
        let edge = self.next?;
        self.next = match edge {
            Edge::Enter(node) => {
                Some(self.arena[node].first_child.map_or(Edge::Leave(node), Edge::Enter))
            }
            Edge::Leave(node) if node == self.top => None,
            Edge::Leave(node) => {
                self.arena[node].next.map(Edge::Enter).or(self.arena[node].parent.map(Edge::Leave))
            }
        };
        Some(edge)
    }
}
