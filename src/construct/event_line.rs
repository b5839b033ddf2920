//! The one-line form of an event, which trees and streams share.

use std::fmt::{Formatter, Result};

use super::Attribute;
use crate::names::Namespace;
use crate::token::{Comment, Decl, Line, Pi};

pub(crate) struct EventLine<'f, 'w>(pub(crate) &'f mut Formatter<'w>);

impl EventLine<'_, '_> {
    pub(crate) fn start_element<'a>(
        &mut self,
        namespace: Namespace,
        name: &str,
        attributes: impl Iterator<Item = Attribute<'a>>,
    ) -> Result {
        let mut line = element("StartElement", namespace, name);
        attributes.for_each(|attr| line.attribute(attr.name(), Some(attr.value())));
        line.print(self.0)
    }

    #[inline]
    pub(crate) fn end_element(&mut self, namespace: Namespace, name: &str) -> Result {
        element("EndElement", namespace, name).print(self.0)
    }

    #[inline]
    pub(crate) fn characters(&mut self, text: &str) -> Result {
        self.quoted("Characters", &[text])
    }

    pub(crate) fn comment(&mut self, comment: &Comment<'_>) -> Result {
        self.quoted("Comment", &[&comment.text()])
    }

    pub(crate) fn doctype(&mut self, decl: &Decl<'_>) -> Result {
        let doctype = decl.doctype();
        let parts = [doctype.name(), doctype.public_id(), doctype.system_id()];
        self.quoted("Doctype", &parts.map(Option::unwrap_or_default))
    }

    pub(crate) fn pi(&mut self, pi: &Pi<'_>) -> Result {
        self.quoted(&format!("Pi {}", pi.target()), &[&pi.data()])
    }

    #[inline(always)]
    fn quoted(&mut self, kind: &str, texts: &[&str]) -> Result {
        let mut line = Line::new(kind);
        line.quoted(texts[0]);
        texts[1..].iter().for_each(|text| line.push(" ").quoted(text));
        line.print(self.0)
    }
}

#[inline(always)]
fn element(kind: &str, namespace: Namespace, name: &str) -> Line {
    let mut line = Line::new(kind);
    if namespace != Namespace::Html {
        line.push(namespace.designator());
    }
    line.word(name);
    line
}
