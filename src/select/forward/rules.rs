//! What some selectors need done at a start tag, and for which names.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::marks::{Heirs, Mark, Marks};
use crate::names::{KNOWN, Name};
use crate::select::names::TypeName;
use crate::select::program::{Among, Axis, Compound, CompoundId, Link, Nth, Program, Test};
use crate::select::words::{ByWord, MIN_FILED};
use crate::select::{SelectorError, SelectorErrorKind};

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

/// The rules of a set of selectors, which any number of streams share.
pub(crate) struct Rules {
    /// Each selector, and the mark for its first key.
    programs: Vec<(Arc<Program>, Mark)>,
    /// In the order that they must run in: each after those that its tests depend on.
    rules: Vec<Rule>,
    /// For each 64 rules, which of them apply to a name. Names that are not known share `NONE`.
    by_name: Vec<[u64; KNOWN]>,
    /// In a large set, the rules that need a class or id. No other rule depends on them.
    pub(super) by_word: Option<ByWord<Rule>>,
    /// Which names have any rule.
    needs: [bool; KNOWN],
    /// The marks as a stream starts with them.
    pub(super) marks: Marks,
    pub(super) is_about_head: bool,
}

impl Rules {
    pub(in crate::select) fn new<'p>(
        programs: impl Iterator<Item = &'p Arc<Program>> + Clone,
    ) -> Result<Self, SelectorError> {
        let mut words = programs.clone().flat_map(|it| &it.compounds).filter_map(Compound::word);
        let mut all = Self {
            programs: Vec::new(),
            rules: Vec::new(),
            by_name: Vec::new(),
            by_word: words.nth(MIN_FILED - 1).map(|_| ByWord::default()),
            needs: [false; KNOWN],
            marks: Marks::new(),
            is_about_head: programs.clone().all(|program| program.is_about_head()),
        };
        all.needs[Name::TEMPLATE.index()] = true;
        for program in programs {
            if let Program { look_ahead: Some(part), source, .. } = &**program {
                let message = format!(
                    "`{part}` depends on what follows a start tag, so a stream cannot match `{source}`"
                );
                return Err(SelectorError::new(SelectorErrorKind::LookAhead, message));
            }
            all.add_program(program);
        }
        Ok(all)
    }

    pub(in crate::select) fn are_for<'p>(
        &self,
        programs: impl Iterator<Item = &'p Arc<Program>>,
    ) -> bool {
        programs.map(Arc::as_ptr).eq(self.programs.iter().map(|(own, _)| Arc::as_ptr(own)))
    }

    fn add_program(&mut self, program: &Arc<Program>) {
        let first_mark = self.marks.add(program.keys);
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
                        self.marks.set_heirs(first_mark.plus(*key), Heirs::Descendants);
                        self.add(None, action);
                    }
                    _ => {}
                }
            }
            if let Some(link) = compound.link {
                match link.axis {
                    Axis::Ancestor => {
                        self.marks.set_heirs(first_mark.plus(link.key), Heirs::Descendants)
                    }
                    Axis::Previous => {
                        self.marks.set_heirs(first_mark.plus(link.key), Heirs::NextChild)
                    }
                    _ => {}
                }
                self.add_for(&program[link.target], Action::Link(link));
            }
        }
        for &subject in &program.subjects {
            self.add_for(&program[subject], Action::Report(subject));
        }
    }

    /// Adds a rule of the last program, for the elements that may match `compound`.
    fn add_for(&mut self, compound: &Compound, action: Action) {
        let name = compound.name.as_ref();
        let Some((by_word, word)) = self.by_word.as_mut().zip(compound.word()) else {
            return self.add(name, action);
        };
        by_word.add(word, name, Rule { selector: self.programs.len() - 1, action });
        self.needs[indices(name)].fill(true);
    }

    /// The same for elements with `name`, or else for all.
    fn add(&mut self, name: Option<&TypeName>, action: Action) {
        let (group, bit) = (self.rules.len() / 64, 1 << (self.rules.len() % 64));
        self.rules.push(Rule { selector: self.programs.len() - 1, action });
        self.by_name.resize(group + 1, [0; KNOWN]);
        self.by_name[group][indices(name)].iter_mut().for_each(|rules| *rules |= bit);
        self.needs[indices(name)].fill(true);
    }

    pub(super) fn program(&self, selector: usize) -> &Program {
        &self.programs[selector].0
    }

    #[inline]
    pub(super) fn has_any_for(&self, name: Name) -> bool {
        self.needs[name.index()]
    }

    #[inline(always)]
    pub(super) fn for_name(&self, name: Name, mut apply: impl FnMut(&Rule)) {
        for (group, by_name) in self.by_name.iter().enumerate() {
            let mut bits = by_name[name.index()];
            while bits != 0 {
                apply(&self.rules[group * 64 + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    pub(super) fn program_of(&self, rule: &Rule) -> (&Program, Mark) {
        let (program, first_mark) = &self.programs[rule.selector];
        (program, *first_mark)
    }
}

fn indices(name: Option<&TypeName>) -> RangeInclusive<usize> {
    match name {
        Some(TypeName::Known(name)) => name.index()..=name.index(),
        Some(TypeName::Other(_)) => Name::NONE.index()..=Name::NONE.index(),
        None => 0..=KNOWN - 1,
    }
}
