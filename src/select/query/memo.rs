//! The answers that one query has found so far.

use crate::select::hash::Map;
use crate::select::program::Key;
use crate::tree::Element;

/// How many nodes share an entry, at two bits each.
const GROUP: usize = 32;

/// Yes, no or unknown, for each key and element.
///
/// A table with a place for every node would make a query within one row cost as much as the whole
/// document. This is a map, so it grows with the nodes that were visited.
#[derive(Clone, Default)]
pub(super) struct Memo(Map<u64, u64>);

impl Memo {
    #[inline]
    pub(super) fn get(&self, key: Key, element: Element<'_>) -> Option<bool> {
        let (entry, shift) = place(key, element);
        let bits = self.0.get(&entry)? >> shift;
        (bits & 0b10 != 0).then_some(bits & 1 != 0)
    }

    /// Keeps an answer, which never changes, and returns it.
    #[inline]
    pub(super) fn set(&mut self, key: Key, element: Element<'_>, answer: bool) -> bool {
        let (entry, shift) = place(key, element);
        *self.0.entry(entry).or_default() |= (0b10 | u64::from(answer)) << shift;
        answer
    }
}

#[inline]
fn place(key: Key, element: Element<'_>) -> (u64, usize) {
    let index = element.node().id().index();
    ((key.0 as u64) << 32 | (index / GROUP) as u64, index % GROUP * 2)
}
