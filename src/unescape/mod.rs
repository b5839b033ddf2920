//! Decoding character references, as Python's `html.unescape` does.

pub(crate) mod reference;
mod rules;

use std::borrow::Cow;

use reference::Context;
pub(crate) use rules::{Nul, Rules};

/// Replaces named and numeric character references with their characters.
///
/// Returns `text` itself if it has no references. Like Python, and unlike a browser, it drops references to
/// noncharacters and to ASCII control characters other than NUL and whitespace.
///
/// ```
/// assert_eq!(tagstream::unescape("&lt;b&gt; &copy2026 &#x41;"), "<b> ©2026 A");
/// ```
pub fn unescape(text: &str) -> Cow<'_, str> {
    Rules::python(Some(Context::Text)).apply(text)
}

/// Like [`unescape`], by the rules for attribute values: a name without its `;` is left alone if
/// `=`, a letter or a digit follows.
///
/// ```
/// assert_eq!(tagstream::unescape_attribute("?a=1&copy=2&amp;b"), "?a=1&copy=2&b");
/// ```
pub fn unescape_attribute(text: &str) -> Cow<'_, str> {
    Rules::python(Some(Context::Attribute)).apply(text)
}

/// Appends the result of [`unescape`] to `out`.
pub fn unescape_into(text: &str, out: &mut String) {
    Rules::python(Some(Context::Text)).append(text, out);
}

/// Appends the result of [`unescape_attribute`] to `out`.
pub fn unescape_attribute_into(text: &str, out: &mut String) {
    Rules::python(Some(Context::Attribute)).append(text, out);
}
