//! The default policy's lists. `docs/sanitizing.md` repeats them for users.

use super::rules::Rules;
use super::table::ANY;
use crate::names::{Name, Namespace};

/// Text, list, table, link and image elements.
const TAGS: &str = "a abbr acronym area article aside b bdi bdo blockquote br caption center cite code \
    col colgroup data dd del details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header \
    hgroup hr i img ins kbd li map mark nav ol p pre q rp rt rtc ruby s samp small span strike strong \
    sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr";

const GLOBAL_ATTRIBUTES: [&str; 3] = ["dir", "lang", "title"];

/// Tags, and the attributes that each of them has.
const ATTRIBUTES: &[(&str, &str)] = &[
    ("a", "href hreflang"),
    ("blockquote del ins q", "cite"),
    ("del ins time", "datetime"),
    ("hr", "align size width"),
    ("img", "align alt height src width"),
    ("li", "value"),
    ("ol", "reversed start type"),
    ("table", "align summary"),
    ("col colgroup", "align span"),
    ("tbody tfoot thead tr", "align"),
    ("td th", "align colspan headers rowspan"),
    ("th", "scope"),
];

/// The elements that go with their content, however other tags are removed.
pub(super) const DROPPED: &[&str] =
    &["math", "script", "selectedcontent", "style", "svg", "template"];

pub(super) fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.allow(Namespace::Html, TAGS, "");
    ATTRIBUTES.iter().for_each(|(tags, names)| rules.allow(Namespace::Html, tags, names));
    GLOBAL_ATTRIBUTES.iter().for_each(|name| rules.attributes.insert(ANY, name, ()));
    rules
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

/// Whether a browser, or the page's scripts for an attribute of the caller's own, may load the URL
/// unasked.
pub(super) fn is_loaded(tag: &str, attribute: &str) -> bool {
    match attribute {
        "href" => !is_link(tag),
        "action" | "cite" | "formaction" | "itemid" | "itemtype" | "longdesc" | "ping" => false,
        _ => attribute != "usemap",
    }
}
