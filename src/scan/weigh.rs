//! A weighted sum of rows, which is most of a small network's work.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

/// `sums` plus each row times its value. No step is fused or reordered, so every CPU gives the same bits.
pub(crate) fn add_weighted(sums: [f32; 16], rows: &[[f32; 16]], values: &[f32]) -> [f32; 16] {
    dispatch!(Level::new(), simd => add_weighted_with(simd, sums, rows, values))
}

#[inline(always)]
fn add_weighted_with<S: Simd>(
    simd: S,
    sums: [f32; 16],
    rows: &[[f32; 16]],
    values: &[f32],
) -> [f32; 16] {
    let mut sums = f32x16::load_array(simd, sums);
    for (row, &value) in rows.iter().zip(values) {
        sums += f32x16::load_array_ref(simd, row) * value;
    }
    sums.into()
}
