//! The one-line form of an event, which trees and streams share.

use std::fmt::{Formatter, Result};

use super::Attribute;
use crate::names::Namespace;
use crate::token::{Comment, Decl, Pi, Quoted, Word};

pub(crate) struct EventLine<'f, 'w>(pub(crate) &'f mut Formatter<'w>);

impl EventLine<'_, '_> {
    pub(crate) fn start_element<'a>(
        &mut self,
        namespace: Namespace,
        name: &str,
        mut attributes: impl Iterator<Item = Attribute<'a>>,
    ) -> Result {
        write!(self.0, "StartElement {}{}", namespace.designator(), Word(name))?;
        attributes
            .try_for_each(|attr| write!(self.0, " {}={}", Word(attr.name()), Quoted(attr.value())))
    }

    pub(crate) fn end_element(&mut self, namespace: Namespace, name: &str) -> Result {
        write!(self.0, "EndElement {}{}", namespace.designator(), Word(name))
    }

    pub(crate) fn characters(&mut self, text: &str) -> Result {
        write!(self.0, "Characters {}", Quoted(text))
    }

    pub(crate) fn comment(&mut self, comment: &Comment<'_>) -> Result {
        write!(self.0, "Comment {}", Quoted(&comment.text()))
    }

    pub(crate) fn doctype(&mut self, decl: &Decl<'_>) -> Result {
        let doctype = decl.doctype();
        let parts = [doctype.name(), doctype.public_id(), doctype.system_id()];
        let [name, public, system] = parts.map(|part| Quoted(part.unwrap_or_default()));
        write!(self.0, "Doctype {name} {public} {system}")
    }

    pub(crate) fn pi(&mut self, pi: &Pi<'_>) -> Result {
        write!(self.0, "Pi {} {}", pi.target(), Quoted(&pi.data()))
    }
}
