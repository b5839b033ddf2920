//! The view of an element on a stream.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, iter};

use super::record::{DOCUMENT, Record, Records, Slot};
use crate::construct::{Attribute, Origin, Subject};
use crate::names::{Name, Namespace};
use crate::token::{EndTag, Excerpt, Lexeme, StartTag, has_class};

/// An element that starts or ends, or an ancestor of an event. It is borrowed until the next event.
///
/// ```
/// use tagstream::stream::{Event, Stream};
///
/// let mut stream = Stream::new();
/// stream.feed("<table class=prices><tr>")?;
/// let mut paths = Vec::new();
/// while let Some(event) = stream.next_event()? {
///     if let Event::StartElement(element) = event
///         && element.ancestors().any(|outer| outer.has_class("prices"))
///     {
///         paths.push((element.name().to_owned(), element.is_implied()));
///     }
/// }
/// assert_eq!(paths, [("tbody".into(), true), ("tr".into(), false)]);
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Element<'a> {
    records: &'a Records,
    input: Excerpt<'a>,
    slot: Slot,
    /// Whether this is the view of its end event. Before that, its end tag may or may not have been read.
    has_ended: bool,
}

impl<'a> Element<'a> {
    #[inline]
    pub(crate) fn new(records: &'a Records, input: Excerpt<'a>, slot: Slot) -> Self {
        Self { records, input, slot, has_ended: false }
    }

    #[inline]
    pub(super) fn ended(self, has_ended: bool) -> Self {
        Self { has_ended, ..self }
    }

    /// The name: in lower case, except for SVG names such as `foreignObject`.
    #[inline]
    pub fn name(&self) -> &'a str {
        match self.record() {
            Record { name: Name::NONE, spelling, .. } => spelling,
            record => record.name.spelling_in(record.namespace).unwrap_or_default(),
        }
    }

    /// Whether it is called `name`, in any namespace and any ASCII case.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// HTML, SVG or MathML.
    #[inline]
    pub fn namespace(&self) -> Namespace {
        self.record().namespace
    }

    /// The decoded value of the attribute called `name`, with any prefix and in any ASCII case.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Cow<'a, str>> {
        self.attribute_tag()?.attr(name)
    }

    /// The attributes in source order. No name occurs twice.
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'a>> + Clone + use<'a> {
        Attribute::all(self.namespace(), self.attribute_tag())
    }

    /// Whether `class` is one of the words of its `class` attribute, in the same case.
    pub fn has_class(&self, class: &str) -> bool {
        has_class(self.attr("class"), class)
    }

    /// Whether the parser made the element with no start tag of its own. Either the author left the tag
    /// out, or the element is a copy of an unclosed formatting element, with the same attributes.
    #[inline]
    pub fn is_implied(&self) -> bool {
        self.record().origin != Origin::Written
    }

    /// Its start tag, unless it [is implied](Self::is_implied).
    #[inline]
    pub fn start_tag(&self) -> Option<StartTag<'a>> {
        self.attribute_tag().filter(|_| !self.is_implied())
    }

    /// At the element's end event, the end tag that closed it, if any. `</body>` and `</html>` close nothing.
    #[inline]
    pub fn end_tag(&self) -> Option<EndTag<'a>> {
        self.record().end_tag.view(self.input).filter(|_| self.has_ended).map(Lexeme::end_tag)
    }

    /// Where its start tag stands, in bytes from the start of the stream.
    pub fn span(&self) -> Option<Range<u64>> {
        (!self.is_implied()).then(|| self.record().start_tag.span.clone())
    }

    /// The parent element, as the DOM has it now. Content that is moved out of a table has the
    /// table's parent as its parent, although the table has not ended.
    #[inline]
    pub fn parent(&self) -> Option<Self> {
        Self::new(self.records, self.input, self.record().parent).unless_document()
    }

    /// The parent, its parent and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        iter::successors(self.parent(), Self::parent)
    }

    #[inline]
    pub(crate) fn unless_document(self) -> Option<Self> {
        (self.slot != DOCUMENT).then_some(self)
    }

    #[inline]
    fn record(&self) -> &'a Record {
        &self.records[self.slot]
    }

    /// The tag that has its attributes. For a copy, that is the original's.
    #[inline]
    pub(crate) fn attribute_tag(&self) -> Option<StartTag<'a>> {
        self.record().start_tag.view(self.input).map(Lexeme::start_tag)
    }
}

/// What the layers above need beyond that.
impl Element<'_> {
    /// A small number that no other element has while this one lasts. It is never 0, which can so
    /// stand for the document. The parent of whatever an event inserts has always started.
    #[inline]
    pub(crate) fn slot(&self) -> Slot {
        self.slot
    }

    #[inline]
    pub(crate) fn parent_slot(&self) -> Slot {
        self.record().parent
    }

    /// Whether the document is in quirks mode.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn is_quirks(&self) -> bool {
        self.records.is_quirks
    }
}

#[cfg(feature = "rewrite")]
impl Element<'_> {
    /// Where the end tag that closed it stands, once that has been read.
    #[inline]
    pub(crate) fn end_tag_span(&self) -> Option<Range<u64>> {
        Some(self.record().end_tag.span.clone()).filter(|span| !span.is_empty())
    }

    /// Where its [attribute tag](Self::attribute_tag) stands, which is empty if it has none.
    #[inline]
    pub(crate) fn attribute_tag_span(&self) -> Range<u64> {
        self.record().start_tag.span.clone()
    }

    #[inline]
    pub(crate) fn origin(&self) -> Origin {
        self.record().origin
    }

    /// Whether its own markup closes it: its end tag, or for a void element its start tag.
    #[inline]
    pub(crate) fn ends_itself(&self) -> bool {
        self.record().ends_itself
    }
}

impl Subject for Element<'_> {
    #[inline]
    fn name_id(&self) -> Name {
        self.record().name
    }

    fn name(&self) -> &str {
        self.name()
    }

    #[inline]
    fn namespace(&self) -> Namespace {
        self.namespace()
    }

    #[inline]
    fn attribute_tag(&self) -> Option<StartTag<'_>> {
        self.attribute_tag()
    }

    #[inline]
    fn attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attr(name)
    }

    fn attrs(&self) -> impl Iterator<Item = Attribute<'_>> {
        self.attrs()
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}>", self.namespace().designator(), self.name())
    }
}
