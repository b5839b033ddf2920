//! The second stage of the vector path: pairs of marks become tokens.

use super::marks::{DOUBTFUL, offset};
use super::{Concern, Kind, Queued, Watchlist};

/// The most tokens in a batch.
pub(super) const CAPACITY: usize = 128;

/// What the vector path must ask the tokenizer.
pub(crate) struct Referee<'a> {
    pub(crate) watchlist: &'a Watchlist,
    /// The kind and length of the markup or reference at the start of the bytes, by the byte-wise
    /// states. An `&` that starts nothing is `Data`. `None` ends the batch.
    pub(crate) first_token: &'a dyn Fn(&[u8]) -> Ruling,
}

type Ruling = Option<(Kind, usize)>;

/// Appends tokens to a queue, given where each ends.
pub(super) struct Writer<'a> {
    pub(super) queue: &'a mut [Queued; CAPACITY],
    pub(super) len: usize,
    pub(super) end: usize,
}

impl Writer<'_> {
    /// Empty text is written too, and then overwritten, to save a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn text_until(&mut self, end: usize) {
        let len = (end - self.end) as u16;
        self.queue[self.len % CAPACITY] = Queued { len, kind: Kind::Data, concern: Concern::NoTag };
        self.len += usize::from(end > self.end);
        self.end = end;
    }

    /// Writes the text before `start`, and the token from there to `end`.
    #[inline(always)]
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
pub(super) fn pair(
    out: &mut Writer<'_>,
    bytes: &[u8],
    mut marks: &[u16],
    referee: &Referee<'_>,
) -> Stop {
    loop {
        // A pair of marks makes at most two tokens.
        let fitting = &marks[..marks.len().min(CAPACITY - out.len)];
        marks = &marks[pair_plain_tags(out, bytes, fitting, referee.watchlist)..];
        if out.len + 2 > CAPACITY {
            return Stop::BatchEnds;
        }
        let [first, rest @ ..] = marks else { return Stop::OutOfMarks };
        let start = offset(*first);
        marks = rest;
        let tag = match bytes[start..] {
            [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => Some(Kind::StartTag),
            [b'<', b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => Some(Kind::EndTag),
            [b'<'] | [b'<', b'/'] => return Stop::BatchEnds,
            [b'<', b'/' | b'!' | b'?', ..] | [b'&', ..] => None,
            // A `>`, or a `<` that opens nothing, is text.
            _ => continue,
        };
        if tag.is_some() && rest.is_empty() {
            out.text_until(start);
            return Stop::InTag;
        }
        let sure = tag.and_then(|kind| Some((kind, sure_end(bytes, rest)? - start)));
        let (kind, end) = match sure.or_else(|| (referee.first_token)(&bytes[start..])) {
            Some((Kind::Data, _)) => continue,
            Some((kind, len)) => (kind, start + len),
            None if bytes[start] == b'&' => return Stop::BatchEnds,
            None => {
                out.text_until(start);
                return Stop::BatchEnds;
            }
        };
        let is_watched = |head: &[u8; 4]| referee.watchlist.matches(*head);
        let concern = match kind {
            Kind::StartTag if bytes[start..].first_chunk().is_some_and(is_watched) => {
                Concern::WatchedTag
            }
            Kind::StartTag | Kind::EndTag => Concern::Tag,
            _ => Concern::NoTag,
        };
        out.token(start, end, kind, concern);
        if concern == Concern::WatchedTag {
            return Stop::BatchEnds;
        }
        marks = &marks[marks.iter().take_while(|&&mark| offset(mark) < end).count()..];
    }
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
    out: &mut Writer<'_>,
    bytes: &[u8],
    marks: &[u16],
    watchlist: &Watchlist,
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
            || watchlist.matches(*head)
        {
            break;
        }
        let kind = if is_end_tag { Kind::EndTag } else { Kind::StartTag };
        out.token(open, close + 1, kind, Concern::Tag);
        pairs = rest;
    }
    2 * (all.len() - pairs.len())
}
