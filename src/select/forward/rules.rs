//! What some selectors need done at a start tag, and for which names.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::marks::{Mark, Marks, Reach};
use crate::names::{KNOWN, Name};
use crate::select::attribute::AttributeTest;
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

/// What an element of some name needs.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Nothing,
    /// Its only rule is a selector such as `a[href]` or `div.ad`, whose [test](Rules::lone_test) has this index.
    LoneTest(u8),
    Rules,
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
    needs: [Need; KNOWN],
    /// Each with its selector.
    lone_tests: Vec<(AttributeTest, usize)>,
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
            needs: [Need::Nothing; KNOWN],
            lone_tests: Vec::new(),
            marks: Marks::new(),
            is_about_head: programs.clone().all(|program| program.is_about_head()),
        };
        all.needs[Name::TEMPLATE.index()] = Need::Rules;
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
                        self.marks.set_reach(first_mark.plus(*key), Reach::Descendants);
                        self.add(None, action);
                    }
                    _ => {}
                }
            }
            if let Some(link) = compound.link {
                let mark = first_mark.plus(link.key);
                match link.axis {
                    Axis::Ancestor => self.marks.set_reach(mark, Reach::Descendants),
                    Axis::Previous => self.marks.set_reach(mark, Reach::NextChild),
                    _ => {}
                }
                self.add_for(&program[link.target], Action::Link(link));
            }
        }
        for &subject in &program.subjects {
            let lone_test = self.as_lone_test(&program[subject]);
            self.add_for(&program[subject], Action::Report(subject));
            if let (Some((name, test)), Ok(index)) = (lone_test, self.lone_tests.len().try_into()) {
                self.needs[name.index()] = Need::LoneTest(index);
                self.lone_tests.push((test.clone(), self.programs.len() - 1));
            }
        }
    }

    /// The name and the test of `subject`, if it has no more and that name has no rule yet.
    fn as_lone_test<'c>(&self, subject: &'c Compound) -> Option<(Name, &'c AttributeTest)> {
        match (&subject.name, &subject.tests[..], subject.link) {
            (&Some(TypeName::Known(name)), [Test::Attribute(test)], None) => {
                matches!(self.need(name), Need::Nothing).then_some((name, test))
            }
            _ => None,
        }
    }

    /// Adds a rule of the last program, for the elements that may match `compound`.
    fn add_for(&mut self, compound: &Compound, action: Action) {
        let name = compound.name.as_ref();
        let Some((by_word, word)) = self.by_word.as_mut().zip(compound.word()) else {
            return self.add(name, action);
        };
        by_word.add(word, name, Rule { selector: self.programs.len() - 1, action });
        self.needs[indices(name)].fill(Need::Rules);
    }

    /// The same for elements with `name`, or else for all.
    fn add(&mut self, name: Option<&TypeName>, action: Action) {
        let (group, bit) = (self.rules.len() / 64, 1 << (self.rules.len() % 64));
        self.rules.push(Rule { selector: self.programs.len() - 1, action });
        self.by_name.resize(group + 1, [0; KNOWN]);
        self.by_name[group][indices(name)].iter_mut().for_each(|rules| *rules |= bit);
        self.needs[indices(name)].fill(Need::Rules);
    }

    pub(super) fn program(&self, selector: usize) -> &Program {
        &self.programs[selector].0
    }

    #[inline]
    pub(super) fn need(&self, name: Name) -> Need {
        self.needs[name.index()]
    }

    #[inline]
    pub(super) fn lone_test(&self, index: u8) -> &(AttributeTest, usize) {
        &self.lone_tests[usize::from(index)]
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
