//! The second stage of the vector path: pairs of marks become tokens.
//!
//! Inlining all of it into the batch's loop saves 3 to 4% of tokenizing.

use std::ops::ControlFlow::{self, Break, Continue};

use super::marks::{DOUBTFUL, offset};
use super::{Concern, Kind, Queued};

/// The most tokens in a batch.
pub(super) const CAPACITY: usize = 128;

/// What the vector path must ask the tokenizer.
pub(crate) trait Fallback {
    /// Whether the start tag with these first bytes may change the tokenizer's state.
    fn is_watched(&self, head: [u8; 4]) -> bool;

    /// The kind and length of the markup that starts `rest`, or `None` if the batch must end before it.
    fn markup(&self, rest: &[u8]) -> Option<(Kind, usize)>;

    /// The length of the reference that starts `rest`, which is 0 if its `&` is just text, or `None`
    /// if that takes more input to tell.
    fn reference_len(&self, rest: &[u8]) -> Option<usize>;
}

/// Appends tokens to a queue, given where each ends.
pub(super) struct Appender<'a> {
    pub(super) queue: &'a mut [Queued; CAPACITY],
    pub(super) len: usize,
    pub(super) end: usize,
}

impl Appender<'_> {
    /// Whether a token and the text before it fit.
    #[inline]
    fn has_room(&self) -> bool {
        self.len + 2 <= CAPACITY
    }

    /// Empty text is written too, and then overwritten, to save a branch that cannot be predicted.
    #[inline]
    pub(super) fn text_until(&mut self, end: usize) {
        let len = (end - self.end) as u16;
        self.queue[self.len % CAPACITY] = Queued { len, kind: Kind::Data, concern: Concern::NoTag };
        self.len += usize::from(end > self.end);
        self.end = end;
    }

    /// Writes the text before `start`, and the token from there to `end`.
    #[inline]
    fn token(&mut self, start: usize, end: usize, kind: Kind, concern: Concern) {
        self.text_until(start);
        self.queue[self.len % CAPACITY] = Queued { len: (end - start) as u16, kind, concern };
        self.len += 1;
        self.end = end;
    }
}

/// Why pairing stopped.
pub(super) enum Stop {
    /// Every mark is used. There is room for the text after them.
    OutOfMarks,
    /// The last mark opens a tag, and the text before it is written.
    InTag,
    BatchEnds,
}

/// Writes the tokens that `marks` bound. The last may end beyond them.
#[inline(always)]
pub(super) fn pair<const AMPERSANDS: bool>(
    out: &mut Appender<'_>,
    bytes: &[u8],
    mut marks: &[u16],
    fallback: &impl Fallback,
) -> Stop {
    loop {
        // A pair of marks makes at most two tokens.
        let fitting = &marks[..marks.len().min(CAPACITY - out.len)];
        marks = &marks[pair_plain_tags(out, bytes, fitting, fallback)..];
        if !out.has_room() {
            return Stop::BatchEnds;
        }
        let Some(&first) = marks.first() else { return Stop::OutOfMarks };
        let step = if AMPERSANDS && bytes[offset(first)] == b'&' {
            references(out, bytes, marks, fallback)
        } else {
            any_markup(out, bytes, offset(first), &marks[1..], fallback)
        };
        match step {
            Continue(rest) => marks = rest,
            Break(stop) => return stop,
        }
    }
}

/// Writes the references that `marks` start with, and returns the marks after them.
#[inline(always)]
fn references<'m>(
    out: &mut Appender<'_>,
    bytes: &[u8],
    mut marks: &'m [u16],
    fallback: &impl Fallback,
) -> ControlFlow<Stop, &'m [u16]> {
    while let [first, rest @ ..] = marks
        && let start = offset(*first)
        && let here @ [b'&', ..] = &bytes[start..]
        && out.has_room()
    {
        match fallback.reference_len(here) {
            None => return Break(Stop::BatchEnds),
            Some(0) => {}
            Some(len) => out.token(start, start + len, Kind::CharRef, Concern::NoTag),
        }
        marks = rest;
    }
    Continue(marks)
}

/// Writes the markup at `start`, if any is there, and returns those of the `later` marks that follow it.
#[inline(always)]
fn any_markup<'m>(
    out: &mut Appender<'_>,
    bytes: &[u8],
    start: usize,
    later: &'m [u16],
    fallback: &impl Fallback,
) -> ControlFlow<Stop, &'m [u16]> {
    let here = &bytes[start..];
    let tag = match here {
        [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => Some(Kind::StartTag),
        [b'<', b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => Some(Kind::EndTag),
        [b'<'] | [b'<', b'/'] => return Break(Stop::BatchEnds),
        [b'<', b'/' | b'!' | b'?', ..] => None,
        // A `>`, or a `<` that opens nothing, is text.
        _ => return Continue(later),
    };
    out.text_until(start);
    let (kind, end) = match (tag, tag.and_then(|_| sure_end(bytes, later))) {
        (Some(kind), Some(end)) => (kind, end),
        (Some(_), None) if later.is_empty() => return Break(Stop::InTag),
        _ => match fallback.markup(here) {
            Some((kind, len)) => (kind, start + len),
            None => return Break(Stop::BatchEnds),
        },
    };
    if kind == Kind::StartTag && here.first_chunk().is_some_and(|head| fallback.is_watched(*head)) {
        out.token(start, end, kind, Concern::WatchedTag);
        return Break(Stop::BatchEnds);
    }
    out.token(start, end, kind, if tag.is_some() { Concern::Tag } else { Concern::NoTag });
    Continue(&later[later.iter().take_while(|&&mark| offset(mark) < end).count()..])
}

/// Where a tag ends, if the `marks` after its `<` reach a `>` before any doubt arises.
#[inline]
fn sure_end(bytes: &[u8], marks: &[u16]) -> Option<usize> {
    let mut sure = marks.iter().take_while(|&mark| mark & DOUBTFUL == 0);
    sure.find(|&&mark| bytes[offset(mark)] == b'>').map(|&close| offset(close) + 1)
}

/// Writes text and tags up to anything else or a watched tag, and returns how many marks that took.
#[inline(always)]
fn pair_plain_tags(
    out: &mut Appender<'_>,
    bytes: &[u8],
    marks: &[u16],
    fallback: &impl Fallback,
) -> usize {
    let all = marks.as_chunks().0;
    let mut pairs = all;
    while let [[open, close], ref rest @ ..] = *pairs {
        // A doubtful mark is out of bounds here, so it needs no test of its own.
        let (open, close) = (usize::from(open), usize::from(close));
        let Some(head @ [b'<', second, ..]) =
            bytes.get(open..open + 4).and_then(<[u8]>::first_chunk::<4>)
        else {
            break;
        };
        let is_end_tag = *second == b'/';
        if !(head[1 + usize::from(is_end_tag)] | 0x20).is_ascii_lowercase()
            || bytes.get(close) != Some(&b'>')
            || fallback.is_watched(*head)
        {
            break;
        }
        let kind = if is_end_tag { Kind::EndTag } else { Kind::StartTag };
        out.token(open, close + 1, kind, Concern::Tag);
        pairs = rest;
    }
    2 * (all.len() - pairs.len())
}
