//! The hyperlink in a token.

use std::borrow::Cow;

use crate::token::Token;
use crate::url;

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
        Cow::Borrowed(href) => url::clean(href),
        Cow::Owned(href) => Cow::Owned(url::clean(&href).into_owned()),
    };
    Some(url).filter(|url| !url.is_empty())
}
