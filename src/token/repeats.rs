//! Telling whether an attribute repeats a name: without allocating for an ordinary tag, and in linear
//! time for any.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::Dialect;
use super::parts::{Offsets, Splitter};

const MAX_RESCANS: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Repeats<'a> {
    /// A Bloom filter of the names so far, which clears most names without a comparison.
    seen: u64,
    /// How often the filter has sent a name back to be compared with those before it.
    rescans: usize,
    /// All names so far, once rescanning has stopped being cheap.
    names: Option<Box<NameSet<'a>>>,
}

type NameSet<'a> = HashSet<Cow<'a, str>>;

impl<'a> Repeats<'a> {
    /// Must be asked about each attribute of the tag `window[tag]`, in order.
    #[inline]
    pub(super) fn is_repeat(
        &mut self,
        window: &'a [u8],
        tag: Range<usize>,
        attribute: &Offsets,
    ) -> bool {
        let hash = (attribute.name_key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        let is_suspect = self.seen & bits == bits;
        self.seen |= bits;
        if !is_suspect {
            return false;
        }
        // Lending out a copy keeps the caller's whole iterator in registers, which saves 2% of decoding.
        let mut copy = std::mem::take(self);
        let was_seen = copy.was_seen(window, tag, attribute.name());
        *self = copy;
        was_seen
    }

    #[cold]
    fn was_seen(&mut self, window: &'a [u8], tag: Range<usize>, name: Range<usize>) -> bool {
        let (raw, fold) = (&window[name.clone()], |raw| Dialect::Whatwg.fold(raw));
        let mut earlier = Splitter::new(window, tag)
            .take_while(|other| other.at.start < name.start)
            .map(|other| &window[other.at.name()]);
        if self.rescans < MAX_RESCANS {
            self.rescans += 1;
            return if raw.iter().all(|byte| matches!(byte, 1..0x80)) {
                earlier.any(|other| other.eq_ignore_ascii_case(raw))
            } else {
                let name = fold(raw);
                earlier.any(|other| fold(other) == name)
            };
        }
        // From here on every name must enter the set.
        self.seen = u64::MAX;
        !self.names.get_or_insert_with(|| Box::new(earlier.map(fold).collect())).insert(fold(raw))
    }
}
