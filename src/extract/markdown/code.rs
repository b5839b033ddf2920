//! Code spans and fenced code.

use std::fmt::Write;
use std::iter::{self, repeat_n};

use super::content::{MarkedText, Role, Span, Spelling};
use crate::construct::Subject;
use crate::extract::shown::highlighters;
use crate::extract::shown::style::{Style, WhiteSpace};
use crate::tree::{Element, Node};

/// How far above a `pre` its wrapper can be, with a table for line numbers between them.
const MAX_WRAPPERS: usize = 8;

/// A longer start tag is no wrapper's. It would be read again for each block in it.
const MAX_WRAPPER_LEN: usize = 1024;

/// cmark-gfm pairs no longer run of backticks, and counts no longer fence.
const MAX_SPAN_TICKS: usize = 80;
const MAX_FENCE_TICKS: usize = 255;

pub(super) fn fits_backticks(code: &str) -> bool {
    code.len() < MAX_SPAN_TICKS || longest_backtick_run(code) < MAX_SPAN_TICKS
}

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

/// The language of a `pre`: from the `code` in it, from itself, or from a highlighter's wrapper.
pub(super) fn language(pre: Element<'_>) -> Option<String> {
    let code = pre.children().find(|child| child.is("code"));
    let own = code.into_iter().chain([pre]).find_map(|element| named_language(element, false));
    let mut is_around_highlight = pre.has_class("highlight");
    let wrappers = iter::successors(pre.parent_element(), Element::parent_element)
        .take(MAX_WRAPPERS)
        .take_while(|wrapper| {
            wrapper.start_tag().is_none_or(|tag| tag.raw().len() <= MAX_WRAPPER_LEN)
        });
    own.or_else(|| {
        wrappers.enumerate().find_map(|(index, wrapper)| {
            let starts_it =
                index == 0 && wrapper.node().children().take(2).any(|child| child == *pre);
            let is_highlight = wrapper.has_class("highlight");
            let language = (starts_it || is_around_highlight || is_highlight)
                .then(|| named_language(wrapper, is_around_highlight));
            is_around_highlight |= is_highlight;
            // `lang-en` is far more often that of a page than of code.
            language?.filter(|name| starts_it || !wrapper.has_class(&format!("lang-{name}")))
        })
    })
}

fn named_language(element: Element<'_>, is_around_highlight: bool) -> Option<String> {
    let in_class = element.attr("class").and_then(|classes| {
        highlighters::language(&classes, is_around_highlight).map(String::from)
    });
    let name = in_class.or_else(|| {
        element.attr("data-lang").or_else(|| element.attr("data-language")).map(String::from)
    })?;
    let is_plain = |c: char| !(c.is_control() || c.is_whitespace() || "`\\&<".contains(c));
    (!name.is_empty() && name.chars().all(is_plain)).then_some(name)
}

/// Whether `element` is the block that Doxygen puts around lines of code, their folds and their tooltips.
pub(super) fn is_fragment(element: Element<'_>) -> bool {
    let is_part = |child: Element<'_>| {
        child.is("div") && ["line", "foldopen", "ttc"].iter().any(|class| child.has_class(class))
    };
    element.has_class("fragment")
        && element.children().next().is_some()
        && element.children().all(is_part)
}

/// Whether all of a paragraph is in a monospace font that keeps its spaces, as code from Google Docs is.
pub(super) fn is_pasted_line(paragraph: Element<'_>) -> bool {
    let is_code = |span: Element<'_>| {
        let style = span
            .rare_attr("style")
            .filter(|style| style.contains("monospace"))
            .map(|style| Style::parse(&style, true));
        style.is_some_and(|style| {
            style.font.is_monospace && style.white_space == Some(WhiteSpace::Keep)
        })
    };
    let is_part = |child: Node<'_>| {
        child.as_element().map_or_else(
            || child.text().trim_ascii().is_empty(),
            |span| span.is("br") || is_code(span),
        )
    };
    paragraph.children().next().is_some_and(|first| first.is("span") && is_code(first))
        && paragraph.node().children().all(is_part)
}

/// Gives HTML tags to the code spans that backticks cannot hold.
///
/// One kind has too many backticks of its own. The other has `]:` in a link that starts a
/// paragraph, which would define a label, since no backslash works between backticks.
pub(super) fn choose_spellings(
    MarkedText { text, marks, .. }: &mut MarkedText,
    is_paragraph: bool,
) {
    let mut could_define = is_paragraph
        && marks.first().is_some_and(|first| (first.at, first.role) == (0, Role::Open(Span::Link)));
    for index in 1..marks.len() {
        let [open, close] = &mut marks[index - 1..=index] else { continue };
        could_define &= close.role != Role::Close(Span::Link);
        let code = &text[open.at..close.at];
        if close.role == Role::Close(Span::Code)
            && (could_define && code.contains("]:") || !fits_backticks(code))
        {
            open.spelling = Spelling::Fixed("<code>");
            close.spelling = Spelling::Fixed("</code>");
        }
    }
}
