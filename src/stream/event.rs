//! What a stream yields.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, iter};

use bstr::BStr;

use super::Element;
use super::queue::Entry;
use super::record::Records;
use crate::token::{Characters, Comment, Decl, Excerpt, Line, Pi};

/// One step through a page's structure. It prints as one line, like an event of a tree.
///
/// ```
/// let mut stream = tagstream::stream::Stream::new();
/// stream.feed("<title>Tea</title>")?;
/// let mut lines = Vec::new();
/// while let Some(event) = stream.next_event()? {
///     lines.push(event.to_string());
/// }
/// assert_eq!(lines[2..], ["StartElement title", "Characters \"Tea\"", "EndElement title"]);
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An element begins.
    StartElement(Element<'a>),
    /// An element ends. Every element has this event, void elements too.
    EndElement(Element<'a>),
    /// A run of text. Where a tree would join two runs, as around a stray tag, they are two events.
    Characters(TextRun<'a>),
    /// A comment.
    Comment(Comment<'a>),
    /// The doctype.
    Doctype(Decl<'a>),
    /// A processing instruction.
    Pi(Pi<'a>),
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = match self {
            Self::StartElement(element) => Line::start_element(*element),
            Self::EndElement(element) => Line::element("EndElement", *element),
            Self::Characters(text) => Line::of_texts("Characters", &[&text.text()]),
            Self::Comment(comment) => Line::of_texts("Comment", &[&comment.text()]),
            Self::Doctype(decl) => Line::doctype(decl),
            Self::Pi(pi) => Line::pi(pi),
        };
        line.print(f)
    }
}

/// A run of text on a stream, which is decoded when asked for.
#[derive(Clone, Copy)]
pub struct TextRun<'a> {
    pub(super) records: &'a Records,
    pub(super) input: Excerpt<'a>,
    pub(super) entry: &'a Entry,
}

impl<'a> TextRun<'a> {
    #[inline]
    pub(crate) fn characters(&self) -> Characters<'a> {
        self.entry.source(self.input).characters(self.span(), self.entry.rules)
    }

    /// The input around it, unless it has waited for its turn.
    #[cfg(feature = "css")]
    pub(crate) fn source(&self) -> Excerpt<'a> {
        self.input
    }

    /// The text as the DOM has it. It is never empty.
    #[inline]
    pub fn text(&self) -> Cow<'a, str> {
        self.characters().text()
    }

    /// The text's bytes, exactly as they stand in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        BStr::new(self.characters().raw())
    }

    /// Where the text stands, in bytes from the start of the stream.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.entry.span.clone()
    }

    /// The element that the text is in, or `None` at the top level of a fragment.
    #[inline]
    pub fn parent(&self) -> Option<Element<'a>> {
        Element::new(self.records, self.input, self.entry.slot).unless_document()
    }

    /// The parent, its parent and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = Element<'a>> + Clone + use<'a> {
        iter::successors(self.parent(), Element::parent)
    }
}

impl fmt::Debug for TextRun<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.raw(), self.span())
    }
}
