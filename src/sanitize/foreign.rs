//! The static subsets of SVG and MathML.
//!
//! Sanitizers have been broken where a second parse puts an element in another namespace, so that
//! raw text becomes markup. Three things rule that out here. The subsets have no raw text element,
//! and no element whose content depends on an attribute, as `annotation-xml`'s does. `nesting` keeps
//! an element only where its start tag leads to its own namespace. And whatever is kept inside is
//! escaped, so comments are not.

use std::borrow::Cow;

use super::rules::{Rules, is_name_byte};
use super::{Policy, ids};
use crate::names::Namespace;

/// Each group of SVG elements, and the attributes that it has besides [`SVG_ATTRIBUTES`].
///
/// The root has no `transform` or `overflow`, with which it could draw over the page.
const SVG: &[(&str, &str)] = &[
    ("svg", "focusable height preserveaspectratio version viewbox width x xmlns xmlns:xlink y"),
    ("symbol", "height id preserveaspectratio viewbox width x y"),
    ("use", "height href transform width x xlink:href y"),
    ("defs g", "id transform"),
    ("path", "d id pathlength transform"),
    ("rect", "height id rx ry transform width x y"),
    ("circle ellipse", "cx cy id pathlength r rx ry transform"),
    ("line", "id transform x1 x2 y1 y2"),
    ("polygon polyline", "id points transform"),
    ("text tspan", "dx dy id rotate transform x y"),
    ("clippath", "clippathunits id transform"),
    ("mask", "height id mask-type maskcontentunits maskunits width x y"),
    (
        "lineargradient radialgradient",
        "cx cy fr fx fy gradienttransform gradientunits href id r spreadmethod x1 x2 xlink:href y1 y2",
    ),
    ("stop", "offset stop-color stop-opacity"),
    ("desc title", "id"),
];

const SVG_ATTRIBUTES: &str = "aria-hidden aria-label aria-labelledby clip-path clip-rule color display \
    dominant-baseline fill fill-opacity fill-rule font-family font-size font-style font-weight mask \
    opacity role shape-rendering stroke stroke-dasharray stroke-dashoffset stroke-linecap \
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor vector-effect visibility";

/// The attributes above that CSS reads, and in which it would follow a URL.
pub(super) const PAINTS: &[&str] = &["clip-path", "fill", "mask", "stroke"];

/// What stands inside `math`.
pub(super) const MATHML: &str = "annotation menclose merror mfrac mi mlabeledtr mmultiscripts mn mo \
    mover mpadded mphantom mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd \
    mtext mtr munder munderover none semantics";

pub(super) const MATHML_ATTRIBUTES: &str = "accent accentunder columnalign columnlines columnspacing \
    columnspan depth dir displaystyle fence form height largeop linebreak linethickness lspace \
    mathbackground mathcolor mathsize mathvariant maxsize minsize movablelimits notation rowalign \
    rowlines rowspacing rowspan rspace scriptlevel separator stretchy symmetric voffset width";

impl Policy {
    /// Keeps a static subset of SVG: shapes, text, gradients, masks, and `use` within the page. That
    /// is enough for icons. Other SVG elements go with their content, but links are unwrapped.
    ///
    /// To give one of these elements a rule, put `svg` before its name, as in `svg path`. Their ids get
    /// the prefix `user-content-`, unless [`prefix_ids`](Self::prefix_ids) names another prefix.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::new().allow_svg().build()?;
    /// let clean = plan.sanitize("<svg viewbox='0 0 8 8' onload=go()><circle r=4 /><script>go()")?;
    /// assert_eq!(clean, r#"<svg viewBox="0 0 8 8"><circle r="4"></circle></svg>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn allow_svg(mut self) -> Self {
        let mut rules = Rules::default();
        for (tags, attributes) in SVG {
            rules.allow(Namespace::Svg, tags, attributes);
            rules.allow(Namespace::Svg, tags, SVG_ATTRIBUTES);
        }
        rules.values.insert("svg svg", "xmlns", [Namespace::Svg.url().into()].into());
        rules.values.insert("svg svg", "xmlns:xlink", [Namespace::XLink.url().into()].into());
        self.preset.overlay(&rules);
        self
    }

    /// Keeps presentation MathML, with `semantics` and `annotation`, and without links, `mglyph`,
    /// `maction` or `annotation-xml`.
    ///
    /// To give one of these elements a rule, put `math` before its name, as in `math mi`.
    pub fn allow_mathml(mut self) -> Self {
        let mut rules = Rules::default();
        rules.allow(Namespace::MathMl, MATHML, MATHML_ATTRIBUTES);
        rules.allow(Namespace::MathMl, "math", MATHML_ATTRIBUTES);
        rules.allow(Namespace::MathMl, "math", "alttext display xmlns");
        rules.allow(Namespace::MathMl, "annotation", "encoding");
        rules.values.insert("math math", "xmlns", [Namespace::MathMl.url().into()].into());
        self.preset.overlay(&rules);
        self.switches.confines_offsets = true;
        self
    }
}

/// Whether a foreign element can have the attribute: it is in the subset, or means there what it
/// does in HTML.
pub(super) fn can_have(namespace: Namespace, name: &str, attribute: &str) -> bool {
    let has = |list: &str, name| list.split(' ').any(|item| item == name);
    let is_in_subset = || match namespace {
        Namespace::Svg => {
            has(SVG_ATTRIBUTES, attribute)
                || SVG.iter().any(|(tags, own)| has(tags, name) && has(own, attribute))
        }
        _ => has(MATHML_ATTRIBUTES, attribute) || has("alttext display encoding xmlns", attribute),
    };
    match attribute {
        // A `use` that could be the target of another multiplies what is drawn. See `nesting`.
        "id" => namespace != Namespace::Svg || !matches!(name, "svg" | "use"),
        "class" | "dir" | "lang" | "role" | "style" | "title" => true,
        _ => is_inert_prefix(attribute) || is_in_subset(),
    }
}

pub(super) fn is_inert_prefix(prefix: &str) -> bool {
    prefix.starts_with("aria-") || prefix.starts_with("data-")
}

/// A colour or keyword, or a reference to an element of the page with one as its fallback.
pub(super) fn paint<'v>(id_prefix: &str, value: Cow<'v, str>) -> Option<Cow<'v, str>> {
    let Some(rest) = value.trim_ascii().strip_prefix("url(") else {
        return is_color(&value).then_some(value);
    };
    let (url, fallback) = rest.split_once(')')?;
    let id = url.trim_matches([' ', '"', '\'']).strip_prefix('#')?;
    (id.bytes().all(is_name_byte) && is_color(fallback))
        .then(|| format!("url(#{}){fallback}", ids::prefix_id(id_prefix, id.into())).into())
}

/// With no escape, quote or second parenthesis, CSS can find no function in it but the one we see.
fn is_color(value: &str) -> bool {
    let is_plain = |text: &str| {
        text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" #%+,-./)".contains(&byte))
    };
    match value.split_once('(') {
        Some((function, rest)) => {
            let is_called = |name: &&str| function.trim_ascii_start().eq_ignore_ascii_case(name);
            ["hsl", "hsla", "rgb", "rgba"].iter().any(is_called) && is_plain(rest)
        }
        None => is_plain(value),
    }
}
