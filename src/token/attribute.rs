//! Attributes, parsed from a whole start tag on request.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use bstr::BStr;

use super::repeats::Repeats;
use super::syntax::{NameEnd, skip_spaces, tag_name};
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
#[derive(Clone, Copy)]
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
        self.tag.name(self.parts.start, self.parts.name_end)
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

// Not derived, since `NameEnd::is_plain` depends on how much input follows the tag.
impl PartialEq for Attribute<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.tag, self.parts.start) == (other.tag, other.parts.start)
    }
}

impl Eq for Attribute<'_> {}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attribute({:?} at {:?})", self.raw(), self.span())
    }
}

/// The offsets of an attribute's parts within its tag.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub(super) start: usize,
    name_end: NameEnd,
    value_start: usize,
    value_end: usize,
    pub(super) end: usize,
}

impl Parts {
    #[inline]
    pub(super) fn name(&self) -> Range<usize> {
        self.start..self.name_end.at
    }

    #[inline]
    fn value(&self) -> Option<Range<usize>> {
        (self.end > self.name_end.at).then_some(self.value_start..self.value_end)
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

/// The first name from `at` on, which is empty if there is none before `close`.
#[inline(never)]
fn any_name(window: &[u8], mut at: usize, close: usize) -> Range<usize> {
    while window[at] == b'/' || window[at].is_ascii_whitespace() {
        at += 1;
    }
    // The first byte belongs to the name even if it is `=`.
    at..if at < close { scan::find_space_or(window, at + 1..close, *b"=/") } else { at }
}

impl Iterator for Parser<'_> {
    type Item = Parts;

    #[inline(always)]
    fn next(&mut self) -> Option<Parts> {
        let Self { window, close, at } = *self;
        if at >= close {
            return None;
        }
        // Branching on the usual spelling lets the CPU run ahead, where arithmetic would make it wait.
        let (start, name_end, equals) = match scan::short_word(&window[at + 1..], *b"=/>") {
            Some(word) if window[at] == b' ' && word.next == b'=' && word.len > 0 => {
                let end = at + 1 + word.len;
                (at + 1, NameEnd { at: end, is_plain: !word.has_capitals }, Some(end))
            }
            _ => {
                let name = any_name(window, at, close);
                if name.is_empty() {
                    return None;
                }
                let after = skip_spaces(window, name.end);
                let equals = (window[after] == b'=').then_some(after);
                (name.start, NameEnd { at: name.end, is_plain: false }, equals)
            }
        };
        let bare = (name_end.at..name_end.at, name_end.at);
        let (value, end) = if let Some(equals) = equals {
            let first = equals + 1;
            let first = if window[first] > b' ' { first } else { skip_spaces(window, first) };
            if let quote @ (b'"' | b'\'') = window[first] {
                let end = scan::find::<48>(window, first + 1..close, [quote]);
                // Only Python ends a tag with the quote still open, and reads a name at the `=`.
                if end < close { (first + 1..end, end + 1) } else { bare }
            } else {
                let end = scan::find_space_or(window, first..close, *b" ");
                (first..end, end)
            }
        } else {
            bare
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
