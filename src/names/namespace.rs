//! Namespaces.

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
    pub(crate) fn designator(self) -> &'static str {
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
