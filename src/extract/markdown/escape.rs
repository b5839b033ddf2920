//! Writing a block's content, with a backslash wherever text would be taken for markup.
//!
//! Most punctuation means something only in pairs, so a character is escaped only if its partner
//! follows: `2 * 3`, `snake_case`, `[1]` and `a < b` stay as they are.

use std::cell::{LazyCell, OnceCell};
use std::ops::Range;

use smallvec::SmallVec;

use super::content::{MarkedText, Role, Span};
use super::flanking::{Run, Side};
use super::line_start::{block_marker, closing_hashes, starts_tag};
use super::{bare_url, code};
use crate::{entities, scan};

/// Where content stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surroundings {
    Paragraph,
    Heading,
    Cell,
    /// Between the brackets of an image.
    Description,
}

/// The characters that pair up in runs.
const DELIMITERS: [u8; 3] = *b"*_~";

/// The bytes that may need a backslash in the middle of a line, and the newline.
const SPECIAL: [u8; 12] = *b"\n!$&*<[\\]_`~";

pub(super) fn write(content: &MarkedText, place: Surroundings, out: &mut String) {
    let start = out.len();
    let mut escaper = Escaper {
        content,
        place,
        segment: 0..0,
        marks_before: 0,
        spans: [0; 3],
        is_in_link: place == Surroundings::Description,
        last_partners: OnceCell::new(),
        linkable: SmallVec::new(),
    };
    for mark in &content.marks {
        escaper.segment = escaper.segment.end..mark.at;
        let spelling = content.spell(mark);
        if mark.role == Role::Close(Span::Code) && spelling.is_empty() {
            code::write_span(&content.text[escaper.segment.clone()], out);
        } else {
            escaper.write_segment(out);
        }
        match spelling {
            "[" => out.push('['),
            _ => out.push_str(spelling),
        }
        escaper.pass_mark(mark.role, spelling);
    }
    escaper.segment = escaper.segment.end..content.text.len();
    escaper.write_segment(out);
    // Text that is written as it stands has no markup for a URL to swallow.
    if out.len() - start != content.text.len() && !escaper.linkable.is_empty() {
        bare_url::escape(out, &escaper.linkable);
    }
}

/// Whether `rest`, which follows an `&`, makes it a character reference.
pub(super) fn completes_reference(rest: &str) -> bool {
    let name = rest.strip_prefix('#').unwrap_or(rest);
    let len = name.bytes().take_while(u8::is_ascii_alphanumeric).count();
    len > 0
        && name[len..].starts_with(';')
        && (name.len() < rest.len() || entities::html5().get(&name[..=len]).is_some())
}

/// The last place in a block that could end what an earlier character starts.
struct Partners {
    /// For each of `DELIMITERS`.
    closers: [Option<usize>; 3],
    backtick: Option<usize>,
    angle_bracket: Option<usize>,
    at_sign: Option<usize>,
}

impl Partners {
    fn last_in(content: &MarkedText) -> Self {
        let text = &content.text;
        let last_mark = |byte: u8| {
            let has = |spelling: &str, role| match role {
                Role::Open(Span::Code) => byte == b'`',
                Role::Whole if spelling.starts_with('$') => spelling.as_bytes().contains(&byte),
                Role::Close(Span::Link) | Role::Whole if DELIMITERS.contains(&byte) => false,
                _ => spelling.as_bytes().contains(&byte),
            };
            let mark = content.marks.iter().rfind(|mark| has(content.spell(mark), mark.role));
            mark.map(|mark| mark.at)
        };
        let last = |byte| memchr::memrchr(byte, text.as_bytes()).max(last_mark(byte));
        let last_closer = |byte| {
            let mut starts = memchr::memrchr_iter(byte, text.as_bytes())
                .filter(|&at| at == 0 || text.as_bytes()[at - 1] != byte);
            let closer = starts.find(|&at| run_at(text, at).0.may_close());
            closer.max(last_mark(byte))
        };
        Self {
            closers: DELIMITERS.map(last_closer),
            backtick: last(b'`'),
            angle_bracket: last(b'>'),
            at_sign: last(b'@'),
        }
    }
}

/// The run that starts at `at`, and its end.
fn run_at(text: &str, at: usize) -> (Run, usize) {
    let delimiter = text.as_bytes()[at];
    let end = at + text[at..].bytes().take_while(|&byte| byte == delimiter).count();
    let (before, after) = (text[..at].chars().next_back(), text[end..].chars().next());
    (Run { delimiter, before: Side::of(before), after: Side::of(after) }, end)
}

struct Escaper<'c> {
    content: &'c MarkedText,
    place: Surroundings,
    /// The text between two marks.
    segment: Range<usize>,
    marks_before: usize,
    /// How many spans are open for each of `DELIMITERS`.
    spans: [usize; 3],
    is_in_link: bool,
    last_partners: OnceCell<Partners>,
    /// The parts of the output in which GitHub would link a bare URL.
    linkable: SmallVec<[Range<usize>; 16]>,
}

