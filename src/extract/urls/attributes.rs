//! Finding the URLs in one attribute.

use std::ops::Range;
use std::{mem, vec};

use super::found::{FoundUrl, UrlKind};
use super::place::Cursor;
use crate::construct::Subject;
use crate::names::Name;
use crate::names::urls::{self, Syntax};
use crate::scan::Window;
use crate::stream::Element;
use crate::token::{Attribute, Excerpt};
use crate::unescape::unescape_attribute;
use crate::url;

/// Where in a value its URLs are.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Urls(Syntax),
    Refresh,
    /// It names the element, as a fragment would.
    Target,
    #[cfg(feature = "css")]
    Css,
    /// It is a page of its own, as in `srcdoc`.
    Page,
}

/// The name of `attribute` and how to read it, if it holds URLs or a target on `element`.
pub(super) fn reading(
    element: &Element<'_>,
    attribute: &Attribute<'_>,
) -> Option<(&'static str, Reading)> {
    let is_refresh =
        || element.attr("http-equiv").is_some_and(|kind| kind.eq_ignore_ascii_case("refresh"));
    match (element.name_id(), &*attribute.name()) {
        (_, "id") => Some(("id", Reading::Target)),
        (Name::A, "name") => Some(("name", Reading::Target)),
        (Name::META, "content") if is_refresh() => Some(("content", Reading::Refresh)),
        (Name::IFRAME, "srcdoc") => Some(("srcdoc", Reading::Page)),
        #[cfg(feature = "css")]
        (_, "style") if attribute.raw().contains(&b'(') || attribute.raw().contains(&b'&') => {
            Some(("style", Reading::Css))
        }
        (_, name) => syntax(element, name).map(|(name, syntax)| (name, Reading::Urls(syntax))),
    }
}

/// The lower-case `attribute` and its syntax, if it holds only URLs on `element`.
pub(super) fn syntax(element: &impl Subject, attribute: &str) -> Option<(&'static str, Syntax)> {
    let is_social = |key| element.attr(key).is_some_and(|it| urls::is_social_url(it.trim_ascii()));
    if element.is_html(Name::META) && attribute == "content" {
        return (is_social("property") || is_social("name")).then_some(("content", Syntax::One));
    }
    urls::attribute_on(attribute, element.name_id())
}

impl Reading {
    pub(super) fn is_list(self) -> bool {
        !matches!(self, Self::Urls(Syntax::One) | Self::Refresh | Self::Target)
    }

    /// Where the first URL from `at` on stands in `value`. `at` moves past it.
    fn next_url(self, value: &str, at: &mut usize) -> Option<Range<usize>> {
        let url = match self {
            Self::Urls(syntax) => return syntax.next_url(value, at),
            _ if mem::replace(at, value.len()) == value.len() => return None,
            Self::Target => value,
            Self::Refresh => refresh_url(value)?,
            _ => return None,
        };
        let start = url.as_ptr().addr() - value.as_ptr().addr();
        Some(start..start + url.len())
    }
}

/// The URLs of one attribute. They are made one by one, since each is far larger than its source.
#[derive(Clone)]
pub(super) struct AttributeUrls {
    /// What they share, with the span and position of the whole value.
    pub(super) common: FoundUrl,
    reading: Reading,
    value: String,
    /// The value as it was written, if that differs.
    raw: Option<String>,
    /// How far `value` and `raw` have been read.
    at: [usize; 2],
    cursor: Cursor,
    /// The URLs that another parser has found in `value`, each with the part that has it.
    pub(super) parsed: vec::IntoIter<(String, Range<usize>)>,
}

impl AttributeUrls {
    pub(super) fn new(common: FoundUrl, reading: Reading, value: String, raw: &str) -> Self {
        let cursor = Cursor::at(common.span.start, common.position);
        Self {
            common,
            reading,
            raw: (raw != value).then(|| raw.into()),
            value,
            at: [0; 2],
            cursor,
            parsed: Vec::new().into_iter(),
        }
    }

    /// About how many bytes it holds.
    pub(super) fn size(&self) -> usize {
        let FoundUrl { element, rel, .. } = &self.common;
        size_of::<Self>() + self.value.len() + element.len() + rel.as_ref().map_or(0, String::len)
    }
}

impl Iterator for AttributeUrls {
    type Item = FoundUrl;

    fn next(&mut self) -> Option<FoundUrl> {
        let ([at, raw_at], start) = (&mut self.at, self.common.span.start);
        let raw = self.raw.as_ref().unwrap_or(&self.value);
        loop {
            let parsed = self.parsed.next();
            let (url, raw_range) = match &parsed {
                Some((url, part)) => (
                    &**url,
                    self.value[part.clone()]
                        .find(url)
                        .map(|at| part.start + at..part.start + at + url.len())
                        .filter(|_| self.raw.is_none()),
                ),
                // The value is split again as it was written, for the spans.
                None => (
                    &self.value[self.reading.next_url(&self.value, at)?],
                    self.reading.next_url(raw, raw_at),
                ),
            };
            let written = match self.common.kind {
                UrlKind::Target => url::of_fragment(url),
                _ => url::clean(url).into_owned(),
            };
            if written.is_empty() {
                continue;
            }
            let mut found = FoundUrl { written, ..self.common.clone() };
            if let Some(range) = raw_range.filter(|it| unescape_attribute(&raw[it.clone()]) == url)
            {
                found.span = start + range.start as u64..start + range.end as u64;
                let source = Excerpt::new(Window::Text(raw), start);
                found.position = self.cursor.advance_to(source, found.span.start);
            }
            return Some(found);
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
