//! Tags that a reported mistake leads one to expect, and that are then no mistakes of their own.

use std::collections::VecDeque;

/// A mistake's echo comes soon, and a short list keeps every search short.
const MAX_EXPECTED: usize = 64;

/// Names of elements, each with the depth of the element within which it counts.
#[derive(Clone, Default)]
pub(super) struct Expected(VecDeque<(String, usize)>);

impl Expected {
    pub(super) fn add(&mut self, name: &str, depth: usize) {
        if self.0.len() == MAX_EXPECTED {
            self.0.pop_front();
        }
        self.0.push_back((name.to_owned(), depth));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Removes the latest tag of this name, and returns whether there was one.
    pub(super) fn take(&mut self, name: &str) -> bool {
        self.find(name).and_then(|at| self.0.remove(at)).is_some()
    }

    /// An element at this depth has closed.
    pub(super) fn expire(&mut self, closed: usize) {
        self.0.retain(|&(_, depth)| depth < closed);
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().rposition(|(expected, _)| expected.eq_ignore_ascii_case(name))
    }
}
