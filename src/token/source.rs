//! What every view holds, and how each dialect decodes it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use bstr::BStr;

use super::name::Name;
use super::syntax::NameEnd;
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
    pub(crate) fn fold(self, name: &[u8]) -> Cow<'_, str> {
        let name = String::from_utf8_lossy(name);
        self.fold_changed(&name).map_or(name, Cow::Owned)
    }

    /// The name in lower case, if that differs.
    fn fold_changed(self, name: &str) -> Option<String> {
        match self {
            Self::Python if !name.is_ascii() => {
                name.chars().any(|c| c.to_lowercase().ne([c])).then(|| name.to_lowercase())
            }
            Self::Whatwg if name.bytes().any(|byte| byte == 0) => {
                Some(name.to_ascii_lowercase().replace('\0', "\u{FFFD}"))
            }
            _ => name
                .bytes()
                .any(|byte| byte.is_ascii_uppercase())
                .then(|| name.to_ascii_lowercase()),
        }
    }

    /// Like `fold_changed` for a name with an [`Unfolded`] byte, given a `window` that starts with it.
    fn fold_within(self, name: &str, window: &str) -> Option<String> {
        // Folding a fixed length takes no loop, whose end could not be predicted.
        if let Some(fixed) = window.get(..32)
            && name.len() <= fixed.len()
            && fixed.bytes().fold(true, |all, byte| all & matches!(byte, 1..0x80))
        {
            let mut folded = fixed.to_ascii_lowercase();
            folded.truncate(name.len());
            return Some(folded);
        }
        self.fold_changed(name)
    }

    /// Whether the name spelled `raw` is `wanted`, in any ASCII case.
    #[inline(always)]
    pub(crate) fn is_name(self, raw: &[u8], wanted: &str) -> bool {
        // The Kelvin sign is the only other character whose lower case is ASCII. For a literal
        // `wanted`, this test and the slow comparison fold away.
        let folds_beyond_ascii = wanted.bytes().any(|byte| matches!(byte, b'k' | b'K' | 0x80..));
        raw.eq_ignore_ascii_case(wanted.as_bytes())
            || folds_beyond_ascii && self.fold(raw).eq_ignore_ascii_case(wanted)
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

    /// A part of the token as text, unless it is invalid UTF-8.
    #[inline(always)]
    fn valid(&self, part: Range<usize>) -> Option<&'a str> {
        let at = self.offset as usize;
        match self.document {
            Some(text) => text.get(at + part.start..at + part.end),
            None => str::from_utf8(&self.window[part]).ok(),
        }
    }

    /// The tag or attribute name from `start` to `end`, in lower case.
    #[inline(always)]
    pub(super) fn name(&self, start: usize, end: NameEnd) -> Cow<'a, str> {
        let name = start..end.at;
        if end.is_plain
            && self.document.is_some()
            && let Some(text) = self.valid(name.clone())
        {
            return Cow::Borrowed(text);
        }
        // Known names come from a table, which saves validating them or allocating for their case.
        if let Some(known) = Name::known(self.window, name.clone()).and_then(Name::spelling) {
            return Cow::Borrowed(known);
        }
        let is_folded = scan::find::<16>(self.window, name.clone(), Unfolded) == name.end;
        match self.valid(name.clone()) {
            Some(text) if is_folded => Cow::Borrowed(text),
            Some(text) => {
                let ahead =
                    self.document.and_then(|all| all.get(self.offset as usize + name.start..));
                let folded = self.dialect.fold_within(text, ahead.unwrap_or(text));
                folded.map_or(Cow::Borrowed(text), Cow::Owned)
            }
            None => Cow::Owned(self.dialect.fold(&self.window[name]).into_owned()),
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
        let part = part.start + rules.skip(&self.window[part.start..], part.len())..part.end;
        match self.valid(part.clone()) {
            Some(text) => rules.apply_within::<48>(text, &self.window[part.start..]),
            None => Cow::Owned(rules.apply_to_invalid(&self.window[part])),
        }
    }

    /// Decodes a part of a comment, doctype or processing instruction.
    pub(super) fn markup_text(&self, part: Range<usize>) -> Cow<'a, str> {
        self.decode(part, None, Nul::Replace)
    }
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
