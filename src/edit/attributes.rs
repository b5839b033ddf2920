//! Edited attributes. Each edit takes constant time, however many attributes and classes there are.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::EditError;
use crate::token::{self, has_class};

/// Up to this many attributes are searched one by one.
const FEW: usize = 16;
/// Up to this many bytes of classes are written again for each change.
const SHORT: usize = 256;

/// The name may also stand unquoted in a tag without a parse error.
///
/// <https://html.spec.whatwg.org/multipage/syntax.html#syntax-attribute-name>
pub(crate) fn check_attribute_name(name: &str) -> Result<(), EditError> {
    let is_banned = |c: char| c.is_control() || matches!(c, ' ' | '"' | '\'' | '/' | '<'..='>');
    if name.is_empty() || name.contains(is_banned) {
        return Err(EditError::invalid_name(name));
    }
    Ok(())
}

/// Attributes that have been set or removed, in order. Names count in any ASCII case.
#[derive(Clone, Default)]
pub(crate) struct Attributes {
    /// Those from `len` on are spare, so that a stream's edits allocate nothing.
    entries: Vec<Entry>,
    len: usize,
    /// How many entries have no name, because theirs was removed and has been set again.
    gaps: usize,
    /// Where each name is, if there are more than a few.
    places: Option<HashMap<String, usize>>,
}

#[derive(Clone, Default)]
struct Entry {
    name: String,
    value: String,
    is_removed: bool,
    /// In place of `value`, for a long list of classes.
    classes: Option<Box<Classes>>,
}

#[derive(Clone, Default)]
struct Classes {
    /// Each class, and a number that gives their order.
    numbers: HashMap<String, usize>,
    next: usize,
    joined: OnceLock<String>,
}

