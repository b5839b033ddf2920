//! Positions among siblings, for one `:nth-…` test.

use std::collections::HashMap;

#[derive(Clone, Default)]
pub(super) struct Counter {
    by_parent: Vec<Counts>,
    position: u64,
}

/// How many children of one element have counted so far.
#[derive(Clone, Default)]
struct Counts {
    all: u64,
    by_name: Option<HashMap<Box<str>, u64>>,
}

impl Counter {
    /// The current element's position from 1, or 0 if it does not count.
    pub(super) fn position(&self) -> u64 {
        self.position
    }

    pub(super) fn reset(&mut self, parent: usize) {
        if self.by_parent.len() <= parent {
            self.by_parent.resize_with(parent + 1, Counts::default);
        }
        self.by_parent[parent] = Counts::default();
    }

    pub(super) fn count(&mut self, parent: usize, counts: bool) {
        let all = &mut self.by_parent[parent].all;
        *all += u64::from(counts);
        self.position = if counts { *all } else { 0 };
    }

    pub(super) fn count_type(&mut self, parent: usize, name: &str) {
        let by_name = self.by_parent[parent].by_name.get_or_insert_default();
        let count = match by_name.get_mut(name) {
            Some(count) => count,
            None => by_name.entry(name.into()).or_default(),
        };
        *count += 1;
        self.position = *count;
    }
}
