//! The edits to one node, as the caller asks for them. They are made when the caller moves on.

use std::ops::Range;

use super::EditError;

/// Where new content goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    First,
    Last,
    After,
    /// In the node's place.
    Instead,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Removal {
    #[default]
    Nothing,
    /// The element's tags go.
    Tags,
    Everything,
}

/// New content, as the caller gave it.
#[derive(Clone, Copy)]
pub(super) enum Addition<T> {
    Text(T),
    Html(T),
}

impl<T> Addition<T> {
    fn map<U>(self, map: impl FnOnce(T) -> U) -> Addition<U> {
        match self {
            Self::Text(text) => Addition::Text(map(text)),
            Self::Html(html) => Addition::Html(map(html)),
        }
    }
}

#[derive(Default)]
pub(super) struct Edits {
    /// All the names and content, so that one buffer serves every edit of a page.
    strings: String,
    /// Each attribute's name in lower case and its value, or `None` to remove it, in the order asked for.
    attributes: Vec<(Range<usize>, Option<Range<usize>>)>,
    additions: Vec<(Side, Addition<Range<usize>>)>,
    name: Option<Range<usize>>,
    pub(super) removal: Removal,
    pub(super) drops_content: bool,
    pub(super) wants_content: bool,
    /// The first edit that was refused.
    pub(super) error: Option<EditError>,
}

impl Edits {
    pub(super) fn clear(&mut self) {
        self.strings.clear();
        self.attributes.clear();
        self.additions.clear();
        (self.name, self.removal) = (None, Removal::Nothing);
        (self.drops_content, self.wants_content) = (false, false);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.are_only_to_attributes()
    }

    pub(super) fn are_only_to_attributes(&self) -> bool {
        self.name.is_none()
            && !self.adds_content()
            && !self.drops_content
            && self.removal == Removal::Nothing
    }

    /// If so, they are written alike in every encoding.
    pub(super) fn is_ascii(&self) -> bool {
        self.strings.is_ascii()
    }

    pub(super) fn changes_tag(&self) -> bool {
        !self.attributes.is_empty() || self.name.is_some()
    }

    pub(super) fn adds_content(&self) -> bool {
        !self.additions.is_empty()
    }

    pub(super) fn adds_inside(&self) -> bool {
        self.additions.iter().any(|(side, _)| matches!(side, Side::First | Side::Last))
    }

    /// Notes a refusal. Returns the value if there was none.
    pub(super) fn accept<T>(&mut self, checked: Result<T, EditError>) -> Option<T> {
        checked.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    pub(super) fn rename(&mut self, name: &str) {
        self.name = Some(self.keep(name));
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.clone().map(|name| &self.strings[name])
    }

    pub(super) fn change_attribute(&mut self, name: &str, value: Option<&str>) {
        let change = (self.keep(name), value.map(|value| self.keep(value)));
        self.strings[change.0.clone()].make_ascii_lowercase();
        self.attributes.push(change);
    }

    /// Each change to an attribute, in the order asked for.
    pub(super) fn attributes(&self) -> impl DoubleEndedIterator<Item = (&str, Option<&str>)> {
        let get = |range: &Range<usize>| &self.strings[range.clone()];
        self.attributes.iter().map(move |(name, value)| (get(name), value.as_ref().map(get)))
    }

    pub(super) fn add(&mut self, side: Side, addition: Addition<&str>) {
        let addition = addition.map(|content| self.keep(content));
        self.additions.push((side, addition));
    }

    /// Removes the node, and puts `addition` in its place.
    pub(super) fn replace(&mut self, addition: Option<Addition<&str>>) {
        self.removal = Removal::Everything;
        self.additions.retain(|(side, _)| *side != Side::Instead);
        addition.into_iter().for_each(|addition| self.add(Side::Instead, addition));
    }

    pub(super) fn set_content(&mut self, addition: Addition<&str>) {
        self.drops_content = true;
        self.additions.retain(|(side, _)| !matches!(side, Side::First | Side::Last));
        self.add(Side::First, addition);
    }

    /// What goes at `side`, in document order. As in the DOM, each addition goes next to the node or
    /// its tag, and so before earlier ones if that is where the tag is.
    pub(super) fn additions(&self, side: Side) -> impl Iterator<Item = Addition<&str>> {
        let is_reversed = matches!(side, Side::First | Side::After);
        let len = self.additions.len();
        (0..len)
            .map(move |index| &self.additions[if is_reversed { len - 1 - index } else { index }])
            .filter(move |one| one.0 == side)
            .map(|one| one.1.clone().map(|content| &self.strings[content]))
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        self.strings.push_str(text);
        self.strings.len() - text.len()..self.strings.len()
    }
}
