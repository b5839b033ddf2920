//! Asking for input before it is needed.

use fearless_simd::Simd;

/// Hints that the bytes well past `at` will be read soon, whether or not there are any.
///
/// The CPU's own prefetcher leaves a scan waiting for input that is not in cache yet.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch_beyond<S: Simd>(simd: S, bytes: &[u8], at: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const DISTANCE: usize = 2048;

    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const u8) {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, bytes.as_ptr().wrapping_add(at + DISTANCE));
    }
}

/// Other targets have no stable way to ask.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn prefetch_beyond<S: Simd>(_: S, _: &[u8], _: usize) {}
