//! Totals over ranges of blocks.

use std::ops::Range;

/// A quantity that each block has, added up over any range of blocks in one step.
pub(super) struct Sums(Vec<f64>);

impl Sums {
    pub(super) fn new(amounts: impl Iterator<Item = f32>) -> Self {
        let mut sum = 0.0;
        let sums = [0.0].into_iter().chain(amounts).map(|amount| {
            sum += f64::from(amount);
            sum
        });
        Self(sums.collect())
    }

    pub(super) fn of(&self, blocks: &Range<usize>) -> f32 {
        (self.0[blocks.end] - self.0[blocks.start]) as f32
    }

    pub(super) fn all(&self) -> f32 {
        self.of(&(0..self.0.len() - 1))
    }
}
