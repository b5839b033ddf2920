//! Finding TeX in text, and writing it as it stands.
//!
//! A renderer that knows no formulas reads what is between plain dollars as Markdown, and so does GitHub
//! before it looks for them. TeX that this would change goes into a code span or a fence, which GitHub
//! also takes for a formula.
//!
//! <https://docs.github.com/en/get-started/writing-on-github/working-with-advanced-formatting/writing-mathematical-expressions>

use std::cell::OnceCell;

use super::code;
use super::content::Span;
use super::escape::{completes_reference, is_balanced};
use super::inline::Inline;
use crate::construct::Subject;
use crate::extract::shown::formula::outside_braces;
use crate::extract::text::words::preformatted_runs;
use crate::names::Name;
use crate::tree::Element;

/// The classes of elements whose text is left for MathJax or KaTeX to draw.
const CLASSES: [&str; 4] = ["arithmatex", "math", "math-container", "mathjax"];

const DELIMITERS: [(&str, &str, bool); 4] =
    [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)];

/// What the classes of an element say of the text in it.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    holds_tex: bool,
    is_display: bool,
    is_inline: bool,
}

impl Classes {
    fn of(element: Element<'_>) -> Self {
        let classes = element.attr("class").unwrap_or_default();
        let has = |names: &[&str]| classes.split_ascii_whitespace().any(|it| names.contains(&it));
        Self {
            holds_tex: has(&CLASSES),
            is_display: has(&["display"]),
            is_inline: has(&["inline"]),
        }
    }
}

/// The TeX and whether it is a block, if `text` looks like one formula and its `parent` says so. A parent
/// may have any number of texts, so its `classes` are read once.
#[inline]
pub(super) fn undelimited<'t>(
    text: &'t str,
    parent: Element<'_>,
    classes: &OnceCell<Classes>,
) -> Option<(&'t str, bool)> {
    let text = text.trim_ascii();
    let may_be_tex = text.starts_with(['\\', '$'])
        || parent.name_id() == Name::SPAN
            && memchr::memchr3(b'\\', b'^', b'_', text.as_bytes()).is_some();
    if !may_be_tex {
        return None;
    }
    let classes = Some(classes.get_or_init(|| Classes::of(parent))).filter(|it| it.holds_tex)?;
    let has = |tex: &str, sign| outside_braces(tex).any(|at| tex[at..].starts_with(sign));
    if let Some(&(open, close, is_block)) = DELIMITERS.iter().find(|it| text.starts_with(it.0)) {
        let tex = text[open.len()..].strip_suffix(close)?;
        return (!has(tex, close)).then_some((tex, is_block));
    }
    // For KaTeX, pandoc writes no delimiters. Without its classes, a percent sign is one of prose.
    let is_bare = text.starts_with("\\begin{")
        || parent.first_child() == parent.last_child()
            && (classes.is_display || classes.is_inline || !has(text, "%"))
            && !DELIMITERS.iter().any(|it| has(text, it.0));
    is_bare.then(|| (text, !parent.is("span") || classes.is_display))
}

/// `tex` on one line. Only a comment's own line can end it, so the comments go.
pub(super) fn one_line(tex: &str) -> String {
    let (tex, mut joined) = (String::from_iter(preformatted_runs(tex)), String::new());
    let mut lines = tex.split('\n').peekable();
    while let Some(line) = lines.next() {
        let is_last = lines.peek().is_none();
        let line = if joined.ends_with(' ') { line.trim_ascii_start() } else { line };
        joined += if is_last { line } else { without_comment(line) };
        joined.extend((!is_last && !joined.is_empty() && !joined.ends_with(' ')).then_some(' '));
    }
    joined.replace('\t', " ")
}

fn without_comment(line: &str) -> &str {
    let mut is_command = false;
    let starts_comment = |c| {
        let is_start = c == '%' && !is_command;
        is_command = c == '\\' && !is_command;
        is_start
    };
    // In these a percent sign is only itself.
    let is_verbatim = |tex: &&str| ["\\verb", "\\url", "\\href"].iter().any(|it| tex.contains(it));
    line.split_once(starts_comment)
        .map(|(tex, _)| tex)
        .filter(|tex| !is_verbatim(tex))
        .unwrap_or(line)
}

/// Whether Markdown leaves a `line` of TeX as it is, between dollars at the end of `inline`.
pub(super) fn is_plain(line: &str, inline: &Inline) -> bool {
    let is_emphasized = inline.is_in(Span::Emphasis) || inline.is_in(Span::Strong);
    let is_inert = |(at, c): (usize, char)| {
        let (before, rest) = (&line[..at], &line[at + c.len_utf8()..]);
        match c {
            '*' | '`' | '~' | '$' | '@' => false,
            '\\' => rest.starts_with(|next: char| !next.is_ascii_punctuation()),
            '_' => {
                before.ends_with(char::is_alphanumeric)
                    && (!is_emphasized || rest.starts_with(char::is_alphanumeric))
            }
            '<' => rest.starts_with([' ', '\\']),
            '&' => !completes_reference(rest),
            '[' => !rest.starts_with('^'),
            ']' => !rest.starts_with(['(', '[', ':']),
            ':' => !rest.starts_with('/'),
            '.' => {
                !before.get(at.saturating_sub(3)..).is_some_and(|it| it.eq_ignore_ascii_case("www"))
            }
            _ => true,
        }
    };
    line.char_indices().all(is_inert)
        && is_balanced(line, *b"[]", usize::MAX)
        && !line.ends_with(char::is_whitespace)
        && !line.starts_with(char::is_whitespace)
}

/// Adds a `line` of TeX to `inline`.
pub(super) fn write_inline(line: &str, inline: &mut Inline) {
    // In a link that starts a paragraph, this would define a label.
    let could_define = inline.is_in(Span::Link) && line.contains("]:");
    if is_plain(line, inline) {
        inline.whole(&format!("${line}$"));
    } else if code::fits_backticks(line) && !could_define {
        let mut formula = String::from("$");
        code::write_span(line, &mut formula);
        inline.whole(&(formula + "$"));
    } else {
        inline.text(line);
    }
}

/// Appends `tex` as a fenced block, in its own lines.
pub(super) fn write_fenced(tex: &str, out: &mut String) {
    code::write_fenced(&String::from_iter(preformatted_runs(tex)), "math", out);
}
