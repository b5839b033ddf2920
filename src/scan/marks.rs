//! The first stage of the vector path: the offsets of `<` and `>`, found with bit masks.
//!
//! A tag ends at its first `>` unless that stands in a quoted value. A value opens with `=`,
//! optional spaces and a quote, and runs to the next quote of the same kind. So a `>` can only be
//! in a value if the last `"` or the last `'` before it follows an `=`. This stage stops at such a
//! *doubtful* mark and leaves it to the byte-wise states. Every other `>` is sure to end the tag
//! that it is in, however the attributes are spelled, and proving that takes three additions a
//! block and no branch per attribute.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::prefetch::prefetch_beyond;
use super::{BLOCK, load_at};

/// Scanning pauses at this many marks. One more block always fits.
const ENOUGH: usize = 64;

/// Room for the offsets of one stride.
pub(super) type Offsets = [u16; ENOUGH + BLOCK];

/// Finds `<` and `>`, and `&` on request, a stride at a time.
pub(super) struct Marker {
    /// How far the input has been read, or `usize::MAX` once a doubtful mark has been met.
    scanned: usize,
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
    /// For each bit of `from`, the first byte after it that is not in `through`. The two are disjoint.
    ///
    /// Adding a bit at the foot of a run of ones carries it to the run's end.
    #[inline(always)]
    fn ends(&mut self, from: u64, through: u64) -> u64 {
        let (sum, overflowed) = through.overflowing_add((from << 1) + self.carry);
        self.carry = (from >> 63) + u64::from(overflowed);
        sum & !through
    }
}

impl Marker {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let [after_equals, in_double_quotes, in_single_quotes] = Default::default();
        Self { scanned: 0, after_equals, in_double_quotes, in_single_quotes }
    }

    /// Whether there will be no more marks.
    #[inline(always)]
    pub(super) fn is_finished(&self, bytes: &[u8]) -> bool {
        self.scanned >= bytes.len()
    }

    /// Whether every mark has been found.
    #[inline(always)]
    pub(super) fn is_complete(&self, bytes: &[u8]) -> bool {
        (bytes.len()..usize::MAX).contains(&self.scanned)
    }

    /// Marks up to `blocks` more blocks of `bytes`, whose offsets must fit 16 bits. The marks follow
    /// the first `len` of `offsets`, and the new length is returned.
    #[inline(always)]
    pub(super) fn scan<S: Simd, const AMPERSANDS: bool>(
        &mut self,
        simd: S,
        bytes: &[u8],
        blocks: usize,
        offsets: &mut Offsets,
        mut len: usize,
    ) -> usize {
        let end = bytes.len().min(self.scanned + blocks * BLOCK);
        while self.scanned < end && len < ENOUGH {
            prefetch_beyond(simd, bytes, self.scanned);
            // The two arms also hide where the integers come from. Otherwise LLVM turns their logic back
            // into vectors of booleans, which without AVX-512 it builds bit by bit, at a third of the speed.
            let masks = match bytes[self.scanned..].first_chunk() {
                Some(block) => masks::<S, AMPERSANDS>(u8x64::load_array_ref(simd, block)),
                None => {
                    let (block, seen) = load_at(simd, bytes, self.scanned);
                    masks::<S, AMPERSANDS>(block).map(|mask| mask >> seen)
                }
            };
            let (marks, doubtful) = self.classify(masks);
            let slots = &mut offsets[len..len + BLOCK];
            if doubtful != 0 {
                len += push(simd, slots, self.scanned, marks & !doubtful & (doubtful - 1));
                self.scanned = usize::MAX;
                break;
            }
            len += push(simd, slots, self.scanned, marks);
            self.scanned += BLOCK;
        }
        len
    }

    /// The marks of the next block, and which of them are doubtful.
    #[inline(always)]
    fn classify(&mut self, [marks, double, single, equals, spaces]: [u64; 5]) -> (u64, u64) {
        let values = self.after_equals.ends(equals, spaces);
        let in_values = self.in_double_quotes.ends(values & double, !(double | marks))
            | self.in_single_quotes.ends(values & single, !(single | marks));
        (marks, marks & in_values)
    }
}

/// Where a block has marks, `"`, `'`, `=` and spaces.
#[inline(always)]
fn masks<S: Simd, const AMPERSANDS: bool>(block: u8x64<S>) -> [u64; 5] {
    // `<` and `>` differ in one bit.
    let mut marks = (block | (b'<' ^ b'>')).simd_eq(b'>');
    if AMPERSANDS {
        marks |= block.simd_eq(b'&');
    }
    [
        marks.to_bitmask(),
        block.simd_eq(b'"').to_bitmask(),
        block.simd_eq(b'\'').to_bitmask(),
        block.simd_eq(b'=').to_bitmask(),
        // Taking control characters for spaces only makes more marks doubtful.
        block.simd_le(b' ').to_bitmask(),
    ]
}

/// Writes several offsets at a time, wanted or not, since a branch per mark would be mispredicted.
#[inline(always)]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), expect(unused_variables))]
fn push<S: Simd>(simd: S, slots: &mut [u16], base: usize, mut marks: u64) -> usize {
    let count = marks.count_ones() as usize;
    // AVX-512 gathers them in one instruction, which the other sets would have to emulate.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_avx512().is_some() && count <= 16 {
        let lanes = u8x64::from_fn(simd, |lane| lane as u8);
        let offsets =
            lanes.compress(fearless_simd::mask8x64::from_bitmask(simd, marks)).split().0.widen().0;
        (offsets + base as u16).store_slice(&mut slots[..16]);
        return count;
    }
    for four in slots.as_chunks_mut::<4>().0 {
        for slot in four {
            *slot = (base as u32 + marks.trailing_zeros()) as u16;
            marks &= marks.wrapping_sub(1);
        }
        if marks == 0 {
            break;
        }
    }
    count
}
