//! The implied `html`, `head` and `body` tags, which are written only if nothing else implies them.
//!
//! An edit to a page's first element takes away the token that implied them. What takes its place
//! nearly always does as well, and a snippet should not gain them for nothing.

use crate::names::Name;

/// `<head>` or `<body>`, if that alone would imply all of `tags`.
pub(super) fn last_of(tags: &str) -> Option<&'static str> {
    let last = ["<head>", "<body>"].into_iter().find(|last| tags.ends_with(last));
    last.filter(|_| tags.starts_with('<') && "<html><head></head><body>".contains(tags))
}

/// Whether the first token of `markup` is sure to do what `tag` would.
pub(super) fn is_implied_by(tag: &str, markup: &[u8]) -> bool {
    let with_body = tag == "<body>";
    match markup {
        [b'<', rest @ ..] if rest.first().is_some_and(u8::is_ascii_alphabetic) => {
            let is_end = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
            let name = rest.split(is_end).next().unwrap_or_default();
            match Name::of(&String::from_utf8_lossy(name)) {
                Name::HTML | Name::HEAD => false,
                Name::BODY | Name::FRAMESET | Name::NOSCRIPT => !with_body,
                name => !with_body || !name.belongs_in_head(),
            }
        }
        // A reference may be a space, and higher bytes a byte order mark.
        [first, ..] => matches!(first, b'!'..=0xEE) && !matches!(first, b'<' | b'&'),
        [] => false,
    }
}
