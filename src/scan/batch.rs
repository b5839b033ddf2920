//! The vector path: a queue of tokens, filled by `marks` and `pair` in turn.
//!
//! A batch holds only what both dialects read alike in the data state: text, tags, and comments
//! with no angle bracket inside. It ends before anything else, and after any start tag that may
//! change the tokenizer's state.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::marks::{Marker, Offsets};
use super::pair::{CAPACITY, Writer, pair};
use super::{Entry, VectorPath, Watchlist};

/// How far one batch looks. Longer tokens are found faster by memchr.
const REACH: usize = 16 * 1024;
const _: () = assert!(REACH <= u16::MAX as usize, "offsets and lengths have 16 bits");

/// Blocks marked at a time. Whatever is marked past the batch's end is wasted, and ends come in
/// clusters, such as a row of scripts, so the first stride is short.
const FIRST_STRIDE: usize = 2;
const LONGEST_STRIDE: usize = 8;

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
        Self { entries: [Entry::new(0, 0); CAPACITY], len: 0, next: 0 }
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
        let Some(rest) = pair(&mut out, bytes, &offsets[..len.min(room)], watch) else {
            return (out.len, 0);
        };
        if is_last {
            if rest > 0 || len >= room || !marker.is_complete(bytes) {
                return (out.len, 0);
            }
            if closed {
                out.text_until(bytes.len());
                return (out.len, 0);
            }
            return (out.len, bytes.len() - out.end);
        }
        // The last mark may be a `<` whose `>` is in the next stride.
        unpaired = rest;
        offsets[0] = offsets[len.saturating_sub(1)];
        stride = LONGEST_STRIDE.min(stride * 2);
    }
}
