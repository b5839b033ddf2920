//! What a stream keeps of an element while it, or anything in it, is open.

use std::iter;
use std::ops::{Index, IndexMut, Range};

use crate::construct::{NewElement, Origin};
use crate::names::{Name, Namespace};
use crate::scan::Window;
use crate::token::{Excerpt, Lexeme, StartTag};

/// A record's index. It is reused, buffers and all, after its element has ended.
pub(crate) type Slot = usize;

/// The record that stands for the document, or for a fragment's context. It also ends each list.
pub(crate) const DOCUMENT: Slot = 0;

#[derive(Clone)]
pub(crate) struct Record {
    /// `NONE` if it is not a known name, and then `spelling` has it.
    pub(crate) name: Name,
    pub(super) namespace: Namespace,
    pub(crate) origin: Origin,
    /// Whether the filter has heard of its start, and not of its end.
    pub(super) is_started: bool,
    /// Whether its own markup closes it: its end tag, or for a void element its start tag.
    pub(crate) ends_itself: bool,
    /// Whether it has ended, and its start tag has since been [copied](Records::outlast).
    is_outlasted: bool,
    /// The filter's own note on it, which is 0 at first.
    pub(crate) note: u8,
    /// The parent that an [`Element`](super::Element) shows, which may lag behind `holder`.
    pub(super) parent: Slot,
    /// Its parent as tree construction has it now.
    pub(crate) holder: Slot,
    /// One while tree construction has it open, and one for each child's record. At zero it can end.
    pub(super) holds: u32,
    /// The element that started before it, or once it has ended, the next in its list.
    pub(super) link: Slot,
    pub(super) start_tag: TagSource,
    pub(super) end_tag: TagSource,
    pub(super) spelling: String,
}

#[derive(Clone)]
pub(crate) struct Records {
    all: Vec<Record>,
    /// The last element that has started and not ended.
    pub(super) innermost: Slot,
    /// The records that can be reused.
    free: Slot,
    /// The first and last of those that have ended, but that a filter may still look at.
    retired: [Slot; 2],
    /// How many elements have not ended.
    pub(super) depth: usize,
    pub(crate) is_quirks: bool,
}

impl Records {
    pub(super) fn new() -> Self {
        let mut all = Vec::with_capacity(6);
        all.push(Record { is_started: true, ..Record::new() });
        let (innermost, free, retired) = (DOCUMENT, DOCUMENT, [DOCUMENT; 2]);
        Self { all, innermost, free, retired, depth: 0, is_quirks: false }
    }

