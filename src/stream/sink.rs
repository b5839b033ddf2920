//! The sink that keeps only what is open, and queues balanced steps.
//!
//! Ancestors are not the stack of open elements: in `<form><div></form><p>`, `form` has left the
//! stack and still holds the `p`. So an element ends when it is closed, holds nothing, and all that
//! started after it has ended.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::leaves::{Leaf, LeafKind, Waiting};
use super::record::{DOCUMENT, Record, RecordId};
use crate::construct::{NewElement, Origin, Place, QuirksMode, Sink};
use crate::names::Name;
use crate::scan::Window;
use crate::token::{Characters, EndTag, Excerpt, StartTag, Token};

/// An event, short of the input that it borrows from.
#[derive(Clone)]
pub(super) enum Step {
    Start(RecordId),
    End(RecordId),
    Leaf(Leaf),
}

/// Which events are queued.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    #[cfg_attr(not(feature = "select"), allow(dead_code))]
    Starts,
    /// Starts and ends, and the leaves that come after one of those in the queue.
    #[cfg_attr(not(feature = "rewrite"), allow(dead_code))]
    Elements,
    Everything,
}

#[derive(Clone)]
pub(super) struct StreamSink {
    pub(super) records: Vec<Record>,
    /// The records that are done with. The first `reusable` are in no queued step.
    retired: Vec<RecordId>,
    reusable: usize,
    /// The elements that have started and not ended, outermost first.
    started: Vec<RecordId>,
    /// How many of those are known to have outlasted their input.
    outlasting: usize,

    steps: Vec<Step>,
    taken: usize,
    /// Where the token that is being processed starts.
    pub(super) offset: u64,
    /// The bytes of the queued leaves that come from earlier tokens.
    copies: Vec<u8>,
    /// Blocks that have moved, each with its new parent, and how many steps come before that shows.
    moves: VecDeque<(usize, RecordId, RecordId)>,
    /// The leaves that wait in the document, and in `html`. With `None`, all come in source order.
    waiting: Option<[Waiting; 2]>,
    pub(super) is_quirks: bool,
    pub(super) wanted: Wanted,
    /// The element that a second `html` or `body` tag was for, until a rewriter takes note.
    #[cfg_attr(not(feature = "rewrite"), allow(dead_code))]
    pub(super) repeated: Option<RecordId>,
}

