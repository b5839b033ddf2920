//! Judging URLs as a browser reads them.
//!
//! <https://url.spec.whatwg.org/#concept-basic-url-parser>

/// How an attribute holds URLs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Syntax {
    One,
    /// Several, between spaces or commas.
    List,
    Srcset,
}

/// The attributes that hold URLs on any element, in today's HTML or an earlier one.
pub(super) const ATTRIBUTES: &[(&str, Syntax)] = &[
    ("action", Syntax::One),
    ("archive", Syntax::List),
    ("attributionsrc", Syntax::List),
    ("background", Syntax::One),
    ("cite", Syntax::One),
    ("classid", Syntax::One),
    ("code", Syntax::One),
    ("codebase", Syntax::One),
    ("data", Syntax::One),
    ("dynsrc", Syntax::One),
    ("formaction", Syntax::One),
    ("href", Syntax::One),
    ("icon", Syntax::One),
    ("imagesrcset", Syntax::Srcset),
    ("itemid", Syntax::One),
    ("itemtype", Syntax::List),
    ("longdesc", Syntax::One),
    ("lowsrc", Syntax::One),
    ("manifest", Syntax::One),
    ("ping", Syntax::List),
    ("poster", Syntax::One),
    ("profile", Syntax::List),
    ("src", Syntax::One),
    ("srcset", Syntax::Srcset),
    ("usemap", Syntax::One),
    ("xlink:href", Syntax::One),
    ("xml:base", Syntax::One),
];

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

fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace() || c == ','
}

/// <https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute>
fn srcset_urls(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (url, after) = Some(rest.trim_start_matches(is_separator))
            .filter(|rest| !rest.is_empty())
            .map(|rest| {
                rest.split_at(rest.find(|c: char| c.is_ascii_whitespace()).unwrap_or(rest.len()))
            })?;
        // Descriptors run to a comma outside parentheses. Stopping at any comma could take one
        // for a URL, and then miss the real one.
        let mut in_parentheses = false;
        let ends_descriptors = |c| {
            in_parentheses = c == '(' || in_parentheses && c != ')';
            c == ',' && !in_parentheses
        };
        rest = if url.ends_with(',') {
            after
        } else {
            after.split_once(ends_descriptors).map_or("", |(_, next)| next)
        };
        Some(url.trim_end_matches(','))
    })
}
