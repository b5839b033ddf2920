//! A parsed document or fragment.

use std::borrow::Cow;
use std::{fmt, io, mem};

use super::cache::Cache;
use super::content::Content;
use super::{Events, Node, NodeId, QuirksMode};
use crate::arena::Arena;
use crate::construct::{OtherNames, Settings};
use crate::edit::Attributes;
use crate::names::Name;
use crate::serialize::Style;
use crate::url::Charset;

/// A tree of nodes. Text and attributes stay in the input, and are decoded when read.
///
/// It prints as HTML.
///
/// ```
/// let document = tagstream::tree::parse("<title>Menu</title><p>Tea")?;
/// let title = document.root().descendants().find(|node| node.is("title")).unwrap();
/// assert_eq!(title.text(), "Menu");
/// assert!(document.to_html().ends_with("<body><p>Tea</p></body></html>"));
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone)]
pub struct Document<'a> {
    /// The input, and then any markup that edits have added.
    pub(super) source: Cow<'a, str>,
    pub(super) input_len: usize,
    pub(super) arena: Arena<Content>,
    pub(super) names: OtherNames,
    pub(super) texts: Vec<String>,
    /// The attributes that cannot be read from one start tag, such as merged or edited ones.
    pub(super) attributes: Vec<Attributes>,
    pub(super) settings: Settings,
    pub(super) quirks_mode: QuirksMode,
    pub(super) style: Style,
    /// Each `input` that the parser gave to a form, in order, and that form.
    pub(super) form_owners: Vec<(NodeId, NodeId)>,
    pub(super) cache: Cache,
    /// The encoding that it came in, if it was parsed from bytes.
    pub(crate) charset: Option<&'static dyn Charset>,
}

impl<'a> Document<'a> {
    #[inline]
    pub(super) fn new(
        source: Cow<'a, str>,
        arena: Arena<Content>,
        names: OtherNames,
        settings: Settings,
        quirks_mode: QuirksMode,
    ) -> Self {
        Self {
            input_len: source.len(),
            source,
            arena,
            names,
            texts: Vec::new(),
            attributes: Vec::new(),
            settings,
            quirks_mode,
            style: Style::Standard,
            form_owners: Vec::new(),
            cache: Cache::default(),
            charset: None,
        }
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// The name of the HTML element whose rules the children of `parent` follow.
    #[inline]
    pub(super) fn holder(&self, parent: NodeId) -> Name {
        if parent == NodeId::ROOT {
            self.settings.html_context()
        } else {
            self.arena.html_name(parent)
        }
    }

    /// One more than the last node's index.
    pub(crate) fn len(&self) -> usize {
        self.arena.len()
    }

    /// The node `first` and all that were made after it.
    #[inline]
    pub(crate) fn nodes_from(&self, first: NodeId) -> &[crate::arena::Linked<Content>] {
        self.arena.nodes_from(first)
    }

    /// False only if no element is called `name`. Counting takes no branch, and a fraction of a walk's time.
    pub(crate) fn may_have(&self, name: Name) -> bool {
        let is_called = |it: &Content| matches!(it, Content::Element(it) if it.name == name);
        self.nodes_from(NodeId::ROOT).iter().filter(|node| is_called(&node.content)).count() > 0
    }

    /// The text that was parsed. Spans are offsets into this text.
    pub fn source(&self) -> &str {
        &self.source[..self.input_len]
    }

    /// The input, and then any markup that edits have added.
    #[cfg(feature = "select")]
    pub(crate) fn markup(&self) -> &str {
        &self.source
    }

    /// The document node. A fragment's nodes are its children too.
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId::ROOT)
    }

    /// The node with this [id](Node::id). An id from another document gives `None` or an unrelated node.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        (id.index() < self.arena.len()).then(|| self.node(id))
    }

    /// The mode that the doctype selects.
    pub fn quirks_mode(&self) -> QuirksMode {
        self.quirks_mode
    }

    /// The whole tree as balanced events, in document order.
    pub fn events(&self) -> Events<'_> {
        self.root().events()
    }

    /// The whole tree as HTML, by the standard's serialization.
    pub fn to_html(&self) -> String {
        self.root().to_html()
    }

    /// Writes [`to_html`](Self::to_html) to `writer`, a few KiB at a time.
    ///
    /// # Errors
    ///
    /// Fails if `writer` does.
    pub fn write_html(&self, writer: impl io::Write) -> io::Result<()> {
        self.root().write_html(writer)
    }

    /// Copies the input into the document, so that it no longer borrows. Ids and spans stay.
    pub fn into_owned(mut self) -> Document<'static> {
        let source = mem::take(&mut self.source).into_owned().into();
        Document { source, ..self.without_source() }
    }

    /// The document with an empty source, which the caller is to replace.
    pub(super) fn without_source(self) -> Document<'static> {
        Document {
            source: Cow::Borrowed(""),
            input_len: self.input_len,
            attributes: self.attributes,
            arena: self.arena,
            names: self.names,
            quirks_mode: self.quirks_mode,
            texts: self.texts,
            settings: self.settings,
            style: self.style,
            form_owners: self.form_owners,
            cache: self.cache,
            charset: self.charset,
        }
    }
}

impl fmt::Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(f)
    }
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Document").field(&self.to_html()).finish()
    }
}
