//! What every view holds, and how each dialect decodes it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use bstr::BStr;

use super::name::Name;
use crate::scan::{self, Unfolded};
use crate::unescape::reference::Context;
use crate::unescape::{Nul, Rules};

/// Whose rules the tokenizer follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `html.parser` of CPython 3.14.8, event for event.
    #[default]
    Python,
    /// The HTML standard, as browsers read it. Choose this wherever security depends on the result.
    Whatwg,
}

impl Dialect {
    #[inline(always)]
    fn rules(self, references: Option<Context>, nul: Nul) -> Rules {
        match self {
            Self::Python => Rules::python(references),
            Self::Whatwg => Rules::whatwg(references, nul),
        }
    }

    /// A tag or attribute name in lower case.
    pub(crate) fn fold(self, name: Cow<'_, str>) -> Cow<'_, str> {
        match self {
            Self::Python if name.chars().all(|c| c.to_lowercase().eq([c])) => name,
            Self::Python => Cow::Owned(name.to_lowercase()),
            Self::Whatwg if name.contains('\0') => {
                Cow::Owned(name.to_ascii_lowercase().replace('\0', "\u{FFFD}"))
            }
            Self::Whatwg if name.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                Cow::Owned(name.to_ascii_lowercase())
            }
            Self::Whatwg => name,
        }
    }

    /// Whether the name spelled `raw` is `wanted`, in any ASCII case.
    #[inline(always)]
    pub(crate) fn is_name(self, raw: &[u8], wanted: &str) -> bool {
        // The Kelvin sign is the only other character whose lower case is ASCII. For a literal
        // `wanted`, this test and the slow comparison fold away.
        let folds_beyond_ascii = wanted.bytes().any(|byte| matches!(byte, b'k' | b'K' | 0x80..));
        raw.eq_ignore_ascii_case(wanted.as_bytes())
            || folds_beyond_ascii
                && self.fold(String::from_utf8_lossy(raw)).eq_ignore_ascii_case(wanted)
    }
}

/// What a token's bytes alone do not tell about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Markup, or text from the data state.
    Usual,
    /// Text from the RCDATA state.
    Rcdata,
    /// Text from the RAWTEXT, script data or PLAINTEXT state.
    RawText,
    /// Markup that yields no token.
    Discarded,
    /// A CDATA section that was open from the start, and so has no opener.
    OpenCdata,
}

/// A token's bytes and where they came from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// The token and the input after it, which lets vector loads run past the token's end.
    pub(crate) window: &'a [u8],
    /// The whole document, which `offset` is into, if it is known to be UTF-8.
    pub(crate) document: Option<&'a str>,
    pub(crate) len: usize,
    pub(crate) offset: u64,
    pub(crate) dialect: Dialect,
    pub(crate) form: Form,
}

impl<'a> Source<'a> {
    #[inline]
    pub(crate) fn bytes(&self) -> &'a [u8] {
        &self.window[..self.len]
    }

    #[inline]
    pub(super) fn raw(&self) -> &'a BStr {
        BStr::new(self.bytes())
    }

    #[inline]
    pub(super) fn span(&self) -> Range<u64> {
        self.span_of(0..self.len)
    }

    #[inline]
    pub(super) fn span_of(&self, part: Range<usize>) -> Range<u64> {
        self.offset + part.start as u64..self.offset + part.end as u64
    }

    /// The token's end, short of its closing `>` if the input did not end first.
    pub(super) fn end_before_bracket(&self) -> usize {
        self.len - usize::from(self.bytes().ends_with(b">"))
    }

    /// A part of the token as text, with invalid UTF-8 replaced and nothing else changed.
    #[inline(always)]
    pub(super) fn part(&self, part: Range<usize>) -> Cow<'a, str> {
        let at = self.offset as usize;
        match self.document.and_then(|text| text.get(at + part.start..at + part.end)) {
            Some(text) => Cow::Borrowed(text),
            None => validated(&self.window[part]),
        }
    }

    /// The tag or attribute name at `name`, in lower case.
    #[inline(always)]
    pub(super) fn name(&self, name: Range<usize>) -> Cow<'a, str> {
        if self.document.is_some() && scan::find(self.window, name.clone(), Unfolded) == name.end {
            return self.part(name);
        }
        self.other_name(name)
    }

    /// Known names come from a table, which saves validating them or allocating for their case.
    fn other_name(&self, name: Range<usize>) -> Cow<'a, str> {
        if let Some(known) = Name::known(self.window, name.clone()).and_then(Name::spelling) {
            return Cow::Borrowed(known);
        }
        let text = self.part(name.clone());
        if scan::find(self.window, name.clone(), Unfolded) == name.end {
            text
        } else {
            self.dialect.fold(text)
        }
    }

    /// Decodes a part of the token.
    #[inline(always)]
    pub(super) fn decode(
        &self,
        part: Range<usize>,
        references: Option<Context>,
        nul: Nul,
    ) -> Cow<'a, str> {
        let rules = self.dialect.rules(references, nul);
        match self.part(part.clone()) {
            Cow::Borrowed(text) => rules.apply_within(text, &self.window[part.start..]),
            Cow::Owned(text) => Cow::Owned(rules.apply_to_owned(text)),
        }
    }

    /// Decodes a part of a comment, doctype or processing instruction.
    pub(super) fn markup_text(&self, part: Range<usize>) -> Cow<'a, str> {
        self.decode(part, None, Nul::Replace)
    }
}

/// `from_utf8` is the faster check, and nearly always passes.
fn validated(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

impl PartialEq for Source<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.offset, self.dialect, self.form, self.bytes())
            == (other.offset, other.dialect, other.form, other.bytes())
    }
}

impl Eq for Source<'_> {}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.raw(), self.span())
    }
}
