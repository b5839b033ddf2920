//! The elements that a query tests: found by a walk, or on a document that is asked often, by an index.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::descendants::Descendants;
use super::relatives::Reach;
use crate::select::program::Program;
use crate::select::words::for_each_word;
use crate::tree::{Element, Node, NodeId};

/// Making the index takes about as long as this many walks, so it waits until they have been spent.
const WALKS_PER_INDEX: usize = 2;

/// A filter of each element's classes and id. It is cached, and so is dropped by any edit.
#[derive(Default)]
pub(super) struct Index {
    /// How many nodes have been walked for want of it.
    walked: AtomicUsize,
    /// The elements that have any word, in document order.
    elements: OnceLock<Vec<(u64, NodeId)>>,
}

impl Index {
    /// The elements, once they are worth listing.
    fn elements(&self, root: Node<'_>) -> Option<&[(u64, NodeId)]> {
        let filter = |element: Element<'_>| {
            let mut bits = 0;
            for_each_word(element, |word| bits |= word.bits());
            (bits != 0).then_some((bits, element.id()))
        };
        let list = || root.elements_in_use().filter_map(filter).collect();
        let is_due = self.walked.load(Ordering::Relaxed) / WALKS_PER_INDEX >= root.document().len();
        is_due.then(|| &self.elements.get_or_init(list)[..])
    }
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each query an allocation")]
pub(super) enum Candidates<'d, 's> {
    /// With the index that would have served.
    Walk(Descendants<'d, 's>, Option<Arc<Index>>),
    Indexed {
        root: Node<'d>,
        index: Arc<Index>,
        words: &'s [u64],
        next: usize,
    },
}

impl<'d, 's> Candidates<'d, 's> {
    pub(super) fn new(program: &'s Program, top: Node<'d>, reach: Reach) -> Self {
        let has_index = top.id() == NodeId::ROOT && reach == Reach::Standard;
        let words = program.subject_words.as_deref().filter(|_| has_index);
        match words.map(|words| (words, top.cached(Index::default))) {
            Some((words, index)) if index.elements(top).is_some() => {
                Self::Indexed { root: top, index, words, next: 0 }
            }
            other => {
                let walk = Descendants::new(program, top, reach);
                Self::Walk(walk, other.map(|(_, index)| index))
            }
        }
    }

    /// The next one that `matches`.
    #[inline]
    pub(super) fn find(
        &mut self,
        mut matches: impl FnMut(Element<'d>) -> bool,
    ) -> Option<Element<'d>> {
        match self {
            Self::Walk(walk, index) => {
                let found = walk.find(|&element| matches(element));
                if let Some(index) = index {
                    index.walked.fetch_add(walk.take_walked(), Ordering::Relaxed);
                }
                found
            }
            Self::Indexed { root, index, words, next } => {
                let elements = index.elements.get()?;
                let may_match = |&(own, _): &(u64, _)| words.iter().any(|bits| bits & !own == 0);
                loop {
                    let skipped = elements[*next..].iter().position(may_match);
                    *next = skipped.map_or(elements.len(), |skipped| *next + skipped + 1);
                    let (_, id) = skipped.map(|_| elements[*next - 1])?;
                    let element = Node::new(root.document(), id).as_element()?;
                    if matches(element) {
                        return Some(element);
                    }
                }
            }
        }
    }
}
