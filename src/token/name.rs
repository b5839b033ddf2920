//! Well-known names as small integers.

use std::ops::Range;

use crate::scan::{self, WordTable};

include!(concat!(env!("OUT_DIR"), "/names.rs"));

/// A name in lower case. Those in `data/names.txt` are below [`KNOWN`], and have constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(pub(crate) u32);

impl Name {
    /// No element has this name.
    #[cfg(feature = "tree")]
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The known name that `window[range]` spells, in any case.
    #[inline(always)]
    pub(crate) fn known(window: &[u8], range: Range<usize>) -> Option<Self> {
        let len = range.end - range.start;
        let number = NAMES.find(scan::folded_prefix(window, range.clone()), len)?;
        let is_match = len <= 8 || spells(&window[range], number);
        is_match.then_some(Self(number as u32))
    }

    /// How a known name is spelled.
    #[inline]
    pub(crate) fn spelling(self) -> Option<&'static str> {
        NAMES.words.get(self.index()).copied()
    }

    /// How a known name is spelled in SVG, such as `foreignObject`.
    #[cfg(feature = "tree")]
    pub(crate) fn svg_spelling(self) -> Option<&'static str> {
        SVG_SPELLINGS.get(self.index()).copied()
    }
}

#[inline(never)]
fn spells(long_name: &[u8], number: usize) -> bool {
    NAMES.words[number].as_bytes().eq_ignore_ascii_case(long_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_names_are_found_in_any_case_and_nothing_else_is() {
        for name in &NAMES.words[1..] {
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
