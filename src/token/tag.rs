//! Start tags and end tags.

use std::borrow::Cow;
use std::ops::Range;

use bstr::BStr;

use super::attribute::{Attribute, Attributes, Parser};
use super::{Source, syntax};

/// A start tag, such as `<a href="/">` or `<br/>`. Its attributes are parsed when asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartTag<'a>(pub(crate) Source<'a>);

impl<'a> StartTag<'a> {
    /// The name in lower case. It allocates only for an unusual name in another case.
    #[inline]
    pub fn name(&self) -> Cow<'a, str> {
        folded_name(&self.0, 1)
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.0.window[self.name_range()])
    }

    /// Whether the tag is called `name`, in any ASCII case. This decodes nothing.
    #[inline(always)]
    pub fn is(&self, name: &str) -> bool {
        is_named(&self.0, 1, name)
    }

    /// The decoded value of the first attribute called `name`, in any ASCII case.
    ///
    /// A bare attribute, like `hidden`, gives the empty string, so `None` means that there is no
    /// such attribute. [`Attribute::value`] tells bare from empty.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Cow<'a, str>> {
        let mut all =
            Parser::new(self.0.window, self.0.len).map(|parts| Attribute::new(self.0, parts));
        all.find(|attribute| attribute.is(name)).map(|found| found.value().unwrap_or_default())
    }

    /// The attributes in source order. The WHATWG dialect leaves out those that repeat a name.
    #[inline(always)]
    pub fn attrs(&self) -> Attributes<'a> {
        Attributes::new(self.0)
    }

    /// Whether the tag ends in `/>`, with a slash that is not part of an unquoted value.
    #[inline]
    pub fn self_closing(&self) -> bool {
        match self.0.bytes() {
            [.., b'"', b' ', b'/', b'>'] => true,
            [.., b'/', b'>'] => Parser::new(self.0.window, self.0.len)
                .last()
                .is_none_or(|last| last.end < self.0.len - 1),
            _ => false,
        }
    }

    /// The tag's bytes, exactly as they stand in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        self.0.raw()
    }

    /// Where the tag stands, in bytes from the start of the stream.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.0.span()
    }

    #[inline(always)]
    fn name_range(&self) -> Range<usize> {
        syntax::tag_name(self.0.window, 1)
    }
}

/// An end tag, such as `</a>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndTag<'a>(pub(crate) Source<'a>);

impl<'a> EndTag<'a> {
    /// The name in lower case. It allocates only for an unusual name in another case.
    #[inline]
    pub fn name(&self) -> Cow<'a, str> {
        folded_name(&self.0, 2)
    }

    /// The name as the author spelled it.
    #[inline]
    pub fn raw_name(&self) -> &'a BStr {
        BStr::new(&self.0.window[self.name_range()])
    }

    /// Whether the tag is called `name`, in any ASCII case. This decodes nothing.
    #[inline(always)]
    pub fn is(&self, name: &str) -> bool {
        is_named(&self.0, 2, name)
    }

    /// The tag's bytes, exactly as they stand in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        self.0.raw()
    }

    /// Where the tag stands, in bytes from the start of the stream.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.0.span()
    }

    #[inline(always)]
    fn name_range(&self) -> Range<usize> {
        syntax::tag_name(self.0.window, 2)
    }
}

#[inline(always)]
fn folded_name<'a>(tag: &Source<'a>, start: usize) -> Cow<'a, str> {
    tag.name(start, syntax::tag_name_end(tag.window, start))
}

#[inline(always)]
fn is_named(tag: &Source<'_>, start: usize, name: &str) -> bool {
    // A name starts with an ASCII letter, and that alone rules out most tags.
    name.bytes().next().is_some_and(|initial| initial | 0x20 == tag.window[start] | 0x20)
        && tag.dialect.is_name(&tag.window[syntax::tag_name(tag.window, start)], name)
}
