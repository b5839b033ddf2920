//! Vector kernels: bytes in, offsets out. Nothing outside this module names a vector type.

mod batch;
mod find;
mod marks;
mod path;
mod table;
#[cfg(feature = "encoding")]
mod word;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

pub(crate) use batch::{Batch, Entry, Watchlist};
pub(crate) use find::{Unfolded, find, find_far, for_each};
pub use path::VectorPath;
pub(crate) use table::{WordTable, lower_case, prefix};
#[cfg(feature = "encoding")]
pub(crate) use word::{find_word, plain_ascii_len};

/// The bytes that one `u64` mask covers.
const BLOCK: usize = 64;

/// The first `N` bytes, with zeros where `bytes` runs out.
#[inline(always)]
pub(crate) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    match bytes.first_chunk() {
        Some(&chunk) => chunk,
        None => {
            let mut chunk = [0; N];
            chunk[..bytes.len()].copy_from_slice(bytes);
            chunk
        }
    }
}

/// The first block of `bytes`, with zeros where they run out.
#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    match bytes.first_chunk() {
        Some(block) => u8x64::load_array_ref(simd, block),
        None => u8x64::load_array(simd, padded(bytes)),
    }
}
