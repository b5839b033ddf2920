//! Bringing a finished tree within a depth limit, for code that recurses over it.
//!
//! Real pages get deep by never closing a tag such as `font`, and their content hangs from that chain in
//! subtrees of ordinary height. So the links of the chain become siblings, and those subtrees stay whole.

use super::{Arena, Edge, NodeId, Spot};

impl<T> Arena<T> {
    /// Leaves no parent with more than `deepest_parent` ancestors, except under a node that must
    /// `stay_whole`. All nodes keep their order. Returns the nodes that have gained children.
    pub(crate) fn flatten(
        &mut self,
        deepest_parent: usize,
        stays_whole: impl Fn(&T) -> bool,
    ) -> Vec<NodeId> {
        if self.len() <= deepest_parent {
            return Vec::new();
        }
        let (heights, kept_height) = (self.heights(), deepest_parent / 4);
        let height = |node: NodeId| heights[node.index()] as usize;
        if height(NodeId::ROOT) <= deepest_parent + 1 {
            return Vec::new();
        }
        let is_link = |arena: &Self, node: NodeId| {
            height(node) > kept_height && !stays_whole(&arena[node].content)
        };
        let mut parents = Vec::new();
        for top in self.at_depth(deepest_parent - kept_height) {
            if height(top) > kept_height + 1 && is_link(self, top) {
                parents.extend(self.hoist_chain(top, is_link));
            }
        }
        parents.dedup();
        parents
    }

    /// For each node, how many levels are under it.
    fn heights(&self) -> Vec<u32> {
        let mut heights = vec![0; self.len()];
        for edge in self.walk(NodeId::ROOT) {
            if let Edge::Leave(node) = edge
                && let Some(parent) = self[node].parent
            {
                heights[parent.index()] = heights[parent.index()].max(heights[node.index()] + 1);
            }
        }
        heights
    }

    /// The nodes that have `depth` ancestors.
    fn at_depth(&self, depth: usize) -> Vec<NodeId> {
        let (mut found, mut ancestors) = (Vec::new(), 0);
        let mut walk = self.walk(NodeId::ROOT);
        while let Some(edge) = walk.next() {
            let Edge::Enter(node) = edge else {
                ancestors -= 1;
                continue;
            };
            if ancestors == depth {
                walk.skip_children(node);
                found.push(node);
            }
            ancestors += 1;
        }
        found
    }

    /// Puts each link under `top` after it, and returns the parent that they now share. A link's other
    /// children stay in it, unless they follow a node that has moved.
    fn hoist_chain(
        &mut self,
        top: NodeId,
        is_link: impl Fn(&Self, NodeId) -> bool,
    ) -> Option<NodeId> {
        let after = Spot { parent: self[top].parent?, before: self[top].next };
        let (mut last_link, mut moved) = (top, Vec::new());
        let mut walk = self.walk(top);
        walk.next();
        while let Some(edge) = walk.next() {
            let Edge::Enter(node) = edge else { continue };
            if is_link(self, node) {
                moved.push(node);
                last_link = node;
            } else {
                moved.extend((self[node].parent != Some(last_link)).then_some(node));
                walk.skip_children(node);
            }
        }
        moved.into_iter().for_each(|node| self.move_to(after, node));
        Some(after.parent)
    }
}
