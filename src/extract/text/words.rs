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
pub(crate) fn preformatted_runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let run;
            (run, text) = text.split_at(scan::preformatted_len(text.as_bytes()));
            if !run.is_empty() {
                return Some(run);
            }
            let left_out = text.chars().next()?;
            text = &text[left_out.len_utf8()..];
            if matches!(left_out, '\x0C' | '\r') {
                return Some(" ");
            }
        }
    })
}

/// The parts of `text` with its whitespace collapsed and trimmed.
pub(crate) fn one_line(text: &str) -> impl Iterator<Item = &str> {
    pieces(text.trim_ascii()).map(|piece| match piece {
        Piece::Words(words) => words,
        Piece::Space => " ",
    })
}

/// `text` on one line, unless it is blank.
#[cfg(feature = "tree")]
pub(crate) fn tidy(text: &str) -> Option<String> {
    Some(String::from_iter(one_line(text))).filter(|line| !line.is_empty())
}
