//! The edits to one node, as the caller asks for them. They are made when the caller moves on.
//!
//! For `<p>x</p>`, each side takes its additions like this:
//!
//! ```text
//! Before 1, 2   <p>   Start 2, 1   x   End 1, 2   </p>   After 2, 1
//! ```
//!
//! As in the DOM, a later addition goes nearer to the tag. A wrapper adds its start tags at one side
//! and its end tags at the opposite one, so it takes in what was added inside, and not outside.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Attributes, EditError};

/// Where new content goes, in relation to an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Just before the element.
    Before,
    /// At the start of the element's content.
    Start,
    /// At the end of the element's content.
    End,
    /// Just after the element.
    After,
}

impl Side {
    pub(crate) fn is_inside(self) -> bool {
        matches!(self, Self::Start | Self::End)
    }
}

/// What new content is meant as.
#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    Html,
    UncheckedHtml,
    /// The text of a comment.
    Comment,
    /// Markup that goes around the node if it is added `Before`, and around its content at the `Start`.
    Wrapper,
}

#[derive(Clone, Copy)]
pub(crate) struct Addition<'e> {
    pub(crate) side: Side,
    pub(crate) form: Form,
    pub(crate) content: &'e str,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Removal {
    #[default]
    Nothing,
    /// The element's tags go.
    Tags,
    Everything,
}

#[derive(Default)]
pub(crate) struct Edits {
    pub(crate) attributes: Attributes,
    /// The attributes of a long tag, so that asking for each in turn does not parse it each time.
    pub(super) parsed: OnceLock<Attributes>,
    /// All the new content, so that one buffer serves every edit of a page.
    strings: String,
    additions: Vec<(Side, Form, Range<usize>)>,
    replacement: Option<(Form, Range<usize>)>,
    name: Option<Range<usize>>,
    pub(crate) removal: Removal,
    pub(crate) drops_content: bool,
    #[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
    pub(crate) wants_content: bool,
    /// The first edit that was refused.
    error: Option<EditError>,
}

impl Edits {
    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.attributes.clear();
        self.parsed.take();
        self.strings.clear();
        self.additions.clear();
        (self.replacement, self.name, self.removal) = (None, None, Removal::Nothing);
        (self.drops_content, self.wants_content, self.error) = (false, false, None);
    }

    #[cfg(feature = "rewrite")]
    pub(crate) fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.are_only_to_attributes()
    }

    #[inline]
    pub(crate) fn are_only_to_attributes(&self) -> bool {
        self.name.is_none() && self.additions.is_empty() && self.removal == Removal::Nothing
    }

    /// If so, they are written alike in every encoding that keeps ASCII.
    #[cfg(feature = "rewrite")]
    pub(crate) fn is_ascii(&self) -> bool {
        let is_ascii = |(name, value): (&str, Option<&str>)| {
            name.is_ascii() && value.is_none_or(str::is_ascii)
        };
        self.strings.is_ascii() && self.attributes.iter().all(is_ascii)
    }

    /// Whether any markup is to be written with no check.
    #[cfg(feature = "rewrite")]
    pub(crate) fn has_unchecked(&self) -> bool {
        self.additions.iter().any(|(_, form, _)| *form == Form::UncheckedHtml)
    }

    pub(crate) fn changes_tag(&self) -> bool {
        !self.attributes.is_empty() || self.name.is_some()
    }

    /// Notes a refusal, and returns whether there was none.
    #[inline]
    pub(crate) fn accept(&mut self, checked: Result<(), EditError>) -> bool {
        checked.map_err(|error| self.error.get_or_insert(error)).is_ok()
    }

    /// Fails with the first refusal.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), EditError> {
        self.error.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = Some(self.keep(name));
    }

    /// The new name, if the element is to have tags at all.
    #[inline]
    pub(crate) fn name(&self) -> Option<&str> {
        self.name
            .clone()
            .filter(|_| self.removal == Removal::Nothing)
            .map(|name| &self.strings[name])
    }

    pub(crate) fn add(&mut self, side: Side, form: Form, content: &str) {
        let content = self.keep(content);
        self.additions.push((side, form, content));
    }

    /// Removes the node, and puts `content` in its place.
    pub(crate) fn replace(&mut self, form: Form, content: &str) {
        (self.removal, self.replacement) = (Removal::Everything, Some((form, self.keep(content))));
    }

    pub(crate) fn set_content(&mut self, form: Form, content: &str) {
        self.drops_content = true;
        self.pass_over_content();
        self.add(Side::Start, form, content);
    }

    /// Forgets what was added inside the node.
    pub(crate) fn pass_over_content(&mut self) {
        self.additions.retain(|(side, ..)| !side.is_inside());
    }

    /// What goes outside the node or inside it, in the order asked for.
    pub(crate) fn additions(&self, is_inside: bool) -> impl Iterator<Item = Addition<'_>> {
        let is_void = is_inside && self.removal == Removal::Everything;
        let wanted = self
            .additions
            .iter()
            .filter(move |(side, ..)| side.is_inside() == is_inside && !is_void);
        wanted.map(|(side, form, content)| Addition {
            side: *side,
            form: *form,
            content: &self.strings[content.clone()],
        })
    }

    pub(crate) fn replacement(&self) -> Option<(Form, &str)> {
        self.replacement.clone().map(|(form, content)| (form, &self.strings[content]))
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        self.strings.push_str(text);
        self.strings.len() - text.len()..self.strings.len()
    }
}
