//! The first stage of the vector path: the offsets of `<` and `>`, found with bit masks.
//!
//! A tag ends at its first `>` unless that stands in a quoted value. A value opens with `=`,
//! optional spaces and a quote, and runs to the next quote of the same kind. So a `>` can only be
//! in a value if the last `"` or the last `'` before it follows an `=`. This stage flags the first
//! such mark in a value as *doubtful*, which leaves its tag to the byte-wise states. A tag with no
//! doubtful mark is sure to end at its first `>`, however the attributes are spelled.
//!
//! A plain scan would find the doubtful marks like this: from each `=`, skip the spaces; if a quote
//! stands there, skip to the next mark or quote of that kind; if that is a mark, it is doubtful.
//! Each skip is one addition for a whole block, with no branch per attribute. Adding a bit at the
//! foot of a run of ones clears the run, and carries the bit to just past its end. Here the lowest
//! bit is drawn on the left, so that carries move with the text:
//!
//! ```text
//!                          <a b=  "x>y" c="z">
//! `=`, moved on by one     .....1.........1...
//! + spaces                 ..1..11.....1......
//! = sum                    ..1....1....1..1...
//! without the spaces       .......1.......1...   where values start; both are `"`
//!
//! those, moved on by one   ........1.......1..
//! + neither `"` nor mark   .111111.1.1.111.1..
//! = sum                    .111111..11.111..1.
//! without that row         .........1.......1.   where the skips end
//! marks among them         .........1.........   doubtful
//! ```
//!
//! The same is done for `'`, which makes three additions a block.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::prefetch::prefetch_beyond;
use super::{BLOCK, load_at};

/// Scanning pauses at this many marks. One more block always fits.
const ENOUGH: usize = 64;

/// The marks of one stride. Each is an offset, perhaps with [`DOUBTFUL`] set.
pub(super) type Marks = [u16; ENOUGH + BLOCK];

/// Flags a mark that may be in a quoted value.
pub(super) const DOUBTFUL: u16 = 1 << 15;

#[inline]
pub(super) fn offset(mark: u16) -> usize {
    usize::from(mark & !DOUBTFUL)
}

/// Finds `<` and `>`, and `&` on request, a stride at a time.
pub(super) struct Marker {
    scanned: usize,
    after_equals: Skip,
    in_double_quotes: Skip,
    in_single_quotes: Skip,
}

/// One of the three skips, which may go on from block to block.
#[derive(Default)]
struct Skip {
    carry: u64,
}

impl Skip {
    /// For each bit of `from`, the first byte after it that is not in `through`. The two are disjoint.
    #[inline]
    fn ends(&mut self, from: u64, through: u64) -> u64 {
        let (sum, overflowed) = through.overflowing_add((from << 1) + self.carry);
        self.carry = (from >> 63) + u64::from(overflowed);
        sum & !through
    }
}

impl Marker {
    /// A marker for the input from `start` on, which is not inside a tag.
    #[inline]
    pub(super) fn starting_at(start: usize) -> Self {
        let [after_equals, in_double_quotes, in_single_quotes] = Default::default();
        Self { scanned: start, after_equals, in_double_quotes, in_single_quotes }
    }

    /// How far the input has been marked.
    #[inline]
    pub(super) fn scanned(&self) -> usize {
        self.scanned
    }

    /// Marks up to `blocks` more blocks of `bytes`, whose offsets must fit 15 bits. The marks follow
    /// the first `len` of `out`, and the new length is returned.
    #[inline(always)]
    pub(super) fn scan<S: Simd, const AMPERSANDS: bool>(
        &mut self,
        simd: S,
        bytes: &[u8],
        blocks: usize,
        out: &mut Marks,
        mut len: usize,
    ) -> usize {
        let end = bytes.len().min(self.scanned + blocks * BLOCK);
        while self.scanned < end && len < ENOUGH {
            // The two arms also hide where the integers come from. Otherwise LLVM turns their logic back
            // into vectors of booleans, which without AVX-512 it builds bit by bit, at a third of the speed.
            let masks = match bytes[self.scanned..].first_chunk() {
                Some(block) => {
                    prefetch_beyond(simd, bytes, self.scanned);
                    masks::<S, AMPERSANDS>(u8x64::load_array_ref(simd, block))
                }
                None => {
                    let (block, seen) = load_at(simd, bytes, self.scanned);
                    masks::<S, AMPERSANDS>(block).map(|mask| mask >> seen)
                }
            };
            let (marks, mut doubtful) = self.classify(masks);
            let slots = &mut out[len..len + BLOCK];
            len += push(simd, slots, self.scanned, marks);
            while doubtful != 0 {
                let before = marks & !doubtful & (doubtful - 1);
                slots[before.count_ones() as usize % BLOCK] |= DOUBTFUL;
                doubtful &= doubtful - 1;
            }
            self.scanned += BLOCK;
        }
        len
    }

    /// The marks of the next block, and which of them are doubtful.
    #[inline]
    fn classify(&mut self, masks: [u64; 6]) -> (u64, u64) {
        let [brackets, ampersands, double, single, equals, spaces] = masks;
        let values = self.after_equals.ends(equals, spaces);
        let in_values = self.in_double_quotes.ends(values & double, !(double | brackets))
            | self.in_single_quotes.ends(values & single, !(single | brackets));
        (brackets | ampersands, brackets & in_values)
    }
}

/// Where a block has `<` or `>`, `&` if that is wanted, `"`, `'`, `=` and spaces.
#[inline(always)]
fn masks<S: Simd, const AMPERSANDS: bool>(block: u8x64<S>) -> [u64; 6] {
    [
        // `<` and `>` differ in one bit.
        (block | (b'<' ^ b'>')).simd_eq(b'>').to_bitmask(),
        if AMPERSANDS { block.simd_eq(b'&').to_bitmask() } else { 0 },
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
