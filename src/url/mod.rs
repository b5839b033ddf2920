//! Reading a URL as a browser does, and resolving it.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

#[cfg(feature = "url")]
mod base;
#[cfg(feature = "url")]
mod plain;

use std::borrow::Cow;
use std::fmt::{Debug, Write};
use std::panic::RefUnwindSafe;

#[cfg(feature = "url")]
pub use base::{BaseUrl, BaseUrlError};

/// A page's encoding, in which a browser writes the query of each of its URLs. Nothing outside the crate
/// can name this.
pub trait Charset: Debug + RefUnwindSafe + Sync {
    #[cfg_attr(not(feature = "url"), expect(dead_code))]
    fn encode_query<'q>(&'static self, query: &'q str) -> Cow<'q, [u8]>;
}

#[cfg(feature = "sanitize")]
pub(crate) fn is_scheme_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
}

/// `url` without what a browser ignores: controls and spaces around it, tabs and newlines in it.
pub(crate) fn strip(url: &str) -> Cow<'_, str> {
    const IGNORED: [char; 3] = ['\t', '\n', '\r'];
    let url = url.trim_matches(|c| c <= ' ');
    match memchr::memchr3(b'\t', b'\n', b'\r', url.as_bytes()) {
        Some(_) => url.replace(IGNORED, "").into(),
        None => url.into(),
    }
}

/// Whether the stripped `url` depends on a base. On an `https` page, `https:path` does.
#[cfg(feature = "sanitize")]
pub(crate) fn is_relative(url: &str) -> bool {
    split_scheme(url).is_none_or(|(scheme, rest)| {
        is_among(scheme, &["http", "https"]) && !starts_with_host(rest)
    })
}

/// Whether the stripped `url` can lead to another host than the page's.
#[cfg(feature = "sanitize")]
pub(crate) fn is_remote(url: &str) -> bool {
    match split_scheme(url) {
        Some((scheme, _)) => !is_among(scheme, &["blob", "cid", "data"]),
        None => starts_with_host(url),
    }
}

/// Whether the stripped `url` can lead to the page's own site without naming it.
#[cfg(feature = "sanitize")]
pub(crate) fn is_on_site(url: &str) -> bool {
    is_relative(url) && !starts_with_host(url)
}

#[cfg(feature = "sanitize")]
pub(crate) fn split_scheme(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_at(url.bytes().position(|byte| !is_scheme_byte(byte))?);
    let rest = rest.strip_prefix(':')?;
    scheme.starts_with(|first: char| first.is_ascii_alphabetic()).then_some((scheme, rest))
}

#[cfg(feature = "sanitize")]
pub(crate) fn is_among(scheme: &str, schemes: &[impl AsRef<str>]) -> bool {
    schemes.iter().any(|listed| scheme.eq_ignore_ascii_case(listed.as_ref()))
}

#[cfg(any(feature = "sanitize", feature = "url"))]
pub(crate) fn starts_with_host(url: &str) -> bool {
    matches!(url.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}

/// `url` [stripped](strip), and with other controls percent-encoded, so that it is one line.
pub(crate) fn clean(url: &str) -> Cow<'_, str> {
    let url = strip(url);
    if url.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
        || !url.contains(char::is_control)
    {
        return url;
    }
    percent_encoded(&url, |_, c| c.is_control()).into()
}

/// The URL that leads to the element with this `id`, with what the URL parser would ignore percent-encoded.
pub(crate) fn of_fragment(id: &str) -> String {
    let trimmed_len = id.trim_end_matches(' ').len();
    format!("#{}", percent_encoded(id, |at, c| c.is_control() || at >= trimmed_len))
}

/// `text`, with each character encoded for which `is_encoded` says so, given its offset.
pub(crate) fn percent_encoded(text: &str, is_encoded: impl Fn(usize, char) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if is_encoded(at, c) {
            // Writing to a string cannot fail.
            c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = write!(out, "%{byte:02X}"));
        } else {
            out.push(c);
        }
    }
    out
}
