//! The finished tree as a stream of events.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;

use super::content::Content;
use super::{Document, Element, Node, NodeKind};
use crate::arena::{Edge, Walk};
use crate::token::{Comment, Decl, Line, Pi};

/// One step through the corrected tree. It prints as one line, like a token.
///
/// ```
/// use tagstream::tree::{self, Event};
///
/// let mut ended = Vec::new();
/// let fragment = tree::parse_fragment("<p>One<br><p>Two", "body")?;
/// for event in fragment.events() {
///     if let Event::EndElement(element) = event {
///         ended.push(element.name());
///     }
/// }
/// assert_eq!(ended, ["br", "p", "p"]);
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'d> {
    /// An element begins.
    StartElement(Element<'d>),
    /// An element ends. Every element has this event, void elements too.
    EndElement(Element<'d>),
    /// A whole text node.
    Characters(Cow<'d, str>),
    /// A comment.
    Comment(Comment<'d>),
    /// The doctype.
    Doctype(Decl<'d>),
    /// A processing instruction.
    Pi(Pi<'d>),
}

/// The [`Event`]s of a subtree, in document order and always balanced.
#[derive(Clone)]
pub struct Events<'d> {
    document: &'d Document<'d>,
    walk: Walk<'d, Content>,
}

impl<'d> Node<'d> {
    /// This node and everything under it, as events.
    pub fn events(&self) -> Events<'d> {
        Events { document: self.document, walk: self.walk() }
    }
}

impl<'d> Iterator for Events<'d> {
    type Item = Event<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'d>> {
        let document = self.document;
        loop {
            let edge @ (Edge::Enter(id) | Edge::Leave(id)) = self.walk.next()?;
            let event = match (edge, Node::new(document, id).kind()) {
                (Edge::Leave(_), NodeKind::Element(element)) => {
                    return Some(Event::EndElement(element));
                }
                (_, NodeKind::Element(element)) => return Some(Event::StartElement(element)),
                (Edge::Leave(_), _) | (_, NodeKind::Document) => continue,
                (_, NodeKind::Doctype(decl)) => Event::Doctype(decl),
                (_, NodeKind::Text) => Event::Characters(document.characters(id)),
                (_, NodeKind::Comment(comment)) => Event::Comment(comment),
                (_, NodeKind::Pi(pi)) => Event::Pi(pi),
            };
            // Only an element has anything between its edges, and leaving any other would be a wasted turn.
            self.walk.next();
            return Some(event);
        }
    }
}

impl FusedIterator for Events<'_> {}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").finish_non_exhaustive()
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = match self {
            Self::StartElement(element) => Line::start_element(*element),
            Self::EndElement(element) => Line::element("EndElement", *element),
            Self::Characters(text) => Line::of_texts("Characters", &[text]),
            Self::Comment(comment) => Line::of_texts("Comment", &[&comment.text()]),
            Self::Doctype(decl) => Line::doctype(decl),
            Self::Pi(pi) => Line::pi(pi),
        };
        line.print(f)
    }
}
