//! Matching on a stream, at each start tag and from left to right.
//!
//! An element that matches the left side of a combinator sets a mark, where the elements on the right
//! side will find it. So nothing ever looks back, and an element whose name is in no selector only
//! hands its parent's marks on.

mod counter;
mod marks;
mod rules;

use std::sync::Arc;

use self::counter::Counter;
use self::marks::{Mark, Marks};
pub(super) use self::rules::Rules;
use self::rules::{Action, Need, Rule};
use super::names::TypeName;
use super::program::{Among, Axis, Compound, CompoundId, Key, Link, Nth, Program, Test};
use crate::construct::Subject;
use crate::names::Name;
use crate::stream::Element;

/// Tells which of some selectors each element of one stream matches.
#[derive(Clone)]
pub(crate) struct Matcher {
    rules: Arc<Rules>,
    state: State,
    enters_shadow_roots: bool,
}

#[derive(Clone)]
struct State {
    marks: Marks,
    /// By the mark of their test.
    counters: Vec<Counter>,
    default_language: String,
    matched: Vec<usize>,
}

#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
impl Matcher {
    pub(super) fn new(rules: Arc<Rules>) -> Self {
        let (counters, default_language, matched) = Default::default();
        let state = State { marks: rules.marks.clone(), counters, default_language, matched };
        Self { rules, state, enters_shadow_roots: false }
    }

    /// Takes a declarative shadow root for an element like any other, as edits do.
    pub(crate) fn entering_shadow_roots(self) -> Self {
        Self { enters_shadow_roots: true, ..self }
    }

    /// A matcher for another document.
    pub(crate) fn fresh(&self) -> Self {
        Self { enters_shadow_roots: self.enters_shadow_roots, ..Self::new(self.rules.clone()) }
    }

    /// Whether only the head and what is in it can match.
    pub(crate) fn is_about_head(&self) -> bool {
        self.rules.is_about_head
    }

    /// Takes the next element that starts. It must be given every one, in order.
    #[inline(always)]
    pub(crate) fn start(&mut self, element: Element<'_>) -> &[usize] {
        let (name, parent) = (element.name_id(), element.parent_slot());
        self.state.matched.clear();
        self.state.marks.enter(parent, element.slot());
        // Lending a copy lets the element stay in registers.
        match self.rules.need(name) {
            Need::Nothing => {}
            Need::LoneTest(index) => self.apply_lone_test(index, &{ element }),
            Need::Rules => self.apply_rules(name, &{ element }),
        }
        self.matched()
    }

    /// The indices of the selectors that the last element matches, in ascending order.
    #[inline]
    pub(crate) fn matched(&self) -> &[usize] {
        &self.state.matched
    }

    /// Takes the last element, which is called `name`, for no match of the selectors that lack that name.
    pub(crate) fn require_name(&mut self, name: Name) {
        self.state.matched.retain(|&selector| self.rules.program(selector).names(name));
    }

    /// Passing over the rules saves 3% of a rewrite.
    #[inline(never)]
    fn apply_lone_test(&mut self, index: u8, element: &Element<'_>) {
        let (test, selector) = self.rules.lone_test(index);
        if test.matches(element, element.is_quirks()) && !self.state.marks.has(Mark::IN_TEMPLATE) {
            self.state.matched.push(*selector);
        }
    }

    #[inline(never)]
    fn apply_rules(&mut self, name: Name, element: &Element<'_>) {
        if self.state.marks.has(Mark::IN_TEMPLATE) {
            return;
        }
        if element.is_html(Name::TEMPLATE)
            && !(self.enters_shadow_roots && element.is_shadow_root())
        {
            self.state.marks.set_in(element.slot(), Mark::IN_TEMPLATE, true);
        }
        self.rules.for_name(name, |rule| {
            Run::new(&self.rules, rule, &mut self.state, element).apply(rule)
        });
        if self.rules.by_word.is_some() {
            self.apply_rules_by_word(element);
        }
    }

    #[inline(never)]
    fn apply_rules_by_word(&mut self, element: &Element<'_>) {
        let Some(by_word) = &self.rules.by_word else { return };
        for &list in &by_word.of(*element) {
            for rule in list {
                Run::new(&self.rules, rule, &mut self.state, element).apply(rule);
            }
        }
        self.state.matched.sort_unstable();
        self.state.matched.dedup();
    }
}

/// One selector at work on one element.
struct Run<'a> {
    program: &'a Program,
    /// The mark for the program's first key.
    first_mark: Mark,
    state: &'a mut State,
    element: &'a Element<'a>,
}

