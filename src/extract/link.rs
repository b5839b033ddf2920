//! The hyperlink in a token, and a URL as a browser reads it.

use std::borrow::Cow;
use std::fmt::Write;

use crate::token::Token;

/// The URL of a hyperlink: the `href` of an `a` or `area` start tag, or else SVG's `xlink:href`,
/// if it is not empty.
///
/// It is not resolved, not even against `<base>`, and one inside a `template` counts too.
/// As in a browser, spaces around it and tabs and newlines in it are ignored,
/// and other control characters are percent-encoded, so it is always one line.
pub fn link(token: Token<'_>) -> Option<Cow<'_, str>> {
    let Token::StartTag(tag) = token else { return None };
    let href = if tag.is("a") {
        tag.attr("href").or_else(|| tag.attr("xlink:href"))?
    } else {
        tag.is("area").then(|| tag.attr("href"))??
    };
    let url = match href {
        Cow::Borrowed(href) => clean_url(href),
        Cow::Owned(href) => Cow::Owned(clean_url(&href).into_owned()),
    };
    Some(url).filter(|url| !url.is_empty())
}

/// `value` without what the URL parser ignores, and with other controls percent-encoded.
///
/// <https://url.spec.whatwg.org/#concept-basic-url-parser>
pub(super) fn clean_url(value: &str) -> Cow<'_, str> {
    let trimmed = value.trim_matches(|c| c <= ' ');
    if trimmed.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
        return Cow::Borrowed(trimmed);
    }
    if !trimmed.contains(char::is_control) {
        return Cow::Borrowed(trimmed);
    }
    let mut url = String::new();
    for c in trimmed.chars().filter(|c| !matches!(c, '\t' | '\n' | '\r')) {
        push_encoded_if(c.is_control(), c, &mut url);
    }
    Cow::Owned(url)
}

/// The URL that leads to the element with this `id`, with what the URL parser would ignore percent-encoded.
pub(super) fn fragment_url(id: &str) -> String {
    let (mut url, trimmed_len) = (String::from("#"), id.trim_end_matches(' ').len());
    for (at, c) in id.char_indices() {
        push_encoded_if(c.is_control() || at >= trimmed_len, c, &mut url);
    }
    url
}

fn push_encoded_if(is_encoded: bool, c: char, url: &mut String) {
    if !is_encoded {
        return url.push(c);
    }
    for byte in c.encode_utf8(&mut [0; 4]).bytes() {
        _ = write!(url, "%{byte:02X}");
    }
}
