//! The one-line form of an event, which trees and streams share.

use super::Subject;
use crate::names::Namespace;
use crate::token::{Decl, Line, Pi};

impl Line {
    pub(crate) fn start_element(element: impl Subject) -> Self {
        let mut line = Self::element("StartElement", element);
        element.attrs().for_each(|attr| line.attribute(attr.name(), Some(attr.value())));
        line
    }

    #[inline(always)]
    pub(crate) fn element(kind: &str, element: impl Subject) -> Self {
        let mut line = Self::new(kind);
        if element.namespace() != Namespace::Html {
            line.push(element.namespace().designator());
        }
        line.word(element.name());
        line
    }

    pub(crate) fn doctype(decl: &Decl<'_>) -> Self {
        let doctype = decl.doctype();
        let parts = [doctype.name(), doctype.public_id(), doctype.system_id()];
        Self::of_texts("Doctype", &parts.map(Option::unwrap_or_default))
    }

    pub(crate) fn pi(pi: &Pi<'_>) -> Self {
        Self::of_texts(&format!("Pi {}", pi.target()), &[&pi.data()])
    }

    #[inline(always)]
    pub(crate) fn of_texts(kind: &str, texts: &[&str]) -> Self {
        let mut line = Self::new(kind);
        line.quoted(texts[0]);
        texts[1..].iter().for_each(|text| line.push(" ").quoted(text));
        line
    }
}
