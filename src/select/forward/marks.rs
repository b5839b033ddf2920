//! One bit for each combinator, in each open element.

use smallvec::{SmallVec, smallvec};

use crate::select::program::Key;

/// A bit that an element has for its next child.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl Mark {
    pub(super) const IN_TEMPLATE: Self = Self(0);
    pub(super) const HAS_LANGUAGE: Self = Self(1);

    #[inline]
    pub(super) fn plus(self, key: Key) -> Self {
        Self(self.0 + key.index)
    }

    pub(super) fn index(self) -> usize {
        self.0
    }

    #[inline]
    fn word_and_bit(self) -> (usize, u64) {
        (self.0 / 64, 1 << (self.0 % 64))
    }
}

/// Unless it is given one of these, a mark is for every further child.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Descendants,
    NextChild,
}

#[derive(Clone)]
pub(super) struct Marks {
    words: SmallVec<[Word; 1]>,
    len: usize,
    /// Until a mark is set there are none to hand on, which for simple selectors is to the end.
    is_in_use: bool,
}

/// Sixty-four marks.
#[derive(Clone, Default)]
struct Word {
    reach_descendants: u64,
    reach_next_child: u64,
    /// Those that the current element was given.
    given: u64,
    by_slot: Vec<u64>,
}

impl Marks {
    pub(super) fn new() -> Self {
        let mut marks = Self { words: smallvec![Word::default()], len: 2, is_in_use: false };
        marks.set_reach(Mark::IN_TEMPLATE, Reach::Descendants);
        marks.set_reach(Mark::HAS_LANGUAGE, Reach::Descendants);
        marks
    }

    /// Makes `count` more marks, and returns the first.
    pub(super) fn add(&mut self, count: usize) -> Mark {
        self.len += count;
        self.words.resize_with(self.len.div_ceil(64), Word::default);
        Mark(self.len - count)
    }

    pub(super) fn set_reach(&mut self, mark: Mark, reach: Reach) {
        let (word, bit) = mark.word_and_bit();
        match reach {
            Reach::Descendants => self.words[word].reach_descendants |= bit,
            Reach::NextChild => self.words[word].reach_next_child |= bit,
        }
    }

    /// Makes the element in `slot` the current one, as the next child of `parent`.
    #[inline]
    pub(super) fn enter(&mut self, parent: usize, slot: usize) {
        if self.is_in_use {
            self.hand_on(parent, slot);
        }
    }

    #[inline]
    fn hand_on(&mut self, parent: usize, slot: usize) {
        for word in &mut self.words {
            if word.by_slot.len() <= slot.max(parent) {
                word.grow(slot.max(parent));
            }
            word.given = word.by_slot[parent];
            word.by_slot[parent] = word.given & !word.reach_next_child;
            word.by_slot[slot] = word.given & word.reach_descendants;
        }
    }

    /// Whether the current element was given `mark`.
    #[inline]
    pub(super) fn has(&self, mark: Mark) -> bool {
        let (word, bit) = mark.word_and_bit();
        self.words[word].given & bit != 0
    }

    /// Sets or clears `mark` for the coming children of `slot`.
    #[inline]
    pub(super) fn set_in(&mut self, slot: usize, mark: Mark, is_set: bool) {
        let (word, bit) = mark.word_and_bit();
        let word = &mut self.words[word];
        if word.by_slot.len() <= slot {
            word.grow(slot);
        }
        assign(&mut word.by_slot[slot], bit, is_set);
        self.is_in_use = true;
    }

    /// Like [`set_in`](Self::set_in), for the current element in `slot` itself too.
    pub(super) fn set_here(&mut self, slot: usize, mark: Mark, is_set: bool) {
        self.set_in(slot, mark, is_set);
        let (word, bit) = mark.word_and_bit();
        assign(&mut self.words[word].given, bit, is_set);
    }
}

impl Word {
    #[cold]
    fn grow(&mut self, slot: usize) {
        self.by_slot.resize((2 * slot).max(64), 0);
    }
}

#[inline]
fn assign(bits: &mut u64, bit: u64, is_set: bool) {
    *bits = if is_set { *bits | bit } else { *bits & !bit };
}
