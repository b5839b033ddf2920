//! A start tag that can be changed.

use std::borrow::Cow;
use std::fmt;

use crate::edit::{Attributes, EditError, check_attribute_name, check_element_name};
use crate::serialize::{Style, Writer};
use crate::token::StartTag;

/// A start tag to write: a [new](Self::new) one, or a changed copy of a [`StartTag`].
///
/// It has an [`ElementEditor`](crate::edit::ElementEditor)'s verbs for tags. A name that is not valid is
/// an error when the tag is [written](super::TokenWriter::start_tag).
///
/// ```
/// use tagstream::write::{Tag, TokenWriter};
///
/// let mut writer = TokenWriter::new(&tagstream::Options::new());
/// writer.start_tag(Tag::new("img").set_attr("alt", "\"Tea\""))?;
/// assert_eq!(writer.take_output(), r#"<img alt="&quot;Tea&quot;">"#);
/// # Ok::<(), tagstream::write::EditError>(())
/// ```
#[derive(Clone)]
pub struct Tag<'a> {
    name: Cow<'a, str>,
    /// What has the attributes that `edits` do not.
    source: Option<StartTag<'a>>,
    edits: Attributes,
    error: Option<EditError>,
}

impl<'a> Tag<'a> {
    /// A tag with no attributes.
    pub fn new(name: &str) -> Self {
        let error = check_element_name(name).err();
        Self { name: name.to_owned().into(), source: None, edits: Attributes::default(), error }
    }

    /// Gives the tag another name. Its end tag needs that name too.
    pub fn rename(&mut self, name: &str) -> &mut Self {
        self.name = name.to_owned().into();
        self.note(check_element_name(name))
    }

    /// Sets the attribute `name` where it stands, or adds it, and removes any repeats.
    pub fn set_attr(&mut self, name: &str, value: &str) -> &mut Self {
        self.edits.set(name, Some(value));
        let is_own = || self.source.and_then(|tag| tag.attr(name)).is_some();
        self.note(check_attribute_name(name).or_else(|error| is_own().then_some(()).ok_or(error)))
    }

    /// Removes an attribute, with any repeats of it.
    pub fn remove_attr(&mut self, name: &str) -> &mut Self {
        self.edits.set(name, None);
        self
    }

    /// Adds a class, unless the tag has that class.
    pub fn add_class(&mut self, class: &str) -> &mut Self {
        self.toggle_class(class, true)
    }

    /// Removes a class, if the tag has that class.
    pub fn remove_class(&mut self, class: &str) -> &mut Self {
        self.toggle_class(class, false)
    }

    fn toggle_class(&mut self, class: &str, is_wanted: bool) -> &mut Self {
        let toggled = self.edits.toggle_class(class, is_wanted, || self.source?.attr("class"));
        self.note(toggled)
    }

    fn note(&mut self, result: Result<(), EditError>) -> &mut Self {
        self.error = self.error.take().or(result.err());
        self
    }

    pub(super) fn to_html(&self) -> Result<String, EditError> {
        self.error.clone().map_or(Ok(()), Err)?;
        let mut writer = Writer::new(Style::Lossless, String::new());
        writer.open_tag(&self.name);
        let mut is_written = vec![false; self.edits.places()];
        for attr in self.source.iter().flat_map(StartTag::attrs) {
            let name = String::from_utf8_lossy(attr.raw_name());
            match self.edits.find(attr) {
                None => writer.attribute(&name, &attr.value().unwrap_or_default()),
                Some((place, Some(value))) if !is_written[place] => {
                    is_written[place] = true;
                    writer.attribute(&name, value);
                }
                Some(_) => {}
            }
        }
        for (_, name, value) in self.edits.placed().filter(|&(place, ..)| !is_written[place]) {
            value.into_iter().for_each(|value| writer.attribute(name, value));
        }
        Ok(writer.out + if self.source.is_some_and(|tag| tag.self_closing()) { "/>" } else { ">" })
    }
}

impl<'a> From<StartTag<'a>> for Tag<'a> {
    fn from(tag: StartTag<'a>) -> Self {
        let name = String::from_utf8_lossy(tag.raw_name());
        Self { name, source: Some(tag), edits: Attributes::default(), error: None }
    }
}

impl fmt::Debug for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tag").field(&self.to_html()).finish()
    }
}
