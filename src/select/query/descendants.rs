//! The walk that every query on a tree starts with.

use std::hint::select_unpredictable;
use std::iter;

use smallvec::{SmallVec, smallvec};

use super::relatives::Reach;
use crate::arena::Span;
use crate::names::Name;
use crate::scan::{self, Prefilter};
use crate::select::names::NameSet;
use crate::select::program::Program;
use crate::tree::{Content, Document, Element, Node, NodeId};

/// How many nodes are walked at a time.
const BATCH: usize = u32::BITS as usize;

/// The elements under a node that could be a selector's subjects, by their names and start tags. They come
/// in document order.
///
/// Whether a node is wanted, or has children or siblings, cannot be predicted. So nodes are walked in
/// batches, with no branch on any of that, which takes half the time on real pages.
#[derive(Clone)]
pub(super) struct Descendants<'d, 'n> {
    document: &'d Document<'d>,
    names: &'n NameSet,
    prefilter: Option<Prefilter>,
    reach: Reach,
    walked: usize,
    next: Option<NodeId>,
    /// The siblings to go on with when a subtree ends. The first is `None`, which ends the walk.
    pending: SmallVec<[Option<NodeId>; 2 * BATCH]>,
    /// Which of `pending` is the innermost.
    top: usize,
    /// The first node of the batch, and a bit for each from there on that is still to be given.
    first: NodeId,
    found: u32,
}

impl<'d, 'n> Descendants<'d, 'n> {
    pub(super) fn new(program: &'n Program, node: Node<'d>, reach: Reach) -> Self {
        Self {
            document: node.document(),
            names: &program.subject_names,
            prefilter: program.subject_prefilter,
            reach,
            walked: 0,
            next: node.first_child().map(|child| child.id()),
            pending: smallvec![None; 2 * BATCH],
            top: 0,
            first: NodeId::ROOT,
            found: 0,
        }
    }

    /// How many nodes have been walked since the last call.
    pub(super) fn take_walked(&mut self) -> usize {
        std::mem::take(&mut self.walked)
    }

    /// Walks on from `first` for as long as the nodes follow each other in the arena, as nearly all do.
    /// Loading a node then need not wait for the links of the one before.
    fn walk_batch(&mut self, first: NodeId) {
        if self.pending.len() <= self.top + BATCH {
            self.pending.resize(2 * self.pending.len(), None);
        }
        let nodes = self.document.nodes_from(first).iter().take(BATCH);
        let (pending, mut next, mut top) = (&mut self.pending[..], self.next, self.top);
        let (mut found, mut len) = (0, 0);
        for node in nodes {
            let Some(id) = next.filter(|id| id.index() == first.index() + len) else { break };
            let name = match &node.content {
                Content::Element(element) => Some(&element.name),
                _ => None,
            };
            let name = select_unpredictable(name.is_some(), name, Some(&Name::NONE));
            let name = name.copied().unwrap_or(Name::NONE);
            found |= u32::from(self.names.may_have(name)) << len;
            len += 1;

            let (mut child, sibling) = (node.first_child, node.next);
            if name == Name::TEMPLATE && stops_at(self.reach, Node::new(self.document, id)) {
                child = None;
            }
            let after = select_unpredictable(sibling.is_some(), sibling, pending[top]);
            next = select_unpredictable(child.is_some(), child, after);
            pending[top + 1] = sibling;
            top = (top + usize::from(sibling.is_some())).wrapping_sub(child.is_none().into());
        }
        (self.next, self.top, self.first, self.found) = (next, top, first, found);
        self.walked += len;
        if let Some(prefilter) = self.prefilter {
            self.apply(prefilter);
        }
    }

    /// Each tag is a miss in the cache, so all are asked for first, and the shortest are not read.
    /// With the wider vectors, that makes a query by class half as fast again.
    fn apply(&mut self, prefilter: Prefilter) {
        const SHORTEST: usize = "<a id=b>".len();
        let source = self.document.markup().as_bytes();
        let (mut tags, mut read) = ([const { 0..0 }; BATCH], 0);
        for place in places(self.found) {
            let tag = self.element(place).and_then(|element| element.attribute_span());
            let Some(tag) = tag.map(Span::range) else { continue };
            scan::prefetch_start(source, tag.start);
            self.found ^= 1 << place;
            read |= u32::from(tag.len() >= SHORTEST) << place;
            tags[place] = tag;
        }
        self.found |= prefilter.may_be_in_each(source, &tags, read);
    }

    #[inline]
    fn element(&self, place: usize) -> Option<Element<'d>> {
        Node::new(self.document, self.first.plus(place)).as_element()
    }
}

/// Where the ones are.
#[inline]
fn places(mut bits: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl<'d> Iterator for Descendants<'d, '_> {
    type Item = Element<'d>;

    #[inline]
    fn next(&mut self) -> Option<Element<'d>> {
        loop {
            if let Some(place) = places(self.found).next() {
                self.found &= self.found - 1;
                return self.element(place);
            }
            self.walk_batch(self.next?);
        }
    }
}

#[cold]
fn stops_at(reach: Reach, node: Node<'_>) -> bool {
    node.as_element().is_some_and(|element| reach.stops_at(element))
}
