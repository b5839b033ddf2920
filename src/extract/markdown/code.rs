//! Code spans and fenced code.

use std::fmt::Write;
use std::iter::repeat_n;

use super::content::{Content, Role, Span, Spelling};
use crate::tree::{Element, Node};

/// How highlighters and documentation tools name a language in a class.
const LANGUAGE_PREFIXES: &[&str] = &["language-", "lang-", "highlight-source-"];

/// cmark-gfm pairs no longer run of backticks, and counts no longer fence.
const MAX_SPAN_TICKS: usize = 80;
const MAX_FENCE_TICKS: usize = 255;

/// <https://github.github.com/gfm/#code-spans>
pub(super) fn write_span(code: &str, out: &mut String) {
    let ticks = repeat_n('`', longest_backtick_run(code) + 1);
    // A renderer strips one space from each end, if both have one.
    let is_padded = code.starts_with('`')
        || code.ends_with('`')
        || code.starts_with(' ') && code.ends_with(' ') && !code.trim_ascii().is_empty();
    let pad = if is_padded { " " } else { "" };
    out.extend(ticks.clone());
    out.extend([pad, code, pad]);
    out.extend(ticks);
}

/// <https://github.github.com/gfm/#fenced-code-blocks>
pub(super) fn write_fenced(code: &str, language: &str, out: &mut String) {
    let fence = repeat_n('`', longest_backtick_run(code).max(2) + 1);
    if fence.len() > MAX_FENCE_TICKS {
        return write_pre(code, out);
    }
    let newline = if code.is_empty() || code.ends_with('\n') { "" } else { "\n" };
    out.extend(fence.clone());
    out.extend([language, "\n", code, newline]);
    out.extend(fence);
}

/// With references for all its punctuation, the code is inert even to a renderer that reads no HTML.
fn write_pre(code: &str, out: &mut String) {
    out.push_str("<pre><code>");
    for c in code.chars() {
        if c.is_ascii_punctuation() || c == '\n' {
            _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out.push_str("</code></pre>");
}

fn longest_backtick_run(code: &str) -> usize {
    let (mut longest, mut run, mut end) = (0, 0, 0);
    for at in memchr::memchr_iter(b'`', code.as_bytes()) {
        run = if at == end { run + 1 } else { 1 };
        (longest, end) = (longest.max(run), at + 1);
    }
    longest
}

/// The language of a `pre`: from the `code` in it, from itself, or from the wrapper that it starts.
pub(super) fn language(pre: Element<'_>) -> Option<String> {
    let node = pre.node();
    let code = node.children().find(|child| child.is("code"));
    let is_first = |parent: &Node<'_>| parent.children().take(2).any(|child| child == node);
    let places = [code, Some(node), node.parent().filter(is_first)];
    places.into_iter().flatten().filter_map(|place| place.as_element()).find_map(named_language)
}

fn named_language(element: Element<'_>) -> Option<String> {
    let in_class = element.attr("class").and_then(|class| {
        let mut classes = class.split_ascii_whitespace();
        let name = classes.find_map(|class| {
            LANGUAGE_PREFIXES.iter().find_map(|prefix| class.strip_prefix(prefix))
        });
        name.map(String::from)
    });
    let name = in_class.or_else(|| element.attr("data-lang").map(String::from))?;
    let is_plain = |c: char| !(c.is_control() || c.is_whitespace() || "`\\&<".contains(c));
    (!name.is_empty() && name.chars().all(is_plain)).then_some(name)
}

/// Gives HTML tags to the code spans that backticks cannot hold.
///
/// One kind has too many backticks of its own. The other has `]:` in a link that starts a
/// paragraph, which would define a label, since no backslash works between backticks.
pub(super) fn choose_spellings(Content { text, marks, .. }: &mut Content, is_paragraph: bool) {
    let mut could_define = is_paragraph
        && marks.first().is_some_and(|first| (first.at, first.role) == (0, Role::Open(Span::Link)));
    for index in 1..marks.len() {
        let [open, close] = &mut marks[index - 1..=index] else { continue };
        could_define &= close.role != Role::Close(Span::Link);
        let code = &text[open.at..close.at];
        if close.role == Role::Close(Span::Code)
            && (could_define && code.contains("]:")
                || code.len() >= MAX_SPAN_TICKS && longest_backtick_run(code) >= MAX_SPAN_TICKS)
        {
            open.spelling = Spelling::Fixed("<code>");
            close.spelling = Spelling::Fixed("</code>");
        }
    }
}
