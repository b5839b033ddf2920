//! Sets of bytes, tested sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, mask8x16, u8x16};

pub(super) const LANES: usize = 16;

/// A bit for each byte that is in `set`. This inlines, since it needs only the target's baseline
/// instruction set.
#[inline]
pub(super) fn matches<const N: usize>(bytes: &[u8; N], set: impl ByteSet) -> u64 {
    let mut found = 0;
    for (index, &lanes) in bytes.as_chunks::<LANES>().0.iter().enumerate() {
        let mask = dispatch!(Level::baseline(), simd => set.mask(u8x16::load_array(simd, lanes)).to_bitmask());
        found |= mask << (index * LANES);
    }
    found
}

/// A test of sixteen bytes at once.
pub(crate) trait ByteSet: Copy {
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S>;

    /// The offset of the first match, or else the length, if memchr can search for this set.
    fn find_with_memchr(self, _: &[u8]) -> Option<usize> {
        None
    }
}

impl<const N: usize> ByteSet for [u8; N] {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        let mut found = bytes.simd_eq(self[0]);
        for &member in &self[1..] {
            found |= bytes.simd_eq(member);
        }
        found
    }

    #[inline]
    fn find_with_memchr(self, bytes: &[u8]) -> Option<usize> {
        let found = match *self.as_slice() {
            [a] => memchr::memchr(a, bytes),
            [a, b] => memchr::memchr2(a, b, bytes),
            [a, b, c] => memchr::memchr3(a, b, c, bytes),
            _ => return None,
        };
        found.or(Some(bytes.len()))
    }
}

/// The bytes that are not in a set.
#[derive(Clone, Copy)]
pub(crate) struct AllBut<T>(pub(crate) T);

impl<T: ByteSet> ByteSet for AllBut<T> {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        !self.0.mask(bytes)
    }
}

/// Every byte up to the space, and those of another set.
#[derive(Clone, Copy)]
pub(super) struct UpToSpaceOr<T>(pub(super) T);

impl<T: ByteSet> ByteSet for UpToSpaceOr<T> {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.simd_le(b' ') | self.0.mask(bytes)
    }
}

/// The controls below the space, and the bytes of another set.
#[derive(Clone, Copy)]
pub(crate) struct ControlOr<T>(pub(crate) T);

impl<T: ByteSet> ByteSet for ControlOr<T> {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.simd_le(0x1F) | self.0.mask(bytes)
    }
}

/// What stops an attribute value from being plain: `&`, the controls up to CR, and its own closer.
#[derive(Clone, Copy)]
pub(crate) struct ValueStop(pub(crate) u8);

impl ByteSet for ValueStop {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.simd_le(b'\r') | [b'&', self.0].mask(bytes)
    }
}

/// The bytes that folding a name to lower case may change: capitals, NUL and all but ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Unfolded;

impl ByteSet for Unfolded {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        (bytes - b'A').simd_le(b'Z' - b'A') | (bytes - 1).simd_ge(0x7F)
    }
}

/// Every byte but visible ASCII and DEL, and those of another set.
#[derive(Clone, Copy)]
pub(crate) struct InvisibleOr<T>(pub(crate) T);

impl<T: ByteSet> ByteSet for InvisibleOr<T> {
    #[inline]
    fn mask<S: Simd>(self, bytes: u8x16<S>) -> mask8x16<S> {
        bytes.bitcast::<i8x16<S>>().simd_lt(b'!' as i8) | self.0.mask(bytes)
    }
}
