//! Finding where a tag may have an attribute, without parsing those before it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::{BLOCK, CASE};

/// An offset in the tag at `window[range]` that comes before any attribute called `name`, and nearly always
/// just before one. It is `None` only if there is no such attribute.
#[inline(always)]
pub(crate) fn find_attribute(window: &[u8], range: Range<usize>, name: &str) -> Option<usize> {
    // A NUL in the source is U+FFFD in a name.
    if name.bytes().any(|byte| !byte.is_ascii()) {
        return Some(range.start);
    }
    dispatch!(Level::new(), simd => find_attribute_with(simd, window, range, name.as_bytes()))
}

/// What comes before a name is a space, a quote or `/`, and what follows it is a space, `/`, `=` or `>`.
#[inline(always)]
fn find_attribute_with<S: Simd>(
    simd: S,
    window: &[u8],
    range: Range<usize>,
    name: &[u8],
) -> Option<usize> {
    let (first, last, mut at) = (name.first()? | CASE, name.last()? | CASE, range.start);
    while let Some(bytes) = window[at..].get(..BLOCK + 1 + name.len()) {
        let from = |offset: usize| u8x64::from_slice(simd, &bytes[offset..][..BLOCK]);
        let found = from(0).simd_le(b'/')
            & (from(1) | CASE).simd_eq(first)
            & (from(name.len()) | CASE).simd_eq(last)
            & from(name.len() + 1).simd_le(b'>');
        let len = found.to_bitmask().trailing_zeros() as usize;
        at += len;
        if len < BLOCK || at >= range.end {
            break;
        }
    }
    (at < range.end).then_some(at)
}
