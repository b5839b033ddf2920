//! The tree that a browser builds, by the standard's tree construction.
//!
//! It comes in three forms: a [`Document`] to walk, a stream of [`Event`]s, and the caller's own
//! nodes through [`parse_into`].
//!
//! ```
//! let document = tagstream::tree::parse("<p>One<p>Two <b>bold")?;
//! let paragraphs = document.root().descendants().filter(|node| node.is("p"));
//! assert_eq!(paragraphs.map(|p| p.text()).collect::<Vec<_>>(), ["One", "Two bold"]);
//! assert_eq!(
//!     document.to_html(),
//!     "<html><head></head><body><p>One</p><p>Two <b>bold</b></p></body></html>"
//! );
//! # Ok::<(), tagstream::tree::Error>(())
//! ```

#[cfg(any(feature = "sanitize", feature = "select"))]
mod assemble;
mod builder;
mod cache;
mod content;
mod document;
mod dump;
mod edit;
mod element;
mod events;
mod node;
mod options;
mod page;
mod parser;
#[cfg(feature = "encoding")]
mod read;
mod selectedcontent;
mod sink;
mod store;
mod write;
mod xml;

use std::borrow::Cow;

#[cfg(any(feature = "sanitize", feature = "select"))]
pub(crate) use assemble::Assembler;
pub use builder::{BuildError, Builder};
pub(crate) use content::Content;
pub use document::Document;
#[cfg(feature = "rewrite")]
pub(crate) use edit::{mend, wrapper_halves};
pub use element::Element;
pub use events::{Event, Events};
pub use node::{Node, NodeKind};
pub use options::Options;
pub use parser::Parser;
#[cfg(feature = "encoding")]
pub use read::parse_bytes;
use sink::DocumentSink;

pub use crate::arena::NodeId;
pub use crate::construct::{Attribute, QuirksMode};
pub use crate::edit::error::EditError;
pub use crate::error::Error;
pub use crate::names::Namespace;

/// Parses a whole document with the default [`Options`]. A byte order mark at its start is skipped.
///
/// # Errors
///
/// Malformed markup is no error, but a document can exceed the [node budget](Options::node_budget) or 4 GiB.
pub fn parse(html: &str) -> Result<Document<'_>, Error> {
    Options::new().parse(html)
}

/// Parses `html` as the content of the HTML element `context`, as setting `innerHTML` does.
///
/// ```
/// let rows = tagstream::tree::parse_fragment("<tr><td>Tea", "tbody")?;
/// assert_eq!(rows.to_html(), "<tr><td>Tea</td></tr>");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
///
/// # Errors
///
/// As for [`parse`].
pub fn parse_fragment<'a>(html: &'a str, context: &str) -> Result<Document<'a>, Error> {
    Options::new().context(Namespace::Html, context).parse(html)
}

/// Parses a whole document into the caller's own nodes, and returns the document's handle.
///
/// # Errors
///
/// As for [`parse`], or the first error from `builder`.
pub fn parse_into<B: Builder>(
    html: &str,
    builder: &mut B,
) -> Result<B::Handle, BuildError<B::Error>> {
    Options::new().parse_into(html, builder)
}

impl Options {
    /// Like [`parse`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`parse`].
    pub fn parse<'a>(&self, html: &'a str) -> Result<Document<'a>, Error> {
        let mut options = self.clone();
        options.settings.nests_as_xml = self.settings.xhtml && self.is_xml(html);
        options.run(html, DocumentSink::new(html.len()), sink::take_document)
    }

    fn parse_owned<'a>(&self, html: Cow<'a, str>) -> Result<Document<'a>, Error> {
        let document = self.parse(&html)?.without_source();
        Ok(Document { source: html, ..document })
    }

    /// Like [`parse_into`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`parse_into`].
    pub fn parse_into<B: Builder>(
        &self,
        html: &str,
        builder: &mut B,
    ) -> Result<B::Handle, BuildError<B::Error>> {
        let document = self.parse(html).map_err(BuildError::Parse)?;
        builder::replay(&document, builder).map_err(BuildError::Builder)
    }
}
