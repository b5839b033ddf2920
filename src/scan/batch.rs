//! The vector path: a queue of tokens, filled by `marks` and `pair` in turn.
//!
//! A batch holds tokens of the data state. What the marks cannot settle, such as a comment or a tag
//! with a `>` in a value, costs one question to the [`Fallback`]. The batch ends after any start tag
//! that may change the tokenizer's state.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::marks::{DOUBTFUL, Marker, Marks};
use super::pair::{Appender, CAPACITY, Fallback, Stop, pair};
use super::{Concern, Kind, Queued, VectorPath};

/// How far one batch looks. Longer tokens are found faster by memchr.
const REACH: usize = 16 * 1024;
const _: () = assert!(REACH < DOUBTFUL as usize, "an offset must leave room for the flag");

/// Blocks marked at a time. Whatever is marked past the batch's end is wasted, and ends come in
/// clusters, such as a row of scripts, so the first stride after one is short. That saves 4% on
/// old pages.
const FIRST_STRIDE: usize = 2;
const LONGEST_STRIDE: usize = 8;

/// A queue of the tokens that come next.
#[derive(Clone)]
pub(crate) struct Batch {
    queue: [Queued; CAPACITY],
    len: usize,
    next: usize,
    /// How many bytes the last fill's tokens cover.
    covered: usize,
    /// How many blocks to mark next.
    stride: usize,
}

/// What is known of the bytes after a batch.
pub(crate) enum Tail {
    Unknown,
    /// So many of them are text.
    Text(usize),
    /// All of them are a tag that has not ended.
    UnfinishedTag,
}

impl Batch {
    #[inline]
    pub(crate) fn new() -> Self {
        let blank = Queued { len: 0, kind: Kind::StartTag, concern: Concern::NoTag };
        Self { queue: [blank; CAPACITY], len: 0, next: 0, covered: 0, stride: FIRST_STRIDE }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.next >= self.len
    }

    #[inline]
    pub(crate) fn covered(&self) -> usize {
        self.covered
    }

    /// Takes the next token of a batch that is not empty.
    #[inline]
    pub(crate) fn pop(&mut self) -> &Queued {
        self.next += 1;
        &self.queue[(self.next - 1) % CAPACITY]
    }

    /// Takes the next token if there is one and it is text, with no branch. Returns its length, or 0.
    #[inline]
    pub(crate) fn pop_text(&mut self) -> usize {
        let Queued { len, kind, .. } = self.queue[self.next % CAPACITY];
        let count = usize::from((kind == Kind::Data) & !self.is_empty());
        self.next += count;
        count * usize::from(len)
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Replaces the queue with the tokens at the start of `input`, which may be none. With
    /// `ampersands`, references are tokens too. Text at the end is one only if `input` is `closed`.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        path: VectorPath,
        input: &[u8],
        fallback: &impl Fallback,
        ampersands: bool,
        closed: bool,
    ) -> Tail {
        match path.0 {
            Some(level) if ampersands => {
                dispatch!(level, simd => self.fill_with::<_, true>(simd, input, fallback, closed))
            }
            Some(level) => {
                dispatch!(level, simd => self.fill_with::<_, false>(simd, input, fallback, closed))
            }
            None => Tail::Unknown,
        }
    }

    #[inline(always)]
    fn fill_with<S: Simd, const AMPERSANDS: bool>(
        &mut self,
        simd: S,
        input: &[u8],
        fallback: &impl Fallback,
        closed: bool,
    ) -> Tail {
        let bytes = &input[..input.len().min(REACH)];
        let reaches_end = input.len() <= REACH;
        let mut out = Appender { queue: &mut self.queue, len: 0, end: 0 };
        let mut marker = Marker::starting_at(0);
        let (mut marks, mut unpaired): (Marks, _) = ([0; _], 0);
        let tail = loop {
            let len = marker.scan::<S, AMPERSANDS>(simd, bytes, self.stride, &mut marks, unpaired);
            // The batch ends once the next stride might not fit.
            let is_crowded = len * 2 > CAPACITY - out.len;
            let stop = pair::<AMPERSANDS>(&mut out, bytes, &marks[..len], fallback);
            self.stride = match stop {
                Stop::BatchEnds => FIRST_STRIDE,
                _ => LONGEST_STRIDE.min(self.stride * 2),
            };
            if out.end > marker.scanned() {
                marker = Marker::starting_at(out.end);
            }
            unpaired = match (stop, marker.scanned() >= bytes.len()) {
                (Stop::OutOfMarks, true) if closed && reaches_end => {
                    out.text_until(bytes.len());
                    break Tail::Unknown;
                }
                (Stop::OutOfMarks, true) => break Tail::Text(bytes.len() - out.end),
                (Stop::InTag, true) if reaches_end => break Tail::UnfinishedTag,
                (Stop::OutOfMarks, false) if !is_crowded => 0,
                (Stop::InTag, false) if !is_crowded => 1,
                _ => break Tail::Unknown,
            };
            marks[0] = marks[len.saturating_sub(1)];
        };
        (self.len, self.next, self.covered) = (out.len, 0, out.end);
        tail
    }
}
