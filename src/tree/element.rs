//! The view of a node that is an element.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::content::{AttributeList, ElementData, StoredAttribute};
use super::{Attribute, Namespace, Node};
use crate::construct::{has_class, tokenizer_options};
use crate::names::Name;
use crate::token::StartTag;

/// An element's name, namespace and attributes, from [`Node::as_element`] or an [`Event`](super::Event).
///
/// ```
/// let document = tagstream::tree::parse_fragment("<ul class='menu dark'><li>Tea<li>Milk", "div")?;
/// let list = document.root().first_child().and_then(|node| node.as_element()).unwrap();
/// assert!(list.is("ul") && list.has_class("menu"));
/// assert_eq!(list.children().map(|item| item.text()).collect::<Vec<_>>(), ["Tea", "Milk"]);
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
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

    /// Whether it is called `name`, in any namespace and any ASCII case.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The name's number. One that is not known in advance is the document's own.
    #[inline]
    pub(crate) fn id(&self) -> Name {
        self.data.name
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
                #[cfg(feature = "rewrite")]
                if let Some(edited) = self.edited() {
                    return edited.get(name).map(Cow::Borrowed);
                }
                let found = self.stored().iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
                found.map(|(_, value)| Cow::Borrowed(value.as_ref()))
            }
        }
    }

    /// The attributes in source order. No name occurs twice.
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'d>> + Clone + use<'d> {
        let namespace = self.data.namespace;
        // An edit leaves a gap, with no name, where it removes one.
        let stored =
            self.stored().iter().filter(|(name, _)| !name.is_empty()).map(move |(name, value)| {
                Attribute::new(namespace, Cow::Borrowed(name), Cow::Borrowed(value))
            });
        Attribute::all(namespace, self.start_tag()).chain(stored)
    }

    /// Whether `class` is one of the words of its `class` attribute, in the same case.
    pub fn has_class(&self, class: &str) -> bool {
        has_class(self.attr("class"), class)
    }

    /// The text of all under it, as for [`Node::text`].
    pub fn text(&self) -> Cow<'d, str> {
        self.node.text()
    }

    /// The elements directly in this one, in order. [`Node::children`] has the other nodes too.
    pub fn children(&self) -> impl Iterator<Item = Self> + Clone + use<'d> {
        self.node.children().filter_map(|child| child.as_element())
    }

    /// Where the end tag that closed the element stands in the input, in bytes, if one did.
    /// `</body>` and `</html>` close nothing, and an element that was implied or copied has none.
    pub fn end_tag_span(&self) -> Option<Range<usize>> {
        let start =
            Some(self.data.end_tag as usize).filter(|&start| start > 0 && self.data.is_written)?;
        let tag = tokenizer_options().tokenize(&self.node.document.source[start..]).next()?;
        Some(start..start + tag.raw().len())
    }

    /// The start tag, if the attributes are to be read from it.
    #[inline]
    pub(crate) fn start_tag(&self) -> Option<StartTag<'d>> {
        let is_there = self.data.attributes == AttributeList::IN_START_TAG;
        is_there.then(|| self.node.data().span.markup(&self.node.document.source).start_tag())
    }

    #[inline]
    pub(super) fn stored(&self) -> &'d [StoredAttribute<'d>] {
        #[cfg(feature = "rewrite")]
        if let Some(edited) = self.edited() {
            return edited.pairs();
        }
        let document = self.node.document;
        match document.attribute_lists.get(self.data.attributes.0 as usize) {
            Some(list) => &document.attributes[list.start as usize..list.end as usize],
            None => &[],
        }
    }

    #[cfg(feature = "rewrite")]
    #[inline]
    fn edited(&self) -> Option<&'d super::edit::EditedAttributes> {
        let document = self.node.document;
        document.edited_attributes.get(document.edited_index(self.data.attributes)?)
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}>", self.namespace().designator(), self.name())
    }
}