impl Attributes {
    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.len, self.gaps, self.places) = (0, 0, None);
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each name, and its value unless it has been removed.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Option<&str>)> + Clone {
        let entries = self.entries[..self.len].iter().filter(|entry| !entry.name.is_empty());
        entries.map(|entry| (&*entry.name, entry.value()))
    }

    /// The same, each with a number of its own that is below [`places`](Self::places).
    #[inline]
    pub(crate) fn placed(&self) -> impl Iterator<Item = (usize, &str, Option<&str>)> + Clone {
        let entries =
            self.entries[..self.len].iter().enumerate().filter(|(_, entry)| !entry.name.is_empty());
        entries.map(|(place, entry)| (place, &*entry.name, entry.value()))
    }

    pub(crate) fn places(&self) -> usize {
        self.len
    }

    /// The place and value of the change to an attribute of the source.
    #[inline]
    pub(crate) fn find(&self, attr: token::Attribute<'_>) -> Option<(usize, Option<&str>)> {
        let place = match &self.places {
            Some(places) => places.get(&*attr.name()).copied(),
            None => self.entries[..self.len].iter().position(|entry| attr.is(&entry.name)),
        };
        place.map(|place| (place, self.entries[place].value()))
    }

    /// It is `Some(None)` for one that has been removed.
    pub(crate) fn get(&self, name: &str) -> Option<Option<&str>> {
        self.place(name).map(|place| self.entries[place].value())
    }

    /// Gives `name` a value, or with `None` removes it. A new attribute comes last.
    #[inline]
    pub(crate) fn set(&mut self, name: &str, value: Option<&str>) {
        let place = match self.place(name) {
            Some(place) if self.entries[place].is_removed && value.is_some() => {
                self.entries[place].name.clear();
                self.gaps += 1;
                self.push(name)
            }
            Some(place) => place,
            None => self.push(name),
        };
        let entry = &mut self.entries[place];
        (entry.is_removed, entry.classes) = (value.is_none(), None);
        entry.value.clear();
        entry.value.push_str(value.unwrap_or_default());
    }

    /// Whether `class` is one of the classes, if that attribute has been edited.
    pub(crate) fn has_class(&self, class: &str) -> Option<bool> {
        let entry = &self.entries[self.place("class")?];
        Some(match &entry.classes {
            Some(classes) => classes.numbers.contains_key(class),
            None => has_class(entry.value().map(Into::into), class),
        })
    }

    /// Adds or removes a class. `own` gives the attribute as it was before any edit.
    pub(crate) fn toggle_class<T: AsRef<str>>(
        &mut self,
        class: &str,
        is_wanted: bool,
        own: impl FnOnce() -> Option<T>,
    ) -> Result<(), EditError> {
        if class.is_empty() || class.contains(|c: char| c.is_ascii_whitespace()) {
            return Err(EditError::invalid_name(class));
        }
        let entry = self.place("class").map(|place| &mut self.entries[place]);
        let own = entry.is_none().then(own).flatten();
        let old = match entry {
            Some(Entry { classes: Some(classes), .. }) => {
                classes.toggle(class, is_wanted);
                return Ok(());
            }
            Some(entry) => &entry.value,
            None => own.as_ref().map_or("", T::as_ref),
        };
        if has_class(Some(old.into()), class) == is_wanted {
            return Ok(());
        }
        let others = old.split_ascii_whitespace().filter(|&other| other != class);
        let new = Vec::from_iter(others.chain(is_wanted.then_some(class))).join(" ");
        self.set("class", Some(&new));
        if let Some(place) = self.place("class").filter(|_| new.len() > SHORT) {
            let classes = self.entries[place].classes.insert(Box::default());
            new.split(' ').for_each(|class| classes.toggle(class, true));
        }
        Ok(())
    }

    #[inline]
    fn place(&self, name: &str) -> Option<usize> {
        match &self.places {
            _ if name.is_empty() => None,
            Some(places) => places.get(&name.to_ascii_lowercase()).copied(),
            None => self.entries[..self.len]
                .iter()
                .position(|entry| entry.name.eq_ignore_ascii_case(name)),
        }
    }

    #[inline]
    fn push(&mut self, name: &str) -> usize {
        if self.gaps > self.len / 2 || self.len == FEW && self.places.is_none() {
            self.index();
        }
        if self.len == self.entries.len() {
            self.entries.push(Entry::default());
        }
        name.clone_into(&mut self.entries[self.len].name);
        if let Some(places) = &mut self.places {
            places.insert(name.to_ascii_lowercase(), self.len);
        }
        self.len += 1;
        self.len - 1
    }

    /// Closes the gaps, and notes where each name is.
    #[cold]
    fn index(&mut self) {
        self.entries.truncate(self.len);
        self.entries.retain(|entry| !entry.name.is_empty());
        (self.len, self.gaps) = (self.entries.len(), 0);
        self.places = Some(
            self.entries.iter().map(|entry| entry.name.to_ascii_lowercase()).zip(0..).collect(),
        );
    }
}

impl<N: AsRef<str>> FromIterator<(N, N)> for Attributes {
    fn from_iter<I: IntoIterator<Item = (N, N)>>(pairs: I) -> Self {
        let mut all = Self::default();
        pairs.into_iter().for_each(|(name, value)| all.set(name.as_ref(), Some(value.as_ref())));
        all
    }
}

impl Entry {
    #[inline]
    fn value(&self) -> Option<&str> {
        (!self.is_removed)
            .then(|| self.classes.as_ref().map_or(&*self.value, |classes| classes.joined()))
    }
}

impl Classes {
    fn toggle(&mut self, class: &str, is_wanted: bool) {
        self.joined.take();
        self.next += 1;
        if is_wanted {
            self.numbers.entry(class.to_owned()).or_insert(self.next);
        } else {
            self.numbers.remove(class);
        }
    }

    #[cold]
    fn joined(&self) -> &str {
        self.joined.get_or_init(|| {
            let mut classes = Vec::from_iter(self.numbers.keys().map(String::as_str));
            classes.sort_by_cached_key(|&class| self.numbers[class]);
            classes.join(" ")
        })
    }
}
