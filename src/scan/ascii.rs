//! Finding the end of what reads the same in nearly every encoding.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{BLOCK, load_at};

/// How many bytes come before the first that is ESC or not ASCII.
pub(crate) fn plain_ascii_len(bytes: &[u8]) -> usize {
    dispatch!(Level::new(), simd => {
        for at in (0..bytes.len()).step_by(BLOCK) {
            let (block, seen) = load_at(simd, bytes, at);
            let found = (block.simd_ge(0x80) | block.simd_eq(0x1B)).to_bitmask() >> seen;
            if found != 0 {
                return at + found.trailing_zeros() as usize;
            }
        }
        bytes.len()
    })
}

#[test]
fn plain_ascii_ends_at_any_place() {
    for (place, end) in (0..150).flat_map(|place| ["", "é", "\x1B"].map(|end| (place, end))) {
        assert_eq!(plain_ascii_len(("x".repeat(place) + end).as_bytes()), place);
    }
}
