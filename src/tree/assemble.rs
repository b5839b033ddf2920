//! Making a document from nodes that another layer gives.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::content::{AttributeList, Content, ElementData};
use super::{Document, Element, NodeKind, Options};
use crate::arena::{Arena, Edge, Linked, NodeId, Span, Spot};
use crate::construct::{OtherNames, QuirksMode, Settings, Subject};
use crate::names::{Name, Namespace};
use crate::serialize::Style;
use crate::unescape::Rules;

/// The rules that change nothing.
const VERBATIM: Rules = Rules::python(None);

/// A document under construction, whose nodes are spans of its source.
///
/// The sanitizer has that source from the start. A stream *records* each tag and text in a new one, so
/// attributes are read as lazily as in a parsed document. A recorded node tells callers no span.
#[derive(Clone)]
pub(crate) struct Assembler<'a>(Document<'a>);

#[cfg_attr(not(all(feature = "sanitize", feature = "select")), expect(dead_code))]
impl<'a> Assembler<'a> {
    /// Spans have 32 bits. A caller that records must stop at this [`size`](Self::size).
    pub(crate) const MAX_SIZE: usize = 1 << 31;

    /// Names that are not known ones will be those of `names`.
    pub(crate) fn new(
        source: &'a str,
        names: OtherNames,
        settings: Settings,
        quirks: QuirksMode,
    ) -> Self {
        let arena = Arena::new(Content::Document, 0);
        Self(Document::new(Cow::Borrowed(source), arena, names, settings, quirks))
    }

    pub(crate) fn for_recording(scripting: bool) -> Self {
        let settings = Settings { scripting, ..Options::new().settings };
        Self::new("", OtherNames::default(), settings, QuirksMode::NoQuirks)
    }

    /// A fragment with a copy of `element`, which must be in a recorded document.
    pub(crate) fn copy(element: Element<'_>) -> Document<'a> {
        let original = element.document();
        let mut copy = Self::for_recording(original.settings.scripting);
        copy.0.quirks_mode = original.quirks_mode;
        let mut parent = NodeId::ROOT;
        for edge in element.walk() {
            let spot = Spot::end_of(parent);
            match edge {
                Edge::Enter(id) => match original.node(id).kind() {
                    NodeKind::Element(it) => parent = copy.record_element(spot, it),
                    NodeKind::Comment(it) => copy.record(spot, Content::Comment, it.raw()),
                    NodeKind::Pi(it) => copy.record(spot, Content::Pi, it.raw()),
                    _ => copy.record_text(spot, &original.characters(id)),
                },
                Edge::Leave(id) if original.arena.element(id).is_some() => {
                    parent = copy.parent(parent)
                }
                Edge::Leave(_) => {}
            }
        }
        copy.0
    }

    /// Starts a recording afresh, with the memory that it has.
    pub(crate) fn clear(&mut self, is_quirks: bool) {
        let document = &mut self.0;
        document.source.to_mut().clear();
        document.arena.clear();
        document.texts.clear();
        document.cache.clear();
        document.names = OtherNames::default();
        document.quirks_mode = if is_quirks { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
    }

    pub(crate) fn document(&self) -> &Document<'a> {
        &self.0
    }

    /// The document, which will write itself in `style`.
    pub(crate) fn finish(self, style: Style) -> Document<'a> {
        Document { style, ..self.0 }
    }

    /// About how many bytes a recording holds.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.0.source.len() + self.0.arena.len() * size_of::<Linked<Content>>()
    }

    pub(crate) fn parent(&self, node: NodeId) -> NodeId {
        self.0.arena[node].parent.unwrap_or(NodeId::ROOT)
    }

    pub(crate) fn add(&mut self, spot: Spot, content: Content, span: Span) -> NodeId {
        self.0.arena.add(spot, content, span)
    }

    /// `tags` are its start tag and its end tag, each empty if the author did not write it.
    pub(crate) fn element(
        &mut self,
        spot: Spot,
        (namespace, name): (Namespace, Name),
        tags: [Span; 2],
        attributes: &[(Cow<'_, str>, Cow<'_, str>)],
    ) -> NodeId {
        let attributes = match attributes {
            [] => AttributeList::EMPTY,
            all => self.0.store_attributes(all.iter().map(|(name, value)| (name, value)).collect()),
        };
        let (is_written, end_tag) = (!tags[0].is_empty(), tags[1].start);
        let element = ElementData { name, namespace, attributes, end_tag, is_written };
        self.add(spot, Content::Element(element), tags[0])
    }

    /// Adds the text at `span`, to the text node before `spot` if there is one.
    pub(crate) fn text(&mut self, spot: Spot, span: Span, rules: Rules) {
        let arena = &mut self.0.arena;
        match arena.previous_at(spot).map(|id| (id, arena[id].content)) {
            Some((id, Content::Text(own)))
                if [own, rules] == [VERBATIM; 2] && arena[id].span.end == span.start =>
            {
                arena[id].span.end = span.end;
            }
            Some((id, content)) if content.is_text() => self.0.extend_text(id, span, rules),
            _ => _ = arena.add(spot, Content::Text(rules), span),
        }
    }

    /// The same for text that is not in the source.
    pub(crate) fn other_text(&mut self, spot: Spot, text: &str) {
        let last = self.0.arena.previous_at(spot).filter(|&id| self.0.arena[id].content.is_text());
        let node = last.unwrap_or_else(|| self.add(spot, Content::Text(VERBATIM), Span::default()));
        self.0.push_text(node, text);
    }

    pub(crate) fn record_element(&mut self, spot: Spot, element: impl Subject) -> NodeId {
        let (name, namespace) = (element.name_id(), element.namespace());
        let is_known = name != Name::NONE && name.spelling().is_some();
        let name = if is_known { name } else { self.0.names.intern(element.name()) };
        let (attributes, span) = match element.attribute_tag() {
            Some(tag) => (AttributeList::IN_START_TAG, self.append(&tag.raw().to_str_lossy())),
            None => (AttributeList::EMPTY, Span::default()),
        };
        let data = ElementData { attributes, ..ElementData::made(namespace, name) };
        self.add(spot, Content::Element(data), span)
    }

    pub(crate) fn record_text(&mut self, spot: Spot, text: &str) {
        let span = self.append(text);
        self.text(spot, span, VERBATIM);
    }

    /// Records a comment or a processing instruction.
    pub(crate) fn record(&mut self, spot: Spot, content: Content, markup: &[u8]) {
        let span = self.append(&markup.to_str_lossy());
        self.add(spot, content, span);
    }

    fn append(&mut self, text: &str) -> Span {
        let start = self.0.keep_markup(text);
        Span { start, end: self.0.source.len() as u32 }
    }
}