    /// Makes a record of `element`, which is open, and which has started unless it is adopted.
    #[inline(always)]
    pub(super) fn add(&mut self, element: &NewElement<'_>, parent: Slot) -> Slot {
        if self.free == DOCUMENT {
            self.grow();
        }
        let (all, slot) = (&mut self.all[..], self.free);
        all[parent].holds += 1;
        let (record, starts) = (&mut all[slot], element.origin != Origin::Adopted);
        (self.free, self.depth) = (record.link, self.depth + 1);
        if starts {
            record.link = std::mem::replace(&mut self.innermost, slot);
        }
        (record.name, record.namespace, record.origin) =
            (element.name, element.namespace, element.origin);
        (record.is_started, record.ends_itself, record.is_outlasted, record.note) =
            (starts, false, false, 0);
        (record.parent, record.holder, record.holds) = (parent, parent, 1);
        record.start_tag.set(element.tag.map_or(0..0, |tag| tag.span()));
        record.end_tag.span.end = 0;
        if (element.name.spelling().is_none() || element.origin.is_copy())
            && let Some(tag) = element.tag
        {
            record.copy_from(*tag);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.free = self.all.len();
        // Only a snippet stays within the first few. Growing in few steps, here and for copies of tags and
        // output, saves 2% of a rewrite's instructions.
        if self.free == self.all.capacity() {
            self.all.reserve(32);
        }
        self.all.push(Record::new());
    }

    /// Takes the last hold off the element in `slot` and its hold off its parent, if it started last,
    /// in the element before, and nothing else ends with it. That is nearly always so.
    #[inline(always)]
    pub(super) fn unhold_alone(&mut self, slot: Slot) -> bool {
        let all = &mut self.all[..];
        let Record { holds, holder, link, .. } = all[slot];
        let is_alone = (slot, holds, holder) == (self.innermost, 1, link) && all[holder].holds > 1;
        if is_alone {
            all[holder].holds -= 1;
            (all[slot].is_started, self.innermost) = (false, link);
        }
        is_alone
    }

    /// Gives up the record of an element that has ended. If it `is_wanted`, it lasts until
    /// [`recycle`](Self::recycle).
    #[inline(always)]
    pub(super) fn remove(&mut self, slot: Slot, is_wanted: bool) {
        let record = &mut self.all[slot];
        self.depth -= 1;
        if is_wanted && self.retired[0] == DOCUMENT {
            self.retired[1] = slot;
        }
        let list = if is_wanted { &mut self.retired[0] } else { &mut self.free };
        record.link = std::mem::replace(list, slot);
    }

    /// A filter calls this once it will not look at any element that has ended.
    #[inline]
    pub(crate) fn recycle(&mut self) {
        if let [first @ (1..), last] = self.retired {
            self.all[last].link = self.free;
            (self.free, self.retired[0]) = (first, DOCUMENT);
        }
    }

    /// The element that ended last, of those that wait to be recycled.
    #[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
    pub(crate) fn last_retired(&self) -> Slot {
        self.retired[0]
    }

    /// Like [`recycle`](Self::recycle), but only up to what was once the [last](Self::last_retired).
    #[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
    pub(crate) fn recycle_through(&mut self, last: Slot) {
        let retired = iter::successors(Some(self.retired[0]), |&slot| Some(self.all[slot].link));
        match retired.take_while(|&slot| slot != last).last() {
            _ if last == DOCUMENT => {}
            None => self.recycle(),
            Some(oldest_kept) => {
                self.all[self.retired[1]].link = std::mem::replace(&mut self.free, last);
                (self.all[oldest_kept].link, self.retired[1]) = (DOCUMENT, oldest_kept);
            }
        }
    }

    /// Copies the start tags that may still be asked for out of `input`, which is about to go.
    pub(super) fn outlast(&mut self, input: Excerpt<'_>) {
        let mut slot = self.innermost;
        while slot != DOCUMENT {
            let record = &mut self.all[slot];
            // All that started before a tag from an earlier chunk have been copied.
            if !record.start_tag.outlast(input, slot) && record.origin == Origin::Written {
                break;
            }
            slot = record.link;
        }
        slot = self.retired[0];
        while slot != DOCUMENT && !self.all[slot].is_outlasted {
            let record = &mut self.all[slot];
            record.start_tag.outlast(input, slot);
            (record.is_outlasted, slot) = (true, record.link);
        }
    }
}

impl Index<Slot> for Records {
    type Output = Record;

    #[inline]
    fn index(&self, slot: Slot) -> &Record {
        &self.all[slot]
    }
}

impl IndexMut<Slot> for Records {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Record {
        &mut self.all[slot]
    }
}

impl Record {
    fn new() -> Self {
        Self {
            name: Name::NONE,
            namespace: Namespace::Html,
            origin: Origin::Implied,
            is_started: false,
            ends_itself: false,
            is_outlasted: false,
            note: 0,
            parent: DOCUMENT,
            holder: DOCUMENT,
            holds: 1,
            link: DOCUMENT,
            start_tag: TagSource::default(),
            end_tag: TagSource::default(),
            spelling: String::new(),
        }
    }

    /// Keeps a name that is not a known one, and the tag of a copy, which is not in the input at hand.
    #[inline(never)]
    fn copy_from(&mut self, tag: StartTag<'_>) {
        if self.origin.is_copy() {
            self.start_tag.copy_from(tag.raw());
        } else {
            self.name = Name::NONE;
            tag.name().as_ref().clone_into(&mut self.spelling);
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
        self.copy.clear();
        self.copy.extend_from_slice(bytes);
    }

    /// Copies the tag of the record in `slot` out of `input`, and returns whether that was still to do.
    fn outlast(&mut self, input: Excerpt<'_>, slot: Slot) -> bool {
        /// The first records are reused for many tags. Room to spare in all would let a deep page waste it.
        const OFTEN_REUSED: Slot = 64;

        let is_due = self.copy.is_empty() && !self.span.is_empty();
        if is_due {
            let tag = input.bytes(self.span.clone());
            if slot < OFTEN_REUSED {
                self.copy.reserve(tag.len().next_multiple_of(256));
            }
            self.copy_from(tag);
        }
        is_due
    }

    #[inline]
    pub(super) fn view<'a>(&'a self, input: Excerpt<'a>) -> Option<Lexeme<'a>> {
        let excerpt = match self.copy.is_empty() {
            true => input,
            false => Excerpt::new(Window::Bytes(&self.copy), self.span.start),
        };
        (!self.span.is_empty()).then(|| excerpt.markup(self.span.clone()))
    }
}
