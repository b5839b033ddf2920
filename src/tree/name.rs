//! Element names as small integers, and namespaces.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::scan::padded;
use crate::token::Dialect;

include!(concat!(env!("OUT_DIR"), "/elements.rs"));

/// The namespace of an element or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Namespace {
    /// HTML elements.
    Html,
    /// Elements from `svg` inward.
    Svg,
    /// Elements from `math` inward.
    MathMl,
    /// Attributes such as `xlink:href`, in SVG and MathML.
    XLink,
    /// `xml:lang` and `xml:space`, in SVG and MathML.
    Xml,
    /// `xmlns` and `xmlns:xlink`, in SVG and MathML.
    XmlNs,
}

impl Namespace {
    /// The URL that names it in the DOM.
    pub fn url(self) -> &'static str {
        match self {
            Self::Html => "http://www.w3.org/1999/xhtml",
            Self::Svg => "http://www.w3.org/2000/svg",
            Self::MathMl => "http://www.w3.org/1998/Math/MathML",
            Self::XLink => "http://www.w3.org/1999/xlink",
            Self::Xml => "http://www.w3.org/XML/1998/namespace",
            Self::XmlNs => "http://www.w3.org/2000/xmlns/",
        }
    }

    /// What the html5lib dump puts before a name.
    pub(super) fn designator(self) -> &'static str {
        match self {
            Self::Html => "",
            Self::Svg => "svg ",
            Self::MathMl => "math ",
            Self::XLink => "xlink ",
            Self::Xml => "xml ",
            Self::XmlNs => "xmlns ",
        }
    }
}

/// A name in lower case. Those in `data/elements.txt` are below [`KNOWN`], and have constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

impl Name {
    /// No element has this name.
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The known name that `window[range]` spells, in any case.
    #[inline(always)]
    pub(crate) fn known(window: &[u8], range: Range<usize>) -> Option<Self> {
        let len = range.len();
        let first_eight = padded::<8>(&window[range.start..]);
        let prefix =
            lower_case(u64::from_le_bytes(first_eight)) & u64::MAX >> (64 - 8 * len.clamp(1, 8));
        let slot = prefix.wrapping_add(len as u64).wrapping_mul(MULTIPLIER) >> (64 - SLOT_BITS);
        let id = usize::from(SLOTS[slot as usize]);
        let is_match = PREFIXES[id] == prefix
            && NAMES[id].len() == len
            && (len <= 8 || NAMES[id].as_bytes().eq_ignore_ascii_case(&window[range]));
        is_match.then_some(Self::from_index(id))
    }
}

/// Eight bytes in ASCII lower case, at once.
#[inline(always)]
fn lower_case(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xFF;
    let ascii = word & (EACH * 0x7F);
    // The top bit of each byte tells whether it is at least `A`, and whether it is past `Z`.
    let from_a = ascii + EACH * u64::from(0x80 - b'A');
    let past_z = ascii + EACH * u64::from(0x7F - b'Z');
    word | (from_a & !past_z & !word & (EACH * 0x80)) >> 2
}

/// The names that one document uses beyond the known ones.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<Box<str>>);

impl Names {
    /// How `name` is spelled in `namespace`.
    #[inline]
    pub(crate) fn spell(&self, name: Name, namespace: Namespace) -> &str {
        let known = if namespace == Namespace::Svg { &SVG_NAMES } else { &NAMES };
        known.get(name.index()).copied().unwrap_or_else(|| &self.0[name.index() - KNOWN])
    }
}

/// Numbers names while a document is parsed.
#[derive(Default)]
pub(super) struct Interner<'a>(HashMap<Cow<'a, str>, Name>);

impl<'a> Interner<'a> {
    #[inline(always)]
    pub(super) fn intern(
        &mut self,
        names: &mut Names,
        window: &'a [u8],
        range: Range<usize>,
    ) -> Name {
        Name::known(window, range.clone())
            .unwrap_or_else(|| self.intern_other(names, Dialect::Whatwg.fold(window, range)))
    }

    pub(super) fn intern_other(&mut self, names: &mut Names, name: Cow<'a, str>) -> Name {
        *self.0.entry(name).or_insert_with_key(|name| {
            names.0.push(name.as_ref().into());
            Name::from_index(KNOWN + names.0.len() - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_names_are_found_in_any_case_and_nothing_else_is() {
        for (id, name) in NAMES.iter().enumerate().skip(1) {
            let tag = format!("{} x>", name.to_uppercase());
            assert_eq!(Name::known(tag.as_bytes(), 0..name.len()), Some(Name::from_index(id)));
        }
        for name in ["h\x11", "a\0", "blockquotx", "divv", "\u{C1}"] {
            assert_eq!(Name::known(name.as_bytes(), 0..name.len()), None);
        }
    }

    #[test]
    fn lower_case_agrees_with_std() {
        for byte in 0..=255u8 {
            let expected = [byte.to_ascii_lowercase(); 8];
            assert_eq!(lower_case(u64::from_le_bytes([byte; 8])).to_le_bytes(), expected);
        }
    }
}
