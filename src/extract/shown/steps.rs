//! The steps through what a page shows, and holding some back for a later place.
//!
//! A table's footer comes after its other rows, and a shadow root takes its host's children in its slots.

use std::collections::BTreeMap;
use std::mem;

use super::display::{Display, Look};
use super::formula::Formula;
use super::style::WhiteSpace;

/// Deeper footers and shadow roots stay where they are, since each level moves all that is in it.
const MAX_DEPTH: usize = 32;

/// Takes the balanced steps. `E` is whatever it needs of an element.
pub(crate) trait Steps<E> {
    fn start(&mut self, element: E, look: Look);

    fn end(&mut self, display: Display);

    fn text(&mut self, text: &str, white_space: WhiteSpace);

    /// Text that is only whitespace, and collapses.
    fn space(&mut self);

    fn formula(&mut self, formula: &Formula);
}

#[derive(Clone)]
pub(crate) enum Step<E> {
    Start(E, Look),
    End(Display),
    Text(String, WhiteSpace),
    Formula(Formula),
    /// A slot's name. What follows up to its end is shown if nothing goes into it.
    Slot(String),
    SlotEnd,
}

/// What a shadow root has, and what goes into each of its named slots.
#[derive(Clone)]
struct Host<E> {
    shadow: Vec<Step<E>>,
    slotted: BTreeMap<String, Vec<Step<E>>>,
}

#[derive(Clone)]
pub(crate) struct Held<E> {
    /// Steps go into the last of these, if there is one.
    lists: Vec<Vec<Step<E>>>,
    /// For each open table that has had a footer.
    footers: Vec<Vec<Step<E>>>,
    hosts: Vec<Host<E>>,
    /// How many more bytes may be held. Past that, all stays in the order of the source.
    room: Option<usize>,
    max_len: usize,
}

impl<E> Held<E> {
    pub(crate) fn new(max_len: usize) -> Self {
        Self { lists: vec![], footers: vec![], hosts: vec![], room: Some(max_len), max_len }
    }

    #[inline]
    pub(crate) fn is_holding(&self) -> bool {
        !self.lists.is_empty()
    }

    /// Holds the steps from here on. Returns whether it can, and if so one of the `end_…` must follow.
    pub(crate) fn begin(&mut self) -> bool {
        let can_hold = self.lists.len() < MAX_DEPTH && self.room.is_some();
        if can_hold && self.lists.is_empty() && self.footers.is_empty() {
            self.room = Some(self.max_len);
        }
        self.lists.extend(can_hold.then(Vec::new));
        can_hold
    }

    /// Holds `step`, or else passes it to `out`.
    pub(crate) fn push(&mut self, step: Step<E>, out: &mut impl Steps<E>) {
        let Some(list) = self.lists.last_mut() else { return pass(step, out) };
        // Text counts the same however it is split.
        let len = match &step {
            Step::Text(text, _) => text.len(),
            Step::Formula(formula) => {
                size_of::<Step<E>>() + formula.linear.len() + formula.tex.len()
            }
            _ => size_of::<Step<E>>(),
        };
        match (list.last_mut(), step) {
            (Some(Step::Text(text, white_space)), Step::Text(more, same))
                if *white_space == same =>
            {
                *text += &more
            }
            (_, step) => list.push(step),
        }
        self.room = self.room.and_then(|room| room.checked_sub(len));
        if self.room.is_none() {
            let hosts = self
                .hosts
                .drain(..)
                .flat_map(|host| [host.shadow, host.slotted.into_values().flatten().collect()]);
            hosts
                .chain(self.footers.drain(..))
                .chain(self.lists.drain(..))
                .flatten()
                .for_each(|step| pass(step, out));
        }
    }

    pub(crate) fn end_footer(&mut self, is_first: bool) {
        let Some(steps) = self.lists.pop() else { return };
        match self.footers.last_mut().filter(|_| !is_first) {
            Some(earlier) => earlier.extend(steps),
            None => self.footers.push(steps),
        }
    }

    /// For a table that has had a footer.
    pub(crate) fn end_table(&mut self, out: &mut impl Steps<E>) {
        self.footers.pop().into_iter().flatten().for_each(|step| self.pass_on(step, out));
    }

    /// Goes on holding, now for the slot that has no name.
    pub(crate) fn end_shadow_root(&mut self) {
        if let Some(shadow) = self.lists.last_mut().map(mem::take) {
            self.hosts.push(Host { shadow, slotted: BTreeMap::new() });
        }
    }

    /// For a host's child, whose steps start with the [`Step::Slot`] that it goes into.
    pub(crate) fn end_slotted(&mut self) {
        if let (Some(mut steps), Some(host)) = (self.lists.pop(), self.hosts.last_mut())
            && let Some(Step::Slot(name)) = (!steps.is_empty()).then(|| steps.remove(0))
        {
            host.slotted.entry(name).or_default().extend(steps);
        }
    }

    pub(crate) fn end_host(&mut self, out: &mut impl Steps<E>) {
        let (Some(Host { shadow, mut slotted }), Some(unnamed)) =
            (self.hosts.pop(), self.lists.pop())
        else {
            return;
        };
        slotted.extend((!unnamed.is_empty()).then(|| (String::new(), unnamed)));
        // How many slots deep the walk is in a fallback that is not shown.
        let mut skipped = 0;
        for step in shadow {
            match step {
                Step::Slot(_) if skipped > 0 => skipped += 1,
                Step::Slot(name) => {
                    if let Some(steps) = slotted.remove(&name) {
                        steps.into_iter().for_each(|step| self.pass_on(step, out));
                        skipped = 1;
                    }
                }
                Step::SlotEnd => skipped -= usize::from(skipped > 0),
                _ if skipped > 0 => {}
                step => self.pass_on(step, out),
            }
        }
    }

    /// Like [`push`](Self::push), for a step that has been counted.
    fn pass_on(&mut self, step: Step<E>, out: &mut impl Steps<E>) {
        match self.lists.last_mut() {
            Some(list) => list.push(step),
            None => pass(step, out),
        }
    }
}

fn pass<E>(step: Step<E>, out: &mut impl Steps<E>) {
    match step {
        Step::Start(element, look) => out.start(element, look),
        Step::End(display) => out.end(display),
        Step::Text(text, white_space) => out.text(&text, white_space),
        Step::Formula(formula) => out.formula(&formula),
        Step::Slot(_) | Step::SlotEnd => {}
    }
}
