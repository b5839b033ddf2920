//! Judging URLs as a browser reads them.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

use crate::names::urls::{Syntax, is_separator, srcset_urls};

#[derive(Clone, Debug)]
pub(super) struct UrlRule {
    pub(super) syntax: Syntax,
    pub(super) schemes: Vec<String>,
    pub(super) relative: bool,
    pub(super) scheme_relative: bool,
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

    fn allows_one(&self, url: &str) -> bool {
        let bytes = url
            .bytes()
            .skip_while(|&byte| byte <= b' ')
            .filter(|byte| !matches!(byte, b'\t' | b'\n' | b'\r'));
        let len = bytes.clone().take_while(|&byte| is_scheme_byte(byte)).count();
        let mut rest = bytes.clone().skip(len);
        let has_scheme = rest.next() == Some(b':')
            && bytes.clone().next().is_some_and(|first| first.is_ascii_alphabetic());
        if !has_scheme {
            return if starts_with_host(bytes) { self.scheme_relative } else { self.relative };
        }
        let is = |scheme: &str| {
            scheme.len() == len
                && bytes.clone().zip(scheme.bytes()).all(|(a, b)| a.to_ascii_lowercase() == b)
        };
        // On an `https` page, `https:path` is a relative URL.
        self.schemes.iter().any(|scheme| is(scheme))
            && (self.relative || starts_with_host(rest) || !is("http") && !is("https"))
    }
}

fn starts_with_host(bytes: impl Iterator<Item = u8>) -> bool {
    bytes.take(2).filter(|byte| matches!(byte, b'/' | b'\\')).count() == 2
}
