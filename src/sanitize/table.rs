//! Rules that are looked up by tag and attribute.

use std::collections::BTreeMap;

/// The tag of a rule that holds on every element. A policy's names are in lower case, so none is this.
pub(super) const ANY: &str = "ANY";

/// A value for each attribute of a tag, or of [`ANY`] tag.
#[derive(Clone, Debug, Default)]
pub(super) struct Table<T>(BTreeMap<String, BTreeMap<String, T>>);

impl<T> Table<T> {
    pub(super) fn row(&mut self, tag: &str) -> &mut BTreeMap<String, T> {
        self.0.entry(tag.to_owned()).or_default()
    }

    pub(super) fn insert(&mut self, tag: &str, attribute: &str, value: T) {
        self.row(tag).insert(attribute.to_owned(), value);
    }

    pub(super) fn entry(&mut self, tag: &str, attribute: &str) -> &mut T
    where
        T: Default,
    {
        self.row(tag).entry(attribute.to_owned()).or_default()
    }

    /// Removes the value for one tag, or given [`ANY`], for them all.
    pub(super) fn remove(&mut self, tag: &str, attribute: &str) {
        for (_, row) in self.0.iter_mut().filter(|(own, _)| tag == ANY || tag == *own) {
            row.remove(attribute);
        }
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&str, &str) -> bool) {
        for (tag, row) in &mut self.0 {
            row.retain(|attribute, _| keep(tag, attribute));
        }
    }

    pub(super) fn get(&self, tag: &str, attribute: &str) -> Option<&T> {
        self.0.get(tag)?.get(attribute)
    }

    pub(super) fn has(&self, tag: &str, attribute: &str) -> bool {
        self.get(tag, attribute).is_some()
    }

    /// The value for `tag`, and then the one for any tag.
    pub(super) fn covering(&self, tag: &str, attribute: &str) -> impl Iterator<Item = &T> {
        self.get(tag, attribute).into_iter().chain(self.get(ANY, attribute))
    }

    /// The attributes that have a value for `tag` or for any tag.
    pub(super) fn attributes(&self, tag: &str) -> impl Iterator<Item = &str> + use<'_, T> {
        let rows = self.0.get(tag).into_iter().chain(self.0.get(ANY));
        rows.flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// The tags that are named.
    pub(super) fn tags(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|&tag| tag != ANY)
    }

    /// Each tag, attribute and value.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str, &T)> {
        self.0.iter().flat_map(|(tag, row)| {
            row.iter().map(move |(attribute, value)| (tag.as_str(), attribute.as_str(), value))
        })
    }
}
