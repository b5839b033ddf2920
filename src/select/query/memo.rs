//! The answers that queries have found so far.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::relatives::Reach;
use crate::select::hash::Map;
use crate::select::program::{Key, Program};
use crate::tree::{Element, Node, NodeId};

/// How many nodes share an entry, at two bits each.
const GROUP: usize = 32;

/// Yes, no or unknown, for each key and element.
///
/// A table with a place for every node would make a query within one row cost as much as the whole
/// document. These are maps, so they grow with the nodes that were visited.
#[derive(Clone, Default)]
pub(super) struct Memo {
    own: Map<u64, u64>,
    /// A query within each row of a table would ask about all the other rows again. So it borrows the
    /// answers of the last query from the document, and gives them back at its end.
    borrowed: Option<(Arc<Shelf>, Shared)>,
}

/// One selector's answers that hold wherever its query starts.
#[derive(Clone)]
struct Shared {
    /// While this lasts, no other program can have its address.
    program: Weak<Program>,
    answers: Map<u64, u64>,
}

/// By the address of each program. It is cached, and so is dropped by any edit.
#[derive(Default)]
struct Shelf(Mutex<Map<usize, Shared>>);

impl Memo {
    pub(super) fn new(program: &Arc<Program>, scope: Node<'_>, reach: Reach) -> Self {
        if program.keys == 0 || scope.id() == NodeId::ROOT || reach != Reach::Standard {
            return Self::default();
        }
        let shelf = scope.document().root().cached(Shelf::default);
        let known = shelf.lock().remove(&Arc::as_ptr(program).addr());
        let shared = known.unwrap_or_else(|| Shared {
            program: Arc::downgrade(program),
            answers: Map::default(),
        });
        Self { own: Map::default(), borrowed: Some((shelf, shared)) }
    }

    #[inline]
    pub(super) fn get(&mut self, key: Key, element: Element<'_>) -> Option<bool> {
        let (entry, shift) = place(key, element);
        let bits = self.answers(key).get(&entry)? >> shift;
        (bits & 0b10 != 0).then_some(bits & 1 != 0)
    }

    /// Keeps an answer, which never changes, and returns it.
    #[inline]
    pub(super) fn set(&mut self, key: Key, element: Element<'_>, answer: bool) -> bool {
        let (entry, shift) = place(key, element);
        *self.answers(key).entry(entry).or_default() |= (0b10 | u64::from(answer)) << shift;
        answer
    }

    #[inline]
    fn answers(&mut self, key: Key) -> &mut Map<u64, u64> {
        match &mut self.borrowed {
            Some((_, shared)) if !key.is_scoped => &mut shared.answers,
            _ => &mut self.own,
        }
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        let Some((shelf, shared)) = self.borrowed.take() else { return };
        let mut all = shelf.lock();
        // A caller may compile a selector for each row.
        if all.len() == all.capacity() {
            all.retain(|_, other| other.program.strong_count() > 0);
            let len = all.len();
            all.reserve(len);
        }
        all.insert(shared.program.as_ptr().addr(), shared);
    }
}

impl Shelf {
    fn lock(&self) -> MutexGuard<'_, Map<usize, Shared>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline]
fn place(key: Key, element: Element<'_>) -> (u64, usize) {
    let index = element.node().id().index();
    ((key.index as u64) << 32 | (index / GROUP) as u64, index % GROUP * 2)
}
