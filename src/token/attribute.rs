//! Attributes, parsed from a whole start tag on request.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use bstr::BStr;

use super::Lexeme;
use super::parts::{Parts, Spelling, Splitter};
use super::repeats::Repeats;
use crate::names::known_attribute;
use crate::unescape::reference::Context;

/// One attribute of a start tag.
///
/// ```text
/// href = "/x"
/// ^^^^    ^^   name, value
/// ^^^^^^^^^^^  raw
/// ```
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    tag: Lexeme<'a>,
    parts: Parts,
}

impl<'a> Attribute<'a> {
    #[inline]
    pub(super) fn new(tag: Lexeme<'a>, parts: Parts) -> Self {
        Self { tag, parts }
    }

    /// The name in lower case. It allocates only for an unusual name in another case.
    #[inline(always)]
    pub fn name(&self) -> Cow<'a, str> {
        let name = self.parts.at.name();
        if self.parts.spelling == Spelling::Plain
            && let Some(text) = self.tag.window.text(name.clone())
        {
            return Cow::Borrowed(text);
        }
        known_attribute(self.tag.input(), name.clone())
            .map_or_else(|| self.tag.fold(name), Cow::Borrowed)
    }

    /// Whether the attribute is called `name`, in any ASCII case. This decodes nothing.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.raw_name().eq_ignore_ascii_case(name.as_bytes())
            || self.parts.spelling == Spelling::Other
                && self.tag.dialect.is_name_beyond_ascii(self.raw_name(), name)
    }

    /// The value with its references decoded, or `None` if the attribute is bare, like `hidden`.
    #[inline(always)]
    pub fn value(&self) -> Option<Cow<'a, str>> {
        if self.parts.spelling != Spelling::Other
            && let Some(text) = self.tag.window.text(self.parts.at.value_or_empty())
        {
            return Some(Cow::Borrowed(text));
        }
        Some(self.tag.decode(self.parts.at.value()?, Some(Context::Attribute)))
    }

    /// The whole attribute, from its name to its closing quote, as it stands in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        BStr::new(&self.tag.input()[self.parts.at.start..self.parts.at.end])
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.tag.input()[self.parts.at.name()])
    }

    /// The value as the author spelled it, without quotes.
    #[inline]
    pub fn raw_value(&self) -> Option<&'a BStr> {
        Some(BStr::new(&self.tag.input()[self.parts.at.value()?]))
    }

    /// Where [`raw`](Self::raw) stands, in bytes from the start of the stream.
    ///
    /// Cutting this span from the source brings any repeat of the attribute into effect, and in the
    /// WHATWG dialect [`attrs`](crate::StartTag::attrs) hides repeats. Take the spans to cut from
    /// [`attrs_with_repeats`](crate::StartTag::attrs_with_repeats).
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.tag.span_of(self.parts.at.start..self.parts.at.end)
    }

    /// Where [`raw_name`](Self::raw_name) stands.
    #[inline]
    pub fn name_span(&self) -> Range<u64> {
        self.tag.span_of(self.parts.at.name())
    }

    /// Where [`raw_value`](Self::raw_value) stands.
    #[inline]
    pub fn value_span(&self) -> Option<Range<u64>> {
        Some(self.tag.span_of(self.parts.at.value()?))
    }
}

// Not derived, since `Parts` depends on the input around the tag.
impl PartialEq for Attribute<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.tag, self.span()) == (other.tag, other.span())
    }
}

impl Eq for Attribute<'_> {}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attribute({:?} at {:?})", self.raw(), self.span())
    }
}

/// The attributes of a start tag, from [`StartTag::attrs`](crate::StartTag::attrs).
#[derive(Clone)]
pub struct Attributes<'a> {
    tag: Lexeme<'a>,
    splitter: Splitter<'a>,
    keeps_repeats: bool,
    repeats: Repeats<'a>,
}

impl<'a> Attributes<'a> {
    #[inline]
    pub(super) fn new(tag: Lexeme<'a>, keeps_repeats: bool) -> Self {
        let splitter = Splitter::new(tag.input(), tag.range());
        Self { tag, splitter, keeps_repeats, repeats: Repeats::default() }
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        loop {
            let (tag, parts) = (self.tag, self.splitter.next()?);
            if self.keeps_repeats || !self.repeats.is_repeat(tag.input(), tag.range(), &parts.at) {
                return Some(Attribute::new(tag, parts));
            }
        }
    }
}

impl FusedIterator for Attributes<'_> {}

impl fmt::Debug for Attributes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
