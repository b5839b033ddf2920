//! The filter that keeps everything: a short queue of events, in the order of a finished tree.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::record::{DOCUMENT, Records, Slot};
use super::sink::Filter;
use super::{Element, Event, TextRun};
use crate::names::Name;
use crate::scan::Window;
use crate::token::{Characters, Excerpt, Token};
use crate::unescape::Rules;

/// About how many bytes of leaves may wait. Past that they come out early.
const MAX_WAITING: usize = 64 * 1024;

/// An event, short of the input that it borrows from.
#[derive(Clone)]
pub(super) struct Entry {
    kind: Kind,
    /// How to decode text.
    pub(super) rules: Rules,
    /// The element, or a leaf's parent.
    pub(super) slot: Slot,
    pub(super) span: Range<u64>,
    /// A leaf's bytes, if they may have left the input at hand.
    copy: Option<Box<[u8]>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    End,
    Text,
    Comment,
    Doctype,
    Pi,
}

impl Entry {
    #[inline(always)]
    fn new(kind: Kind, slot: Slot, span: Range<u64>) -> Self {
        Self { kind, rules: Rules::python(None), slot, span, copy: None }
    }

    /// What has a leaf's bytes.
    #[inline]
    pub(super) fn source<'a>(&'a self, input: Excerpt<'a>) -> Excerpt<'a> {
        self.copy.as_ref().map_or(input, |copy| Excerpt::new(Window::Bytes(copy), self.span.start))
    }
}

/// Leaves that wait for their turn. A comment after `</body>` follows the body in a tree, yet the
/// body can still gain content. Whitespace after `</head>` is in the same position.
#[derive(Clone, Default)]
struct Waiting {
    leaves: Vec<Entry>,
    size: usize,
}

#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    taken: usize,
    /// Where the input of these events starts.
    pub(super) start: u64,
    /// Blocks that have moved, each with its new parent, and how many events come before that shows.
    moves: VecDeque<(usize, Slot, Slot)>,
    /// The leaves that wait in the document, and in `html`.
    waiting: [Waiting; 2],
}

impl Queue {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn has_event(&self) -> bool {
        self.taken < self.entries.len()
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
    }

    /// Forgets the events, which have all been taken. The next ones are read from `start` on.
    pub(super) fn clear(&mut self, records: &mut Records, start: u64) {
        self.show_moves(records);
        (self.taken, self.start) = (0, start);
        self.entries.clear();
        records.recycle();
    }

    /// `input` has all that was read since the last [`clear`](Self::clear).
    #[inline(always)]
    pub(super) fn next<'a>(
        &'a mut self,
        records: &'a mut Records,
        input: Excerpt<'a>,
    ) -> Option<Event<'a>> {
        if !self.moves.is_empty() {
            self.show_moves(records);
        }
        let entry = self.entries.get(self.taken)?;
        self.taken += 1;
        let element = Element::new(records, input, entry.slot).ended(entry.kind == Kind::End);
        let markup = || entry.source(input).markup(entry.span.clone());
        Some(match entry.kind {
            Kind::Start => Event::StartElement(element),
            Kind::End => Event::EndElement(element),
            Kind::Text => Event::Characters(TextRun { records, input, entry }),
            Kind::Comment => Event::Comment(markup().comment()),
            Kind::Doctype => Event::Doctype(markup().decl()),
            Kind::Pi => Event::Pi(markup().pi()),
        })
    }

    fn show_moves(&mut self, records: &mut Records) {
        while let Some(&(due, block, parent)) = self.moves.front()
            && due <= self.taken
        {
            self.moves.pop_front();
            records[block].parent = parent;
        }
    }

    #[inline(always)]
    fn push_leaf(&mut self, records: &Records, leaf: Entry, bytes: &[u8], is_fostered: bool) {
        if leaf.slot == records.innermost && leaf.span.start >= self.start {
            self.entries.push(leaf);
        } else {
            self.push_copy(records, leaf, bytes, is_fostered);
        }
    }

    /// For a leaf from earlier input, or one that does not go into the element that started last.
    #[inline(never)]
    fn push_copy(&mut self, records: &Records, mut leaf: Entry, bytes: &[u8], is_fostered: bool) {
        leaf.copy = Some(bytes.into());
        match level(records, leaf.slot).filter(|_| !is_fostered && leaf.slot != records.innermost) {
            Some(level) => {
                let waiting = &mut self.waiting[level];
                waiting.size += bytes.len() + size_of::<Entry>();
                waiting.leaves.push(leaf);
                if waiting.size > MAX_WAITING {
                    self.end_wait(level);
                }
            }
            None => self.entries.push(leaf),
        }
    }

    #[cold]
    fn end_wait(&mut self, level: usize) {
        self.entries.extend(mem::take(&mut self.waiting[level]).leaves);
    }
}

/// 0 for the document, and 1 for its `html`.
fn level(records: &Records, slot: Slot) -> Option<usize> {
    let is_html = records[slot].name == Name::HTML && records[slot].holder == DOCUMENT;
    if slot == DOCUMENT { Some(0) } else { is_html.then_some(1) }
}

impl Filter for Queue {
    #[inline(always)]
    fn start(&mut self, element: Element<'_>) -> u8 {
        self.entries.push(Entry::new(Kind::Start, element.slot(), 0..0));
        0
    }

    #[inline(always)]
    fn end(&mut self, records: &Records, slot: Slot) {
        self.entries.push(Entry::new(Kind::End, slot, 0..0));
        if self.waiting[0].size + self.waiting[1].size > 0
            && let Some(level) = level(records, records.innermost)
        {
            self.end_wait(level);
        }
    }

    #[inline(always)]
    fn text(&mut self, records: &Records, slot: Slot, text: &Characters<'_>, is_fostered: bool) {
        let leaf = Entry { rules: text.rules(), ..Entry::new(Kind::Text, slot, text.span()) };
        self.push_leaf(records, leaf, text.raw(), is_fostered);
    }

    fn markup(&mut self, records: &Records, slot: Slot, token: &Token<'_>) {
        let kind = match token {
            Token::Decl(_) => Kind::Doctype,
            Token::Pi(_) => Kind::Pi,
            _ => Kind::Comment,
        };
        self.push_leaf(records, Entry::new(kind, slot, token.span()), token.raw(), false);
    }

    #[inline(always)]
    fn keeps_slots(&self) -> bool {
        true
    }

    fn shows_move(&mut self, block: Slot, parent: Slot) -> bool {
        self.moves.push_back((self.entries.len(), block, parent));
        false
    }
}
