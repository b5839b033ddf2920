//! Making a document from nodes that another layer gives in document order.

use std::borrow::Cow;

use super::Document;
use super::content::{Content, ElementData, StoredAttribute};
use crate::arena::{Arena, NodeId, Span, Spot};
use crate::construct::{OtherNames, QuirksMode, Settings};
use crate::names::{Name, Namespace};
use crate::serialize::Style;
use crate::unescape::Rules;

/// Adds each node to the end of the element that was started last and has not ended.
pub(crate) struct Assembler<'a> {
    document: Document<'a>,
    parent: NodeId,
}

impl<'a> Assembler<'a> {
    /// Spans will be those of `source`, and names that are not known ones those of `names`.
    pub(crate) fn new(
        source: Cow<'a, str>,
        names: OtherNames,
        settings: Settings,
        quirks_mode: QuirksMode,
    ) -> Self {
        let arena = Arena::new(Content::Document, 0);
        let document = Document::new(source, arena, names, settings, quirks_mode);
        Self { document, parent: NodeId::ROOT }
    }

    /// `tags` are its start tag and its end tag, each empty if the author did not write it.
    pub(crate) fn start_element(
        &mut self,
        name: Name,
        namespace: Namespace,
        tags: [Span; 2],
        attributes: impl IntoIterator<Item = StoredAttribute<'a>>,
    ) {
        let attributes = self.document.store_attributes(attributes);
        let (is_written, end_tag) = (!tags[0].is_empty(), tags[1].start);
        let element = ElementData { name, namespace, attributes, end_tag, is_written };
        self.parent = self.add(Content::Element(element), tags[0]);
    }

    pub(crate) fn end_element(&mut self) {
        self.parent = self.document.arena[self.parent].parent.unwrap_or(NodeId::ROOT);
    }

    pub(crate) fn source_text(&mut self, span: Span, rules: Rules) {
        match self.last_text() {
            Some(last) => self.document.extend_text(last, span, rules),
            None => drop(self.add(Content::Text(rules), span)),
        }
    }

    /// Adds text that is not in the source.
    pub(crate) fn text(&mut self, text: &str) {
        match self.last_text() {
            Some(last) => self.document.push_text(last, text),
            None => {
                let content = self.document.store_text(text.to_owned());
                self.add(content, Span::default());
            }
        }
    }

    pub(crate) fn comment(&mut self, span: Span) {
        self.add(Content::Comment, span);
    }

    pub(crate) fn doctype(&mut self, span: Span) {
        self.add(Content::Doctype, span);
    }

    /// The document, which will write itself in `style`.
    pub(crate) fn finish(self, style: Style) -> Document<'a> {
        Document { style, ..self.document }
    }

    fn last_text(&self) -> Option<NodeId> {
        let arena = &self.document.arena;
        arena[self.parent].last_child.filter(|&last| arena[last].content.is_text())
    }

    fn add(&mut self, content: Content, span: Span) -> NodeId {
        self.document.arena.add(Spot::end_of(self.parent), content, span)
    }
}
