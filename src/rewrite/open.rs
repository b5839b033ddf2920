//! The matches whose start has been passed, and whose end has not.

use smallvec::SmallVec;

use super::plan::Plan;
use crate::stream::{Element, Slot};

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
        self.count(selectors);
        if let Some(plan) = &plan {
            self.is_dropping = plan.drops;
            self.guarded.extend(plan.minds_stray_end_tags().then_some(self.all.len()));
        }
        self.all.push(OpenMatch { slot, selectors: selectors.into(), plan });
    }

    /// Makes the `html` or `body` `element`, which started long ago, a match of more `selectors`.
    /// Returns whether any of them is new.
    pub(super) fn add_late(&mut self, element: Element<'_>, selectors: &[usize]) -> bool {
        let (slot, parent) = (element.slot(), element.parent_slot());
        let index = usize::from(self.all.first().is_some_and(|outer| outer.slot == parent));
        if self.all.get(index).is_none_or(|open| open.slot != slot) {
            self.all.insert(index, OpenMatch { slot, selectors: SmallVec::new(), plan: None });
            self.guarded.iter_mut().for_each(|guarded| *guarded += usize::from(*guarded >= index));
        }
        let own = &mut self.all[index].selectors;
        let new = Vec::from_iter(selectors.iter().copied().filter(|it| !own.contains(it)));
        own.extend_from_slice(&new);
        self.count(&new);
        !new.is_empty()
    }

    fn count(&mut self, selectors: &[usize]) {
        for &selector in selectors {
            self.counts.resize(self.counts.len().max(selector + 1), 0);
            self.counts[selector] += 1;
        }
    }

    /// Ends the innermost match, and returns its plan.
    pub(super) fn pop(&mut self) -> Option<Box<Plan>> {
        let open = self.all.pop()?;
        open.selectors.iter().for_each(|&selector| self.counts[selector] -= 1);
        self.guarded.pop_if(|guarded| *guarded == self.all.len());
        open.plan.inspect(|plan| self.is_dropping &= !plan.drops)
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

    /// The plan of the match in `slot`, for it to be changed.
    pub(super) fn plan_mut(&mut self, slot: Slot) -> Option<&mut Option<Box<Plan>>> {
        // Only a form can be far from both ends.
        let outermost = self.all.iter().take(2).position(|open| open.slot == slot);
        let index = outermost.or_else(|| self.all.iter().rposition(|open| open.slot == slot))?;
        Some(&mut self.all[index].plan)
    }

    /// The plans with tags that a stray end tag could close, innermost first.
    pub(super) fn guarded(&self) -> impl Iterator<Item = &Plan> {
        self.guarded.iter().rev().filter_map(|&index| self.all[index].plan.as_deref())
    }
}
