//! Collapsing whitespace, in runs that can be copied whole.

use crate::scan;

/// A piece of text whose whitespace collapses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    /// Words with single spaces between them, and none around them.
    Words(&'a str),
    Space,
}

/// The pieces of `text`. Control characters and soft hyphens are left out.
#[inline]
pub(crate) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            loop {
                if text.as_bytes().first()?.is_ascii_whitespace() {
                    text = text.trim_ascii_start();
                    return Some(Piece::Space);
                }
                let words = text[..scan::prose_len(text.as_bytes())].trim_ascii_end();
                if !words.is_empty() {
                    text = &text[words.len()..];
                    return Some(Piece::Words(words));
                }
                text = &text[text.chars().next()?.len_utf8()..];
            }
        },
    )
}

/// Preformatted `text` in runs, without its control characters and soft hyphens. A form feed or CR becomes a space.
pub(crate) fn preformatted_runs(text: &str) -> impl Iterator<Item = &str> {
    let is_left_out = |c: char| c.is_control() && !matches!(c, '\n' | '\t') || c == '\u{AD}';
    let runs = text.split_inclusive(is_left_out).flat_map(move |run| {
        [run.trim_end_matches(is_left_out), if run.ends_with(['\x0C', '\r']) { " " } else { "" }]
    });
    runs.filter(|run| !run.is_empty())
}

/// The parts of `text` with its whitespace collapsed and trimmed.
pub(crate) fn one_line(text: &str) -> impl Iterator<Item = &str> {
    pieces(text.trim_ascii()).map(|piece| match piece {
        Piece::Words(words) => words,
        Piece::Space => " ",
    })
}
