//! What every view holds, and how each dialect decodes it.

use std::borrow::Cow;
use std::ops::Range;

use bstr::{BStr, ByteSlice};

use crate::scan::{self, Unfolded, Window};
use crate::unescape::reference::Context;
use crate::unescape::{Nul, Rules};

/// Whose rules the tokenizer follows.
///
/// ```
/// use tagstream::{Dialect, Options, Token};
///
/// let second = |dialect| Options::new().dialect(dialect).tokenize("<script/><b>").nth(1);
/// assert!(matches!(second(Dialect::Python), Some(Token::StartTag(_))));
/// // To a browser, the script is still open.
/// assert!(matches!(second(Dialect::Whatwg), Some(Token::Data(_))));
/// ```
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
    #[inline]
    fn rules(self, references: Option<Context>, nul: Nul) -> Rules {
        match self {
            Self::Python => Rules::python(references),
            Self::Whatwg => Rules::whatwg(references, nul),
        }
    }

    /// Decodes a range of `window`, where the standard replaces NUL.
    #[inline(never)]
    fn decode(
        self,
        window: Window<'_>,
        range: Range<usize>,
        references: Option<Context>,
    ) -> Cow<'_, str> {
        self.rules(references, Nul::Replace).apply_within(window, range)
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

    /// Like [`fold`](Self::fold) for a range of `window`.
    #[inline(never)]
    fn fold_within(self, window: Window<'_>, name: Range<usize>) -> Cow<'_, str> {
        let is_folded = scan::find::<16>(window.bytes(), name.clone(), Unfolded) == name.end;
        if is_folded && let Some(name) = window.text(name.clone()) {
            return Cow::Borrowed(name);
        }
        self.fold(&window.bytes()[name])
    }

    /// Whether the name spelled `raw` is `wanted`, in any ASCII case.
    #[inline]
    pub(crate) fn is_name(self, raw: &[u8], wanted: &str) -> bool {
        raw.eq_ignore_ascii_case(wanted.as_bytes()) || self.is_name_beyond_ascii(raw, wanted)
    }

    /// The same, but false may also mean that the two differ only in ASCII case.
    #[inline]
    pub(super) fn is_name_beyond_ascii(self, raw: &[u8], wanted: &str) -> bool {
        // The Kelvin sign is the only other character whose lower case is ASCII. For a literal
        // `wanted`, this test and the slow comparison fold away.
        wanted.bytes().any(|byte| matches!(byte, b'k' | b'K' | 0x80..))
            && self.folds_to(raw, wanted)
    }

    /// Whether [`fold`](Self::fold) gives `wanted`, found a character at a time so as not to allocate.
    fn folds_to(self, raw: &[u8], wanted: &str) -> bool {
        let mut rest = wanted.chars();
        for character in raw.chars() {
            // A capital sigma has two lower cases, and only the whole word tells which.
            if (self, character) == (Self::Python, 'Σ') && rest.as_str().starts_with(['σ', 'ς'])
            {
                return self.fold(raw).eq_ignore_ascii_case(wanted);
            }
            let mut is_next =
                |c: char| rest.next().is_some_and(|next| next.eq_ignore_ascii_case(&c));
            let is_alike = match (self, character) {
                (Self::Python, '\u{80}'..) => character.to_lowercase().all(is_next),
                (Self::Whatwg, '\0') => is_next(char::REPLACEMENT_CHARACTER),
                _ => is_next(character),
            };
            if !is_alike {
                return false;
            }
        }
        rest.next().is_none()
    }
}

/// What a token's bytes alone do not tell about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Markup, or text from the data state.
    DataState,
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
pub(crate) struct Lexeme<'a> {
    pub(crate) window: Window<'a>,
    /// Where `window` starts in the stream.
    pub(crate) base: u64,
    /// Where the token starts in `window`.
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) dialect: Dialect,
    pub(crate) form: Form,
}

impl<'a> Lexeme<'a> {
    /// The token's bytes and all around them.
    #[inline]
    pub(crate) fn input(&self) -> &'a [u8] {
        self.window.bytes()
    }

    /// Where the token is in the window.
    #[inline]
    pub(super) fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &'a [u8] {
        &self.input()[self.range()]
    }

    #[inline]
    pub(super) fn raw(&self) -> &'a BStr {
        BStr::new(self.bytes())
    }

    #[inline]
    pub(super) fn source(&self) -> Cow<'a, str> {
        self.window
            .text(self.range())
            .map_or_else(|| String::from_utf8_lossy(self.bytes()), Cow::Borrowed)
    }

    #[inline]
    pub(super) fn span(&self) -> Range<u64> {
        self.span_of(self.range())
    }

    /// Where a range of the window stands in the stream.
    #[inline]
    pub(super) fn span_of(&self, range: Range<usize>) -> Range<u64> {
        self.base + range.start as u64..self.base + range.end as u64
    }

    /// The token's length, short of its closing `>` if the input did not end first.
    pub(super) fn len_before_bracket(&self) -> usize {
        self.bytes().strip_suffix(b">").unwrap_or(self.bytes()).len()
    }

    /// The tag or attribute name at a range of the window, in lower case.
    #[inline]
    pub(super) fn fold(&self, name: Range<usize>) -> Cow<'a, str> {
        self.dialect.fold_within(self.window.for_call(), name)
    }

    /// Where a `part` of the token's [`bytes`](Self::bytes) is in the window.
    #[inline]
    pub(super) fn in_window(&self, part: Range<usize>) -> Range<usize> {
        self.start + part.start..self.start + part.end
    }

    /// Decodes a range of the window, and leaves any NUL in it. As a call, it costs the push parser 3%.
    #[inline(always)]
    pub(super) fn decode_keeping_nul(
        &self,
        range: Range<usize>,
        references: Option<Context>,
    ) -> Cow<'a, str> {
        self.dialect.rules(references, Nul::Keep).apply_within(self.window, range)
    }

    /// Decodes a range of the window. It is a call, since plain text and values do not come this way.
    #[inline]
    pub(super) fn decode(&self, range: Range<usize>, references: Option<Context>) -> Cow<'a, str> {
        self.dialect.decode(self.window.for_call(), range, references)
    }

    /// Decodes a part of the bytes of a comment, doctype or processing instruction.
    #[inline]
    pub(super) fn markup_text(&self, part: Range<usize>) -> Cow<'a, str> {
        self.decode(self.in_window(part), None)
    }
}

impl PartialEq for Lexeme<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.span(), self.dialect, self.form, self.bytes())
            == (other.span(), other.dialect, other.form, other.bytes())
    }
}

impl Eq for Lexeme<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparing_a_name_agrees_with_folding_it() {
        let pieces = ["a", "K", "\u{212A}", "É", "İ", "Σ", "\0"].map(str::as_bytes);
        let pieces = [&pieces[..], &[b"", b"\xFF", b"\xE2\x84"]].concat();
        let names: Vec<_> =
            pieces.iter().flat_map(|a| pieces.iter().map(|b| [*a, *b].concat())).collect();
        for dialect in [Dialect::Python, Dialect::Whatwg] {
            for (raw, other) in names.iter().flat_map(|a| names.iter().map(move |b| (a, b))) {
                let wanted = dialect.fold(other);
                let expected = dialect.fold(raw) == wanted;
                assert_eq!(dialect.is_name(raw, &wanted), expected, "{:?}", raw.as_bstr());
            }
        }
    }
}
