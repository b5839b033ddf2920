//! The matches whose start has been passed, and whose end has not.

use smallvec::SmallVec;

use super::plan::Plan;
use crate::stream::Slot;

#[derive(Default)]
pub(super) struct OpenMatches {
    /// Outermost first.
    all: Vec<OpenMatch>,
    /// By selector, how many of them match it.
    counts: Vec<usize>,
    /// Whether one of them has its content left out.
    is_dropping: bool,
    /// Which of them have tags that a stray end tag could close.
    guarded: Vec<usize>,
}

struct OpenMatch {
    slot: Slot,
    selectors: SmallVec<[usize; 2]>,
    /// Most edits are done with at the start tag, and have none.
    plan: Option<Box<Plan>>,
}

impl OpenMatches {
    pub(super) fn push(&mut self, slot: Slot, selectors: &[usize], plan: Option<Box<Plan>>) {
        for &selector in selectors {
            self.counts.resize(self.counts.len().max(selector + 1), 0);
            self.counts[selector] += 1;
        }
        if let Some(plan) = &plan {
            self.is_dropping = plan.drops;
            self.guarded.extend(plan.minds_stray_end_tags().then_some(self.all.len()));
        }
        self.all.push(OpenMatch { slot, selectors: selectors.into(), plan });
    }

    /// Ends the innermost match, and returns its plan.
    pub(super) fn pop(&mut self) -> Option<Box<Plan>> {
        let open = self.all.pop()?;
        open.selectors.iter().for_each(|&selector| self.counts[selector] -= 1);
        self.guarded.pop_if(|guarded| *guarded == self.all.len());
        open.plan.inspect(|_| self.is_dropping = false)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn is_dropping(&self) -> bool {
        self.is_dropping
    }

    pub(super) fn has_match(&self, selector: usize) -> bool {
        self.counts.get(selector).is_some_and(|&count| count > 0)
    }

    /// The innermost match and its plan, if it has one.
    pub(super) fn innermost(&self) -> Option<(Slot, &Plan)> {
        self.all.last().and_then(|open| Some((open.slot, open.plan.as_deref()?)))
    }

    pub(super) fn plan_mut(&mut self, slot: Slot) -> Option<&mut Plan> {
        self.all.iter_mut().rfind(|open| open.slot == slot)?.plan.as_deref_mut()
    }

    /// The plans with tags that a stray end tag could close, innermost first.
    pub(super) fn guarded(&self) -> impl Iterator<Item = &Plan> {
        self.guarded.iter().rev().filter_map(|&index| self.all[index].plan.as_deref())
    }
}
