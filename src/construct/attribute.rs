//! An element's attributes, with the standard's adjustments for SVG and MathML.

use std::borrow::Cow;
use std::iter;

use crate::names::Namespace;
use crate::token::StartTag;

/// An attribute of an element in a tree or on a stream, decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute<'d> {
    name: Cow<'d, str>,
    value: Cow<'d, str>,
    namespace: Option<Namespace>,
}

impl<'d> Attribute<'d> {
    /// The attribute with the lower-case `name`, on an element in the namespace `element`.
    #[inline(always)]
    pub(crate) fn new(element: Namespace, name: Cow<'d, str>, value: Cow<'d, str>) -> Self {
        if element == Namespace::Html {
            return Self { name, value, namespace: None };
        }
        Self::foreign(element, name, value)
    }

    fn foreign(element: Namespace, name: Cow<'d, str>, value: Cow<'d, str>) -> Self {
        let namespace = foreign_namespace(&name);
        Self { name: adjusted_name(element, &name).map_or(name, Cow::Borrowed), value, namespace }
    }

    /// The attributes that `tag` gives an element in the namespace `element`.
    #[inline]
    pub(crate) fn all(
        element: Namespace,
        tag: Option<StartTag<'d>>,
    ) -> impl Iterator<Item = Self> + Clone {
        // `flat_map` would hold two of these large iterators, and copy both whenever it moves.
        let mut attributes = tag.map(|tag| tag.attrs());
        iter::from_fn(
            #[inline(always)]
            move || {
                let attr = attributes.as_mut()?.next()?;
                Some(Self::new(element, attr.name(), attr.value().unwrap_or_default()))
            },
        )
    }

    /// The name with any prefix: `href`, `viewBox` or `xlink:href`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without the prefix of its [`namespace`](Self::namespace), if it has one.
    pub fn local_name(&self) -> &str {
        self.namespace
            .and_then(|_| self.name.split_once(':'))
            .map_or(&self.name, |(_, local)| local)
    }

    /// The namespace, which only a few attributes in SVG and MathML have.
    pub fn namespace(&self) -> Option<Namespace> {
        self.namespace
    }

    /// The value, which is empty for a bare attribute.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The name and the value, which may borrow from the document.
    pub fn into_pair(self) -> (Cow<'d, str>, Cow<'d, str>) {
        (self.name, self.value)
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#adjust-foreign-attributes>
fn foreign_namespace(name: &str) -> Option<Namespace> {
    match name.split_once(':').unwrap_or((name, "")) {
        ("xlink", "actuate" | "arcrole" | "href" | "role" | "show" | "title" | "type") => {
            Some(Namespace::XLink)
        }
        ("xml", "lang" | "space") => Some(Namespace::Xml),
        _ => matches!(name, "xmlns" | "xmlns:xlink").then_some(Namespace::XmlNs),
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#adjust-svg-attributes>
#[inline]
pub(crate) fn adjusted_name(element: Namespace, name: &str) -> Option<&'static str> {
    let spellings = match element {
        Namespace::Svg => SVG_ATTRIBUTES,
        Namespace::MathMl => &["definitionURL"],
        _ => return None,
    };
    spellings.iter().copied().find(|spelling| spelling.eq_ignore_ascii_case(name))
}

#[rustfmt::skip]
const SVG_ATTRIBUTES: &[&str] = &[
    "attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits",
    "diffuseConstant", "edgeMode", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits",
    "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes", "lengthAdjust",
    "limitingConeAngle", "markerHeight", "markerUnits", "markerWidth", "maskContentUnits",
    "maskUnits", "numOctaves", "pathLength", "patternContentUnits", "patternTransform",
    "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha", "preserveAspectRatio",
    "primitiveUnits", "refX", "refY", "repeatCount", "repeatDur", "requiredExtensions",
    "requiredFeatures", "specularConstant", "specularExponent", "spreadMethod", "startOffset",
    "stdDeviation", "stitchTiles", "surfaceScale", "systemLanguage", "tableValues", "targetX",
    "targetY", "textLength", "viewBox", "viewTarget", "xChannelSelector", "yChannelSelector",
    "zoomAndPan",
];
