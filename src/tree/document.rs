//! A parsed document or fragment.

use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

use super::arena::{Arena, NodeId};
use super::filter::StoredAttribute;
use super::name::{Name, Names};
use super::{Events, Node};

/// How closely a browser follows the standards for a document, which its doctype decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuirksMode {
    /// A modern doctype, or a fragment.
    NoQuirks,
    /// A transitional or frameset doctype of HTML 4.01 or XHTML 1.0.
    LimitedQuirks,
    /// An old or malformed doctype, or none.
    Quirks,
}

/// A tree of nodes. Text and attributes stay in the input, and are decoded when read.
///
/// It prints as HTML.
#[derive(Clone)]
pub struct Document<'a> {
    pub(crate) source: Cow<'a, str>,
    pub(crate) arena: Arena,
    pub(crate) names: Names,
    /// The attributes that cannot be read from one start tag: merged ones, and filtered ones.
    pub(super) attributes: Vec<StoredAttribute<'a>>,
    pub(super) attribute_lists: Vec<Range<u32>>,
    pub(super) quirks_mode: QuirksMode,
    /// The name of a fragment's context, if that is an HTML element.
    pub(super) context: Name,
    pub(super) scripting: bool,
    /// Whether a filter built it. The writer then departs from the standard where that loses text.
    pub(super) is_filtered: bool,
}

impl Document<'_> {
    /// The document node. A fragment's nodes are its children too.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, NodeId::ROOT)
    }

    /// The node with this [id](Node::id). An id from another document gives `None` or any node.
    pub fn get(&self, id: NodeId) -> Option<Node<'_>> {
        self.arena.contains(id).then(|| Node::new(self, id))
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
    pub fn into_owned(self) -> Document<'static> {
        let owned = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Document {
            source: owned(self.source),
            attributes: self
                .attributes
                .into_iter()
                .map(|(name, value)| (owned(name), owned(value)))
                .collect(),
            arena: self.arena,
            names: self.names,
            attribute_lists: self.attribute_lists,
            quirks_mode: self.quirks_mode,
            context: self.context,
            scripting: self.scripting,
            is_filtered: self.is_filtered,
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
