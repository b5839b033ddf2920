//! A policy's lists, and how later ones override earlier ones.

use std::collections::BTreeSet;

use super::hooks::Test;
use super::table::{ANY, Table};
use crate::names::Namespace;

/// What becomes of an element that is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Removal {
    /// The element's tags go, and its content stays.
    Unwrap,
    /// The element goes with its content.
    Drop,
    /// The element's tags become text, as the author spelled them, and its content stays.
    Escape,
}

/// Whether `byte` may be in the name of a kept tag or attribute.
pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b':')
}

pub(super) type Set = BTreeSet<String>;

/// Names are in lower case. The tag of a foreign element has its namespace first, as in `svg path`.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub(super) allowed_tags: Set,
    pub(super) removed_tags: BTreeSet<(String, Removal)>,
    pub(super) attributes: Table<()>,
    pub(super) removed_attributes: Table<()>,
    pub(super) prefixes: Set,
    pub(super) removed_prefixes: Set,
    pub(super) values: Table<Set>,
    pub(super) forced: Table<String>,
    pub(super) required: Table<()>,
    pub(super) tests: Vec<(String, Test)>,
    pub(super) link_rel: Option<String>,
    pub(super) schemes: Option<Set>,
    pub(super) schemes_for: Table<Set>,
    pub(super) added_schemes: Table<Set>,
    pub(super) removed_schemes: Set,
    /// `None` if CSS is not read.
    pub(super) css_properties: Option<Set>,
    pub(super) removed_css_properties: Set,
    pub(super) frame_hosts: Set,
}

/// The namespace of a rule's tag, and its name there.
pub(super) fn split_tag(tag: &str) -> (Namespace, &str) {
    [Namespace::Svg, Namespace::MathMl]
        .into_iter()
        .find_map(|namespace| Some((namespace, tag.strip_prefix(namespace.designator())?)))
        .unwrap_or((Namespace::Html, tag))
}

/// The property in an entry such as `color` or `position:relative`.
pub(super) fn css_property(entry: &str) -> &str {
    entry.split_once(':').map_or(entry, |(property, _)| property)
}

impl Rules {
    /// Allows each of `tags`, with each of `attributes`. Both are lists between spaces.
    pub(super) fn allow(&mut self, namespace: Namespace, tags: &str, attributes: &str) {
        for name in tags.split_whitespace() {
            let tag = [namespace.designator(), name].concat();
            let names = attributes.split_whitespace().map(|name| (name.to_owned(), ()));
            self.attributes.row(&tag).extend(names);
            self.allowed_tags.insert(tag);
        }
    }

    /// Applies `later`, which wins wherever the two disagree.
    pub(super) fn overlay(&mut self, later: &Self) {
        self.overlay_tags(later);
        self.overlay_css(later);
        self.overlay_allowed_attributes(later);
        self.overlay_removed_attributes(later);
        self.overlay_schemes(later);
    }

    fn overlay_css(&mut self, later: &Self) {
        if let Some(entries) = &later.css_properties {
            self.css_properties.get_or_insert_default().extend(entries.iter().cloned());
            self.attributes.insert(ANY, "style", ());
        }
        if let Some(entries) = &mut self.css_properties {
            entries.retain(|entry| !later.removed_css_properties.contains(css_property(entry)));
        }
    }

    fn overlay_tags(&mut self, later: &Self) {
        self.removed_tags
            .retain(|(tag, _)| !later.allowed_tags.contains(tag) && later.removal(tag).is_none());
        self.removed_tags.extend(later.removed_tags.iter().cloned());
        self.allowed_tags.extend(later.allowed_tags.iter().cloned());
        self.allowed_tags.retain(|tag| later.removal(split_tag(tag).1).is_none());
        self.tests.extend(later.tests.iter().cloned());
        self.frame_hosts.extend(later.frame_hosts.iter().cloned());
        if later.removal("iframe").is_some() {
            self.frame_hosts.clear();
        }
    }

    fn overlay_allowed_attributes(&mut self, later: &Self) {
        for (tag, name, ()) in later.attributes.iter() {
            self.attributes.insert(tag, name, ());
            self.removed_attributes.remove(tag, name);
            if later.values.has(tag, name) {
                continue;
            }
            // Any value is now allowed. But a rule for every tag does not undo what was forced on
            // one, or turn a checkbox into a password field.
            let is_lifted = |own: &str| own == tag || tag == ANY && !self.required.has(own, name);
            self.values.retain(|own, attribute| attribute != name || !is_lifted(own));
            self.forced.retain(|own, attribute| (own, attribute) != (tag, name));
        }
        for (tag, name, values) in later.values.iter() {
            self.values.entry(tag, name).extend(values.iter().cloned());
        }
        for (tag, name, value) in later.forced.iter() {
            self.forced.insert(tag, name, value.clone());
        }
        for (tag, name, ()) in later.required.iter() {
            self.required.insert(tag, name, ());
        }
        self.prefixes.extend(later.prefixes.iter().cloned());
        let links = ["a", "area", ANY];
        if later.link_rel.is_some() {
            self.link_rel.clone_from(&later.link_rel);
            self.forced.retain(|tag, name| name != "rel" || tag == ANY || !links.contains(&tag));
        } else if links.iter().any(|tag| later.names_attribute(tag, "rel")) {
            self.link_rel = None;
        }
    }

    fn overlay_removed_attributes(&mut self, later: &Self) {
        for (tag, name, ()) in later.removed_attributes.iter() {
            self.attributes.remove(tag, name);
            self.values.remove(tag, name);
            self.forced.remove(tag, name);
            self.removed_attributes.insert(tag, name, ());
        }
        self.prefixes.retain(|prefix| !later.removed_prefixes.contains(prefix));
    }

    fn overlay_schemes(&mut self, later: &Self) {
        if later.schemes.is_some() {
            self.schemes.clone_from(&later.schemes);
            self.added_schemes = Table::default();
        }
        for (tag, name, schemes) in later.schemes_for.iter() {
            self.schemes_for.insert(tag, name, schemes.clone());
            self.added_schemes.remove(tag, name);
        }
        for (tag, name, schemes) in later.added_schemes.iter() {
            self.added_schemes.entry(tag, name).extend(schemes.iter().cloned());
        }
        self.removed_schemes.retain(|scheme| !later.named_schemes().any(|own| own == scheme));
        self.removed_schemes.extend(later.removed_schemes.iter().cloned());
    }

    /// Every scheme that a rule allows somewhere.
    pub(super) fn named_schemes(&self) -> impl Iterator<Item = &String> {
        let lists = self.schemes_for.iter().chain(self.added_schemes.iter());
        self.schemes.iter().chain(lists.map(|(_, _, schemes)| schemes)).flatten()
    }

    fn names_attribute(&self, tag: &str, name: &str) -> bool {
        self.attributes.has(tag, name)
            || self.removed_attributes.has(tag, name)
            || self.forced.has(tag, name)
    }

    /// How a rule removes the elements called `name`, in any namespace.
    pub(super) fn removal(&self, name: &str) -> Option<Removal> {
        self.removed_tags.iter().find(|(tag, _)| tag == name).map(|&(_, how)| how)
    }

    /// Whether `name` is allowed on `tag`. The narrowest rule decides.
    pub(super) fn allows_attribute(&self, tag: &str, name: &str) -> bool {
        let verdict = |tag| match self.attributes.has(tag, name) {
            true => Some(true),
            false => self.removed_attributes.has(tag, name).then_some(false),
        };
        verdict(tag)
            .or_else(|| verdict(ANY))
            .unwrap_or_else(|| self.prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }
}