impl StreamSink {
    pub(super) fn new(in_source_order: bool) -> Self {
        Self {
            records: vec![Record::new()],
            retired: Vec::new(),
            reusable: 0,
            started: Vec::new(),
            outlasting: 0,
            steps: Vec::new(),
            taken: 0,
            offset: 0,
            copies: Vec::new(),
            moves: VecDeque::new(),
            waiting: (!in_source_order).then(Default::default),
            is_quirks: false,
            wanted: Wanted::Everything,
            repeated: None,
        }
    }

    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.started.len()
    }

    /// Whether `id` is the innermost element that has started.
    #[cfg(feature = "select")]
    #[inline]
    pub(super) fn is_innermost(&self, id: RecordId) -> bool {
        self.started.last() == Some(&id)
    }

    #[inline]
    pub(super) fn has_step(&self) -> bool {
        self.taken < self.steps.len()
    }

    /// How many steps have been queued since the last [`clear`](Self::clear).
    #[inline]
    pub(super) fn queued(&self) -> usize {
        self.steps.len()
    }

    #[cfg(feature = "rewrite")]
    pub(super) fn rewind(&mut self) {
        self.taken = 0;
    }

    pub(super) fn truncate(&mut self, queued: usize) {
        self.steps.truncate(queued);
    }

    /// The record of an element that ends stays as it is until [`clear`](Self::clear).
    #[inline(always)]
    pub(super) fn next_step(&mut self) -> Option<(&Self, &Step)> {
        if !self.moves.is_empty() {
            self.show_moves(self.taken);
        }
        let step = self.steps.get(self.taken)?;
        self.taken += 1;
        Some((self, step))
    }

    #[cold]
    fn show_moves(&mut self, taken: usize) {
        while let Some((_, block, parent)) = self.moves.pop_front_if(|(due, ..)| *due <= taken) {
            self.records[block].parent = parent;
        }
    }

    /// What has the bytes of a queued leaf.
    #[inline]
    pub(super) fn source_of<'a>(&'a self, leaf: &Leaf, input: Excerpt<'a>) -> Excerpt<'a> {
        match leaf.copy {
            Some(start) => Excerpt::new(Window::Bytes(&self.copies[start..]), leaf.span.start),
            None => input,
        }
    }

    /// Forgets the queued steps.
    #[inline]
    pub(super) fn clear(&mut self) {
        if !self.moves.is_empty() {
            self.show_moves(usize::MAX);
        }
        self.taken = 0;
        self.steps.clear();
        self.copies.clear();
        self.reusable = self.retired.len();
    }

    /// Copies the start tags that are still needed out of `input`, which is about to go.
    pub(super) fn outlast(&mut self, input: Excerpt<'_>) {
        for &id in &self.started[self.outlasting..] {
            self.records[id].start_tag.outlast(input);
        }
        self.outlasting = self.started.len();
    }

    #[inline(always)]
    fn spare_record(&mut self) -> RecordId {
        if self.reusable == 0 {
            return self.new_record();
        }
        self.reusable -= 1;
        self.retired.swap_remove(self.reusable)
    }

    #[cold]
    fn new_record(&mut self) -> RecordId {
        self.records.push(Record::new());
        self.records.len() - 1
    }

    #[inline]
    fn parent_at(&self, place: Place<RecordId>) -> RecordId {
        match place {
            Place::In(parent) => parent,
            Place::BeforeTable(sibling) | Place::Beside(sibling) => self.records[sibling].holder,
        }
    }

    #[inline(always)]
    fn start(&mut self, id: RecordId) {
        self.records[id].is_started = true;
        self.started.push(id);
        self.steps.push(Step::Start(id));
    }

    /// The adoption agency puts copies around nodes whose events have passed. Such a copy starts
    /// only if it gains new content.
    #[cold]
    fn start_late(&mut self, mut id: RecordId) {
        let mut late = Vec::new();
        while !self.records[id].is_started {
            late.push(id);
            id = self.records[id].holder;
        }
        late.into_iter().rev().for_each(|id| self.start(id));
    }

    #[inline(always)]
    fn ensure_started(&mut self, id: RecordId) {
        if !self.records[id].is_started {
            self.start_late(id);
        }
    }

    /// Takes a hold off a record, and ends what can then end.
    #[inline(never)]
    fn release(&mut self, id: RecordId) {
        self.unhold(id);
        while let Some(&last) = self.started.last()
            && self.records[last].holds == 0
        {
            self.records[last].is_started = false;
            self.end(last);
            self.unhold(self.records[last].holder);
            if self.started.len() < 2 {
                self.end_wait(self.started.len());
            }
        }
    }

    /// Ends the element that started last.
    #[inline(always)]
    fn end(&mut self, id: RecordId) {
        self.started.pop();
        self.outlasting = self.outlasting.min(self.started.len());
        if self.wanted != Wanted::Starts {
            self.steps.push(Step::End(id));
        }
        self.retired.push(id);
    }

    fn unhold(&mut self, mut id: RecordId) {
        loop {
            let record = &mut self.records[id];
            record.holds -= 1;
            if record.holds > 0 || record.is_started {
                return;
            }
            self.retired.push(id);
            id = record.holder;
        }
    }

    #[inline(always)]
    fn insert_leaf(
        &mut self,
        place: Place<RecordId>,
        kind: LeafKind,
        span: Range<u64>,
        bytes: &[u8],
    ) {
        let leaf = Leaf { kind, parent: self.parent_at(place), span, copy: None };
        if self.started.last() != Some(&leaf.parent) || leaf.span.start < self.offset {
            self.insert_unusual_leaf(leaf, bytes, matches!(place, Place::In(_)));
        } else if self.wants_leaf() {
            self.steps.push(Step::Leaf(leaf));
        }
    }

    #[inline(always)]
    fn wants_leaf(&self) -> bool {
        self.wanted == Wanted::Everything
            || self.wanted == Wanted::Elements && !self.steps.is_empty()
    }

    /// A leaf from an earlier token, or one that does not go into the element that started last.
    fn insert_unusual_leaf(&mut self, leaf: Leaf, bytes: &[u8], is_appended: bool) {
        self.ensure_started(leaf.parent);
        if !self.wants_leaf() {
            return;
        }
        let level = match &self.records[leaf.parent] {
            _ if leaf.parent == DOCUMENT => Some(0),
            parent => (parent.name == Name::HTML && parent.holder == DOCUMENT).then_some(1),
        };
        match (level.filter(|&level| is_appended && level < self.started.len()), &mut self.waiting)
        {
            (Some(level), Some(waiting)) => {
                waiting[level].push(leaf, bytes);
                if waiting[level].is_full() {
                    self.end_wait(level);
                }
            }
            _ => self.queue_copy(leaf, bytes),
        }
    }

    fn end_wait(&mut self, level: usize) {
        if let Some(waiting) = self.waiting.as_mut().filter(|waiting| !waiting[level].is_empty()) {
            for (leaf, bytes) in mem::take(&mut waiting[level]).into_leaves() {
                self.queue_copy(leaf, &bytes);
            }
        }
    }

    fn queue_copy(&mut self, leaf: Leaf, bytes: &[u8]) {
        self.steps.push(Step::Leaf(Leaf { copy: Some(self.copies.len()), ..leaf }));
        self.copies.extend_from_slice(bytes);
    }
}

