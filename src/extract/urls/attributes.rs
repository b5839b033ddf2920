//! Finding the URLs in one attribute.

use std::ops::Range;

use crate::names::Name;
use crate::names::urls::{self, Syntax};
use crate::stream::Element;
use crate::token::Attribute;

/// Where in a value its URLs are.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Urls(Syntax),
    Refresh,
    /// It names the element, as a fragment would.
    Target,
}

/// The name of `attribute` and how to read it, if it holds URLs or a target on `element`.
pub(super) fn reading(
    element: &Element<'_>,
    attribute: &Attribute<'_>,
) -> Option<(&'static str, Reading)> {
    let is_refresh =
        || element.attr("http-equiv").is_some_and(|kind| kind.eq_ignore_ascii_case("refresh"));
    match (element.id(), &*attribute.name()) {
        (_, "id") => Some(("id", Reading::Target)),
        (Name::A, "name") => Some(("name", Reading::Target)),
        (Name::META, "content") if is_refresh() => Some(("content", Reading::Refresh)),
        (element, name) => {
            let &(name, syntax) = urls::ATTRIBUTES.iter().find(|(known, _)| *known == name)?;
            urls::has_meaning_on(name, element).then_some((name, Reading::Urls(syntax)))
        }
    }
}

impl Reading {
    /// The ranges of `value` that are URLs.
    pub(super) fn split(self, value: &str) -> Vec<Range<usize>> {
        let range = |part: &str| {
            let start = part.as_ptr().addr() - value.as_ptr().addr();
            start..start + part.len()
        };
        match self {
            Self::Target => vec![range(value)],
            Self::Urls(Syntax::One) => vec![range(value.trim_ascii())],
            Self::Urls(Syntax::List) => {
                value.split_ascii_whitespace().map(|url| range(url.trim_end_matches(','))).collect()
            }
            Self::Urls(Syntax::Srcset) => urls::srcset_urls(value).map(range).collect(),
            Self::Refresh => refresh_url(value).map(range).into_iter().collect(),
        }
    }
}

/// <https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps>
fn refresh_url(content: &str) -> Option<&str> {
    let content = content.trim_ascii_start();
    let rest = content.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    if rest.len() == content.len() || !rest.starts_with(|c| c == ';' || urls::is_separator(c)) {
        return None;
    }
    let rest = rest.trim_ascii_start();
    let rest = rest.strip_prefix([';', ',']).unwrap_or(rest).trim_ascii_start();
    let after_label = rest
        .split_at_checked("url".len())
        .filter(|(label, _)| label.eq_ignore_ascii_case("url"))
        .and_then(|(_, after)| after.trim_ascii_start().strip_prefix('='));
    let url = after_label.map_or(rest, str::trim_ascii_start);
    match url.chars().next()? {
        quote @ ('"' | '\'') => url[1..].split(quote).next(),
        _ => Some(url),
    }
}
