//! The finished tree as a stream of events.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;

use super::walk::{Edge, Walk};
use super::{Document, Element, Node, NodeKind};
use crate::token::{Comment, Decl, Pi, Quoted, Word};

/// One step through the corrected tree. It prints as one line, like a token.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'d> {
    /// An element begins.
    StartElement(Element<'d>),
    /// An element ends. Every element has this, void ones too.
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
    walk: Walk<'d>,
}

impl<'d> Node<'d> {
    /// This node and everything under it, as events.
    pub fn events(&self) -> Events<'d> {
        Events { document: self.document, walk: self.walk() }
    }
}

impl<'d> Iterator for Events<'d> {
    type Item = Event<'d>;

    fn next(&mut self) -> Option<Event<'d>> {
        let document = self.document;
        self.walk.find_map(|edge| match edge {
            Edge::Leave(id) => Node::new(document, id).as_element().map(Event::EndElement),
            Edge::Enter(id) => match Node::new(document, id).kind() {
                NodeKind::Document => None,
                NodeKind::Doctype(decl) => Some(Event::Doctype(decl)),
                NodeKind::Element(element) => Some(Event::StartElement(element)),
                NodeKind::Text => {
                    Some(Event::Characters(document.arena.text(id, &document.source)))
                }
                NodeKind::Comment(comment) => Some(Event::Comment(comment)),
                NodeKind::Pi(pi) => Some(Event::Pi(pi)),
            },
        })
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
        match self {
            Self::StartElement(element) => {
                write!(
                    f,
                    "StartElement {}{}",
                    element.namespace().designator(),
                    Word(element.name())
                )?;
                element.attrs().try_for_each(|attr| {
                    write!(f, " {}={}", Word(attr.name()), Quoted(attr.value()))
                })
            }
            Self::EndElement(element) => {
                write!(f, "EndElement {}{}", element.namespace().designator(), Word(element.name()))
            }
            Self::Characters(text) => write!(f, "Characters {}", Quoted(text)),
            Self::Comment(comment) => write!(f, "Comment {}", Quoted(&comment.text())),
            Self::Doctype(decl) => {
                let doctype = decl.doctype();
                let parts = [doctype.name(), doctype.public_id(), doctype.system_id()];
                let [name, public, system] = parts.map(|part| Quoted(part.unwrap_or_default()));
                write!(f, "Doctype {name} {public} {system}")
            }
            Self::Pi(pi) => write!(f, "Pi {} {}", pi.target(), Quoted(&pi.data())),
        }
    }
}
