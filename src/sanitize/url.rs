//! Judging URLs as a browser reads them.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

use std::borrow::Cow;

use crate::names::urls::{Syntax, is_separator, srcset_urls};

#[derive(Clone, Debug)]
pub(super) struct UrlRule {
    pub(super) syntax: Syntax,
    pub(super) schemes: Vec<String>,
    pub(super) relative: bool,
    pub(super) scheme_relative: bool,
    /// Whether a browser loads the URL unasked.
    pub(super) is_loaded: bool,
    /// What becomes of it if it is remote.
    pub(super) remote: super::RemoteImages,
}

pub(super) fn is_scheme_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
}

impl UrlRule {
    /// Whether every URL in the decoded `value` is allowed.
    pub(super) fn allows(&self, value: &str) -> bool {
        match self.syntax {
            Syntax::One => self.allows_one(value),
            // Attributes differ on whether a comma separates, so both readings must pass.
            Syntax::List => value
                .split_ascii_whitespace()
                .chain(value.split(is_separator))
                .all(|url| url.is_empty() || self.allows_one(url)),
            Syntax::Srcset => srcset_urls(value).all(|url| self.allows_one(url)),
        }
    }

    pub(super) fn allows_one(&self, url: &str) -> bool {
        let url = strip(url);
        let is_allowed = match split_scheme(&url) {
            None if starts_with_host(&url) => self.scheme_relative,
            None => self.relative,
            Some((scheme, _)) => {
                is_among(scheme, &self.schemes) && (self.relative || !is_relative(&url))
            }
        };
        is_allowed && !(self.remote == super::RemoteImages::Block && is_remote(&url))
    }
}

/// `url` without what a browser ignores: controls and spaces around it, tabs and newlines in it.
pub(super) fn strip(url: &str) -> Cow<'_, str> {
    const IGNORED: [char; 3] = ['\t', '\n', '\r'];
    let url = url.trim_matches(|c| c <= ' ');
    match memchr::memchr3(b'\t', b'\n', b'\r', url.as_bytes()) {
        Some(_) => url.replace(IGNORED, "").into(),
        None => url.into(),
    }
}

/// Whether the stripped `url` depends on a base. On an `https` page, `https:path` does.
pub(super) fn is_relative(url: &str) -> bool {
    split_scheme(url).is_none_or(|(scheme, rest)| {
        is_among(scheme, &["http", "https"]) && !starts_with_host(rest)
    })
}

/// Whether the stripped `url` can lead to another host than the page's.
pub(super) fn is_remote(url: &str) -> bool {
    match split_scheme(url) {
        Some((scheme, _)) => !is_among(scheme, &["blob", "cid", "data"]),
        None => starts_with_host(url),
    }
}

fn split_scheme(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_at(url.bytes().position(|byte| !is_scheme_byte(byte))?);
    let rest = rest.strip_prefix(':')?;
    scheme.starts_with(|first: char| first.is_ascii_alphabetic()).then_some((scheme, rest))
}

fn is_among(scheme: &str, schemes: &[impl AsRef<str>]) -> bool {
    schemes.iter().any(|listed| scheme.eq_ignore_ascii_case(listed.as_ref()))
}

fn starts_with_host(url: &str) -> bool {
    matches!(url.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}
