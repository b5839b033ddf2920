//! Replaying a finished tree into the caller's own nodes.

use std::fmt;

use super::{Document, Element, Error, Event};
use crate::token::Doctype;

/// Makes the caller's own nodes for [`parse_into`](super::parse_into).
///
/// The finished tree is replayed once, in document order. Each node is created and appended to its
/// parent before its children are created; no node is ever moved or removed. A template's content
/// goes under the template's handle. The first error stops the walk.
///
/// ```
/// use std::convert::Infallible;
/// use tagstream::Doctype;
/// use tagstream::tree::{self, Builder, Element};
///
/// /// Each node's label and children.
/// struct Nodes(Vec<(String, Vec<usize>)>);
///
/// impl Nodes {
///     fn add(&mut self, label: &str) -> Result<usize, Infallible> {
///         self.0.push((label.into(), Vec::new()));
///         Ok(self.0.len() - 1)
///     }
/// }
///
/// impl Builder for Nodes {
///     type Handle = usize;
///     type Error = Infallible;
///
///     fn create_document(&mut self) -> Result<usize, Infallible> {
///         self.add("#document")
///     }
///     fn create_doctype(&mut self, _: &Doctype<'_>) -> Result<usize, Infallible> {
///         self.add("#doctype")
///     }
///     fn create_element(&mut self, element: Element<'_>) -> Result<usize, Infallible> {
///         self.add(element.name())
///     }
///     fn create_text(&mut self, text: &str) -> Result<usize, Infallible> {
///         self.add(text)
///     }
///     fn create_comment(&mut self, _: &str) -> Result<usize, Infallible> {
///         self.add("#comment")
///     }
///     fn create_pi(&mut self, target: &str, _: &str) -> Result<usize, Infallible> {
///         self.add(target)
///     }
///     fn append(&mut self, parent: &usize, child: &usize) -> Result<(), Infallible> {
///         self.0[*parent].1.push(*child);
///         Ok(())
///     }
/// }
///
/// let mut nodes = Nodes(Vec::new());
/// let root = tree::parse_into("<p>Tea", &mut nodes)?;
/// let html = nodes.0[root].1[0];
/// let labels: Vec<_> = nodes.0[html].1.iter().map(|&child| &nodes.0[child].0).collect();
/// assert_eq!(labels, ["head", "body"]);
/// # Ok::<(), tree::BuildError<Infallible>>(())
/// ```
#[allow(clippy::missing_errors_doc)]
pub trait Builder {
    /// Stands for a node: an index, an `Rc`, or `()` if structure does not matter.
    type Handle;
    /// Why the builder gave up. Use `std::convert::Infallible` if it never does.
    type Error;

    /// Makes the root. This comes first, for a fragment too.
    fn create_document(&mut self) -> Result<Self::Handle, Self::Error>;

    /// Makes the doctype.
    fn create_doctype(&mut self, doctype: &Doctype<'_>) -> Result<Self::Handle, Self::Error>;

    /// Makes an element.
    fn create_element(&mut self, element: Element<'_>) -> Result<Self::Handle, Self::Error>;

    /// Makes a text node. Two text nodes are never neighbours.
    fn create_text(&mut self, text: &str) -> Result<Self::Handle, Self::Error>;

    /// Makes a comment.
    fn create_comment(&mut self, text: &str) -> Result<Self::Handle, Self::Error>;

    /// Makes a processing instruction.
    fn create_pi(&mut self, target: &str, data: &str) -> Result<Self::Handle, Self::Error>;

    /// Makes `child` the last child of `parent`.
    fn append(&mut self, parent: &Self::Handle, child: &Self::Handle) -> Result<(), Self::Error>;
}

pub(super) fn replay<B: Builder>(
    document: &Document<'_>,
    builder: &mut B,
) -> Result<B::Handle, B::Error> {
    let root = builder.create_document()?;
    let mut open = Vec::new();
    for event in document.events() {
        let node = match &event {
            Event::StartElement(element) => builder.create_element(*element)?,
            Event::Characters(text) => builder.create_text(text)?,
            Event::Comment(comment) => builder.create_comment(&comment.text())?,
            Event::Doctype(decl) => builder.create_doctype(&decl.doctype())?,
            Event::Pi(pi) => builder.create_pi(&pi.target(), &pi.data())?,
            Event::EndElement(_) => {
                open.pop();
                continue;
            }
        };
        builder.append(open.last().unwrap_or(&root), &node)?;
        if let Event::StartElement(_) = event {
            open.push(node);
        }
    }
    Ok(root)
}

/// Why [`parse_into`](super::parse_into) stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError<E> {
    /// The input exceeded a limit, before the builder was called.
    Parse(Error),
    /// The builder's own error.
    Builder(E),
}

impl<E: fmt::Display> fmt::Display for BuildError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parse(error) => error.fmt(f),
            Self::Builder(error) => error.fmt(f),
        }
    }
}

impl<E: std::error::Error> std::error::Error for BuildError<E> {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Parse(error) => error.source(),
            Self::Builder(error) => error.source(),
        }
    }
}
