//! What a selector can tell from an element alone, in a tree or in a stream.

use std::borrow::Cow;

use crate::names::{KNOWN, Name};
use crate::stream;
use crate::token::StartTag;
use crate::tree::{self, Namespace};

/// An element, as far as its start tag goes.
pub(super) trait Subject: Copy {
    fn id(&self) -> Name;

    fn name(&self) -> &str;

    fn namespace(&self) -> Namespace;

    /// The start tag, if it has all the attributes.
    fn start_tag(&self) -> Option<StartTag<'_>>;

    /// The attribute that is written `name`, with any prefix.
    fn attr(&self, name: &str) -> Option<Cow<'_, str>>;

    fn attrs(&self) -> impl Iterator<Item = tree::Attribute<'_>>;

    #[inline]
    fn is_html(&self, name: Name) -> bool {
        self.id() == name && self.namespace() == Namespace::Html
    }

    /// Whether the attribute `name` is `keyword`, in any ASCII case.
    fn attr_is(&self, name: &str, keyword: &str) -> bool {
        self.attr(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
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

impl Subject for tree::Element<'_> {
    #[inline]
    fn id(&self) -> Name {
        self.id()
    }

    fn name(&self) -> &str {
        self.name()
    }

    #[inline]
    fn namespace(&self) -> Namespace {
        self.namespace()
    }

    #[inline]
    fn start_tag(&self) -> Option<StartTag<'_>> {
        self.start_tag()
    }

    #[inline]
    fn attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attr(name)
    }

    fn attrs(&self) -> impl Iterator<Item = tree::Attribute<'_>> {
        self.attrs()
    }
}

impl Subject for stream::Element<'_> {
    #[inline]
    fn id(&self) -> Name {
        self.id()
    }

    fn name(&self) -> &str {
        self.name()
    }

    #[inline]
    fn namespace(&self) -> Namespace {
        self.namespace()
    }

    #[inline]
    fn start_tag(&self) -> Option<StartTag<'_>> {
        self.attribute_tag()
    }

    #[inline]
    fn attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attr(name)
    }

    fn attrs(&self) -> impl Iterator<Item = tree::Attribute<'_>> {
        self.attrs()
    }
}

/// A type selector. As in Chromium, case never matters, so `clippath` finds SVG's `clipPath`.
pub(super) enum TypeName {
    Known(Name),
    Other(Box<str>),
}

impl TypeName {
    pub(super) fn new(lower_case: &str) -> Self {
        Name::known(lower_case.as_bytes(), 0..lower_case.len())
            .map_or_else(|| Self::Other(lower_case.into()), Self::Known)
    }

    #[inline]
    pub(super) fn matches(&self, element: impl Subject) -> bool {
        match self {
            Self::Known(name) => element.id() == *name,
            Self::Other(name) => element.name() == &**name,
        }
    }
}

/// The names that some type selectors could match. All the names that are not known count as one.
pub(super) struct NameSet([bool; KNOWN + 1]);

impl NameSet {
    pub(super) const ALL: Self = {
        let mut all = [true; KNOWN + 1];
        all[Name::NONE.index()] = false;
        Self(all)
    };

    /// Adds a name, or with `None` every name.
    pub(super) fn add(&mut self, name: Option<&TypeName>) {
        match name {
            Some(TypeName::Known(name)) => self.0[name.index()] = true,
            Some(TypeName::Other(_)) => self.0[KNOWN] = true,
            None => *self = Self::ALL,
        }
    }

    #[inline]
    pub(super) fn may_have(&self, name: Name) -> bool {
        self.0[name.index().min(KNOWN)]
    }
}

impl Default for NameSet {
    fn default() -> Self {
        Self([false; KNOWN + 1])
    }
}

/// The arguments of a `:lang()`.
pub(super) struct Languages(pub(super) Box<[Box<str>]>);

impl Languages {
    /// Whether `language` is one of them, or one of them and more subtags.
    pub(super) fn include(&self, language: &str) -> bool {
        self.0.iter().any(|range| {
            language.split_at_checked(range.len()).is_some_and(|(head, rest)| {
                head.eq_ignore_ascii_case(range) && (rest.is_empty() || rest.starts_with('-'))
            })
        })
    }
}
