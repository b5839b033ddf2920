//! Which attributes hold URLs, and how.

use std::ops::Range;

use super::Name;

/// How an attribute holds URLs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    One,
    /// Several, between spaces.
    List,
    /// Several, between spaces or commas, since `object` had the first and `applet` the second.
    Archive,
    Srcset,
}

/// The attributes that hold URLs on any element, in today's HTML or an earlier one.
pub(crate) const ATTRIBUTES: &[(&str, Syntax)] = &[
    ("action", Syntax::One),
    ("archive", Syntax::Archive),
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

/// The entry of [`ATTRIBUTES`] for the lower-case `name`, if that holds URLs on `element`.
pub(crate) fn attribute_on(name: &str, element: Name) -> Option<(&'static str, Syntax)> {
    let found = ATTRIBUTES.iter().find(|(known, _)| *known == name);
    found.copied().filter(|_| has_meaning_on(name, element))
}

/// Whether the content of this property of Open Graph or Twitter is a URL.
#[rustfmt::skip]
pub(crate) fn is_social_url(property: &str) -> bool {
    [
        "og:audio", "og:audio:secure_url", "og:audio:url", "og:image", "og:image:secure_url",
        "og:image:url", "og:url", "og:video", "og:video:secure_url", "og:video:url",
        "twitter:image", "twitter:image:src", "twitter:player", "twitter:player:stream",
        "twitter:url",
    ].iter().any(|known| property.eq_ignore_ascii_case(known))
}

/// Whether one of [`ATTRIBUTES`] is a URL on `element`. Some are common words, which scripts use on
/// other elements for anything.
pub(crate) fn has_meaning_on(attribute: &str, element: Name) -> bool {
    match attribute {
        "action" => element == Name::FORM,
        "archive" | "classid" | "code" | "codebase" | "data" => {
            matches!(element, Name::APPLET | Name::EMBED | Name::OBJECT)
        }
        "cite" => matches!(element, Name::BLOCKQUOTE | Name::DEL | Name::INS | Name::Q),
        "manifest" => element == Name::HTML,
        "profile" => element == Name::HEAD,
        // Only `command` and `menuitem` had it, and no browser has those.
        "icon" => false,
        _ => true,
    }
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace() || c == ','
}

impl Syntax {
    /// Where each URL stands in `value`.
    pub(crate) fn urls(self, value: &str) -> impl Iterator<Item = Range<usize>> {
        let mut at = 0;
        std::iter::from_fn(move || self.next_url(value, &mut at))
    }

    /// Where the first URL from `at` on stands in `value`. `at` moves past it.
    pub(crate) fn next_url(self, value: &str, at: &mut usize) -> Option<Range<usize>> {
        let is_skipped = |c: char| match self {
            Self::One | Self::List => c.is_ascii_whitespace(),
            Self::Archive | Self::Srcset => is_separator(c),
        };
        let rest = Some(value[*at..].trim_start_matches(is_skipped)).filter(|it| !it.is_empty())?;
        let start = value.len() - rest.len();
        let (url, after) = rest.split_at(match self {
            Self::One => rest.trim_ascii_end().len(),
            Self::Archive => rest.find(is_separator).unwrap_or(rest.len()),
            _ => rest.find(|c: char| c.is_ascii_whitespace()).unwrap_or(rest.len()),
        });
        let (url, after) = match self {
            Self::Srcset if url.ends_with(',') => (url.trim_end_matches(','), after),
            Self::Srcset => (url, after_descriptors(after)),
            _ => (url, after),
        };
        *at = value.len() - after.len();
        Some(start..start + url.len())
    }
}

/// Descriptors run to a comma outside parentheses. Stopping at any comma could take one for a URL,
/// and then miss the real one.
///
/// <https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute>
fn after_descriptors(rest: &str) -> &str {
    let mut in_parentheses = false;
    let ends_descriptors = |c| {
        in_parentheses = c == '(' || in_parentheses && c != ')';
        c == ',' && !in_parentheses
    };
    rest.split_once(ends_descriptors).map_or("", |(_, next)| next)
}
