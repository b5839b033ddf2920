//! The sink that keeps only what is open, and tells a filter of balanced starts and ends.
//!
//! Ancestors are not the stack of open elements: in `<form><div></form><p>`, `form` has left the
//! stack and still holds the `p`. So an element ends when it is closed, holds nothing, and all that
//! started after it has ended.

use std::mem;
use std::ops::Range;

use super::Element;
use super::record::{DOCUMENT, Record, Records, Slot};
use crate::construct::{NewElement, Note, Origin, Place, QuirksMode, Sink};
use crate::token::{Characters, EndTag, Excerpt, StartTag, Token};

/// A job on a stream. It hears of every node during tree construction, and keeps what it wants.
pub(crate) trait Filter {
    /// As for [`Sink::DECODES`].
    const DECODES: bool = false;

    /// Returns a [note](super::record::Record::note). Of the element's ancestors, only names can be read.
    fn start(&mut self, element: Element<'_>) -> u8;

    fn end(&mut self, _records: &Records, _slot: Slot) {}

    /// Text that `is_fostered` stands before the table that is open.
    fn text(&mut self, _: &Records, _parent: Slot, _: &Characters<'_>, _is_fostered: bool) {}

    /// A comment, a processing instruction or the doctype.
    fn markup(&mut self, _records: &Records, _parent: Slot, _token: &Token<'_>) {}

    /// Whether it would do nothing with text now.
    fn ignores_text(&self) -> bool {
        false
    }

    /// Whether it has kept a slot to look at later. If so, it must [recycle](Records::recycle) then.
    fn keeps_slots(&self) -> bool {
        false
    }

    /// The next node is written in the part of a table in `from`, and goes into `parent`.
    fn foster(&mut self, _records: &Records, _from: Slot, _parent: Slot) {}

    /// The adoption agency moves a block out of the element in `from`, into `parent`.
    fn move_block(&mut self, _records: &Records, _from: Slot, _parent: Slot) {}

    /// The adoption agency moves a block. Returns whether the block is to show its new parent at once.
    fn shows_move(&mut self, _block: Slot, _parent: Slot) -> bool {
        true
    }

    /// The end tag of an element that goes on after it, as `</form>` can.
    fn early_end_tag(&mut self, _records: &Records, _slot: Slot) {}

    /// A second `html` or `body` tag.
    fn repeated_tag(&mut self, _records: &mut Records, _slot: Slot, _tag: &StartTag<'_>) {}

    /// This and the next are as for a [`Sink`].
    fn begin(&mut self, _span: Range<u64>) {}

    fn note(&mut self, _note: Note) {}
}

#[derive(Clone)]
pub(crate) struct StreamSink<F> {
    pub(crate) records: Records,
    pub(crate) filter: F,
}

impl<F: Filter> StreamSink<F> {
    pub(crate) fn new(filter: F) -> Self {
        Self { records: Records::new(), filter }
    }

    #[inline]
    fn parent_at(&self, place: Place<Slot>) -> Slot {
        match place {
            Place::In(parent) => parent,
            Place::BeforeTable(table) => self.records[table].holder,
        }
    }

    /// `input` has the element's start tag, unless the record has a copy.
    #[inline(always)]
    fn start(&mut self, slot: Slot, input: Excerpt<'_>) {
        let note = self.filter.start(Element::new(&self.records, input, slot));
        if note != 0 {
            self.records[slot].note = note;
        }
    }

    /// The adoption agency puts copies around nodes whose events have passed. Such a copy starts
    /// only if it gains new content.
    #[inline(always)]
    fn ensure_started(&mut self, slot: Slot) {
        if slot != self.records.innermost {
            self.start_late(slot);
        }
    }

    #[cold]
    fn start_late(&mut self, mut slot: Slot) {
        let mut late = Vec::new();
        while !self.records[slot].is_started {
            late.push(slot);
            slot = self.records[slot].holder;
        }
        let innermost = self.records.innermost;
        if slot != innermost && self.records[innermost].name.fosters() {
            self.filter.foster(&self.records, innermost, slot);
        }
        for slot in late.into_iter().rev() {
            let link = mem::replace(&mut self.records.innermost, slot);
            (self.records[slot].link, self.records[slot].is_started) = (link, true);
            self.start(slot, Excerpt::of_text(""));
        }
    }

    /// Takes a hold off a record, and ends what can then end.
    #[inline(never)]
    fn release(&mut self, slot: Slot) {
        self.unhold(slot);
        while self.records[self.records.innermost].holds == 0 {
            let slot = self.records.innermost;
            let Record { holder, link, .. } = self.records[slot];
            (self.records[slot].is_started, self.records.innermost) = (false, link);
            self.end(slot);
            self.unhold(holder);
        }
    }

    #[inline(always)]
    fn end(&mut self, slot: Slot) {
        self.filter.end(&self.records, slot);
        self.records.remove(slot, self.filter.keeps_slots());
    }

    fn unhold(&mut self, mut slot: Slot) {
        loop {
            let record = &mut self.records[slot];
            record.holds -= 1;
            if record.holds > 0 || record.is_started {
                return;
            }
            let holder = record.holder;
            self.records.remove(slot, self.filter.keeps_slots());
            slot = holder;
        }
    }
}

impl<F: Filter> Sink for StreamSink<F> {
    type Node = Slot;

    const DOCUMENT: Slot = DOCUMENT;
    const DECODES: bool = F::DECODES;

    #[inline(always)]
    fn begin(&mut self, span: Range<u64>) {
        self.filter.begin(span);
    }

    fn outlast(&mut self, input: Excerpt<'_>) {
        self.records.outlast(input);
    }

    fn depth(&self) -> usize {
        self.records.depth
    }

    #[inline(always)]
    fn ignores_text(&self) -> bool {
        self.filter.ignores_text()
    }

    #[inline(always)]
    fn is_innermost(&self, slot: Slot) -> bool {
        self.records.innermost == slot
    }

    #[inline(always)]
    fn insert_element(&mut self, place: Place<Slot>, element: NewElement<'_>) -> Slot {
        let parent = self.parent_at(place);
        let is_adopted = element.origin == Origin::Adopted;
        if !is_adopted {
            self.ensure_started(parent);
        }
        let slot = self.records.add(&element, parent);
        if !is_adopted {
            let input =
                element.tag.map_or(Excerpt::of_text(""), |&tag| Token::StartTag(tag).excerpt());
            self.start(slot, input);
        }
        slot
    }

    #[inline(always)]
    fn insert_text(&mut self, place: Place<Slot>, text: &Characters<'_>) -> bool {
        let parent = self.parent_at(place);
        self.ensure_started(parent);
        self.filter.text(&self.records, parent, text, !matches!(place, Place::In(_)));
        false
    }

    fn insert_markup(&mut self, place: Place<Slot>, token: &Token<'_>) -> bool {
        let parent = self.parent_at(place);
        self.ensure_started(parent);
        self.filter.markup(&self.records, parent, token);
        false
    }

    #[inline(always)]
    fn will_end(&mut self, element: Slot) {
        self.records[element].ends_itself = true;
    }

    #[inline(always)]
    fn close(&mut self, element: Slot) {
        if self.records.unhold_alone(element) { self.end(element) } else { self.release(element) }
    }

    #[inline(always)]
    fn note_end_tag(&mut self, element: Slot, tag: &EndTag<'_>) {
        let record = &mut self.records[element];
        // A record that has been reused since then is that of a copy, which nothing has closed.
        if record.ends_itself {
            record.end_tag.set(tag.span());
            if record.is_started {
                record.end_tag.copy_from(tag.raw());
                self.filter.early_end_tag(&self.records, element);
            }
        }
    }

    fn note(&mut self, note: Note) {
        self.filter.note(note);
    }

    fn set_quirks_mode(&mut self, mode: QuirksMode) {
        self.records.is_quirks = mode == QuirksMode::Quirks;
    }

    fn move_to(&mut self, place: Place<Slot>, block: Slot) {
        let parent = self.parent_at(place);
        self.records[parent].holds += 1;
        let former = mem::replace(&mut self.records[block].holder, parent);
        self.filter.move_block(&self.records, former, parent);
        if self.filter.shows_move(block, parent) {
            self.records[block].parent = parent;
        }
        self.release(former);
    }

    fn merge_attributes(&mut self, element: Slot, tag: &StartTag<'_>) {
        if element != DOCUMENT {
            self.filter.repeated_tag(&mut self.records, element, tag);
        }
    }
}
