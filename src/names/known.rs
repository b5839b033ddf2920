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

    /// True only if this is a short known name, and the first `len` bytes of `head` spell it in any case.
    #[inline(always)]
    pub(crate) fn is_spelled(self, head: [u8; 8], len: usize) -> bool {
        NAMES.is_word(self.index(), head, len)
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
