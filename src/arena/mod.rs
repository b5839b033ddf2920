//! Linked nodes in one vector, for the sinks that keep a whole tree: the document's and the sanitizer's.

mod flatten;
mod repeated;
mod span;
mod walk;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

pub(crate) use repeated::RepeatedTags;
pub(crate) use span::Span;
pub(crate) use walk::{Edge, Walk};

use crate::construct::Place;

/// Names a node within its [`Document`](crate::tree::Document), without borrowing the document. Ids
/// are ordered by when their nodes were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The node that was made `count` nodes later.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn plus(self, count: usize) -> Self {
        Self(self.0.saturating_add(count as u32))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Linked<T> {
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    pub(crate) last_child: Option<NodeId>,
    pub(crate) previous: Option<NodeId>,
    pub(crate) next: Option<NodeId>,
    pub(crate) span: Span,
    pub(crate) content: T,
}

impl<T> Linked<T> {
    #[inline]
    fn new(content: T, span: Span) -> Self {
        let [parent, first_child, last_child, previous, next] = [None; 5];
        Self { parent, first_child, last_child, previous, next, span, content }
    }
}

/// Where a node can be linked: in `parent`, and before `before` or else at the end.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) parent: NodeId,
    pub(crate) before: Option<NodeId>,
}

impl Spot {
    #[inline]
    pub(crate) fn end_of(parent: NodeId) -> Self {
        Self { parent, before: None }
    }
}

#[derive(Clone)]
pub(crate) struct Arena<T> {
    nodes: Vec<Linked<T>>,
}

/// An arena without even a root, to leave in the place of one that is taken.
impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<T> Arena<T> {
    /// An arena with only its root, and room for the nodes that `source_len` bytes usually make.
    #[inline]
    pub(crate) fn new(root: T, source_len: usize) -> Self {
        // Real pages have a node for every hundred bytes or so.
        let mut nodes = Vec::with_capacity((source_len / 64).clamp(16, 1 << 16));
        nodes.push(Linked::new(root, Span::default()));
        Self { nodes }
    }

    /// Drops every node but the root, and keeps the memory.
    #[cfg(any(feature = "sanitize", feature = "select"))]
    pub(crate) fn clear(&mut self) {
        self.nodes.truncate(1);
        (self[NodeId::ROOT].first_child, self[NodeId::ROOT].last_child) = (None, None);
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn nodes_from(&self, first: NodeId) -> &[Linked<T>] {
        &self.nodes[first.index()..]
    }

    /// Where tree construction means by `place`.
    #[inline(always)]
    pub(crate) fn spot(&self, place: Place<NodeId>) -> Spot {
        match place {
            Place::In(parent) => Spot::end_of(parent),
            Place::BeforeTable(table) => self.before(table).unwrap_or(Spot::end_of(table)),
        }
    }

    /// The spot just before `node`, if that has a parent.
    pub(crate) fn before(&self, node: NodeId) -> Option<Spot> {
        Some(Spot { parent: self[node].parent?, before: Some(node) })
    }

    /// The node that one at `spot` would follow.
    #[inline]
    pub(crate) fn previous_at(&self, spot: Spot) -> Option<NodeId> {
        spot.before.map_or(self[spot.parent].last_child, |next| self[next].previous)
    }

    /// A new node at `spot`. The node budget keeps ids within 32 bits.
    #[inline(always)]
    pub(crate) fn add(&mut self, spot: Spot, content: T, span: Span) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        let previous = self.link_neighbours(spot, id);
        self.nodes.push(Linked {
            parent: Some(spot.parent),
            previous,
            next: spot.before,
            ..Linked::new(content, span)
        });
        id
    }

    /// Points the nodes around `spot` at `node`, and returns its previous sibling.
    #[inline(always)]
    fn link_neighbours(&mut self, spot: Spot, node: NodeId) -> Option<NodeId> {
        let previous = match spot.before {
            Some(next) => self[next].previous.replace(node),
            None => self[spot.parent].last_child.replace(node),
        };
        match previous {
            Some(previous) => self[previous].next = Some(node),
            None => self[spot.parent].first_child = Some(node),
        }
        previous
    }

    pub(crate) fn detach(&mut self, node: NodeId) {
        let data = &mut self[node];
        let Some(parent) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => self[previous].next = next,
            None => self[parent].first_child = next,
        }
        match next {
            Some(next) => self[next].previous = previous,
            None => self[parent].last_child = previous,
        }
    }

    /// Moves a linked or detached node.
    pub(crate) fn move_to(&mut self, spot: Spot, node: NodeId) {
        self.detach(node);
        let previous = self.link_neighbours(spot, node);
        let data = &mut self[node];
        (data.parent, data.previous, data.next) = (Some(spot.parent), previous, spot.before);
    }

    /// Moves the children of `parent` that come before `child` into `child`.
    pub(crate) fn gather_children(&mut self, parent: NodeId, child: NodeId) {
        while let Some(first) = self[parent].first_child.filter(|&first| first != child) {
            self.move_to(Spot::end_of(child), first);
        }
    }

    /// The edges of `top` and everything under it.
    pub(crate) fn walk(&self, top: NodeId) -> Walk<'_, T> {
        Walk::new(self, top)
    }
}

impl<T> Index<NodeId> for Arena<T> {
    type Output = Linked<T>;

    #[inline]
    fn index(&self, id: NodeId) -> &Linked<T> {
        &self.nodes[id.index()]
    }
}

impl<T> IndexMut<NodeId> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Linked<T> {
        &mut self.nodes[id.index()]
    }
}
