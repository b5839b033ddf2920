//! Handles on a document's nodes.

use std::any::Any;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, iter, ptr};

use super::content::Content;
use super::{Document, Element};
use crate::arena::{Edge, Linked, NodeId, Walk};
use crate::names::Name;
use crate::token::{Comment, Decl, Pi};

/// A node of a [`Document`]. It is cheap to copy, and prints as HTML.
///
/// A `template` has its content as its children.
///
/// ```
/// let document = tagstream::tree::parse("<p>See <a class=more href=/menu>the menu</a>")?;
/// let link = document.root().descendants().find(|node| node.has_class("more")).unwrap();
/// assert_eq!((link.name(), link.attr("href")), (Some("a"), Some("/menu".into())));
/// assert_eq!(link.parent().unwrap().text(), "See the menu");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub(super) document: &'d Document<'d>,
    id: NodeId,
}

/// What a node is, with a view of it where there is more to tell.
///
/// ```
/// use tagstream::tree::{self, NodeKind};
///
/// let document = tree::parse("<p>Tea<!--sold out-->")?;
/// let comment = document.root().descendants().find_map(|node| match node.kind() {
///     NodeKind::Comment(comment) => Some(comment.text()),
///     _ => None,
/// });
/// assert_eq!(comment.unwrap(), "sold out");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum NodeKind<'d> {
    /// The root of a document or fragment.
    Document,
    /// The doctype.
    Doctype(Decl<'d>),
    /// An element.
    Element(Element<'d>),
    /// A run of text; see [`Node::text`].
    Text,
    /// A comment.
    Comment(Comment<'d>),
    /// A processing instruction.
    Pi(Pi<'d>),
}

impl<'d> Node<'d> {
    #[inline]
    pub(crate) fn new(document: &'d Document<'d>, id: NodeId) -> Self {
        Self { document, id }
    }

    #[inline]
    pub(crate) fn document(&self) -> &'d Document<'d> {
        self.document
    }

    /// An id that [`Document::get`] turns back into this node.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// What the node is.
    #[inline]
    pub fn kind(&self) -> NodeKind<'d> {
        let data = self.data();
        let token = || data.span.markup(&self.document.source);
        match &data.content {
            Content::Document => NodeKind::Document,
            Content::Doctype => NodeKind::Doctype(token().decl()),
            Content::Element(data) => NodeKind::Element(Element { node: *self, data }),
            Content::Text(_) | Content::StoredText(_) => NodeKind::Text,
            Content::Comment => NodeKind::Comment(token().comment()),
            Content::Pi => NodeKind::Pi(token().pi()),
        }
    }

    /// The node's name, namespace and attributes, if it is an element.
    #[inline]
    pub fn as_element(&self) -> Option<Element<'d>> {
        self.document.arena.element(self.id).map(|data| Element { node: *self, data })
    }

    /// Whether this is an element called `name`, in any namespace and any ASCII case.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.as_element().is_some_and(|element| element.is(name))
    }

    /// The [name](Element::name), if this is an element.
    pub fn name(&self) -> Option<&'d str> {
        self.as_element().map(|element| element.name())
    }

    /// The decoded value of the [attribute](Element::attr) `name`, if this is an element that has it.
    pub fn attr(&self, name: &str) -> Option<Cow<'d, str>> {
        self.as_element()?.attr(name)
    }

    /// Whether this is an element that [has this class](Element::has_class).
    pub fn has_class(&self, class: &str) -> bool {
        self.as_element().is_some_and(|element| element.has_class(class))
    }

    /// The node that this one is in.
    pub fn parent(&self) -> Option<Self> {
        self.follow(self.data().parent)
    }

    /// The first node in this one.
    pub fn first_child(&self) -> Option<Self> {
        self.follow(self.data().first_child)
    }

    /// The last node in this one.
    pub fn last_child(&self) -> Option<Self> {
        self.follow(self.data().last_child)
    }

    /// The node before this one in its parent.
    pub fn previous_sibling(&self) -> Option<Self> {
        self.follow(self.data().previous)
    }

    /// The node after this one in its parent.
    pub fn next_sibling(&self) -> Option<Self> {
        self.follow(self.data().next)
    }

    /// The nodes directly in this one, in order.
    pub fn children(&self) -> impl Iterator<Item = Self> + Clone + use<'d> {
        iter::successors(self.first_child(), Self::next_sibling)
    }

    /// The parent, its parent and so on, up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + Clone + use<'d> {
        iter::successors(self.parent(), Self::parent)
    }

    /// Every node under this one, in document order.
    pub fn descendants(&self) -> impl Iterator<Item = Self> + Clone + use<'d> {
        let document = self.document;
        self.walk().skip(1).filter_map(move |edge| match edge {
            Edge::Enter(id) => Some(Self::new(document, id)),
            Edge::Leave(_) => None,
        })
    }

    /// The elements under this node that are a part of the page, as those in a `template` are not.
    pub(crate) fn elements_in_use(&self) -> impl Iterator<Item = Element<'d>> + use<'d> {
        let (document, mut walk) = (self.document, self.walk());
        walk.next();
        iter::from_fn(move || {
            let element = walk.find_map(|edge| match edge {
                Edge::Enter(id) => Self::new(document, id).as_element(),
                Edge::Leave(_) => None,
            })?;
            if element.data.html_name() == Name::TEMPLATE {
                walk.skip_children(element.id());
            }
            Some(element)
        })
    }

    /// The text of this node and all under it, like the DOM's `textContent`: with scripts and
    /// styles, but without comments or the content of templates below it.
    ///
    /// A comment or processing instruction itself gives its data.
    pub fn text(&self) -> Cow<'d, str> {
        match self.kind() {
            NodeKind::Text => return self.document.characters(self.id),
            NodeKind::Comment(comment) => return comment.text(),
            NodeKind::Pi(pi) => return pi.data(),
            _ => {}
        }
        let arena = &self.document.arena;
        let mut text = Cow::Borrowed("");
        let mut walk = self.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(id) if id != self.id && arena.html_name(id) == Name::TEMPLATE => {
                    walk.skip_children(id)
                }
                Edge::Enter(id) => text += self.document.characters(id),
                Edge::Leave(_) => {}
            }
        }
        text
    }

    #[inline]
    pub(crate) fn is_text(&self) -> bool {
        self.data().content.is_text()
    }

    /// The text of a text node. Other nodes have none.
    #[inline]
    pub(crate) fn characters(&self) -> Cow<'d, str> {
        self.document.characters(self.id)
    }

    /// True only for a text node that is a newline and any more whitespace.
    #[inline]
    pub(crate) fn is_indentation(&self) -> bool {
        self.document.is_indentation(self.id)
    }

    /// Where the node stands in the input, in bytes.
    ///
    /// An element's span is its start tag's, and an implied or copied element has none. Text that was joined
    /// from several places spans them all. A node that an edit has made has no span.
    pub fn span(&self) -> Option<Range<usize>> {
        let span = self.data().span;
        let is_own = self.as_element().is_none_or(|element| element.data.is_written);
        let is_in_input = span.range().start < self.document.input_len;
        (!span.is_empty() && is_own && is_in_input).then(|| span.range())
    }

    /// Where the node stands in the input with all that is in it: for an element, from its start tag
    /// through its end tag. If a tag is missing, the span starts or ends with the element's content.
    ///
    /// ```
    /// let html = "<ul><li><b>Tea</b> time<li>Milk</ul>";
    /// let document = tagstream::tree::parse(html)?;
    /// let item = document.root().descendants().find(|node| node.is("li")).unwrap();
    /// assert_eq!(&html[item.outer_span().unwrap()], "<li><b>Tea</b> time");
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn outer_span(&self) -> Option<Range<usize>> {
        let mut spans = None::<Range<usize>>;
        let mut walk = self.walk();
        while let Some(edge) = walk.next() {
            let Edge::Enter(id) = edge else { continue };
            let node = Self::new(self.document, id);
            let end_tag = node.as_element().and_then(|element| element.end_tag_span());
            if end_tag.is_some() {
                walk.skip_children(id);
            }
            let cover = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
            spans = [spans, node.span(), end_tag].into_iter().flatten().reduce(cover);
        }
        spans
    }

    /// What `make` gives for this node, worked out only once until the document is edited.
    #[cfg_attr(not(any(feature = "select", feature = "url")), expect(dead_code))]
    pub(crate) fn cached<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        self.document.cache.get(self.id, make)
    }

    /// The form that the parser gave this `input` to. In `<table><form><td><input>` it is no ancestor.
    #[cfg(feature = "select")]
    pub(crate) fn parsed_form(&self) -> Option<NodeId> {
        let owners = &self.document.form_owners;
        let index = owners.binary_search_by_key(&self.id.index(), |(input, _)| input.index());
        Some(owners[index.ok()?].1)
    }

    /// Whether the document was parsed with scripting on.
    pub(crate) fn scripting(&self) -> bool {
        self.document.settings.scripting
    }

    #[inline]
    pub(super) fn data(&self) -> &'d Linked<Content> {
        &self.document.arena[self.id]
    }

    pub(crate) fn walk(&self) -> Walk<'d, Content> {
        self.document.arena.walk(self.id)
    }

    fn follow(&self, link: Option<NodeId>) -> Option<Self> {
        link.map(|id| Self::new(self.document, id))
    }
}

/// The document's [root](Document::root).
impl<'d> From<&'d Document<'_>> for Node<'d> {
    fn from(document: &'d Document<'_>) -> Self {
        document.root()
    }
}

/// Nodes are equal if they are the same node of the same document.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.document, other.document)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.id).field(&self.kind()).finish()
    }
}
