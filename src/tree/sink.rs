//! The sink that makes a [`Document`]. It stores spans, and reads the source only at the end.

use std::mem;

use super::content::{Content, ElementData};
use super::{Document, Error};
use crate::arena::{Arena, NodeId, RepeatedTags, Span};
use crate::construct::{Driver, NewElement, Place, Sink};
use crate::names::Name;
use crate::token::{Characters, EndTag, StartTag, Token};
use crate::unescape::Rules;

#[derive(Default)]
pub(super) struct DocumentSink {
    arena: Arena<Content>,
    /// Text that goes at the end of a text node.
    joins: Vec<(NodeId, Span, Rules)>,
    repeated_tags: RepeatedTags,
    form_owners: Vec<(NodeId, NodeId)>,
    has_selectedcontent: bool,
}

impl DocumentSink {
    #[inline]
    pub(super) fn new(source_len: usize) -> Self {
        Self { arena: Arena::new(Content::Document, source_len), ..Self::default() }
    }
}

impl Sink for DocumentSink {
    type Node = NodeId;

    const DOCUMENT: NodeId = NodeId::ROOT;
    const KEEPS_NODES: bool = true;

    #[inline(always)]
    fn insert_element(&mut self, place: Place<NodeId>, element: NewElement<'_>) -> NodeId {
        self.has_selectedcontent |= element.name == Name::SELECTEDCONTENT;
        let span = element.tag.map_or(Span::default(), |tag| Span::new(tag.span()));
        self.arena.add(self.arena.spot(place), Content::Element(ElementData::new(&element)), span)
    }

    #[inline(always)]
    fn insert_text(&mut self, place: Place<NodeId>, text: &Characters<'_>) -> bool {
        let (spot, span) = (self.arena.spot(place), Span::new(text.span()));
        match self.arena.previous_at(spot) {
            Some(previous) if self.arena[previous].content.is_text() => {
                self.joins.push((previous, span, text.rules()));
                false
            }
            _ => {
                self.arena.add(spot, Content::Text(text.rules()), span);
                true
            }
        }
    }

    fn insert_markup(&mut self, place: Place<NodeId>, token: &Token<'_>) -> bool {
        let content = match token {
            Token::Decl(_) => Content::Doctype,
            Token::Pi(_) => Content::Pi,
            _ => Content::Comment,
        };
        self.arena.add(self.arena.spot(place), content, Span::new(token.span()));
        true
    }

    #[inline]
    fn note_end_tag(&mut self, element: NodeId, tag: &EndTag<'_>) {
        if let Some(element) = self.arena.element_mut(element) {
            element.end_tag = tag.span().start as u32;
        }
    }

    fn associate(&mut self, input: NodeId, form: NodeId) {
        self.form_owners.push((input, form));
    }

    fn move_to(&mut self, place: Place<NodeId>, block: NodeId) {
        self.arena.move_to(self.arena.spot(place), block);
    }

    fn gather_children(&mut self, block: NodeId, last: NodeId) {
        self.arena.gather_children(block, last);
    }

    fn remove(&mut self, body: NodeId) {
        self.arena.detach(body);
    }

    fn merge_attributes(&mut self, element: NodeId, tag: &StartTag<'_>) {
        self.repeated_tags.push(element, self.arena[element].span, Span::new(tag.span()));
    }
}

/// The document that a finished parse has built. Moving all of the driver would cost a snippet more.
#[inline]
pub(super) fn take_document<'a>(
    driver: &mut Driver<'a, DocumentSink>,
) -> Result<Document<'a>, Error> {
    let (source, parse) = (driver.take_text(), &mut driver.parse);
    let (settings, quirks_mode, nodes) = (*parse.settings(), parse.quirks_mode(), parse.nodes());
    let (may_be_too_deep, names) = (parse.may_be_too_deep(), mem::take(&mut parse.names));
    let DocumentSink { arena, joins, repeated_tags, form_owners, has_selectedcontent } =
        mem::take(&mut parse.sink);
    let mut document = Document::new(source, arena, names, settings, quirks_mode);
    document.form_owners = form_owners;
    for (node, span, rules) in joins {
        document.extend_text(node, span, rules);
    }
    let merged = repeated_tags.merge(&document.source).map(|(node, attributes)| {
        (node, attributes.map(|attr| (attr.name(), attr.value().unwrap_or_default())).collect())
    });
    for (node, attributes) in Vec::from_iter(merged) {
        document.set_attributes(node, attributes);
    }
    if has_selectedcontent {
        document.fill_selectedcontent(nodes)?;
    }
    if may_be_too_deep || has_selectedcontent {
        for parent in document.arena.flatten(settings.deepest_parent(), |_| false) {
            document.join_texts(parent);
        }
    }
    Ok(document)
}
