//! The default policy's lists. `docs/sanitizing.md` repeats them for users.

use crate::names::{Name, Namespace};

/// Text, list, table, link and image elements.
#[rustfmt::skip]
pub(super) const TAGS: &[&str] = &[
    "a", "abbr", "acronym", "area", "article", "aside", "b", "bdi", "bdo", "blockquote", "br",
    "caption", "center", "cite", "code", "col", "colgroup", "data", "dd", "del", "details", "dfn",
    "div", "dl", "dt", "em", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hgroup", "hr", "i", "img", "ins", "kbd", "li", "map", "mark", "nav", "ol", "p",
    "pre", "q", "rp", "rt", "rtc", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub",
    "summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "time", "tr", "tt", "u", "ul",
    "var", "wbr",
];

/// The elements that go with their content.
pub(super) const DROPPED: &[&str] =
    &["math", "script", "selectedcontent", "style", "svg", "template"];

pub(super) const GLOBAL_ATTRIBUTES: &[&str] = &["dir", "lang", "title"];

pub(super) fn attributes_of(tag: &str) -> &'static [&'static str] {
    match tag {
        "a" => &["href", "hreflang"],
        "blockquote" | "q" => &["cite"],
        "del" | "ins" => &["cite", "datetime"],
        "time" => &["datetime"],
        "hr" => &["align", "size", "width"],
        "img" => &["align", "alt", "height", "src", "width"],
        "ol" => &["start"],
        "table" => &["align", "summary"],
        "col" | "colgroup" => &["align", "span"],
        "tbody" | "tfoot" | "thead" | "tr" => &["align"],
        "td" => &["align", "colspan", "headers", "rowspan"],
        "th" => &["align", "colspan", "headers", "rowspan", "scope"],
        _ => &[],
    }
}

/// Whether unwrapping the element would show what a browser does not.
pub(super) fn is_never_shown(namespace: Namespace, name: Name) -> bool {
    match namespace {
        Namespace::Html => name.hides_content(),
        Namespace::Svg => matches!(name, Name::DEFS | Name::DESC | Name::SYMBOL | Name::TITLE),
        _ => matches!(name, Name::ANNOTATION | Name::ANNOTATION_XML),
    }
}

pub(super) fn is_link(tag: &str) -> bool {
    matches!(tag, "a" | "area")
}

pub(super) fn schemes_of(tag: &str, attribute: &str) -> &'static [&'static str] {
    if is_link(tag) && attribute == "href" {
        &["http", "https", "mailto", "tel"]
    } else {
        &["http", "https"]
    }
}