impl<'a> Run<'a> {
    #[inline]
    fn new(rules: &'a Rules, rule: &Rule, state: &'a mut State, element: &'a Element<'a>) -> Self {
        let (program, first_mark) = rules.program_of(rule);
        Self { program, first_mark, state, element }
    }

    #[inline(always)]
    fn apply(&mut self, rule: &Rule) {
        match rule.action {
            Action::Report(subject) => {
                if self.state.matched.last() != Some(&rule.selector) && self.compound(subject) {
                    self.state.matched.push(rule.selector);
                }
            }
            Action::Link(link) => self.link(link),
            Action::Prepare(compound, index) => self.prepare(&self.program[compound], index),
        }
    }

    #[inline(always)]
    fn link(&mut self, Link { axis, target, key }: Link) {
        let mark = self.mark(key);
        let is_set = matches!(axis, Axis::Ancestor | Axis::Earlier) && self.state.marks.has(mark);
        if !is_set && self.compound(target) {
            let slot = match axis {
                Axis::Parent | Axis::Ancestor => self.element.slot(),
                _ => self.element.parent_slot(),
            };
            self.state.marks.set_in(slot, mark, true);
        }
    }

    /// Notes what a test of `compound` must know of this element, whether or not it is made on it.
    #[inline(never)]
    fn prepare(&mut self, compound: &Compound, index: usize) {
        let element = self.element;
        match &compound.tests[index] {
            Test::Nth(nth) => self.count(nth, compound.name.as_ref()),
            Test::Lang(languages, key) => {
                if let Some(language) = element.language() {
                    let (mark, marks) = (self.mark(*key), &mut self.state.marks);
                    marks.set_here(element.slot(), Mark::HAS_LANGUAGE, true);
                    marks.set_here(element.slot(), mark, languages.include(&language));
                }
                if let Some(language) = element.default_language() {
                    self.state.default_language = language.into_owned();
                }
            }
            _ => {}
        }
    }

    fn count(&mut self, nth: &Nth, name: Option<&TypeName>) {
        let counts = match &nth.among {
            Among::All => true,
            Among::SameType => name.is_none_or(|name| name.matches(*self.element)),
            Among::Matching(list) => self.any(list),
        };
        let (mark, parent) = (self.mark(nth.key), self.element.parent_slot());
        let State { marks, counters, .. } = self.state;
        if counters.len() <= mark.index() {
            counters.resize_with(mark.index() + 1, Counter::default);
        }
        let counter = &mut counters[mark.index()];
        // The mark says that the counts under this slot are not left from an element that has ended.
        if !marks.has(mark) {
            marks.set_in(parent, mark, true);
            counter.reset(parent);
        }
        match nth.among {
            Among::SameType if name.is_none() => counter.count_type(parent, self.element.name()),
            _ => counter.count(parent, counts),
        }
    }

    #[inline(never)]
    fn any(&self, list: &[CompoundId]) -> bool {
        list.iter().any(|&id| self.compound(id))
    }

    #[inline(always)]
    fn compound(&self, id: CompoundId) -> bool {
        let compound = &self.program[id];
        compound.link.is_none_or(|link| self.state.marks.has(self.mark(link.key)))
            && compound.name.as_ref().is_none_or(|name| name.matches(*self.element))
            && match &compound.tests[..] {
                // This is the usual one, and so is made inline.
                [Test::Attribute(test)] => test.matches(self.element, self.element.is_quirks()),
                tests => tests.iter().all(|test| self.test(test)),
            }
    }

    #[inline(never)]
    fn test(&self, test: &Test) -> bool {
        let (element, state) = (*self.element, &*self.state);
        match test {
            Test::Namespace(namespace) => element.namespace() == *namespace,
            Test::Attribute(test) => test.matches(&element, element.is_quirks()),
            Test::Is(list) => self.any(list),
            Test::Not(list) => !self.any(list),
            Test::Nth(nth) => nth.accepts(state.counters[self.mark(nth.key).index()].position()),
            Test::Root | Test::Scope => element.is_html(Name::HTML) && element.parent().is_none(),
            Test::Checked => element.is_checked_input(),
            Test::Lang(_, key) if state.marks.has(Mark::HAS_LANGUAGE) => {
                state.marks.has(self.mark(*key))
            }
            Test::Lang(languages, _) => languages.include(&state.default_language),
            // The last two look ahead, so they have been refused.
            Test::Never | Test::Empty | Test::Contains(..) => false,
        }
    }

    #[inline]
    fn mark(&self, key: Key) -> Mark {
        self.first_mark.plus(key)
    }
}
