//! Bringing a finished tree within the depth limit.
//!
//! Insertion keeps to the limit by the size of the stack, as Chromium does. The adoption agency, foster
//! parenting, a `form` that has left the stack, and the copies in `selectedcontent` can all nest past that.

use super::Document;
use crate::arena::{Edge, NodeId, Spot};

impl Document<'_> {
    /// Makes siblings of the elements that are too deep. All nodes keep their order.
    pub(super) fn flatten(&mut self) {
        if self.arena.len() <= self.settings.deepest_parent() {
            return;
        }
        let mut parents = Vec::new();
        for element in self.overfull_elements() {
            parents.extend(self.hoist_descendants(element));
        }
        parents.dedup();
        parents.into_iter().for_each(|parent| self.join_texts(parent));
    }

    /// The elements that are as deep as a parent may be, and yet have grandchildren.
    fn overfull_elements(&self) -> Vec<NodeId> {
        let (mut overfull, mut ancestors) = (Vec::new(), 0);
        let mut walk = self.arena.walk(NodeId::ROOT);
        while let Some(edge) = walk.next() {
            let Edge::Enter(id) = edge else {
                ancestors -= 1;
                continue;
            };
            if ancestors == self.settings.deepest_parent() {
                walk.skip_children(id);
                if self.node(id).children().any(|child| child.first_child().is_some()) {
                    overfull.push(id);
                }
            }
            ancestors += 1;
        }
        overfull
    }

    /// Puts each descendant that has children after `element`, and returns the parent that they now
    /// share. A node with none stays in its parent, unless it follows one that has moved.
    fn hoist_descendants(&mut self, element: NodeId) -> Option<NodeId> {
        let after = Spot { parent: self.arena[element].parent?, before: self.arena[element].next };
        let mut last_parent = element;
        let mut moved = Vec::new();
        for node in self.node(element).descendants() {
            let has_children = node.first_child().is_some();
            if has_children || self.arena[node.id()].parent != Some(last_parent) {
                moved.push(node.id());
            }
            if has_children {
                last_parent = node.id();
            }
        }
        moved.into_iter().for_each(|node| self.arena.move_to(after, node));
        Some(after.parent)
    }
}