impl Sink for StreamSink {
    type Node = RecordId;

    const DOCUMENT: RecordId = DOCUMENT;

    #[inline(always)]
    fn insert_element(&mut self, place: Place<RecordId>, element: NewElement<'_>) -> RecordId {
        let parent = self.parent_at(place);
        let id = self.spare_record();
        self.records[id].reuse(&element, parent);
        self.records[parent].holds += 1;
        if element.origin != Origin::Adopted {
            self.ensure_started(parent);
            self.start(id);
        }
        id
    }

    #[inline(always)]
    fn insert_text(&mut self, place: Place<RecordId>, text: &Characters<'_>) -> bool {
        self.insert_leaf(place, LeafKind::Text(text.rules()), text.span(), text.raw());
        false
    }

    fn insert_markup(&mut self, place: Place<RecordId>, token: &Token<'_>) -> bool {
        let kind = match token {
            Token::Decl(_) => LeafKind::Doctype,
            Token::Pi(_) => LeafKind::Pi,
            _ => LeafKind::Comment,
        };
        self.insert_leaf(place, kind, token.span(), token.raw());
        false
    }

    #[inline(always)]
    fn close(&mut self, element: RecordId) {
        // Nearly always it started last, in the element before, and nothing else ends with it.
        if let [_, .., parent, last] = self.started[..]
            && last == element
            && let Ok([outer, record]) = self.records.get_disjoint_mut([parent, last])
            && (record.holds, record.holder) == (1, parent)
            && outer.holds > 1
        {
            (record.holds, record.is_started) = (0, false);
            outer.holds -= 1;
            return self.end(element);
        }
        self.release(element);
    }

    #[inline]
    fn note_end_tag(&mut self, element: RecordId, tag: &EndTag<'_>) {
        if self.wanted == Wanted::Starts {
            return;
        }
        let record = &mut self.records[element];
        record.end_tag.set(tag.span());
        if record.is_started {
            record.end_tag.copy_from(tag.raw());
        }
    }

    fn set_quirks_mode(&mut self, mode: QuirksMode) {
        self.is_quirks = mode == QuirksMode::Quirks;
    }

    fn move_to(&mut self, place: Place<RecordId>, block: RecordId) {
        let parent = self.parent_at(place);
        self.records[parent].holds += 1;
        let former = mem::replace(&mut self.records[block].holder, parent);
        self.moves.push_back((self.steps.len(), block, parent));
        self.release(former);
    }

    fn merge_attributes(&mut self, element: RecordId, tag: &StartTag<'_>) {
        self.repeated = (element != DOCUMENT && tag.attrs().next().is_some()).then_some(element);
    }
}
