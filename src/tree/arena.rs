//! The nodes, in one vector, and the links between them.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::filter::{Exposure, Fate};
use super::name::{Name, Namespace};
use crate::token::Kept;
use crate::unescape::Rules;

/// Names a node within its [`Document`](super::Document), without borrowing the document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);
    /// Stands for every element inside content that a filter drops. It is never linked.
    pub(super) const SINK: Self = Self(NonZeroU32::MIN.saturating_add(1));

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A range of the source. It is empty for what the parser implied.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The markup here, to be read through one of the tokenizer's views.
    #[inline]
    pub(super) fn token(self, source: &str) -> Kept<'_> {
        Kept::in_document(source, self.range())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Content {
    Document,
    Doctype,
    Element(ElementData),
    /// The node's span, to be decoded by these rules.
    Text(Rules),
    /// Text from several places in the source, by its index in `Arena::joined`.
    JoinedText(u32),
    Comment,
    Pi,
}

#[derive(Clone, Copy)]
pub(crate) struct ElementData {
    pub(crate) name: Name,
    pub(crate) namespace: Namespace,
    pub(super) attributes: AttributeList,
    /// Where the end tag starts, or 0 if the author wrote none.
    pub(super) end_tag: u32,
    /// Whether the parser made it as a copy, so that its span only serves for its attributes.
    pub(super) is_copy: bool,
    #[cfg_attr(not(feature = "sanitize"), allow(dead_code))]
    pub(crate) fate: Fate,
    pub(super) exposure: Exposure,
}

impl ElementData {
    /// The name if this is an HTML element.
    #[inline]
    pub(crate) fn html_name(&self) -> Name {
        if self.namespace == Namespace::Html { self.name } else { Name::NONE }
    }
}

/// Where an element's attributes are: an index in `Document::attribute_lists`, or one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct AttributeList(pub(super) u32);

impl AttributeList {
    pub(super) const IN_START_TAG: Self = Self(u32::MAX);
    pub(super) const EMPTY: Self = Self(u32::MAX - 1);
}

#[derive(Clone, Copy)]
pub(crate) struct NodeData {
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    pub(crate) last_child: Option<NodeId>,
    pub(crate) previous: Option<NodeId>,
    pub(crate) next: Option<NodeId>,
    pub(crate) span: Span,
    pub(crate) content: Content,
}

impl NodeData {
    #[inline(always)]
    fn new(content: Content, span: Span) -> Self {
        let [parent, first_child, last_child, previous, next] = [None; 5];
        Self { parent, first_child, last_child, previous, next, span, content }
    }
}

/// A place for a node: in `parent`, and before `before` or else at the end.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) parent: NodeId,
    pub(super) before: Option<NodeId>,
}

impl Place {
    #[inline]
    pub(crate) fn end_of(parent: NodeId) -> Self {
        Self { parent, before: None }
    }
}

#[derive(Clone)]
pub(crate) struct Arena {
    nodes: Vec<NodeData>,
    joined: Vec<String>,
}

impl Arena {
    #[inline]
    pub(crate) fn with_capacity(nodes: usize) -> Self {
        let mut arena = Self { nodes: Vec::with_capacity(nodes + 2), joined: Vec::new() };
        for _root_and_sink in 0..2 {
            arena.create(Content::Document, Span::default());
        }
        arena
    }

    pub(super) fn contains(&self, id: NodeId) -> bool {
        id != NodeId::SINK && id.index() < self.nodes.len()
    }

