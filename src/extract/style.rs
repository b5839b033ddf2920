//! The one thing that text needs from CSS: whether a `style` attribute says `display: none`.
//!
//! Text builds with no features, so this cannot call on a CSS parser. It reads no escapes.

use std::borrow::Cow;

/// The first words of the values of `display`. A browser ignores a declaration with any other.
#[rustfmt::skip]
const DISPLAY_PREFIXES: &[&str] = &[
    "-webkit-", "block", "contents", "flex", "flow", "grid", "inherit", "initial", "inline",
    "list-item", "math", "revert", "ruby", "table", "unset", "var(",
];

pub(super) fn sets_display_none(style: &str) -> bool {
    let spells_none =
        |at: usize| style.get(at..at + 4).is_some_and(|word| word.eq_ignore_ascii_case("none"));
    if !memchr::memchr2_iter(b'n', b'N', style.as_bytes()).any(spells_none) {
        return false;
    }
    let (mut is_none, mut is_settled) = (false, false);
    for declaration in without_nested_text(style).to_ascii_lowercase().split(';') {
        let Some((property, value)) = declaration.split_once(':') else { continue };
        let (value, is_important) = match value.split_once('!') {
            Some((value, flag)) if flag.trim_ascii() == "important" => (value.trim_ascii(), true),
            Some(_) => continue,
            None => (value.trim_ascii(), false),
        };
        if property.trim_ascii() == "display"
            && (is_important || !is_settled)
            && (value == "none" || DISPLAY_PREFIXES.iter().any(|word| value.starts_with(word)))
        {
            (is_none, is_settled) = (value == "none", is_important);
        }
    }
    is_none
}

/// `style` without comments, and with strings and brackets emptied, so that each `;` separates.
fn without_nested_text(style: &str) -> Cow<'_, str> {
    if !style.contains(['"', '\'', '(', '/']) {
        return Cow::Borrowed(style);
    }
    let (mut plain, mut depth, mut chars) = (String::new(), 0usize, style.chars());
    while let Some(c) = chars.next() {
        if depth == 0 && c == '/' && chars.as_str().starts_with('*') {
            chars = chars.as_str()[1..].split_once("*/").map_or("", |(_, rest)| rest).chars();
            plain.push(' ');
            continue;
        }
        if depth == 0 {
            plain.push(c);
        }
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '"' | '\'' => {
                while let Some(inner) = chars.next().filter(|&inner| inner != c) {
                    if inner == '\\' {
                        chars.next();
                    }
                }
            }
            _ => {}
        }
    }
    Cow::Owned(plain)
}
