//! Attributes, parsed from a whole start tag on request.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use bstr::BStr;

use super::repeats::Repeats;
use super::syntax::{skip_spaces, tag_name};
use super::{Dialect, Source};
use crate::scan;
use crate::unescape::Nul;
use crate::unescape::reference::Context;

/// One attribute of a start tag.
///
/// ```text
/// href = "/x"
/// ^^^^    ^^   name, value
/// ^^^^^^^^^^^  raw
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Attribute<'a> {
    tag: Source<'a>,
    parts: Parts,
}

impl<'a> Attribute<'a> {
    #[inline]
    pub(super) fn new(tag: Source<'a>, parts: Parts) -> Self {
        Self { tag, parts }
    }

    /// The name in lower case. It allocates only for an unusual name in another case.
    #[inline(always)]
    pub fn name(&self) -> Cow<'a, str> {
        self.tag.name(self.parts.name())
    }

    /// Whether the attribute is called `name`, in any ASCII case. This decodes nothing.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.tag.dialect.is_name(self.raw_name(), name)
    }

    /// The value with its references decoded, or `None` if the attribute is bare, like `hidden`.
    #[inline(always)]
    pub fn value(&self) -> Option<Cow<'a, str>> {
        Some(self.tag.decode(self.parts.value()?, Some(Context::Attribute), Nul::Replace))
    }

    /// The whole attribute, from its name to its closing quote, as it stands in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        BStr::new(&self.tag.window[self.parts.start..self.parts.end])
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.tag.window[self.parts.name()])
    }

    /// The value as the author spelled it, without quotes.
    #[inline]
    pub fn raw_value(&self) -> Option<&'a BStr> {
        Some(BStr::new(&self.tag.window[self.parts.value()?]))
    }

    /// Where [`raw`](Self::raw) stands, in bytes from the start of the stream.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.tag.span_of(self.parts.start..self.parts.end)
    }

    /// Where [`raw_name`](Self::raw_name) stands.
    #[inline]
    pub fn name_span(&self) -> Range<u64> {
        self.tag.span_of(self.parts.name())
    }

    /// Where [`raw_value`](Self::raw_value) stands.
    #[inline]
    pub fn value_span(&self) -> Option<Range<u64>> {
        Some(self.tag.span_of(self.parts.value()?))
    }
}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attribute({:?} at {:?})", self.raw(), self.span())
    }
}

/// The offsets of an attribute's parts within its tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts {
    pub(super) start: usize,
    name_end: usize,
    value_start: usize,
    value_end: usize,
    pub(super) end: usize,
}

impl Parts {
    #[inline]
    pub(super) fn name(&self) -> Range<usize> {
        self.start..self.name_end
    }

    #[inline]
    fn value(&self) -> Option<Range<usize>> {
        (self.end > self.name_end).then_some(self.value_start..self.value_end)
    }
}

/// Splits a whole start tag into attributes, repeated ones included.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state>
#[derive(Clone, Debug)]
pub(super) struct Parser<'a> {
    window: &'a [u8],
    /// Where the tag's `>` is.
    close: usize,
    at: usize,
}

impl<'a> Parser<'a> {
    /// A parser of the tag `window[..len]`.
    #[inline(always)]
    pub(super) fn new(window: &'a [u8], len: usize) -> Self {
        Self { window, close: len - 1, at: tag_name(window, 1).end }
    }
}

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    byte <= b'/' && (byte == b'/' || byte.is_ascii_whitespace())
}

impl Iterator for Parser<'_> {
    type Item = Parts;

    #[inline(always)]
    fn next(&mut self) -> Option<Parts> {
        let Self { window, close, at: mut start } = *self;
        if start >= close {
            return None;
        }
        // Branching on the usual spacing lets the CPU run ahead, where arithmetic would make it wait.
        if (window[start] == b' ') & (window[start + 1] > b'>') {
            start += 1;
        } else {
            while is_separator(window[start]) {
                start += 1;
            }
            if start >= close {
                return None;
            }
        }
        // The first byte belongs to the name even if it is `=`.
        let name_end = scan::find_space_or(window, start + 1..close, *b"=/");
        let equals =
            if window[name_end] == b'=' { name_end } else { skip_spaces(window, name_end) };
        let (value, end) = if window[equals] == b'=' {
            let first = equals + 1;
            let first = if window[first] > b' ' { first } else { skip_spaces(window, first) };
            if let quote @ (b'"' | b'\'') = window[first] {
                let end = scan::find::<48>(window, first + 1..close, [quote]);
                // Only Python ends a tag with the quote still open, and reads a name at the `=`.
                if end < close { (first + 1..end, end + 1) } else { (name_end..name_end, name_end) }
            } else {
                let end = scan::find_space_or(window, first..close, *b" ");
                (first..end, end)
            }
        } else {
            (name_end..name_end, name_end)
        };
        self.at = end;
        Some(Parts { start, name_end, value_start: value.start, value_end: value.end, end })
    }
}

/// The attributes of a start tag, from [`StartTag::attrs`](crate::StartTag::attrs).
#[derive(Clone, Debug)]
pub struct Attributes<'a> {
    tag: Source<'a>,
    parser: Parser<'a>,
    repeats: Repeats<'a>,
}

impl<'a> Attributes<'a> {
    #[inline(always)]
    pub(super) fn new(tag: Source<'a>) -> Self {
        Self { tag, parser: Parser::new(tag.window, tag.len), repeats: Repeats::default() }
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        loop {
            let (tag, parts) = (self.tag, self.parser.next()?);
            if tag.dialect == Dialect::Python
                || !self.repeats.is_repeat(tag.window, tag.len, parts.name())
            {
                return Some(Attribute::new(tag, parts));
            }
        }
    }
}

impl FusedIterator for Attributes<'_> {}
