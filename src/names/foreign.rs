//! Where SVG and MathML begin and end. Tree construction and the tokenizer's own steering share this.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>

use std::borrow::Cow;

use super::{Name, Namespace};

/// Which rules the tokens in an element go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Html,
    Foreign,
    HtmlIntegrationPoint,
    TextIntegrationPoint,
    /// `annotation-xml` that is not an integration point.
    Annotation,
}

impl Role {
    /// The role of an element. `attr` reads an attribute of its start tag.
    pub(crate) fn of<'a>(
        namespace: Namespace,
        name: Name,
        attr: impl FnOnce(&str) -> Option<Cow<'a, str>>,
    ) -> Self {
        let is_html = |encoding: Cow<'_, str>| {
            encoding.eq_ignore_ascii_case("text/html")
                || encoding.eq_ignore_ascii_case("application/xhtml+xml")
        };
        match (namespace, name) {
            (Namespace::Html, _) => Self::Html,
            (Namespace::Svg, Name::FOREIGNOBJECT | Name::DESC | Name::TITLE) => {
                Self::HtmlIntegrationPoint
            }
            (Namespace::MathMl, Name::MI | Name::MO | Name::MN | Name::MS | Name::MTEXT) => {
                Self::TextIntegrationPoint
            }
            (Namespace::MathMl, Name::ANNOTATION_XML) => {
                if attr("encoding").is_some_and(is_html) {
                    Self::HtmlIntegrationPoint
                } else {
                    Self::Annotation
                }
            }
            _ => Self::Foreign,
        }
    }

    /// Whether a start tag called `name` in such an element goes to HTML's rules.
    #[inline]
    pub(crate) fn reads_as_html(self, name: Name) -> bool {
        match self {
            Self::Html | Self::HtmlIntegrationPoint => true,
            Self::TextIntegrationPoint => !matches!(name, Name::MGLYPH | Name::MALIGNMARK),
            Self::Annotation => name == Name::SVG,
            Self::Foreign => false,
        }
    }

    /// Whether text in such an element is foreign, and a tag that breaks out closes the element.
    #[inline]
    pub(crate) fn holds_foreign_content(self) -> bool {
        matches!(self, Self::Foreign | Self::Annotation)
    }
}

impl Name {
    /// The namespace of the element that HTML's rules make of a start tag with this name.
    pub(crate) const fn namespace_in_html(self) -> Namespace {
        match self {
            Self::SVG => Namespace::Svg,
            Self::MATH => Namespace::MathMl,
            _ => Namespace::Html,
        }
    }

    /// Whether a start tag with this name ends foreign content. `attr` reads one of its attributes.
    pub(crate) fn breaks_out<'a>(self, attr: impl Fn(&str) -> Option<Cow<'a, str>>) -> bool {
        self.always_breaks_out()
            || self == Self::FONT
                && ["color", "face", "size"].iter().any(|name| attr(name).is_some())
    }

    /// Whether an end tag with this name ends foreign content.
    pub(crate) const fn end_tag_breaks_out(self) -> bool {
        matches!(self, Self::BR | Self::P)
    }
}
