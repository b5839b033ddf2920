//! The compiled form of a selector, which trees and streams both run.
//!
//! It is a flat list of compounds that refer to each other. In `ul > li:has(a)`, the subject `li`
//! links to `ul` along [`Axis::Parent`], and `:has(a)` is a compound with nothing but a link to `a`
//! along [`Axis::Descendant`].

use std::iter;
use std::ops::Index;

use selectors::parser::AnPlusB;

use super::attribute::AttributeTest;
use super::names::{Languages, NameSet, TypeName};
use super::words::{ByWord, Word};
use crate::names::Name;
use crate::scan::Prefilter;
use crate::tree::Namespace;

#[derive(Default)]
pub(super) struct Program {
    pub(super) source: Box<str>,
    /// The greatest in the list, as the `selectors` crate packs it: ten bits for each of its three parts.
    pub(super) specificity: u32,
    pub(super) compounds: Vec<Compound>,
    /// An element matches the selector if it matches one of these.
    pub(super) subjects: List,
    pub(super) subject_names: NameSet,
    /// For a short list: the [bits](Word::bits) of a word of each subject, if each has one.
    pub(super) subject_words: Option<Box<[u64]>>,
    /// For a single subject: to its word.
    pub(super) subject_prefilter: Option<Prefilter>,
    /// For a long list: the subjects that need a word, and then the others.
    pub(super) filed_subjects: Option<Box<(ByWord<CompoundId>, Vec<CompoundId>)>>,
    /// How many [`Key`]s there are.
    pub(super) keys: usize,
    /// The first part that cannot be decided at a start tag, as CSS.
    pub(super) look_ahead: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct CompoundId(pub(super) usize);

pub(super) type List = Box<[CompoundId]>;

/// Numbers the links and tests whose answers a matcher keeps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) index: usize,
    /// Whether its answers depend on `:scope`, and so hold for one query alone.
    pub(super) is_scoped: bool,
}

/// Conditions that one element must all meet.
#[derive(Default)]
pub(super) struct Compound {
    pub(super) name: Option<TypeName>,
    pub(super) tests: Vec<Test>,
    pub(super) link: Option<Link>,
}

/// A combinator: some element along `axis` must match `target`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) axis: Axis,
    pub(super) target: CompoundId,
    pub(super) key: Key,
}

/// The first four look back, as combinators do. The rest are their mirror images, for `:has()`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Parent,
    Ancestor,
    Previous,
    Earlier,
    Child,
    Descendant,
    Next,
    Later,
}

pub(super) enum Test {
    Never,
    Namespace(Namespace),
    Attribute(AttributeTest),
    Is(List),
    Not(List),
    Nth(Nth),
    Root,
    Scope,
    Empty,
    Checked,
    Lang(Languages, Key),
    Contains(Box<str>, Key),
}

/// A test of an element's position among its siblings.
pub(super) struct Nth {
    pub(super) formula: AnPlusB,
    pub(super) from_end: bool,
    pub(super) among: Among,
    pub(super) key: Key,
}

/// Which siblings count for a position.
pub(super) enum Among {
    All,
    SameType,
    Matching(List),
}

impl Program {
    /// Whether it has a type selector for `name`, or `:root` for `html`.
    pub(super) fn names(&self, name: Name) -> bool {
        let is_root = |test: &Test| name == Name::HTML && matches!(test, Test::Root | Test::Scope);
        self.compounds.iter().any(|it| it.is_called(name) || it.tests.iter().any(is_root))
    }

    /// Whether only the head and what is in it can match.
    pub(super) fn is_about_head(&self) -> bool {
        self.subjects.iter().all(|&subject| {
            let outer = |&(_, id): &(_, CompoundId)| self[id].link.map(|it| (it.axis, it.target));
            // In `head + body`, the head is beside the subject, and in `head p + p` it is around it.
            iter::successors(Some((Axis::Parent, subject)), outer).any(|(axis, id)| {
                matches!(axis, Axis::Parent | Axis::Ancestor) && self[id].is_called(Name::HEAD)
            })
        })
    }
}

impl Compound {
    fn is_called(&self, name: Name) -> bool {
        matches!(self.name, Some(TypeName::Known(own)) if own == name)
    }

    pub(super) fn attribute_tests(&self) -> impl Iterator<Item = &AttributeTest> {
        self.tests.iter().filter_map(|test| match test {
            Test::Attribute(test) => Some(test),
            _ => None,
        })
    }

    /// A class or id that an element must have.
    pub(super) fn word(&self) -> Option<Word> {
        self.attribute_tests().find_map(AttributeTest::word)
    }
}

impl Nth {
    /// Whether `position`, counted from 1, is `An+B` for some `n`. 0 stands for no position.
    pub(super) fn accepts(&self, position: u64) -> bool {
        // The crate's own test counts in 32 bits, which a stream can outgrow.
        let AnPlusB(step, first) = self.formula;
        let distance = position.cast_signed() - i64::from(first);
        position > 0
            && match i64::from(step) {
                0 => distance == 0,
                step => distance % step == 0 && distance / step >= 0,
            }
    }
}

impl Index<CompoundId> for Program {
    type Output = Compound;

    #[inline]
    fn index(&self, id: CompoundId) -> &Compound {
        &self.compounds[id.0]
    }
}
