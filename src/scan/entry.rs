//! A token in a batch.

/// A token's length and kind.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Entry {
    len: u16,
    bits: u16,
}

impl Entry {
    pub(crate) const START_TAG: u16 = 0;
    pub(crate) const END_TAG: u16 = 1;
    pub(crate) const TEXT: u16 = 2;
    pub(super) const COMMENT: u16 = 3;

    /// Set on every tag.
    pub(crate) const TAG: u16 = 4;
    /// Set on every tag that the [`Watchlist`](super::Watchlist) has not ruled out.
    pub(crate) const WATCHED: u16 = 8;

    #[inline(always)]
    pub(super) fn new(len: usize, bits: u16) -> Self {
        Self { len: len as u16, bits }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> u16 {
        self.bits & 3
    }

    /// The flags, among other bits.
    #[inline(always)]
    pub(crate) fn flags(self) -> u16 {
        self.bits
    }
}