    /// The node `first` and all that were made after it.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn nodes_from(&self, first: NodeId) -> &[NodeData] {
        &self.nodes[first.index()..]
    }

    /// A node that is not linked yet.
    #[inline]
    pub(super) fn create(&mut self, content: Content, span: Span) -> NodeId {
        let id = self.next_id();
        self.nodes.push(NodeData::new(content, span));
        id
    }

    /// A new node at `place`.
    #[inline(always)]
    pub(crate) fn add(&mut self, place: Place, content: Content, span: Span) -> NodeId {
        let id = self.next_id();
        let previous = self.link_neighbours(place, id);
        self.nodes.push(NodeData {
            parent: Some(place.parent),
            previous,
            next: place.before,
            ..NodeData::new(content, span)
        });
        id
    }

    /// The node budget keeps ids within 32 bits.
    #[inline]
    fn next_id(&self) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32))
    }

    /// Points the nodes around `place` at `node`, and returns its previous sibling.
    #[inline(always)]
    fn link_neighbours(&mut self, place: Place, node: NodeId) -> Option<NodeId> {
        let previous = match place.before {
            Some(next) => self[next].previous.replace(node),
            None => self[place.parent].last_child.replace(node),
        };
        match previous {
            Some(previous) => self[previous].next = Some(node),
            None => self[place.parent].first_child = Some(node),
        }
        previous
    }

    pub(super) fn detach(&mut self, node: NodeId) {
        let data = &mut self[node];
        let Some(parent) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => self[previous].next = next,
            None => self[parent].first_child = next,
        }
        match next {
            Some(next) => self[next].previous = previous,
            None => self[parent].last_child = previous,
        }
    }

    /// Moves a linked or unlinked node. Moving it into the sink only detaches it.
    pub(super) fn move_to(&mut self, place: Place, node: NodeId) {
        self.detach(node);
        if node != NodeId::SINK && place.parent != NodeId::SINK {
            let previous = self.link_neighbours(place, node);
            let data = &mut self[node];
            (data.parent, data.previous, data.next) = (Some(place.parent), previous, place.before);
        }
    }

    /// Inserts the text at `span` of `source`, as part of the text node before `place` if there is
    /// one. Returns whether that took a new node.
    #[inline(always)]
    pub(crate) fn insert_text(
        &mut self,
        place: Place,
        source: &str,
        span: Span,
        rules: Rules,
    ) -> bool {
        if let Some(text) = self.text_before(place) {
            rules.append(&source[span.range()], self.extend_text(text, source, span));
            return false;
        }
        self.add(place, Content::Text(rules), span);
        true
    }

    #[inline(always)]
    fn text_before(&self, place: Place) -> Option<NodeId> {
        let previous =
            place.before.map_or(self[place.parent].last_child, |next| self[next].previous)?;
        matches!(self[previous].content, Content::Text(_) | Content::JoinedText(_))
            .then_some(previous)
    }

    /// The buffer of a text node that is about to gain the text at `span`.
    fn extend_text(&mut self, node: NodeId, source: &str, span: Span) -> &mut String {
        let index = match self[node].content {
            Content::JoinedText(index) => index as usize,
            _ => {
                let first = self.text(node, source);
                let mut text = String::with_capacity(2 * (first.len() + span.range().len()));
                text.push_str(&first);
                self.joined.push(text);
                self[node].content = Content::JoinedText(self.joined.len() as u32 - 1);
                self.joined.len() - 1
            }
        };
        let whole = &mut self[node].span;
        *whole = Span { start: whole.start.min(span.start), end: whole.end.max(span.end) };
        &mut self.joined[index]
    }

    /// The characters of a text node. Other nodes have none.
    #[inline]
    pub(crate) fn text<'a>(&'a self, node: NodeId, source: &'a str) -> Cow<'a, str> {
        match self[node].content {
            Content::Text(rules) => rules.apply(&source[self[node].span.range()]),
            Content::JoinedText(index) => Cow::Borrowed(&self.joined[index as usize]),
            _ => Cow::Borrowed(""),
        }
    }

    #[inline]
    pub(crate) fn element(&self, node: NodeId) -> Option<&ElementData> {
        match &self[node].content {
            Content::Element(element) => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn element_mut(&mut self, node: NodeId) -> Option<&mut ElementData> {
        match &mut self[node].content {
            Content::Element(element) => Some(element),
            _ => None,
        }
    }

    /// The name of `node` if it is an HTML element.
    #[inline]
    pub(crate) fn html_name(&self, node: NodeId) -> Name {
        self.element(node).map_or(Name::NONE, ElementData::html_name)
    }
}

impl Index<NodeId> for Arena {
    type Output = NodeData;

    #[inline]
    fn index(&self, id: NodeId) -> &NodeData {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Arena {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut NodeData {
        &mut self.nodes[id.index()]
    }
}
