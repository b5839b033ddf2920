//! The first stage of the vector path: the offsets of `<` and `>`, found with bit masks.
//!
//! A tag ends at its first `>` unless that stands in a quoted value. A value opens with `=`,
//! optional spaces and a quote, and runs to the next quote of the same kind. So a `>` can only be
//! in a value if the last `"` or the last `'` before it follows an `=`. This stage stops at such a
//! *doubtful* `>` and leaves it to the byte-wise states. Every other `>` is sure to end the tag
//! that it is in, however the attributes are spelled, and proving that takes three additions a
//! block and no branch per attribute.

use fearless_simd::prelude::*;

use super::{BLOCK, load};

/// Scanning pauses at this many marks. One more block always fits.
const ENOUGH: usize = 64;

/// Offsets of `<` and `>`, and of `&` on request, in order.
pub(super) struct Marks {
    offsets: [u16; ENOUGH + BLOCK],
    len: usize,
    /// How far the input has been read.
    scanned: usize,
    /// Whether the input has ended, or a doubtful `>` has been met.
    finished: bool,
    after_equals: Run,
    in_double_quotes: Run,
    in_single_quotes: Run,
}

/// Follows runs of bytes from block to block.
#[derive(Default)]
struct Run {
    carry: u64,
}

impl Run {
    /// For each bit of `from`, the first byte after it that is not in `through`.
    ///
    /// Adding a bit at the foot of a run of ones carries it to the run's end. `from` and `through`
    /// must be disjoint, so that at most one of the two carries below is set.
    #[inline(always)]
    fn ends(&mut self, from: u64, through: u64) -> u64 {
        let (sum, overflow) = through.overflowing_add(from << 1 | self.carry);
        self.carry = from >> 63 | u64::from(overflow);
        sum & !through
    }
}

impl Marks {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            offsets: [0; ENOUGH + BLOCK],
            len: 0,
            scanned: 0,
            finished: false,
            after_equals: Run::default(),
            in_double_quotes: Run::default(),
            in_single_quotes: Run::default(),
        }
    }

    #[inline(always)]
    pub(super) fn offsets(&self) -> &[u16] {
        &self.offsets[..self.len]
    }

    #[inline(always)]
    pub(super) fn finished(&self) -> bool {
        self.finished
    }

    /// Forgets all marks but `unpaired`, a `<` whose `>` is still to come.
    #[inline(always)]
    pub(super) fn restart(&mut self, unpaired: Option<u16>) {
        self.offsets[0] = unpaired.unwrap_or(0);
        self.len = usize::from(unpaired.is_some());
    }

    /// Marks up to `blocks` more blocks of `bytes`, whose offsets must fit 16 bits.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(&mut self, simd: S, bytes: &[u8], blocks: usize, ampersands: bool) {
        let end = bytes.len().min(self.scanned + blocks * BLOCK);
        while self.scanned < end && self.len < ENOUGH {
            let block = load(simd, &bytes[self.scanned..]);
            let closers = block.simd_eq(b'>').to_bitmask();
            let double = block.simd_eq(b'"').to_bitmask();
            let single = block.simd_eq(b'\'').to_bitmask();
            let equals = block.simd_eq(b'=').to_bitmask();
            // Taking control characters for spaces only makes more `>` doubtful.
            let spaces = block.simd_le(b' ').to_bitmask();
            let mut marks = block.simd_eq(b'<').to_bitmask() | closers;
            if ampersands {
                marks |= block.simd_eq(b'&').to_bitmask();
            }

            let values = self.after_equals.ends(equals, spaces);
            let doubtful = closers
                & (self.in_double_quotes.ends(values & double, !(double | closers))
                    | self.in_single_quotes.ends(values & single, !(single | closers)));
            if doubtful != 0 {
                self.push(marks & !doubtful & (doubtful - 1));
                self.finished = true;
                return;
            }
            self.push(marks);
            self.scanned += BLOCK;
        }
        self.finished = self.scanned >= bytes.len();
    }

    /// Writes offsets four at a time, wanted or not, since a branch per mark would be mispredicted.
    #[inline(always)]
    fn push(&mut self, mut marks: u64) {
        let slots = &mut self.offsets[self.len..self.len + BLOCK];
        self.len += marks.count_ones() as usize;
        for four in slots.as_chunks_mut::<4>().0 {
            for slot in four {
                *slot = (self.scanned as u32 + marks.trailing_zeros()) as u16;
                marks &= marks.wrapping_sub(1);
            }
            if marks == 0 {
                break;
            }
        }
    }
}
