//! The sink that remembers where each open element started, and what one token did.

use std::ops::{Index, IndexMut, Range};

use crate::construct::{self, NewElement, Origin, Place, Sink};
use crate::names::{Name, Namespace};
use crate::token::EndTag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) struct Id(usize);

pub(super) type Fault = construct::ParseError<Id>;

/// How far an element's troubles are already accounted for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Sound,
    /// A reported mistake would explain why it never ends.
    Suspect,
    /// A report has said that it should not be open, so nothing that this causes is news.
    Reported,
}

#[derive(Clone)]
pub(in crate::check) struct Element {
    pub(super) name: Name,
    pub(super) namespace: Namespace,
    pub(super) origin: Origin,
    /// Its start tag, or the token that implied it.
    pub(super) span: Range<u64>,
    pub(super) depth: usize,
    pub(super) standing: Standing,
    pub(super) has_end_tag: bool,
    pub(super) has_child_element: bool,
    /// Whether a start tag, text or the end tag of a table's part has been dropped from it.
    pub(super) has_dropped: bool,
    /// The table that it is, or is a part of.
    pub(super) table: Option<Id>,
}

impl Element {
    /// The name, if the element is an HTML one.
    pub(super) fn html_name(&self) -> Name {
        if self.namespace == Namespace::Html { self.name } else { Name::NONE }
    }

    pub(super) fn raise_to(&mut self, standing: Standing) {
        self.standing = self.standing.max(standing);
    }
}

/// What one token did.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) span: Range<u64>,
    pub(super) faults: Vec<Fault>,
    /// These can still be looked at until the next step begins.
    pub(super) closed: Vec<Id>,
    /// The element that it is the start tag of.
    pub(super) started: Option<Id>,
    /// The element that it is the end tag of.
    pub(super) ended: Option<Id>,
}

#[derive(Clone)]
pub(in crate::check) struct Elements {
    all: Vec<Element>,
    unused: Vec<Id>,
    pub(super) step: Step,
}

impl Elements {
    pub(in crate::check) fn new() -> Self {
        let document = Element {
            name: Name::HTML,
            namespace: Namespace::Html,
            origin: Origin::Implied,
            span: 0..0,
            depth: 0,
            standing: Standing::Sound,
            has_end_tag: false,
            has_child_element: true,
            has_dropped: false,
            table: None,
        };
        Self { all: vec![document], unused: Vec::new(), step: Step::default() }
    }
}

impl Sink for Elements {
    type Node = Id;

    const DOCUMENT: Id = Id(0);
    const HEARS_ERRORS: bool = true;
    const DECODES: bool = true;

    fn begin(&mut self, span: Range<u64>) {
        self.unused.append(&mut self.step.closed);
        self.step.faults.clear();
        (self.step.span, self.step.started, self.step.ended) = (span, None, None);
    }

    fn insert_element(&mut self, place: Place<Id>, new: NewElement<'_>) -> Id {
        let (Place::In(parent) | Place::BeforeTable(parent)) = place;
        let id = self.unused.pop().unwrap_or(Id(self.all.len()));
        let mut element = Element {
            name: new.name,
            namespace: new.namespace,
            origin: new.origin,
            span: new.tag.map_or(self.step.span.clone(), |tag| tag.span()),
            depth: self[parent].depth + 1,
            // Only an earlier mistake leads to a copy.
            standing: if new.origin.is_copy() { Standing::Reported } else { Standing::Sound },
            has_end_tag: false,
            has_child_element: false,
            has_dropped: false,
            table: None,
        };
        self[parent].has_child_element = true;
        if element.html_name() == Name::TABLE {
            element.table = Some(id);
        } else if element.html_name().is_table_part() {
            // The table goes on after all, so its next trouble is a new one.
            element.table = self[parent].table;
            let table = element.table.unwrap_or(parent);
            self[table].standing = Standing::Sound;
        }
        match self.all.get_mut(id.0) {
            Some(unused) => *unused = element,
            None => self.all.push(element),
        }
        if new.origin == Origin::Written {
            self.step.started = Some(id);
        }
        id
    }

    fn close(&mut self, element: Id) {
        self.step.closed.push(element);
    }

    fn note_end_tag(&mut self, element: Id, _: &EndTag<'_>) {
        self[element].has_end_tag = true;
        self.step.ended = Some(element);
    }

    fn error(&mut self, fault: Fault) {
        // Text is dropped a word at a time, and once is enough to know.
        if !matches!((fault, self.step.faults.last()), (Fault::Ignored, Some(Fault::Ignored))) {
            self.step.faults.push(fault);
        }
    }
}

impl Index<Id> for Elements {
    type Output = Element;

    fn index(&self, id: Id) -> &Element {
        &self.all[id.0]
    }
}

impl IndexMut<Id> for Elements {
    fn index_mut(&mut self, id: Id) -> &mut Element {
        &mut self.all[id.0]
    }
}
