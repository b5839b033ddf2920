//! Vector kernels, mostly bytes in and offsets out. Nothing outside this module names a vector type.
//!
//! A function that is generic over `Simd` must be `inline(always)`, and so must a closure that it
//! calls: only inside `dispatch!` may it use the wider instructions.

#[cfg(feature = "encoding")]
mod ascii;
mod batch;
mod copy;
mod find;
mod marks;
mod name;
mod pair;
mod path;
mod prefetch;
mod prose;
mod queued;
mod set;
mod table;
mod utf8;
mod visit;
mod watchlist;
#[cfg(feature = "tree")]
mod weigh;
mod window;
#[cfg_attr(not(all(feature = "encoding", feature = "select")), allow(dead_code))]
mod words;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

pub(crate) use batch::{Batch, Tail};
pub(crate) use copy::push_prefix;
pub(crate) use find::{find, find_each, find_space_or};
pub(crate) use name::{guess_attribute_name, guess_tag_name};
pub(crate) use pair::Fallback;
pub use path::VectorPath;
pub(crate) use prefetch::prefetch;
pub(crate) use prose::{preformatted_len, prose_len};
pub(crate) use queued::{Concern, Kind, Queued};
pub(crate) use set::{AllBut, ControlOr, InvisibleOr, Unfolded, ValueStop};
pub(crate) use table::{WordTable, prefix_through};
pub(crate) use utf8::{VALIDATES_WITH_VECTORS, as_text, floor_char_boundary};
pub(crate) use visit::visit_each;
pub(crate) use watchlist::Watchlist;
#[cfg(feature = "tree")]
pub(crate) use weigh::add_weighted;
pub(crate) use window::Window;
pub(crate) use words::may_have_each;
#[cfg(feature = "encoding")]
pub(crate) use {ascii::plain_ascii_len, words::find_word};
#[cfg(feature = "select")]
pub(crate) use {prefetch::prefetch_start, words::Prefilter, words::find_word_in};

/// The bytes that one `u64` mask covers.
const BLOCK: usize = 64;

/// The bit that tells an ASCII letter's cases apart.
const CASE: u8 = 0x20;

/// The first eight bytes as a little-endian integer, with zeros where `bytes` run out.
///
/// Copying a short tail into a buffer would call `memcpy`, and stall the load that follows.
#[inline]
pub(crate) fn load_word(bytes: &[u8]) -> u64 {
    let half = |&half| u64::from(u32::from_le_bytes(half));
    match (bytes.first_chunk(), bytes.first_chunk().zip(bytes.last_chunk())) {
        (Some(&word), _) => u64::from_le_bytes(word),
        (_, Some((first, last))) => half(first) | half(last) << (8 * (bytes.len() - 4)),
        _ => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The first block of `bytes`, with zeros where they run out.
#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    match bytes.first_chunk() {
        Some(block) => u8x64::load_array_ref(simd, block),
        None => {
            let mut block = [0; BLOCK];
            block[..bytes.len()].copy_from_slice(bytes);
            u8x64::load_array(simd, block)
        }
    }
}

/// A block that covers `bytes` from `at` on, and how many of its bytes come before `at`.
///
/// It is for scans, so it prefetches. At the end it reaches back if it can, which is faster than
/// padding.
#[inline(always)]
fn load_at<S: Simd>(simd: S, bytes: &[u8], at: usize) -> (u8x64<S>, usize) {
    prefetch::prefetch_beyond(simd, bytes, at);
    if let Some(block) = bytes[at..].first_chunk() {
        return (u8x64::load_array_ref(simd, block), 0);
    }
    let start = bytes.len().saturating_sub(BLOCK);
    (load(simd, &bytes[start..]), at - start)
}
