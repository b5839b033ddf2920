//! Writing TeX between dollars.
//!
//! A renderer that knows no formulas reads it as Markdown, and a backslash would change it for one that
//! does. So whatever could be markup is respelled in a way that means the same to TeX, mostly by a space.

use super::escape::{completes_reference, is_balanced};
use crate::names::Name;
use crate::tree::Element;

/// The classes of elements whose text is left for MathJax or KaTeX to draw.
const CLASSES: [&str; 4] = ["arithmatex", "math", "math-container", "mathjax"];

/// The TeX and whether it is a block, if `text` looks like a formula, and its `parent` says so.
#[inline]
pub(super) fn undelimited<'t>(text: &'t str, parent: Element<'_>) -> Option<(&'t str, bool)> {
    let text = text.trim_ascii();
    if !text.starts_with(['\\', '$']) && parent.name_id() != Name::SPAN {
        return None;
    }
    let between =
        |open, close, is_block| Some((text.strip_prefix(open)?.strip_suffix(close)?, is_block));
    let found = between("\\(", "\\)", false)
        .or(between("\\[", "\\]", true))
        .or(between("$$", "$$", true))
        .or(between("$", "$", false));
    // For KaTeX, pandoc writes no delimiters.
    let is_bare = || {
        text.starts_with("\\begin{")
            || memchr::memchr3(b'\\', b'^', b'_', text.as_bytes()).is_some()
                && parent.first_child() == parent.last_child()
    };
    let bare = || is_bare().then(|| (text, !parent.is("span") || parent.has_class("display")));
    found.or_else(bare).filter(|_| CLASSES.iter().any(|class| parent.has_class(class)))
}

/// Appends `tex` with its dollars, on one line.
pub(super) fn write(tex: &str, is_block: bool, out: &mut String) {
    let lines = tex
        .lines()
        .map(without_comment)
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || c.is_control()));
    let tex = Vec::from_iter(lines.filter(|word| !word.is_empty())).join(" ");
    let (dollars, has_lone_bracket) =
        (if is_block { "$$" } else { "$" }, !is_balanced(&tex, *b"[]", usize::MAX));
    out.push_str(dollars);
    let mut is_command = false;
    for (at, c) in tex.char_indices() {
        let (before, rest) = (&tex[..at], &tex[at + c.len_utf8()..]);
        match (c, is_command) {
            ('`', false) => out.push('‘'),
            ('`', true) => out.push_str("grave "),
            ('*', false) => out.push_str("\\ast "),
            ('~', false) => out.push_str("\\ "),
            ('$', false) => out.push_str("\\$"),
            ('[', false) if has_lone_bracket => out.push_str("\\lbrack "),
            (']', false) if has_lone_bracket => out.push_str("\\rbrack "),
            ('.', _)
                if before
                    .get(at.saturating_sub(3)..)
                    .is_some_and(|word| word.eq_ignore_ascii_case("www")) =>
            {
                out.push_str(" .")
            }
            _ => out.push(c),
        }
        let needs_space = match c {
            '<' | '@' => true,
            ']' => rest.starts_with(['(', '[']),
            '[' => rest.starts_with('^'),
            ':' => rest.starts_with('/'),
            '&' => completes_reference(rest),
            '_' => !is_command && !before.ends_with(char::is_alphanumeric),
            _ => false,
        };
        out.extend((needs_space && !rest.starts_with(' ') && !rest.is_empty()).then_some(' '));
        is_command = c == '\\' && !is_command;
    }
    // No renderer takes a dollar for the end of a formula after a space or a backslash.
    if is_command || out.ends_with([' ', '<']) {
        out.push_str(if out.ends_with(' ') { "{}" } else { " {}" });
    }
    out.push_str(dollars);
}

fn without_comment(line: &str) -> &str {
    let mut is_command = false;
    let starts_comment = |c| {
        let is_start = c == '%' && !is_command;
        is_command = c == '\\' && !is_command;
        is_start
    };
    line.split_once(starts_comment).map_or(line, |(tex, _)| tex)
}
