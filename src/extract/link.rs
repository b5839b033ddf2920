//! The hyperlink in a token.

use std::borrow::Cow;
use std::fmt::Write;

use crate::token::Token;

/// The URL of a hyperlink: the `href` of an `a` or `area` start tag, if it is not empty.
///
/// It is not resolved, not even against `<base>`, and one inside a `template` counts too.
/// As in a browser, spaces around it and tabs and newlines in it are ignored,
/// and other control characters are percent-encoded, so it is always one line.
pub fn link(token: Token<'_>) -> Option<Cow<'_, str>> {
    let Token::StartTag(tag) = token else { return None };
    let href = (tag.is("a") || tag.is("area")).then(|| tag.attr("href"))??;
    let trimmed = href.trim_matches(|c| c <= ' ');
    if trimmed.len() == href.len() && !href.contains(char::is_control) {
        return Some(href).filter(|href| !href.is_empty());
    }
    let mut url = String::new();
    for c in trimmed.chars().filter(|c| !matches!(c, '\t' | '\n' | '\r')) {
        if c.is_control() {
            c.encode_utf8(&mut [0; 4])
                .bytes()
                .try_for_each(|byte| write!(url, "%{byte:02X}"))
                .ok()?;
        } else {
            url.push(c);
        }
    }
    (!url.is_empty()).then_some(Cow::Owned(url))
}
