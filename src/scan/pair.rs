//! The second stage of the vector path: pairs of marks become tokens.

use super::{Entry, Watchlist};

/// The most tokens in a batch.
pub(super) const CAPACITY: usize = 128;

/// Appends entries, given where each token ends.
pub(super) struct Writer<'a> {
    pub(super) entries: &'a mut [Entry; CAPACITY],
    pub(super) len: usize,
    pub(super) end: usize,
}

impl Writer<'_> {
    /// Empty text is written too, and then overwritten, to save a branch that cannot be predicted.
    #[inline(always)]
    pub(super) fn text_until(&mut self, end: usize) {
        self.entries[self.len % CAPACITY] = Entry::new(end - self.end, Entry::TEXT);
        self.len += usize::from(end > self.end);
    }

    #[inline(always)]
    fn markup(&mut self, open: usize, close: usize, bits: u16) {
        self.text_until(open);
        self.end = close + 1;
        self.entries[self.len % CAPACITY] = Entry::new(self.end - open, bits);
        self.len += 1;
    }
}

/// Writes the tokens that `marks` bound. Returns how many marks are left over, or `None` if the batch
/// must end.
#[inline(always)]
pub(super) fn pair(
    out: &mut Writer<'_>,
    bytes: &[u8],
    mut marks: &[u16],
    watch: &Watchlist,
) -> Option<usize> {
    loop {
        marks = pair_plain_tags(out, bytes, marks, watch);
        let [open, close, ..] = *marks else { return Some(marks.len()) };
        let (open, close) = (usize::from(open), usize::from(close));
        match &bytes[open..=close] {
            [b'>', ..] => marks = &marks[1..],
            // A watched tag, or one at the very end that is too short for the watchlist to judge.
            [b'<', initial, .., b'>'] if initial.is_ascii_alphabetic() => {
                out.markup(open, close, Entry::START_TAG | Entry::TAG | Entry::WATCHED);
                return None;
            }
            comment @ [b'<', b'!', b'-', b'-', ..] if comment.ends_with(b"-->") => {
                out.markup(open, close, Entry::COMMENT);
                marks = &marks[2..];
            }
            [b'<', b'!', ..] => {
                out.text_until(open);
                return None;
            }
            _ => return None,
        }
    }
}

/// Writes text and tags up to anything else or a watched tag, and returns the marks from there on.
#[inline(always)]
fn pair_plain_tags<'m>(
    writer: &mut Writer<'_>,
    bytes: &[u8],
    marks: &'m [u16],
    watch: &Watchlist,
) -> &'m [u16] {
    // A copy stays in registers.
    let mut out = Writer { entries: &mut *writer.entries, ..*writer };
    let mut pairs = marks.as_chunks().0;
    while let [[open, close], ref rest @ ..] = *pairs {
        let (open, close) = (usize::from(open), usize::from(close));
        let Some(head @ [b'<', second, ..]) =
            bytes.get(open..open + 4).and_then(<[u8]>::first_chunk::<4>)
        else {
            break;
        };
        let is_end_tag = *second == b'/';
        if !(head[1 + usize::from(is_end_tag)] | 0x20).is_ascii_lowercase()
            || bytes.get(close) != Some(&b'>')
            || watch.matches(*head)
        {
            break;
        }
        let kind = if is_end_tag { Entry::END_TAG } else { Entry::START_TAG };
        out.markup(open, close, kind | Entry::TAG);
        pairs = rest;
    }
    (writer.len, writer.end) = (out.len, out.end);
    &marks[marks.len() / 2 * 2 - pairs.len() * 2..]
}
