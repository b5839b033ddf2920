//! Code spans and fenced code.

use std::iter::repeat_n;

use super::content::{Content, Role, Span, Spelling};
use crate::tree::{Element, Node};

/// How highlighters and documentation tools name a language in a class.
const LANGUAGE_PREFIXES: &[&str] = &["language-", "lang-", "highlight-source-"];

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
    let newline = if code.is_empty() || code.ends_with('\n') { "" } else { "\n" };
    out.extend(fence.clone());
    out.extend([language, "\n", code, newline]);
    out.extend(fence);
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

/// A paragraph that starts with a link would define a label if that link's code had `]:`, and no
/// backslash works between backticks. So such code gets HTML tags.
pub(super) fn avoid_definition(Content { text, marks, .. }: &mut Content) {
    if marks.first().is_none_or(|first| (first.at, first.role) != (0, Role::Open(Span::Link))) {
        return;
    }
    let link_len = marks.iter().take_while(|mark| mark.role != Role::Close(Span::Link)).count();
    for index in 1..link_len {
        if let [open, close] = &mut marks[index - 1..=index]
            && close.role == Role::Close(Span::Code)
            && text[open.at..close.at].contains("]:")
        {
            open.spelling = Spelling::Fixed("<code>");
            close.spelling = Spelling::Fixed("</code>");
        }
    }
}
