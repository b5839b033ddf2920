//! What a document's nodes hold.

use crate::arena::{Arena, NodeId};
use crate::construct::{NewElement, Origin};
use crate::names::{Name, Namespace};
use crate::unescape::Rules;

#[derive(Clone, Copy)]
pub(crate) enum Content {
    Document,
    Doctype,
    Element(ElementData),
    /// The node's span, to be decoded by these rules.
    Text(Rules),
    /// Text that no one span has, by its index in `Document::texts`.
    StoredText(u32),
    Comment,
    Pi,
}

impl Content {
    #[inline]
    pub(super) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_) | Self::StoredText(_))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ElementData {
    pub(crate) name: Name,
    pub(super) namespace: Namespace,
    pub(super) attributes: AttributeList,
    /// Where the end tag starts, or 0 if the author wrote none.
    pub(super) end_tag: u32,
    /// Whether the node's span is its own start tag. A copy's only serves for its attributes.
    pub(super) is_written: bool,
}

impl ElementData {
    #[inline]
    pub(super) fn new(element: &NewElement<'_>) -> Self {
        Self {
            name: element.name,
            namespace: element.namespace,
            attributes: element.tag.map_or(AttributeList::EMPTY, |_| AttributeList::IN_START_TAG),
            end_tag: 0,
            is_written: element.origin == Origin::Written,
        }
    }

    /// An element that has no tags, and no attributes yet.
    pub(super) fn made(namespace: Namespace, name: Name) -> Self {
        Self { name, namespace, attributes: AttributeList::EMPTY, end_tag: 0, is_written: false }
    }

    /// The name if this is an HTML element.
    #[inline]
    pub(super) fn html_name(&self) -> Name {
        if self.namespace == Namespace::Html { self.name } else { Name::NONE }
    }
}

/// Where an element's attributes are: an index in `Document::attributes`, or one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct AttributeList(pub(super) u32);

impl AttributeList {
    pub(super) const IN_START_TAG: Self = Self(u32::MAX);
    pub(super) const EMPTY: Self = Self(u32::MAX - 1);
}

impl Arena<Content> {
    #[inline]
    pub(super) fn element(&self, node: NodeId) -> Option<&ElementData> {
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
    pub(super) fn html_name(&self, node: NodeId) -> Name {
        self.element(node).map_or(Name::NONE, ElementData::html_name)
    }
}