impl Escaper<'_> {
    fn pass_mark(&mut self, role: Role, spelling: &str) {
        self.marks_before += 1;
        let delimiter =
            DELIMITERS.iter().position(|byte| spelling.as_bytes().first() == Some(byte));
        match (role, delimiter) {
            (Role::Open(Span::Link), _) => self.is_in_link = true,
            (Role::Close(Span::Link), _) => self.is_in_link = false,
            (Role::Open(_), Some(index)) => self.spans[index] += 1,
            (Role::Close(_), Some(index)) => self.spans[index] -= 1,
            _ => {}
        }
    }

    #[inline]
    fn write_segment(&mut self, out: &mut String) {
        if !self.segment.is_empty() {
            self.write_text(out);
        }
    }

    fn write_text(&mut self, out: &mut String) {
        let Range { start, end } = self.segment;
        let text = &self.content.text[..end];
        let (is_in_link, out_start) = (self.is_in_link, out.len());
        let escapes_brackets = LazyCell::new(|| {
            let text = &text[start..];
            is_in_link && (!is_balanced(text, *b"[]", usize::MAX) || text.contains("[^"))
        });
        // The one byte of this line that needs a backslash for its place on the line.
        let mut marker = match self.place {
            Surroundings::Paragraph if self.marks_before == 0 => self.block_marker(0),
            Surroundings::Heading if self.next_role().is_none() => {
                closing_hashes(&text[start..]).map(|at| start + at)
            }
            // `![^` starts a footnote.
            Surroundings::Description if text.starts_with('^') => Some(0),
            _ => None,
        };
        let mut at = start;
        while at < end {
            let limit = marker.filter(|&marker| marker >= at).unwrap_or(end);
            let special = scan::find::<16>(self.content.text.as_bytes(), at..limit, SPECIAL);
            out.push_str(&text[at..special]);
            let Some(&byte) = text.as_bytes().get(special) else { break };
            at = special + 1;
            if byte == b'\n' {
                out.push_str("  \n");
                marker = self.block_marker(at);
                continue;
            }
            if byte == b'`' || DELIMITERS.contains(&byte) {
                at = run_at(text, special).1;
            }
            let is_escaped = marker == Some(special)
                || matches!(byte, b'[' | b']') && *escapes_brackets
                || self.is_markup(special..at);
            for _ in special..at {
                out.extend(is_escaped.then_some('\\'));
                out.push(char::from(byte));
            }
            // Without its parenthesis no link can form, since nothing defines a label.
            if byte == b']' && !is_escaped && text[at..].starts_with('(') {
                out.push('\\');
            }
        }
        if !is_in_link {
            self.linkable.push(out_start..out.len());
        }
    }

    fn block_marker(&self, start: usize) -> Option<usize> {
        let rest = &self.content.text[start..self.segment.end];
        // Most lines start with a letter.
        rest.bytes().next().filter(|byte| byte.is_ascii_punctuation() || byte.is_ascii_digit())?;
        let line = rest.split('\n').next()?;
        block_marker(line, &self.content.text[start..], start == 0).map(|at| start + at)
    }

    fn next_role(&self) -> Option<Role> {
        self.content.marks.get(self.marks_before).map(|mark| mark.role)
    }

    /// Whether the special character or run of them at `range` would be taken for markup.
    fn is_markup(&self, range: Range<usize>) -> bool {
        let text = &self.content.text[..self.segment.end];
        let (byte, rest) = (text.as_bytes()[range.start], &text[range.end..]);
        let is_description = self.place == Surroundings::Description;
        let precedes_mark = rest.is_empty() && (self.next_role().is_some() || is_description);
        let touches_mark =
            precedes_mark || range.start == self.segment.start && self.marks_before > 0;
        let partners = || self.last_partners.get_or_init(|| Partners::last_in(self.content));
        let follows = |partner: Option<usize>| partner >= Some(range.end);
        match (byte, rest.bytes().next()) {
            (b'\\', next) => precedes_mark || next.is_some_and(|next| next.is_ascii_punctuation()),
            (b'!', _) => precedes_mark && self.next_role() == Some(Role::Open(Span::Link)),
            // With a `]:` in the formula, this would define a label.
            (b'[', _) if range.start == 0 && self.content.has_formula => true,
            // On GitHub this starts a footnote, or a reference to one.
            (b'[', next) => next == Some(b'^'),
            (b'$', _) => self.content.has_formula,
            (b'&', _) => completes_reference(rest),
            (b'<', Some(b' ' | b'\n')) => false,
            // Code and tags bind tighter than brackets, and may end in the text around an image.
            (b'<' | b'`', _) if is_description => true,
            (b'<', next) => {
                follows(partners().angle_bracket)
                    && (next.is_some_and(starts_tag) || follows(partners().at_sign))
            }
            (b'`', _) => touches_mark || follows(partners().backtick),
            _ => DELIMITERS.iter().position(|&delimiter| delimiter == byte).is_some_and(|index| {
                let (run, _) = run_at(text, range.start);
                touches_mark
                    || run.may_open() && follows(partners().closers[index])
                    || run.may_close() && self.spans[index] > 0
            }),
        }
    }
}

/// Whether each bracket in `text` has its partner, and they nest no deeper than `max_depth`.
pub(super) fn is_balanced(text: &str, [open, close]: [u8; 2], max_depth: usize) -> bool {
    let depth = memchr::memchr2_iter(open, close, text.as_bytes()).try_fold(0, |depth, at| {
        if text.as_bytes()[at] == open {
            (depth < max_depth).then_some(depth + 1)
        } else {
            depth.checked_sub(1)
        }
    });
    depth == Some(0)
}
