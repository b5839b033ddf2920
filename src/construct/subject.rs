//! What can be told from an element alone, in a tree or on a stream.

use std::borrow::Cow;

use super::Attribute;
use crate::names::{Name, Namespace};
use crate::token::StartTag;

/// An element, as far as its start tag goes.
#[cfg_attr(not(feature = "select"), expect(dead_code))]
pub(crate) trait Subject: Copy {
    /// The name's number. One that is not known in advance is a tree's own, and on a stream `NONE`.
    fn name_id(&self) -> Name;

    fn name(&self) -> &str;

    fn namespace(&self) -> Namespace;

    /// The start tag, if it has all the attributes.
    fn attribute_tag(&self) -> Option<StartTag<'_>>;

    /// The attribute that is written `name`, with any prefix.
    fn attr(&self, name: &str) -> Option<Cow<'_, str>>;

    fn attrs(&self) -> impl Iterator<Item = Attribute<'_>>;

    /// Like [`attr`](Self::attr), but faster when there is none. `name` is in lower-case letters.
    #[inline(always)]
    fn rare_attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.may_have_each(|| [name])[0].then(|| self.attr(name))?
    }

    /// As for [`StartTag::may_have_each`].
    #[inline(always)]
    fn may_have_each<'w, const N: usize>(&self, words: impl Fn() -> [&'w str; N]) -> [bool; N] {
        match self.attribute_tag() {
            Some(tag) => tag.may_have_each(words),
            None => [true; N],
        }
    }

    /// The name of an HTML element. Any other has none.
    #[inline]
    fn html_name(&self) -> Name {
        if self.namespace() == Namespace::Html { self.name_id() } else { Name::NONE }
    }

    #[inline]
    fn is_html(&self, name: Name) -> bool {
        self.name_id() == name && self.namespace() == Namespace::Html
    }

    /// Whether the attribute `name` is `keyword`, in any ASCII case.
    fn attr_is(&self, name: &str, keyword: &str) -> bool {
        self.attr(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// Whether this is a `template` whose content a browser shows, as the shadow root of its parent.
    fn is_shadow_root(&self) -> bool {
        self.is_html(Name::TEMPLATE)
            && ["open", "closed"].iter().any(|mode| self.attr_is("shadowrootmode", mode))
    }

    /// Whether this is a checkbox or a radio button that says it is checked.
    fn is_checked_input(&self) -> bool {
        self.is_html(Name::INPUT)
            && self.attr("checked").is_some()
            && (self.attr_is("type", "checkbox") || self.attr_is("type", "radio"))
    }

    /// The language that the element declares for itself and its content.
    ///
    /// <https://html.spec.whatwg.org/multipage/dom.html#language>
    fn language(&self) -> Option<Cow<'_, str>> {
        match self.namespace() {
            Namespace::Html => self.attr("lang"),
            Namespace::Svg => self.attr("xml:lang").or_else(|| self.attr("lang")),
            _ => self.attr("xml:lang"),
        }
    }

    /// The language that a `meta` declares for the elements that have no other.
    fn default_language(&self) -> Option<Cow<'_, str>> {
        let declares = self.is_html(Name::META) && self.attr_is("http-equiv", "content-language");
        declares.then(|| self.attr("content"))?
    }
}
