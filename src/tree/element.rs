//! The view of a node that is an element.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::arena::{AttributeList, ElementData};
use super::filter::StoredAttribute;
use super::{Attribute, Namespace, Node};
use crate::token::StartTag;
use crate::tokenizer::tokenize;

/// An element's name, namespace and attributes, from [`Node::as_element`] or an [`Event`](super::Event).
#[derive(Clone, Copy)]
pub struct Element<'d> {
    pub(super) node: Node<'d>,
    pub(super) data: &'d ElementData,
}

impl<'d> Element<'d> {
    /// The element as a node, for its text, span and relatives.
    pub fn node(&self) -> Node<'d> {
        self.node
    }

    /// The name: in lower case, except for SVG names such as `foreignObject`.
    #[inline]
    pub fn name(&self) -> &'d str {
        self.node.document.names.spell(self.data.name, self.data.namespace)
    }

    /// HTML, SVG or MathML.
    pub fn namespace(&self) -> Namespace {
        self.data.namespace
    }

    /// The decoded value of the attribute called `name`, with any prefix and in any ASCII case.
    pub fn attr(&self, name: &str) -> Option<Cow<'d, str>> {
        match self.start_tag() {
            Some(tag) => tag.attr(name),
            None => {
                let found = self.stored().iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
                found.map(|(_, value)| Cow::Borrowed(value.as_ref()))
            }
        }
    }

    /// The attributes in source order. No name occurs twice.
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'d>> + Clone + use<'d> {
        let namespace = self.data.namespace;
        let parsed = self.start_tag().into_iter().flat_map(|tag| tag.attrs());
        let parsed = parsed.map(|attr| (attr.name(), attr.value().unwrap_or_default()));
        let stored = self
            .stored()
            .iter()
            .map(|(name, value)| (Cow::Borrowed(&**name), Cow::Borrowed(&**value)));
        parsed.chain(stored).map(move |(name, value)| Attribute::new(namespace, name, value))
    }

    /// Where the end tag that closed the element stands in the input, in bytes, if one did.
    /// `</body>` and `</html>` close nothing.
    pub fn end_tag_span(&self) -> Option<Range<usize>> {
        let start = Some(self.data.end_tag as usize).filter(|&start| start > 0)?;
        let tag = tokenize(&self.node.document.source[start..]).next()?;
        Some(start..start + tag.raw().len())
    }

    /// The start tag, if the attributes are to be read from it.
    #[inline]
    pub(crate) fn start_tag(&self) -> Option<StartTag<'d>> {
        let is_there = self.data.attributes == AttributeList::IN_START_TAG;
        is_there.then(|| self.node.data().span.token(&self.node.document.source).start_tag())
    }

    #[inline]
    pub(super) fn stored(&self) -> &'d [StoredAttribute<'d>] {
        let document = self.node.document;
        match document.attribute_lists.get(self.data.attributes.0 as usize) {
            Some(list) => &document.attributes[list.start as usize..list.end as usize],
            None => &[],
        }
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}>", self.namespace().designator(), self.name())
    }
}
