//! What a hyperlink is, for tokens, streams and trees alike.

use std::borrow::Cow;

use crate::token::{StartTag, Token};
use crate::url;

/// The URL of a hyperlink: the `href` of an `a` or `area` start tag, or else SVG's `xlink:href`,
/// unless the value is empty.
///
/// The URL is not resolved, not even against `<base>`, and a link inside a `template` counts too.
/// As in a browser, spaces around the URL and tabs and newlines in it are dropped,
/// and other control characters are percent-encoded, so the URL is always one line.
#[inline]
pub fn link(token: Token<'_>) -> Option<Cow<'_, str>> {
    let Token::StartTag(tag) = token else { return None };
    // The initial rules out most tags with no call.
    matches!(tag.raw().get(1), Some(b'a' | b'A')).then(|| url_of(tag))?
}

fn url_of(tag: StartTag<'_>) -> Option<Cow<'_, str>> {
    let url = match href(|name| tag.is(name), |name| tag.attr(name))?.1 {
        Cow::Borrowed(href) => url::clean(href),
        Cow::Owned(href) => Cow::Owned(url::clean(&href).into_owned()),
    };
    Some(url).filter(|url| !url.is_empty())
}

/// The name and value of the attribute that makes an element a hyperlink. `is` tests the element's name, and
/// `attr` reads its attributes.
#[inline]
pub(crate) fn href<'a>(
    is: impl Fn(&str) -> bool,
    attr: impl Fn(&str) -> Option<Cow<'a, str>>,
) -> Option<(&'static str, Cow<'a, str>)> {
    let read = |name| Some((name, attr(name)?));
    if is("a") {
        read("href").or_else(|| read("xlink:href"))
    } else {
        is("area").then(|| read("href"))?
    }
}
