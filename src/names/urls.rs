//! Which attributes hold URLs, and how.

use super::Name;

/// How an attribute holds URLs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Syntax {
    One,
    /// Several, between spaces or commas.
    List,
    Srcset,
}

/// The attributes that hold URLs on any element, in today's HTML or an earlier one.
pub(crate) const ATTRIBUTES: &[(&str, Syntax)] = &[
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

/// <https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute>
pub(crate) fn srcset_urls(mut rest: &str) -> impl Iterator<Item = &str> {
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
