//! Telling whether an attribute repeats a name: without allocating for a usual tag, and in linear
//! time for any.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use super::Dialect;
use super::attribute::Parser;

const MAX_RESCANS: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Repeats<'a> {
    /// A Bloom filter of the names so far, which clears most names without a comparison.
    seen: u64,
    /// How often the filter has sent a name back to be compared with those before it.
    rescans: u32,
    /// All names so far, once rescanning has stopped being cheap.
    names: Option<Box<Names<'a>>>,
}

type Names<'a> = HashSet<Cow<'a, str>>;

impl<'a> Repeats<'a> {
    /// Must be asked about each `name` in the tag `window[..len]`, in order.
    #[inline(always)]
    pub(super) fn is_repeat(&mut self, window: &'a [u8], len: usize, name: Range<usize>) -> bool {
        let class = |at: usize| u32::from(CLASSES[usize::from(window[at])]);
        let bit = 1 << ((class(name.start) * 5 + class(name.end - 1)) % 64);
        let is_suspect = self.seen & bit != 0;
        self.seen |= bit;
        if !is_suspect {
            return false;
        }
        // Lending out a copy lets the caller's whole iterator stay in registers.
        let mut copy = mem::take(self);
        let was_seen = copy.was_seen(window, len, name);
        *self = copy;
        was_seen
    }

    #[cold]
    fn was_seen(&mut self, window: &'a [u8], len: usize, name: Range<usize>) -> bool {
        let (raw, fold) = (&window[name.clone()], |raw| Dialect::Whatwg.fold(raw));
        let mut earlier = Parser::new(window, len)
            .take_while(|other| other.start < name.start)
            .map(|other| &window[other.name()]);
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

/// What a byte adds to a name's hash. NUL and invalid UTF-8 decode to U+FFFD, so they count like any
/// byte beyond ASCII.
static CLASSES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 1u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.to_ascii_lowercase();
        byte += 1;
    }
    table
};
