//! What a stream keeps of an element while it, or anything in it, is open.

use std::ops::Range;

use crate::construct::{NewElement, Origin};
use crate::names::{Name, Namespace};
use crate::scan::Window;
use crate::token::{Excerpt, Kept};

/// A record's index. It is reused, buffers and all, after its element has ended.
pub(super) type RecordId = usize;

/// The record that stands for the document, or for a fragment's context.
pub(super) const DOCUMENT: RecordId = 0;

#[derive(Clone)]
pub(super) struct Record {
    /// `NONE` if it is not a known name, and then `spelling` has it.
    pub(super) name: Name,
    pub(super) spelling: String,
    pub(super) namespace: Namespace,
    pub(super) origin: Origin,
    /// Its parent as of the last step that was taken.
    pub(super) parent: RecordId,
    /// Its parent as of the last step that was queued.
    pub(super) holder: RecordId,
    /// One while tree construction has it open, and one for each child's record. At zero it can end.
    pub(super) holds: u32,
    /// Whether its start has been queued, and its end has not.
    pub(super) is_started: bool,
    pub(super) start_tag: TagSource,
    pub(super) end_tag: TagSource,
}

impl Record {
    pub(super) fn new() -> Self {
        Self {
            name: Name::NONE,
            spelling: String::new(),
            namespace: Namespace::Html,
            origin: Origin::Implied,
            parent: DOCUMENT,
            holder: DOCUMENT,
            holds: 1,
            is_started: true,
            start_tag: TagSource::default(),
            end_tag: TagSource::default(),
        }
    }

    /// Makes this the record of `element`, which is open and has not started.
    #[inline(always)]
    pub(super) fn reuse(&mut self, element: &NewElement<'_>, parent: RecordId) {
        (self.name, self.namespace, self.origin) =
            (element.name, element.namespace, element.origin);
        (self.parent, self.holder, self.holds, self.is_started) = (parent, parent, 1, false);
        self.start_tag.set(element.tag.map_or(0..0, |tag| tag.span()));
        self.end_tag.set(0..0);
        if let Some(tag) = element.tag {
            if element.name.spelling().is_none() {
                self.name = Name::NONE;
                tag.name().as_ref().clone_into(&mut self.spelling);
            }
            if element.origin.is_copy() {
                self.start_tag.copy_from(tag.raw());
            }
        }
    }
}

/// A tag in the input at hand. It is copied only if it must outlast that, which few do.
#[derive(Clone, Default)]
pub(super) struct TagSource {
    /// Empty if there is no such tag.
    pub(super) span: Range<u64>,
    copy: Vec<u8>,
}

impl TagSource {
    #[inline]
    pub(super) fn set(&mut self, span: Range<u64>) {
        self.span = span;
        self.copy.clear();
    }

    pub(super) fn copy_from(&mut self, bytes: &[u8]) {
        bytes.clone_into(&mut self.copy);
    }

    /// Copies the tag out of `input`, unless that has been done.
    pub(super) fn outlast(&mut self, input: Excerpt<'_>) {
        if self.copy.is_empty() && !self.span.is_empty() {
            self.copy_from(input.bytes(self.span.clone()));
        }
    }

    #[inline]
    pub(super) fn view<'a>(&'a self, input: Excerpt<'a>) -> Option<Kept<'a>> {
        let excerpt = match self.copy.is_empty() {
            true => input,
            false => Excerpt::new(Window::Bytes(&self.copy), self.span.start),
        };
        (!self.span.is_empty()).then(|| excerpt.markup(self.span.clone()))
    }
}
