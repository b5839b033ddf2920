//! Choosing how to spell emphasis, so that it parses back as it was.
//!
//! Two delimiters of one character never touch, so each run is one delimiter and pairs with its own
//! partner. Where no delimiter can work, as in `a**(b)**c`, the span is written as HTML.
//!
//! <https://github.github.com/gfm/#emphasis-and-strong-emphasis>

use smallvec::SmallVec;

use super::content::{MarkedText, Role, Span, Spelling};
use super::flanking::{Run, Side};

/// Strong emphasis goes first, so that the two together are `**_a_**` or `_**a**_`.
const ORDER: [Span; 5] =
    [Span::Strikethrough, Span::Strong, Span::Emphasis, Span::Subscript, Span::Superscript];

/// The delimiters in order of preference, and the tags to fall back on.
fn spellings(span: Span) -> (&'static [&'static str], [&'static str; 2]) {
    match span {
        Span::Emphasis => (&["*", "_"], ["<em>", "</em>"]),
        Span::Strong => (&["**", "__"], ["<strong>", "</strong>"]),
        Span::Strikethrough => (&["~~"], ["<del>", "</del>"]),
        Span::Subscript => (&[], ["<sub>", "</sub>"]),
        Span::Superscript => (&[], ["<sup>", "</sup>"]),
        Span::Link | Span::Code => (&[], ["", ""]),
    }
}

#[inline]
pub(super) fn choose_spellings(content: &mut MarkedText) {
    for span in ORDER {
        if content.may_have(span) {
            spell_all(content, span);
        }
    }
}

fn spell_all(content: &mut MarkedText, span: Span) {
    // The opening marks of the spans of this kind around the current mark.
    let mut around = SmallVec::<[usize; 4]>::new();
    for index in 0..content.marks.len() {
        if content.marks[index].role == Role::Close(span) {
            around.pop();
        } else if content.marks[index].role == Role::Open(span) {
            spell_pair(content, span, index, &around);
            around.push(index);
        }
    }
}

fn spell_pair(content: &mut MarkedText, span: Span, open: usize, around: &[usize]) {
    let Some(close) = partner(content, span, open) else { return };
    let works = |delimiter: &&str| {
        let byte = delimiter.as_bytes()[0];
        let (Some(opener), Some(closer)) = (run(content, open, byte), run(content, close, byte))
        else {
            return false;
        };
        let could_close_outer = opener.may_close()
            && around.iter().any(|&outer| content.spell(&content.marks[outer]) == *delimiter);
        opener.surely_opens() && closer.surely_closes() && !could_close_outer
    };
    let (delimiters, tags) = spellings(span);
    let [opener, closer] = delimiters.iter().copied().find(works).map_or(tags, |found| [found; 2]);
    content.marks[open].spelling = Spelling::Fixed(opener);
    content.marks[close].spelling = Spelling::Fixed(closer);
}

/// The mark that closes `open`. Spans nest only a few deep, so no mark is passed often.
fn partner(content: &MarkedText, span: Span, open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..content.marks.len()).find(|&index| {
        let role = content.marks[index].role;
        depth += i32::from(role == Role::Open(span)) - i32::from(role == Role::Close(span));
        depth == 0
    })
}

/// The run that the mark at `index` would be, unless it would touch another of `delimiter`.
fn run(content: &MarkedText, index: usize, delimiter: u8) -> Option<Run> {
    let at = content.marks[index].at;
    let side = |neighbour: Option<usize>, text: Option<char>| {
        match neighbour.and_then(|index| content.marks.get(index)).filter(|mark| mark.at == at) {
            Some(mark) => match content.spell(mark).bytes().next() {
                Some(byte) if byte == delimiter => None,
                Some(b'~') => Some(Side::Unsure),
                _ => Some(Side::Punctuation),
            },
            // A tilde in the text gets a backslash when it touches a mark.
            None if text == Some('~') => Some(Side::Punctuation),
            None => Some(Side::of(text)),
        }
    };
    let before = side(index.checked_sub(1), content.text[..at].chars().next_back())?;
    let after = side(Some(index + 1), content.text[at..].chars().next())?;
    Some(Run { delimiter, before, after })
}
