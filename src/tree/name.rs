//! Namespaces, and numbers for the element names that are not known in advance.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::token::Dialect;
pub(crate) use crate::token::name::{KNOWN, Name};

/// The namespace of an element or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Namespace {
    /// HTML elements.
    Html,
    /// Elements from `svg` inward.
    Svg,
    /// Elements from `math` inward.
    MathMl,
    /// Attributes such as `xlink:href`, in SVG and MathML.
    XLink,
    /// `xml:lang` and `xml:space`, in SVG and MathML.
    Xml,
    /// `xmlns` and `xmlns:xlink`, in SVG and MathML.
    XmlNs,
}

impl Namespace {
    /// The URL that names it in the DOM.
    pub fn url(self) -> &'static str {
        match self {
            Self::Html => "http://www.w3.org/1999/xhtml",
            Self::Svg => "http://www.w3.org/2000/svg",
            Self::MathMl => "http://www.w3.org/1998/Math/MathML",
            Self::XLink => "http://www.w3.org/1999/xlink",
            Self::Xml => "http://www.w3.org/XML/1998/namespace",
            Self::XmlNs => "http://www.w3.org/2000/xmlns/",
        }
    }

    /// What the html5lib dump puts before a name.
    pub(super) fn designator(self) -> &'static str {
        match self {
            Self::Html => "",
            Self::Svg => "svg ",
            Self::MathMl => "math ",
            Self::XLink => "xlink ",
            Self::Xml => "xml ",
            Self::XmlNs => "xmlns ",
        }
    }
}

/// The names that one document uses beyond the known ones.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<Box<str>>);

impl Names {
    /// How `name` is spelled in `namespace`.
    #[inline]
    pub(crate) fn spell(&self, name: Name, namespace: Namespace) -> &str {
        let known = if namespace == Namespace::Svg { name.svg_spelling() } else { name.spelling() };
        known.unwrap_or_else(|| &self.0[name.index() - KNOWN])
    }
}

/// Numbers names while a document is parsed.
#[derive(Default)]
pub(super) struct Interner<'a>(Option<HashMap<Cow<'a, str>, Name>>);

impl<'a> Interner<'a> {
    #[inline(always)]
    pub(super) fn intern(
        &mut self,
        names: &mut Names,
        window: &'a [u8],
        range: Range<usize>,
    ) -> Name {
        Name::known(window, range.clone())
            .unwrap_or_else(|| self.intern_other(names, Dialect::Whatwg.fold(&window[range])))
    }

    fn intern_other(&mut self, names: &mut Names, name: Cow<'a, str>) -> Name {
        *self.0.get_or_insert_default().entry(name).or_insert_with_key(|name| {
            names.0.push(name.as_ref().into());
            Name((KNOWN + names.0.len() - 1) as u32)
        })
    }
}
