//! The list of active formatting elements.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements>

use std::collections::HashMap;
use std::hash::BuildHasher;

use smallvec::SmallVec;

use super::list::{KeyedList, Slot};
use super::stack::Stack;
use super::token::Tag;
use crate::tree::name::Name;

#[derive(Clone, Copy)]
struct Entry {
    /// A marker has no name.
    tag: Tag,
    /// The element's place on the stack, if that still points back.
    open: Slot,
    /// How many markers come before it.
    level: u32,
    /// Its key in `twins`, once it has one.
    signature: Option<u64>,
}

const MARKER: Entry =
    Entry { tag: Tag::implied(Name::NONE), open: Slot::NONE, level: 0, signature: None };

/// `data/names.txt` lists the formatting elements first, up to `u`.
const FORMATTING_NAMES: usize = Name::U.index() + 1;

pub(super) struct Formatting {
    list: KeyedList<Entry, FORMATTING_NAMES>,
    level: u32,
    /// Entries with the same level, name and attributes, oldest first.
    twins: Option<HashMap<u64, SmallVec<[Slot; 4]>>>,
}

impl Formatting {
    #[inline(always)]
    pub(super) fn new() -> Self {
        const { Self { list: KeyedList::new(MARKER), level: 0, twins: None } }
    }

    /// Whether any element follows the last marker.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.tag(self.list.last()).name != Name::NONE
    }

    pub(super) fn push_marker(&mut self) {
        self.level += 1;
        self.list.push(Name::NONE.index(), MARKER);
    }

    pub(super) fn clear_to_marker(&mut self) {
        while self.is_active() {
            self.remove(self.list.last());
        }
        if self.level > 0 {
            self.level -= 1;
            self.list.remove(self.list.last());
        }
    }

    /// Adds the element that `tag` has just opened at `open`.
    #[inline]
    pub(super) fn push(&mut self, tag: Tag, open: Slot, stack: &mut Stack, source: &str) {
        let entry = self.list.push(tag.name.index(), Entry { tag, level: self.level, ..MARKER });
        self.link(entry, open, stack);
        if self.namesakes(entry).nth(3).is_some() {
            self.apply_noahs_ark(entry, source);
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
    fn apply_noahs_ark(&mut self, newest: Slot, source: &str) {
        let unsigned: SmallVec<[Slot; 4]> = self
            .namesakes(newest)
            .take_while(|&entry| self.list[entry].signature.is_none())
            .collect();
        for &entry in unsigned.iter().rev() {
            let tag = self.tag(entry);
            let twins = self.twins.get_or_insert_default();
            let hasher = twins.hasher();
            // A sum, because the order of attributes does not matter.
            let signature = tag.view(source).attrs().fold(
                hasher.hash_one((self.level, tag.name)),
                |sum, attr| {
                    sum.wrapping_add(
                        hasher.hash_one((attr.name(), attr.value().unwrap_or_default())),
                    )
                },
            );
            self.list[entry].signature = Some(signature);
            let twins = twins.entry(signature).or_default();
            twins.push(entry);
            if let [oldest, _, _, _] = twins[..] {
                self.remove(oldest);
            }
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, entry: Slot) {
        if let Some(signature) = self.list[entry].signature
            && let Some(twins) = self.twins.as_mut().and_then(|all| all.get_mut(&signature))
        {
            twins.retain(|twin| *twin != entry);
        }
        self.list[entry].open = Slot::NONE;
        self.list.remove(entry);
    }

    pub(super) fn move_after(&mut self, entry: Slot, anchor: Slot) {
        self.list.move_after(entry, anchor);
    }

    /// Ties an entry to the open element that it now stands for.
    #[inline]
    pub(super) fn link(&mut self, entry: Slot, open: Slot, stack: &mut Stack) {
        self.list[entry].open = open;
        stack[open].formatting = entry;
    }

    #[inline]
    pub(super) fn tag(&self, entry: Slot) -> Tag {
        self.list[entry].tag
    }

    /// The last entry called `name` since the last marker.
    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<Slot> {
        self.namesakes(self.list.last_with(name.index())).next()
    }

    /// Where the entry's element is on the stack, if it is open.
    #[inline]
    pub(super) fn open_element(&self, entry: Slot, stack: &Stack) -> Option<Slot> {
        let open = self.list[entry].open;
        (open != Slot::NONE && stack[open].formatting == entry).then_some(open)
    }

    /// The entry of the open element at `open`, if it has one.
    #[inline]
    pub(super) fn entry_of(&self, open: Slot, stack: &Stack) -> Option<Slot> {
        let entry = stack[open].formatting;
        (entry != Slot::NONE && self.list[entry].open == open).then_some(entry)
    }

    /// The first of the closed elements at the end of the list.
    #[inline]
    pub(super) fn first_to_reconstruct(&self, stack: &Stack) -> Option<Slot> {
        let mut first = None;
        let mut entry = self.list.last();
        while self.tag(entry).name != Name::NONE && self.open_element(entry, stack).is_none() {
            first = Some(entry);
            entry = self.list.previous(entry);
        }
        first
    }

    pub(super) fn next(&self, entry: Slot) -> Option<Slot> {
        Some(self.list.next(entry)).filter(|&next| next != Slot::NONE)
    }
}
