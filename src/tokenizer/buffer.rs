//! The ring buffer under a streaming tokenizer.

use smallvec::SmallVec;

use crate::error::Error;
use crate::scan;

/// The most that counts as a short chunk, or as too little room to be worth a wrap.
const SHORT: usize = 4096;

/// The input of a streaming [`Tokenizer`](crate::Tokenizer).
///
/// It reuses the room of tokens already yielded, wraps by moving the held tail to its front so
/// that tokens stay contiguous, and doubles when the tail needs it.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct RingBuffer {
    /// The input, then any initialised room that a reader may fill. It starts inline, since
    /// allocating would take a tenth of a snippet's time.
    bytes: SmallVec<[u8; 256]>,
    len: usize,
    pub(super) hold: Hold,
}

/// What is known about the hold limit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hold {
    Unchecked,
    /// The token at this offset has all its bytes, and only waits to be taken.
    Complete(u64),
    Exceeded(Error),
}

impl RingBuffer {
    #[inline]
    pub(super) fn new() -> Self {
        Self { bytes: SmallVec::from_buf([0; _]), len: 0, hold: Hold::Unchecked }
    }

    #[inline]
    pub(super) fn filled(&self) -> &[u8] {
        &self.bytes.as_slice()[..self.len]
    }

    /// Whether to wrap, given that `spent` bytes have been yielded and `incoming` are to be added.
    ///
    /// Moving no more than was spent keeps the copying linear, and wrapping early keeps the buffer
    /// in cache. Before growing, which copies everything anyway, any spent room is taken back.
    #[inline]
    pub(super) fn should_wrap(&self, spent: usize, incoming: usize) -> bool {
        spent > SHORT && self.len - spent <= spent
            || spent > 0 && self.len + incoming > self.bytes.capacity()
    }

    /// Drops the first `spent` bytes, and leaves as much room as the tail takes.
    pub(super) fn wrap(&mut self, spent: usize) {
        self.bytes.copy_within(spent..self.len, 0);
        self.len -= spent;
        self.reserve(self.len);
    }

    #[inline]
    pub(super) fn append(&mut self, chunk: &[u8]) {
        // A short `memcpy` reads out of order, which is slow if the chunk is not in cache. Asking
        // first gains 19% at 1,460 bytes, and would lose 6% at 16 KiB.
        if chunk.len() <= SHORT {
            scan::prefetch(chunk);
        }
        if let Some(room) = self.bytes.get_mut(self.len..self.len + chunk.len()) {
            room.copy_from_slice(chunk);
        } else {
            self.bytes.truncate(self.len);
            self.reserve(chunk.len());
            self.bytes.extend_from_slice(chunk);
        }
        self.len += chunk.len();
    }

    /// `len` bytes of room after the input, to be filled and then added with [`set_len`](Self::set_len).
    #[cfg(feature = "encoding")]
    pub(super) fn room(&mut self, len: usize) -> &mut [u8] {
        let end = self.len + len;
        if self.bytes.len() < end {
            self.reserve(len);
            self.bytes.resize(end, 0);
        }
        &mut self.bytes[self.len..end]
    }

    pub(super) fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    fn reserve(&mut self, room: usize) {
        let needed = self.len + room;
        if needed > self.bytes.capacity() {
            // Growing may copy the whole buffer, so it starts with room for a few chunks.
            let ample = room.saturating_mul(4).min(64 * 1024);
            let capacity = needed.max(ample).max(2 * self.bytes.capacity());
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
    }
}
