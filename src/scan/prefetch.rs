//! Asking for input before it is needed.

use fearless_simd::{Level, Simd, dispatch};

use super::BLOCK;

/// Hints that the bytes well past `at` will be read soon, whether or not there are any.
///
/// The CPU's own prefetcher leaves a scan waiting for input that is not in cache yet.
#[inline(always)]
pub(super) fn prefetch_beyond<S: Simd>(simd: S, bytes: &[u8], at: usize) {
    const DISTANCE: usize = 2048;
    hint(simd, bytes.as_ptr().wrapping_add(at + DISTANCE));
}

/// Asks for all of `bytes`, from first to last.
#[inline]
pub(crate) fn prefetch(bytes: &[u8]) {
    for block in bytes.chunks(BLOCK) {
        dispatch!(Level::baseline(), simd => hint(simd, block.as_ptr()));
    }
}

/// Asks for the block that starts `at`, wherever its cache lines do.
#[cfg(feature = "select")]
#[inline]
pub(crate) fn prefetch_start(bytes: &[u8], at: usize) {
    for offset in [at, at + BLOCK] {
        dispatch!(Level::baseline(), simd => hint(simd, bytes.as_ptr().wrapping_add(offset)));
    }
}

#[cfg(all(target_arch = "x86_64", has_safe_prefetch))]
#[inline(always)]
fn hint<S: Simd>(simd: S, address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn kernel(sse2: Sse2, address: *const u8) {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        kernel(sse2, address);
    }
}

/// Other targets and older compilers have no safe way to ask.
#[cfg(not(all(target_arch = "x86_64", has_safe_prefetch)))]
fn hint<S: Simd>(_: S, _: *const u8) {}
