//! An error as rustc would print it.
//!
//! The renderer is only given a short, harmless excerpt. So a line of any length costs the same, and
//! the only control characters in the result are those of its colours.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use tagstream::LineIndex;
use tagstream::check::ParseError;

/// How many characters are shown on each side of what is marked.
const MARGIN: usize = 30;
/// How many characters of a span are marked, and how many may stand between two in one excerpt.
const MAX_MARKED: usize = 50;
const CUT: &str = "...";

/// The excerpts are short enough, and cutting them again could hide a mark.
const RENDERER: Renderer = Renderer::styled().term_width(usize::MAX / 2);

struct Mark<'a> {
    span: Range<usize>,
    kind: AnnotationKind,
    label: Option<&'a str>,
}

pub fn render(error: &ParseError, file: &str, html: &str, lines: &LineIndex<'_>) -> String {
    let mark = |span: Range<u64>, kind, label| {
        let start = html.floor_char_boundary(span.start as usize);
        let line = line_after(html, start, MAX_MARKED);
        Mark { span: start..html.ceil_char_boundary(span.end as usize).min(line), kind, label }
    };
    let position = |offset| lines.position(offset).unwrap_or_default();
    let mut marks = vec![mark(error.span(), AnnotationKind::Primary, None)];
    let at = position(marks[0].span.start);
    let related = error.related_span();
    marks.extend(related.map(|span| mark(span, AnnotationKind::Context, error.related_message())));
    marks.sort_by_key(|mark| mark.span.start);

    let are_near = |first: &Mark<'_>, second: &Mark<'_>| {
        second.span.start < line_after(html, first.span.end, MAX_MARKED)
    };
    let excerpts = marks.chunk_by(are_near).map(|near| {
        let line = position(near[0].span.start).line() as usize;
        Group::with_level(Level::ERROR).element(excerpt(html, near).line_start(line))
    });
    // An excerpt does not know its column, so the place is given in a group of its own.
    let origin = Origin::path(harmless(file)).line(at.line() as usize);
    let title = Level::ERROR.primary_title(error.to_string()).id(error.code().name());
    let heading = title.element(origin.char_column(at.column() as usize + 1));
    let rendered = RENDERER.render(&Vec::from_iter([heading].into_iter().chain(excerpts)));
    // That group ends with an empty line of gutter, and the next starts with another.
    let mut rows = Vec::from_iter(rendered.lines());
    rows.remove(2);
    rows.join("\n")
}

pub fn note(file: &str, text: &str) -> String {
    let title = Level::NOTE.primary_title(format!("{}: {text}", harmless(file)));
    RENDERER.render(&[Group::with_title(title)])
}

pub fn summary(count: &str) -> String {
    RENDERER.render(&[Group::with_title(Level::ERROR.primary_title(count))])
}

/// The part of one line that has these marks, which are in order.
fn excerpt<'a>(html: &str, marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let start = line_before(html, marks[0].span.start, MARGIN);
    let end =
        line_after(html, marks.iter().map(|mark| mark.span.end).max().unwrap_or(start), MARGIN);
    let before = if start == 0 || html[..start].ends_with('\n') { "" } else { CUT };
    let after = if line_after(html, end, 1) == end { "" } else { CUT };
    let in_excerpt = |offset| before.len() + harmless(&html[start..offset]).len();
    let annotations = marks.iter().map(|Mark { span, kind, label }| {
        kind.span(in_excerpt(span.start)..in_excerpt(span.end)).label(*label)
    });
    let source = format!("{before}{}{after}", harmless(&html[start..end]));
    Snippet::source(source).annotations(annotations)
}

/// The offset `count` characters before `at`, or the start of its line if that is nearer.
fn line_before(html: &str, at: usize, count: usize) -> usize {
    let line = html[..at].chars().rev().take(count).take_while(|&c| c != '\n');
    at - line.map(char::len_utf8).sum::<usize>()
}

/// The offset `count` characters after `at`, or the end of its line if that is nearer.
fn line_after(html: &str, at: usize, count: usize) -> usize {
    let ends_line =
        |&offset: &usize| matches!(html.as_bytes()[offset..], [b'\n', ..] | [b'\r', b'\n', ..]);
    let mut offsets = html[at..].char_indices().map(|(offset, _)| at + offset).enumerate();
    offsets
        .find(|(seen, offset)| *seen == count || ends_line(offset))
        .map_or(html.len(), |end| end.1)
}

/// Puts a visible character in place of each that a terminal would act on.
fn harmless(text: &str) -> String {
    let visible = |c| match c {
        '\t' => c,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if crate::terminal::is_acted_on(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}
