//! What some selectors need done at a start tag, and for which names.

use std::iter;
use std::sync::Arc;

use super::marks::{Mark, Marks, Reach};
use crate::names::{KNOWN, Name};
use crate::select::names::TypeName;
use crate::select::program::{Among, Axis, CompoundId, Link, Nth, Program, Test};
use crate::select::{Selector, SelectorError, SelectorErrorKind};

#[derive(Clone)]
pub(super) struct Rule {
    pub(super) selector: usize,
    pub(super) action: Action,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// If the element matches this compound, it matches the selector.
    Report(CompoundId),
    /// If the element matches the link's target, set its mark.
    Link(Link),
    /// Keep track for a compound's test, by its index.
    Prepare(CompoundId, usize),
}

/// The rules in the order that they must run in: each after those that its tests depend on.
#[derive(Clone)]
pub(super) struct Rules {
    /// Each selector, and the mark for its first key.
    programs: Vec<(Arc<Program>, Mark)>,
    rules: Vec<Rule>,
    /// For each 64 rules, which of them apply to a name. Names that are not known share `NONE`.
    by_name: Vec<[u64; KNOWN]>,
    is_watched: [bool; KNOWN],
}

impl Rules {
    pub(super) fn new(selectors: &[Selector], marks: &mut Marks) -> Result<Self, SelectorError> {
        let (programs, rules, by_name) = Default::default();
        let mut all = Self { programs, rules, by_name, is_watched: [false; KNOWN] };
        all.is_watched[Name::TEMPLATE.index()] = true;
        for selector in selectors {
            if let Some(part) = &selector.program.look_ahead {
                let message = format!(
                    "`{part}` depends on what follows a start tag, so a stream cannot match `{selector}`"
                );
                return Err(SelectorError::new(SelectorErrorKind::LookAhead, message));
            }
            all.add_program(&selector.program, marks);
        }
        Ok(all)
    }

    fn add_program(&mut self, program: &Arc<Program>, marks: &mut Marks) {
        let first_mark = marks.add(program.keys);
        self.programs.push((program.clone(), first_mark));
        // A compound comes after all that it depends on.
        for (id, compound) in (0..).map(CompoundId).zip(&program.compounds) {
            for (index, test) in compound.tests.iter().enumerate() {
                let action = Action::Prepare(id, index);
                match test {
                    Test::Nth(Nth { among: Among::SameType, .. }) => {
                        self.add(compound.name.as_ref(), action);
                    }
                    Test::Nth(_) => self.add(None, action),
                    Test::Lang(_, key) => {
                        marks.set_reach(first_mark.plus(*key), Reach::Descendants);
                        self.add(None, action);
                    }
                    _ => {}
                }
            }
            if let Some(link) = compound.link {
                match link.axis {
                    Axis::Ancestor => {
                        marks.set_reach(first_mark.plus(link.key), Reach::Descendants)
                    }
                    Axis::Previous => marks.set_reach(first_mark.plus(link.key), Reach::NextChild),
                    _ => {}
                }
                self.add(program[link.target].name.as_ref(), Action::Link(link));
            }
        }
        for &subject in &program.subjects {
            self.add(program[subject].name.as_ref(), Action::Report(subject));
        }
    }

    /// Adds a rule of the last program, for elements with `name` or else for all.
    fn add(&mut self, name: Option<&TypeName>, action: Action) {
        let (word, bit) = (self.rules.len() / 64, 1 << (self.rules.len() % 64));
        self.rules.push(Rule { selector: self.programs.len() - 1, action });
        self.by_name.resize(word + 1, [0; KNOWN]);
        let names = match name {
            Some(TypeName::Known(name)) => name.index()..=name.index(),
            Some(TypeName::Other(_)) => Name::NONE.index()..=Name::NONE.index(),
            None => 0..=KNOWN - 1,
        };
        self.by_name[word][names.clone()].iter_mut().for_each(|rules| *rules |= bit);
        self.is_watched[names].fill(true);
    }

    #[inline]
    pub(super) fn may_apply_to(&self, name: Name) -> bool {
        self.is_watched[name.index()]
    }

    #[inline]
    pub(super) fn for_name(&self, name: Name) -> impl Iterator<Item = &Rule> {
        self.rules.chunks(64).zip(&self.by_name).flat_map(move |(rules, by_name)| {
            let mut bits = by_name[name.index()];
            iter::from_fn(move || {
                let rule = rules.get(bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(rule)
            })
        })
    }

    #[inline]
    pub(super) fn program_of(&self, rule: &Rule) -> (&Program, Mark) {
        let (program, first_mark) = &self.programs[rule.selector];
        (program, *first_mark)
    }
}
