//! Prefixing ids, and what refers to them.

use std::borrow::Cow;

/// The prefix that the presets for Markdown and SVG use, as GitHub does.
pub(super) const USER_CONTENT: &str = "user-content-";

/// The attributes that hold the ids of other elements, between spaces.
#[rustfmt::skip]
pub(super) const REFERENCES: &[&str] = &[
    "aria-activedescendant", "aria-controls", "aria-describedby", "aria-details",
    "aria-errormessage", "aria-flowto", "aria-labelledby", "aria-owns", "commandfor", "for", "form",
    "headers", "itemref", "list", "popovertarget",
];

/// Whether the attribute names its element, for links and scripts to find.
pub(super) fn is_id(tag: &str, attribute: &str) -> bool {
    attribute == "id" || attribute == "name" && !matches!(tag, "meta" | "param" | "slot")
}

pub(super) fn prefix_id<'v>(prefix: &str, id: Cow<'v, str>) -> Cow<'v, str> {
    if id.is_empty() || id.starts_with(prefix) { id } else { [prefix, &id].concat().into() }
}

pub(super) fn prefix_list(prefix: &str, ids: &str) -> String {
    let ids = ids.split_ascii_whitespace().map(|id| prefix_id(prefix, id.into()));
    ids.collect::<Vec<_>>().join(" ")
}

/// Any URL but a bare fragment stays as it is.
pub(super) fn prefix_fragment<'v>(prefix: &str, url: Cow<'v, str>) -> Cow<'v, str> {
    match url.strip_prefix('#').map(|id| prefix_id(prefix, id.into())) {
        Some(Cow::Owned(id)) => ["#", &id].concat().into(),
        _ => url,
    }
}
