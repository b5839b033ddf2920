//! Classes and ids, by which a long list of selectors is filed.
//!
//! An element then reads its `class` and `id` once, and meets only the selectors that name one of them.

use std::hash::Hasher;
use std::ptr;

use smallvec::SmallVec;

use super::hash::{Map, Spread};
use super::names::{NameSet, TypeName};
use crate::construct::Subject;
use crate::scan::load_word;

/// Fewer tests than this are faster one by one, since each rules out most tags without parsing them.
pub(super) const MIN_FILED: usize = 4;

/// The hash of a class or an id, the same in any ASCII case. Equal hashes only make a candidate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Word(u64);

impl Word {
    #[inline]
    pub(super) fn new(text: &str) -> Self {
        let mut hasher = Spread::default();
        for chunk in text.as_bytes().chunks(8) {
            hasher.write_u64(load_word(chunk) | u64::from_ne_bytes([b' '; 8]));
        }
        Self(hasher.finish())
    }

    /// Its two places in a Bloom filter.
    #[inline]
    pub(super) fn bits(self) -> u64 {
        1 << (self.0 >> 58) | 1 << (self.0 >> 52 & 63)
    }
}

/// Calls `visit` with the id and each class of `element`, and perhaps with more.
#[inline]
pub(super) fn for_each_word(element: impl Subject, mut visit: impl FnMut(Word)) {
    let mut read = |is_class: bool, value: &str| match is_class {
        true => value.split_ascii_whitespace().for_each(|class| visit(Word::new(class))),
        false => visit(Word::new(value)),
    };
    let Some(tag) = element.attribute_tag() else {
        let values = ["class", "id"].map(|name| element.attr(name).map(|it| (name == "class", it)));
        return values.iter().flatten().for_each(|(is_class, value)| read(*is_class, value));
    };
    for attribute in tag.attrs_with_repeats() {
        let is_class = attribute.is("class");
        if is_class || attribute.is("id") {
            read(is_class, &attribute.value().unwrap_or_default());
        }
    }
}

/// Items that each concern only the elements with one word.
pub(super) struct ByWord<T> {
    lists: Map<Word, Vec<T>>,
    /// The names that those elements can have.
    names: NameSet,
}

impl<T> ByWord<T> {
    pub(super) fn add(&mut self, word: Word, name: Option<&TypeName>, item: T) {
        self.lists.entry(word).or_default().push(item);
        self.names.add(name);
    }

    /// The items under each word of `element`. A word that it repeats counts once.
    #[inline]
    pub(super) fn of(&self, element: impl Subject) -> SmallVec<[&[T]; 4]> {
        let mut found = SmallVec::<[&[T]; 4]>::new();
        if self.names.may_have_element(element.name_id()) {
            for_each_word(element, |word| {
                if let Some(list) = self.lists.get(&word)
                    && !found.iter().any(|&other| ptr::eq(other, &list[..]))
                {
                    found.push(list);
                }
            });
        }
        found
    }
}

impl<T> Default for ByWord<T> {
    fn default() -> Self {
        Self { lists: Map::default(), names: NameSet::default() }
    }
}
