//! The second stage of the vector path: pairs of marks become a queue of tokens.
//!
//! A batch holds only what both dialects read alike in the data state: text, tags, and comments
//! with no angle bracket inside. It ends before anything else, and after any start tag that may
//! change the tokenizer's state.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::marks::{Marker, Offsets};
use super::{VectorPath, load_word};

const CAPACITY: usize = 128;

/// How far one batch looks. Longer tokens are found faster by memchr.
const REACH: usize = 16 * 1024;

/// Blocks marked at a time. Whatever is marked past the batch's end is wasted, and ends come in
/// clusters, such as a row of scripts, so the first stride is short.
const FIRST_STRIDE: usize = 2;
const LONGEST_STRIDE: usize = 8;

/// A token's length and kind.
#[derive(Clone, Copy)]
pub(crate) struct Entry(u32);

impl Entry {
    pub(crate) const START_TAG: u32 = 0;
    pub(crate) const END_TAG: u32 = 1;
    pub(crate) const TEXT: u32 = 2;
    const COMMENT: u32 = 3;

    /// Set on every tag.
    pub(crate) const TAG: u32 = 4;
    /// Set on a start tag that the [`Watchlist`] matches.
    pub(crate) const WATCHED: u32 = 8;

    #[inline(always)]
    fn new(len: usize, bits: u32) -> Self {
        Self((len as u32) << 4 | bits)
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        (self.0 >> 4) as usize
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> u32 {
        self.0 & 3
    }

    #[inline(always)]
    pub(crate) fn has_any(self, flags: u32) -> bool {
        self.0 & flags != 0
    }
}

/// A dozen or so start tags to stop at, known by the first three letters of their names.
///
/// It is a perfect hash table, whose multiplier is found at compile time.
pub(crate) struct Watchlist {
    multiplier: u32,
    heads: [u32; 32],
}

impl Watchlist {
    pub(crate) const fn new(names: &[&str]) -> Self {
        let mut list = Self { multiplier: 1, heads: [0; 32] };
        let mut index = 0;
        while index < names.len() {
            let name = names[index].as_bytes();
            let head = u32::from_le_bytes([b'<', name[0], name[1], name[2]]);
            if list.heads[list.slot(head)] == 0 {
                list.heads[list.slot(head)] = head;
                index += 1;
            } else {
                list =
                    Self { multiplier: list.multiplier.wrapping_add(0x9E37_79BA), heads: [0; 32] };
                index = 0;
            }
        }
        list
    }

    #[inline(always)]
    const fn slot(&self, head: u32) -> usize {
        (head.wrapping_mul(self.multiplier) >> 27) as usize
    }

    #[inline(always)]
    fn matches(&self, head: [u8; 4]) -> bool {
        let lower_case = u32::from_le_bytes(head) | 0x2020_2000;
        self.heads[self.slot(lower_case)] == lower_case
    }
}

/// A queue of the tokens that come next.
#[derive(Clone)]
pub(crate) struct Batch {
    entries: [Entry; CAPACITY],
    len: usize,
    next: usize,
}

impl Batch {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { entries: [Entry(0); CAPACITY], len: 0, next: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.next >= self.len
    }

    /// Takes the next entry of a batch that is not empty.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Entry {
        self.next += 1;
        self.entries[(self.next - 1) % CAPACITY]
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Replaces the queue with the tokens at the start of `bytes`, which may be none.
    /// With `ampersands`, the batch also ends before a token that holds an `&`.
    ///
    /// Returns how many bytes after those tokens are known to be text. If the input is `closed` and
    /// they run to its end, they make a token instead.
    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        path: VectorPath,
        bytes: &[u8],
        watch: &Watchlist,
        ampersands: bool,
        closed: bool,
    ) -> usize {
        let closed = closed && bytes.len() <= REACH;
        let bytes = &bytes[..bytes.len().min(REACH)];
        self.next = 0;
        let entries = &mut self.entries;

        let text;
        (self.len, text) = match path.0 {
            Some(level) if ampersands => {
                dispatch!(level, simd => fill::<_, true>(simd, entries, bytes, watch, closed))
            }
            Some(level) => {
                dispatch!(level, simd => fill::<_, false>(simd, entries, bytes, watch, closed))
            }
            None => (0, 0),
        };
        text
    }
}

/// Appends entries, given where each token ends.
struct Writer<'a> {
    entries: &'a mut [Entry; CAPACITY],
    len: usize,
    end: usize,
}

impl Writer<'_> {
    /// Empty text is written too, and then overwritten, to save a branch that cannot be predicted.
    #[inline(always)]
    fn text_until(&mut self, end: usize) {
        self.entries[self.len % CAPACITY] = Entry::new(end - self.end, Entry::TEXT);
        self.len += usize::from(end > self.end);
    }

    #[inline(always)]
    fn markup(&mut self, open: usize, close: usize, bits: u32) {
        self.text_until(open);
        self.end = close + 1;
        self.entries[self.len % CAPACITY] = Entry::new(self.end - open, bits);
        self.len += 1;
    }
}

#[inline(always)]
fn fill<S: Simd, const AMPERSANDS: bool>(
    simd: S,
    entries: &mut [Entry; CAPACITY],
    bytes: &[u8],
    watch: &Watchlist,
    closed: bool,
) -> (usize, usize) {
    let mut out = Writer { entries, len: 0, end: 0 };
    let mut marker = Marker::new();
    let (mut offsets, mut unpaired): (Offsets, _) = ([0; _], 0);
    let mut stride = FIRST_STRIDE;
    loop {
        let len = marker.scan::<S, AMPERSANDS>(simd, bytes, stride, &mut offsets, unpaired);
        // A mark makes at most one entry. The batch ends once the next stride might not fit.
        let room = CAPACITY - out.len;
        let is_last = marker.is_finished(bytes) || len * 2 > room;
        let mut rest = &offsets[..len.min(room)];
        while let [open, close, ..] = *rest {
            let (open, close) = (usize::from(open), usize::from(close));
            let head = bytes[open..]
                .first_chunk()
                .copied()
                .unwrap_or_else(|| (load_word(&bytes[open..]) as u32).to_le_bytes());
            let is_end_tag = head[1] == b'/';
            let initial = select_unpredictable(is_end_tag, head[2], head[1]);
            if head[0] == b'<' && initial.is_ascii_alphabetic() && bytes[close] == b'>' {
                if watch.matches(head) {
                    out.markup(open, close, Entry::START_TAG | Entry::TAG | Entry::WATCHED);
                    return (out.len, 0);
                }
                let kind = if is_end_tag { Entry::END_TAG } else { Entry::START_TAG };
                out.markup(open, close, kind | Entry::TAG);
                rest = &rest[2..];
            } else if head[0] == b'>' {
                rest = &rest[1..];
            } else if head == *b"<!--" && bytes[open..=close].ends_with(b"-->") {
                out.markup(open, close, Entry::COMMENT);
                rest = &rest[2..];
            } else {
                if head.starts_with(b"<!") {
                    out.text_until(open);
                }
                return (out.len, 0);
            }
        }
        if is_last {
            if !rest.is_empty() || len >= room || !marker.is_complete(bytes) {
                return (out.len, 0);
            }
            if closed {
                out.text_until(bytes.len());
                return (out.len, 0);
            }
            return (out.len, bytes.len() - out.end);
        }
        // The last mark may be a `<` whose `>` is in the next stride.
        unpaired = rest.len();
        offsets[0] = offsets[len.saturating_sub(1)];
        stride = LONGEST_STRIDE.min(stride * 2);
    }
}
