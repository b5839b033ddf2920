//! Telling whether an attribute repeats a name: without allocating for a usual tag, and in linear
//! time for any.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Source;
use super::attribute::{Attribute, Parser, Parts};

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
    /// Must be asked about each attribute of `tag`, in order.
    #[inline(always)]
    pub(super) fn is_repeat(&mut self, tag: Source<'a>, parts: Parts) -> bool {
        // NUL and invalid UTF-8 decode to U+FFFD, so they hash like any byte beyond ASCII.
        let class = |byte: u8| u32::from(byte.wrapping_sub(1).min(0x7F).wrapping_add(1) | 0x20);
        let name = parts.name();
        let bit = 1 << ((class(tag.window[name.start]) * 5 + class(tag.window[name.end - 1])) % 64);
        let is_suspect = self.seen & bit != 0;
        self.seen |= bit;
        is_suspect && self.was_seen(tag, parts)
    }

    #[cold]
    fn was_seen(&mut self, tag: Source<'a>, parts: Parts) -> bool {
        let attribute = Attribute::new(tag, parts);
        let mut earlier = Parser::new(tag)
            .take_while(|other| other.start < parts.start)
            .map(|other| Attribute::new(tag, other));
        if self.rescans < MAX_RESCANS {
            self.rescans += 1;
            let raw = attribute.raw_name();
            return if raw.is_ascii() && !raw.contains(&0) {
                earlier.any(|other| other.raw_name().eq_ignore_ascii_case(raw))
            } else {
                let name = attribute.name();
                earlier.any(|other| other.name() == name)
            };
        }
        // From here on every name must enter the set.
        self.seen = u64::MAX;
        let names =
            self.names.get_or_insert_with(|| Box::new(earlier.map(|other| other.name()).collect()));
        !names.insert(attribute.name())
    }
}
