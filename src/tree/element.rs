//! The view of a node that is an element.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Range};
use std::{fmt, iter};

use super::content::{AttributeList, ElementData};
use super::{Attribute, Namespace, Node};
use crate::arena::Span;
use crate::construct::{Subject, tokenizer_options};
use crate::edit::Attributes;
use crate::names::Name;
use crate::token::{StartTag, has_class};

/// An element's name, namespace and attributes, from [`Node::as_element`] or an [`Event`](super::Event).
///
/// It also has every method of its [`Node`], and prints as HTML.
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
    /// The element as a node.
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

    /// HTML, SVG or MathML.
    pub fn namespace(&self) -> Namespace {
        self.data.namespace
    }

    /// The decoded value of the attribute called `name`, with any prefix and in any ASCII case.
    #[inline]
    pub fn attr(&self, name: &str) -> Option<Cow<'d, str>> {
        match self.start_tag() {
            Some(tag) => tag.attr(name),
            None => self.stored_attr(name),
        }
    }

    #[cold]
    fn stored_attr(&self, name: &str) -> Option<Cow<'d, str>> {
        self.stored()?.get(name)?.map(Cow::Borrowed)
    }

    /// The attributes in source order. No name occurs twice.
    #[inline]
    pub fn attrs(&self) -> impl Iterator<Item = Attribute<'d>> + Clone + use<'d> {
        let namespace = self.data.namespace;
        let decoded = self
            .stored()
            .into_iter()
            .flat_map(Attributes::iter)
            .filter_map(move |it| Some(Attribute::new(namespace, it.0.into(), it.1?.into())));
        Attribute::all(namespace, self.start_tag()).chain(decoded)
    }

    /// Whether `class` is one of the words of its `class` attribute, in the same case.
    pub fn has_class(&self, class: &str) -> bool {
        let stored = self.stored().and_then(|stored| stored.has_class(class));
        stored.unwrap_or_else(|| has_class(self.attr("class"), class))
    }

    /// The words of its `class` attribute, in order.
    pub fn classes(&self) -> impl Iterator<Item = Cow<'d, str>> + Clone + use<'d> {
        let words: Vec<_> = match self.attr("class").unwrap_or_default() {
            Cow::Borrowed(all) => all.split_ascii_whitespace().map(Cow::Borrowed).collect(),
            Cow::Owned(all) => {
                all.split_ascii_whitespace().map(|word| word.to_owned().into()).collect()
            }
        };
        words.into_iter()
    }

    /// The elements directly in this one, in order. [`Node::children`] has the other nodes too.
    pub fn children(&self) -> impl Iterator<Item = Self> + Clone + use<'d> {
        self.node.children().filter_map(|child| child.as_element())
    }

    /// The parent, if it is an element and not the document.
    pub fn parent_element(&self) -> Option<Self> {
        self.parent()?.as_element()
    }

    /// The nearest element before this one in its parent.
    pub fn previous_element_sibling(&self) -> Option<Self> {
        iter::successors(self.previous_sibling(), Node::previous_sibling)
            .find_map(|node| node.as_element())
    }

    /// The nearest element after this one in its parent.
    pub fn next_element_sibling(&self) -> Option<Self> {
        iter::successors(self.next_sibling(), Node::next_sibling).find_map(|node| node.as_element())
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
        Some(self.attribute_span()?.markup(&self.node.document.source).start_tag())
    }

    /// Where that [start tag](Self::start_tag) stands.
    #[inline]
    pub(crate) fn attribute_span(&self) -> Option<Span> {
        let is_there = self.data.attributes == AttributeList::IN_START_TAG;
        is_there.then_some(self.node.data().span)
    }

    #[inline]
    pub(super) fn stored(&self) -> Option<&'d Attributes> {
        self.node.document.attributes.get(self.data.attributes.0 as usize)
    }
}

impl Subject for Element<'_> {
    #[inline]
    fn name_id(&self) -> Name {
        self.data.name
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
        self.start_tag()
    }

    #[inline]
    fn attr(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attr(name)
    }

    fn attrs(&self) -> impl Iterator<Item = Attribute<'_>> {
        self.attrs()
    }
}

impl<'d> Deref for Element<'d> {
    type Target = Node<'d>;

    #[inline]
    fn deref(&self) -> &Node<'d> {
        &self.node
    }
}

impl<'d> From<Element<'d>> for Node<'d> {
    fn from(element: Element<'d>) -> Self {
        element.node
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Element<'_> {}

impl Hash for Element<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node.hash(state);
    }
}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node.fmt(f)
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}{}>", self.namespace().designator(), self.name())
    }
}
