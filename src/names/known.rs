//! Well-known names as small integers.

use std::fmt;
use std::ops::Range;

use super::Namespace;
use crate::scan::WordTable;

include!(concat!(env!("OUT_DIR"), "/names.rs"));

/// A name in lower case. Those in `data/names.txt` are below `KNOWN`, and have constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

impl Name {
    /// No element has this name.
    pub(crate) const NONE: Self = Self(0);

    /// The name with this number. From `KNOWN` on, what a number means is up to whoever gave it.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn is_in(self, names: &[Self]) -> bool {
        let mut index = 0;
        while index < names.len() && names[index].0 != self.0 {
            index += 1;
        }
        index < names.len()
    }

    /// The known name that `name` spells in any case, or `NONE`.
    pub(crate) fn of(name: &str) -> Self {
        Self::known(name.as_bytes(), 0..name.len()).unwrap_or(Self::NONE)
    }

    /// The known name that `window[range]` spells, in any case.
    #[inline(always)]
    pub(crate) fn known(window: &[u8], range: Range<usize>) -> Option<Self> {
        NAMES.find_in_any_case(window, range).map(|(number, _)| Self(number.into()))
    }

    /// The same for [a few letters](WordTable::find_letters).
    #[inline(always)]
    pub(crate) fn of_letters(head: [u8; 8], len: usize) -> Option<Self> {
        NAMES.find_letters(head, len).map(|number| Self(number.into()))
    }

    /// Whether this is a short known name, and `head` starts with it, in any case, and then `>`.
    #[inline(always)]
    pub(crate) fn ends_tag_at(self, head: [u8; 8]) -> bool {
        let is_match = |(mask, bytes): &(u64, u64)| u64::from_le_bytes(head) & mask == *bytes;
        TAG_ENDS.get(self.index()).is_some_and(is_match)
    }

    /// How a known name is spelled.
    #[inline]
    pub(crate) fn spelling(self) -> Option<&'static str> {
        NAMES.words[..KNOWN].get(self.index()).copied()
    }

    /// How a known name is spelled in `namespace`, which for SVG may be like `foreignObject`.
    #[inline]
    pub(crate) fn spelling_in(self, namespace: Namespace) -> Option<&'static str> {
        match namespace {
            Namespace::Svg => SVG_SPELLINGS.get(self.index()).copied(),
            _ => self.spelling(),
        }
    }

    /// How each of these known names is spelled.
    pub(crate) const fn spellings<const N: usize>(names: [Self; N]) -> [&'static str; N] {
        let (mut spellings, mut index) = ([""; N], 0);
        while index < N {
            spellings[index] = NAMES.words[names[index].index()];
            index += 1;
        }
        spellings
    }
}

/// For each name followed by `>`, the bits that are the same in either case, and their values.
/// Beside folding case and comparing lengths, that saves 1%.
static TAG_ENDS: [(u64, u64); KNOWN] = {
    const NEVER: (u64, u64) = (0, 1);
    let (mut all, mut index) = ([NEVER; KNOWN], 1);
    while index < KNOWN {
        let name = NAMES.words[index].as_bytes();
        let (mut mask, mut bytes, mut at) = (0xFF, b'>' as u64, name.len());
        while at > 0 {
            at -= 1;
            let bits = if name[at].is_ascii_alphabetic() { !0x20 } else { 0xFF_u8 };
            (mask, bytes) = (mask << 8 | bits as u64, bytes << 8 | (name[at] & bits) as u64);
        }
        all[index] = if name.len() < 8 { (mask, bytes) } else { NEVER };
        index += 1;
    }
    all
};

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling() {
            Some(spelling) => spelling.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

/// The element name that `window[range]` spells in any case, if `data/names.txt` has it.
#[inline(always)]
pub(crate) fn known_element(window: &[u8], range: Range<usize>) -> Option<&'static str> {
    NAMES.find_in_any_case(window, range).map(|(_, word)| word)
}

/// The same for an attribute, and `data/attributes.txt`.
#[inline(never)]
pub(crate) fn known_attribute(window: &[u8], range: Range<usize>) -> Option<&'static str> {
    ATTRIBUTES.find_in_any_case(window, range).map(|(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_short_name_in_any_case_ends_its_tag() {
        for (name, word) in (1..KNOWN).map(|index| (Name::from_index(index), NAMES.words[index])) {
            let head: [u8; 8] = *format!("{word}>1234567").as_bytes().first_chunk().unwrap();
            for (at, byte) in (0..8).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut changed = head;
                changed[at] = byte;
                let is_same = at > word.len() || byte.eq_ignore_ascii_case(&head[at]);
                assert_eq!(name.ends_tag_at(changed), is_same && word.len() < 8, "{changed:?}");
            }
        }
        assert!(!Name::NONE.ends_tag_at(*b">1234567"));
    }

    #[test]
    fn known_names_are_found_in_any_case_and_nothing_else_is() {
        for name in &NAMES.words[1..KNOWN] {
            let tag = format!("{} x>", name.to_uppercase());
            assert_eq!(
                Name::known(tag.as_bytes(), 0..name.len()).and_then(Name::spelling),
                Some(*name)
            );
        }
        for name in ["h\x11", "a\0", "blockquotx", "divv", "\u{C1}"] {
            assert_eq!(Name::known(name.as_bytes(), 0..name.len()), None);
        }
    }
}
