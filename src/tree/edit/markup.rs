//! Parsing new markup for its place, and making its nodes a document's own.
//!
//! The markup is kept after the input in the document's source, so its nodes are read like any others.

use std::iter;

use crate::arena::{Edge, NodeId, Span, Spot};
use crate::construct::Settings;
use crate::edit::{Context, EditError};
use crate::names::{KNOWN, Name};
use crate::serialize::{Style, Writer};
use crate::tree::content::{AttributeList, Content, ElementData};
use crate::tree::options::check_len;
use crate::tree::sink::{self, DocumentSink};
use crate::tree::{Attribute, Document, Element, Node, Options};

/// Parses `html`, which has been [checked](Context::check_markup), as a fragment.
pub(super) fn parse(
    context: Context,
    html: &str,
    limits: Settings,
) -> Result<Document<'_>, EditError> {
    let mut driver = context.driver(html, limits, DocumentSink::new(html.len()));
    let parsed = check_len(html.len()).and_then(|()| driver.run_all());
    parsed.and_then(|_| sink::take_document(&mut driver)).map_err(|_| EditError::TooLarge)
}

/// Parses a wrapper. Returns it with the element that is to hold the content, and the inside of that.
pub(super) fn parse_wrapper(
    context: Context,
    html: &str,
    limits: Settings,
) -> Result<(Document<'_>, NodeId, Context), EditError> {
    context.check_holds_markup()?;
    context.for_adding().check_markup(html)?;
    let wrapper = parse(context.for_adding(), html, limits)?;
    let first = wrapper.root().children().find_map(|node| node.as_element());
    let chain = iter::successors(first, |element| element.children().next());
    let holder = chain.clone().last().ok_or(EditError::NoWrapper { offset: None })?.id();
    let inner = chain.fold(context, Document::inside);
    inner.check_holds_markup()?;
    Ok((wrapper, holder, inner))
}

/// Balanced markup for the nodes that `html` makes in `context`.
pub(crate) fn mend(context: Context, html: &str) -> Result<String, EditError> {
    let fragment = parse(context, html, Options::new().settings)?;
    let mut writer = Writer::new(Style::Lossless, String::new());
    for edge in fragment.root().walk() {
        let (Edge::Enter(id) | Edge::Leave(id)) = edge;
        // In a page, these would stand beside the page's own.
        let is_filler = |it: Element<'_>| {
            matches!(it.data.html_name(), Name::HEAD | Name::BODY)
                && !it.data.is_written
                && it.first_child().is_none()
        };
        if !fragment.node(id).as_element().is_some_and(is_filler) {
            fragment.write(edge, &mut writer);
        }
    }
    Ok(writer.out)
}

/// The markup that a wrapper has before and after its content, and the context of that.
pub(crate) fn wrapper_halves(
    context: Context,
    html: &str,
) -> Result<(String, String, Context), EditError> {
    let (wrapper, holder, inner) = parse_wrapper(context, html, Options::new().settings)?;
    let (mut writer, mut middle) = (Writer::new(Style::Lossless, String::new()), 0);
    for edge in wrapper.root().walk() {
        if matches!(edge, Edge::Leave(id) if id == holder) {
            middle = writer.out.len();
        }
        wrapper.write(edge, &mut writer);
    }
    let closing = writer.out.split_off(middle);
    Ok((writer.out, closing, inner))
}

impl Document<'_> {
    /// Adds `markup` to the source, and returns where it starts.
    pub(super) fn keep_markup(&mut self, markup: &str) -> u32 {
        let start = self.source.len() as u32;
        self.source.to_mut().push_str(markup);
        start
    }

    /// Puts copies of the nodes of `fragment` at `top`. Returns the copy of `followed`.
    pub(super) fn graft(&mut self, top: Spot, fragment: &Document<'_>, followed: NodeId) -> NodeId {
        let offset = self.keep_markup(&fragment.source);
        let (mut spot, mut found) = (top, top.parent);
        for edge in fragment.root().children().flat_map(|child| child.walk()) {
            let parent = match edge {
                Edge::Enter(id) => {
                    let Span { start, end } = fragment.arena[id].span;
                    let content = self.adopt(fragment.node(id));
                    let copy = self.arena.add(
                        spot,
                        content,
                        Span { start: start + offset, end: end + offset },
                    );
                    found = if id == followed { copy } else { found };
                    copy
                }
                Edge::Leave(_) => self.arena[spot.parent].parent.unwrap_or(top.parent),
            };
            spot = if parent == top.parent { top } else { Spot::end_of(parent) };
        }
        found
    }

    fn adopt(&mut self, node: Node<'_>) -> Content {
        let Some(element) = node.as_element() else {
            let is_stored = matches!(node.data().content, Content::StoredText(_));
            return if is_stored {
                self.store_text(node.text().into_owned())
            } else {
                node.data().content
            };
        };
        let mut data = ElementData { end_tag: 0, is_written: false, ..*element.data };
        if data.name.index() >= KNOWN {
            data.name = self.names.intern(element.name());
        }
        if ![AttributeList::IN_START_TAG, AttributeList::EMPTY].contains(&data.attributes) {
            data.attributes =
                self.store_edited(element.attrs().map(Attribute::into_pair).collect());
        }
        Content::Element(data)
    }
}
