//! The list of active formatting elements.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements>

use std::collections::hash_map::{Entry, HashMap};
use std::hash::BuildHasher;

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::list::{KeyedList, Slot};
use super::stack::Stack;
use super::token::Tag;
use crate::names::{KNOWN, Name};
use crate::scan::Window;
use crate::token::{Excerpt, StartTag};

/// A formatting element, or a marker, which has no name.
#[derive(Clone, Copy)]
struct Active {
    name: Name,
    /// Where its start tag stood in the stream.
    offset: u64,
    /// The element's place on the stack, if that still points back.
    open: Slot,
    /// How many markers come before it.
    level: u32,
    /// Its key in `twins`, once it has one.
    signature: Option<u64>,
}

const MARKER: Active =
    Active { name: Name::NONE, offset: 0, open: Slot::NONE, level: 0, signature: None };

/// Every formatting element's name is below this.
const FORMATTING_NAMES: usize = {
    let mut end = KNOWN;
    while !Name::from_index(end - 1).is_formatting() {
        end -= 1;
    }
    end
};

#[derive(Clone)]
pub(super) struct Formatting {
    list: KeyedList<Active, FORMATTING_NAMES>,
    len: usize,
    level: u32,
    /// Each entry's start tag, by its slot. The buffers are reused along with the slots.
    tags: Vec<Vec<u8>>,
    /// Entries with the same level, name and attributes, oldest first.
    twins: Option<HashMap<u64, SmallVec<[Slot; 4]>>>,
}

impl Formatting {
    pub(super) const fn new() -> Self {
        Self { list: KeyedList::new(MARKER), len: 0, level: 0, tags: Vec::new(), twins: None }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether any element follows the last marker.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.name(self.list.last()) != Name::NONE
    }

    pub(super) fn push_marker(&mut self) {
        self.level += 1;
        self.len += 1;
        self.list.push(Name::NONE.index(), MARKER);
    }

    pub(super) fn clear_to_marker(&mut self) {
        while self.is_active() {
            self.remove(self.list.last());
        }
        if self.level > 0 {
            self.level -= 1;
            self.remove(self.list.last());
        }
    }

    /// Adds the element that `tag` has just opened at `open`.
    #[inline]
    pub(super) fn push<N>(&mut self, tag: Tag<'_>, open: Slot, stack: &mut Stack<N>) {
        let Tag { name, written: Some(tag) } = tag else { return };
        let active = Active { name, offset: tag.span().start, level: self.level, ..MARKER };
        let entry = self.list.push(name.index(), active);
        self.len += 1;
        if self.tags.len() <= entry.index() {
            self.tags.resize(entry.index() + 1, Vec::new());
        }
        tag.raw().as_bytes().clone_into(&mut self.tags[entry.index()]);
        self.link(entry, open, stack);
        if self.namesakes(entry).nth(3).is_some() {
            self.apply_noahs_ark(entry);
        }
    }

    /// `entry` and the earlier ones with its name since the last marker.
    fn namesakes(&self, entry: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(entry), |&entry| Some(self.list.previous_with_same_key(entry)))
            .take_while(|&entry| entry != Slot::NONE && self.list[entry].level == self.level)
    }

    /// Keeps at most three identical entries. Attributes are read only once four entries share a
    /// name, and then once each, into a 64-bit hash with a random key.
    #[cold]
    fn apply_noahs_ark(&mut self, newest: Slot) {
        let unsigned: SmallVec<[Slot; 4]> = self
            .namesakes(newest)
            .take_while(|&entry| self.list[entry].signature.is_none())
            .collect();
        for &entry in unsigned.iter().rev() {
            let hasher = self.twins.get_or_insert_default().hasher().clone();
            // A sum, because the order of attributes does not matter.
            let pairs =
                self.tag(entry).attrs().map(|attr| (attr.name(), attr.value().unwrap_or_default()));
            let signature = pairs
                .map(|pair| hasher.hash_one(pair))
                .fold(hasher.hash_one((self.level, self.name(entry))), u64::wrapping_add);
            self.list[entry].signature = Some(signature);
            let twins = self.twins.get_or_insert_default().entry(signature).or_default();
            twins.push(entry);
            if let [oldest, _, _, _] = twins[..] {
                self.remove(oldest);
            }
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, entry: Slot) {
        if let Some(signature) = self.list[entry].signature {
            self.forget_twin(entry, signature);
        }
        self.len -= 1;
        self.list[entry].open = Slot::NONE;
        self.list.remove(entry);
    }

    #[cold]
    fn forget_twin(&mut self, entry: Slot, signature: u64) {
        if let Some(Entry::Occupied(mut twins)) =
            self.twins.as_mut().map(|all| all.entry(signature))
        {
            twins.get_mut().retain(|twin| *twin != entry);
            if twins.get().is_empty() {
                twins.remove();
            }
        }
    }

    pub(super) fn move_after(&mut self, entry: Slot, anchor: Slot) {
        self.list.move_after(entry, anchor);
    }

    /// Ties an entry to the open element that it now stands for.
    #[inline]
    pub(super) fn link<N>(&mut self, entry: Slot, open: Slot, stack: &mut Stack<N>) {
        self.list[entry].open = open;
        stack[open].formatting = entry;
    }

    #[inline]
    pub(super) fn name(&self, entry: Slot) -> Name {
        self.list[entry].name
    }

    /// The start tag of an entry that is not a marker.
    pub(super) fn tag(&self, entry: Slot) -> StartTag<'_> {
        Excerpt::new(Window::Bytes(&self.tags[entry.index()]), self.list[entry].offset)
            .whole()
            .start_tag()
    }

    /// The last entry called `name` since the last marker.
    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<Slot> {
        self.namesakes(self.list.last_with(name.index())).next()
    }

    /// Where the entry's element is on the stack, if it is open.
    #[inline]
    pub(super) fn open_element<N>(&self, entry: Slot, stack: &Stack<N>) -> Option<Slot> {
        let open = self.list[entry].open;
        (open != Slot::NONE && stack[open].formatting == entry).then_some(open)
    }

    /// The entry of the open element at `open`, if it has one.
    #[inline]
    pub(super) fn entry_of<N>(&self, open: Slot, stack: &Stack<N>) -> Option<Slot> {
        let entry = stack[open].formatting;
        (entry != Slot::NONE && self.list[entry].open == open).then_some(entry)
    }

    /// The closed elements at the end of the list, last first.
    #[inline]
    pub(super) fn closed<N>(&self, stack: &Stack<N>) -> impl Iterator<Item = Slot> {
        let mut next = self.list.last();
        std::iter::from_fn(move || {
            let is_closed =
                self.name(next) != Name::NONE && self.open_element(next, stack).is_none();
            is_closed.then(|| {
                let previous = self.list.previous(next);
                std::mem::replace(&mut next, previous)
            })
        })
    }

    pub(super) fn next(&self, entry: Slot) -> Option<Slot> {
        Some(self.list.next(entry)).filter(|&next| next != Slot::NONE)
    }
}
