//! Judging URLs as a browser reads them.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

use std::borrow::Cow;

use crate::names::urls::Syntax;

/// Among a rule's schemes, this stands for the `data:` URLs of images that can hold nothing else.
pub(super) const RASTER_DATA: &str = "data:image/";

const RASTER_TYPES: &[&str] =
    &["apng", "avif", "bmp", "gif", "jpeg", "jpg", "pjpeg", "png", "webp", "x-icon", "x-png"];

#[derive(Clone, Debug)]
pub(super) struct UrlRule {
    pub(super) syntax: Syntax,
    pub(super) schemes: Vec<String>,
    pub(super) relative: bool,
    pub(super) scheme_relative: bool,
    /// Whether a browser loads the URL unasked.
    pub(super) is_loaded: bool,
    /// Whether a URL on the page's own site may come from the author, and not only from the caller.
    pub(super) authored_relative: bool,
    /// What becomes of it if it is remote.
    pub(super) remote: super::RemoteImages,
}

pub(super) fn is_scheme_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')
}

impl UrlRule {
    /// Whether every URL in the decoded `value` is allowed.
    pub(super) fn allows(&self, value: &str) -> bool {
        let all_pass = |syntax: Syntax| syntax.urls(value).all(|url| self.allows_one(&value[url]));
        match self.syntax {
            Syntax::One => self.allows_one(value),
            // Readers differ on whether a comma separates, so both readings must pass.
            Syntax::List | Syntax::Archive => all_pass(Syntax::List) && all_pass(Syntax::Archive),
            Syntax::Srcset => all_pass(Syntax::Srcset),
        }
    }

    pub(super) fn allows_one(&self, url: &str) -> bool {
        let url = strip(url);
        let is_allowed = match split_scheme(&url) {
            None if starts_with_host(&url) => self.scheme_relative,
            None => self.relative,
            Some((scheme, _)) => {
                (is_among(scheme, &self.schemes)
                    || is_raster_data(&url) && is_among(RASTER_DATA, &self.schemes))
                    && (self.relative || !is_relative(&url))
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

/// Whether the stripped `url` can lead to the page's own site without naming it.
pub(super) fn is_on_site(url: &str) -> bool {
    is_relative(url) && !starts_with_host(url)
}

fn is_raster_data(url: &str) -> bool {
    url.split_at_checked(RASTER_DATA.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(RASTER_DATA)
            && rest.split_once([';', ',']).is_some_and(|(kind, _)| is_among(kind, RASTER_TYPES))
    })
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
