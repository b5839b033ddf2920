//! The linked list under both the stack of open elements and the list of formatting elements.

use std::mem;
use std::ops::{Index, IndexMut};

/// A place in a [`KeyedList`]. It is reused once its item is removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    /// Comes before the first item and after the last, and holds the item that the list was made with.
    pub(super) const NONE: Self = Self(0);

    /// A small number, for keeping more about an item beside the list.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Links {
    previous: Slot,
    next: Slot,
}

#[derive(Clone)]
struct Cell<T> {
    item: T,
    key: u32,
    all: Links,
    same_key: Links,
}

/// A list that finds the last item with a key, and removes or moves any item, in O(1).
///
/// The standard describes these steps as scans, which hostile pages make quadratic.
#[derive(Clone)]
pub(super) struct KeyedList<T, const INLINE_KEYS: usize> {
    /// The cell of `Slot::NONE`, which is kept apart so that an unused list allocates nothing.
    none: Cell<T>,
    cells: Vec<Cell<T>>,
    last_by_inline_key: [Slot; INLINE_KEYS],
    /// For the keys from `INLINE_KEYS` on, which most documents never need.
    last_by_other_key: Vec<Slot>,
    /// The unused cells, chained through `all.next`.
    free: Slot,
}

impl<T, const INLINE_KEYS: usize> KeyedList<T, INLINE_KEYS> {
    /// Call it in a `const` block, which saves building the tables and then moving them.
    pub(super) const fn new(none: T) -> Self {
        let unlinked = Links { previous: Slot::NONE, next: Slot::NONE };
        Self {
            none: Cell { item: none, key: 0, all: unlinked, same_key: unlinked },
            cells: Vec::new(),
            last_by_inline_key: [Slot::NONE; INLINE_KEYS],
            last_by_other_key: Vec::new(),
            free: Slot::NONE,
        }
    }

    #[inline]
    pub(super) fn last(&self) -> Slot {
        self.none.all.previous
    }

    #[inline]
    pub(super) fn last_with(&self, key: usize) -> Slot {
        match key.checked_sub(INLINE_KEYS) {
            None => self.last_by_inline_key[key],
            Some(other) => self.last_by_other_key.get(other).copied().unwrap_or(Slot::NONE),
        }
    }

    #[inline(always)]
    fn set_last_with(&mut self, key: usize, slot: Slot) {
        match key.checked_sub(INLINE_KEYS) {
            None => self.last_by_inline_key[key] = slot,
            Some(other) => {
                if other >= self.last_by_other_key.len() {
                    self.last_by_other_key.resize(other + 1, Slot::NONE);
                }
                self.last_by_other_key[other] = slot;
            }
        }
    }

    #[inline]
    pub(super) fn previous(&self, slot: Slot) -> Slot {
        self.cell(slot).all.previous
    }

    #[inline]
    pub(super) fn next(&self, slot: Slot) -> Slot {
        self.cell(slot).all.next
    }

    #[inline]
    pub(super) fn previous_with_same_key(&self, slot: Slot) -> Slot {
        self.cell(slot).same_key.previous
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: usize, item: T) -> Slot {
        let all = Links { previous: self.last(), next: Slot::NONE };
        let same_key = Links { previous: self.last_with(key), next: Slot::NONE };
        let cell = Cell { item, key: key as u32, all, same_key };
        let mut slot = self.free;
        if slot == Slot::NONE {
            if self.cells.is_empty() {
                self.allocate();
            }
            self.cells.push(cell);
            slot = Slot(self.cells.len() as u32);
        } else {
            self.free = self.next(slot);
            *self.cell_mut(slot) = cell;
        }
        self.cell_mut(all.previous).all.next = slot;
        self.none.all.previous = slot;
        self.cell_mut(same_key.previous).same_key.next = slot;
        self.set_last_with(key, slot);
        slot
    }

    #[cold]
    fn allocate(&mut self) {
        self.cells = Vec::with_capacity(12);
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: Slot) {
        self.unlink(slot);
        let Cell { key, same_key: Links { previous, next }, .. } = *self.cell_mut(slot);
        self.cell_mut(previous).same_key.next = next;
        match next {
            Slot::NONE => self.set_last_with(key as usize, previous),
            _ => self.cell_mut(next).same_key.previous = previous,
        }
        self.cell_mut(slot).all.next = self.free;
        self.free = slot;
    }

    /// Like `remove` for the last item, which is also the last with its key. Returns it.
    #[inline(always)]
    pub(super) fn remove_last(&mut self) -> &mut T {
        let slot = self.last();
        let Cell { key, all, same_key, .. } = *self.cell(slot);
        self.none.all.previous = all.previous;
        self.cell_mut(all.previous).all.next = Slot::NONE;
        self.cell_mut(same_key.previous).same_key.next = Slot::NONE;
        self.set_last_with(key as usize, same_key.previous);
        let free = mem::replace(&mut self.free, slot);
        let cell = self.cell_mut(slot);
        cell.all.next = free;
        &mut cell.item
    }

    /// Moves an item to just after `anchor`. No item in between may have its key.
    pub(super) fn move_after(&mut self, slot: Slot, anchor: Slot) {
        self.unlink(slot);
        let next = self.next(anchor);
        self.cell_mut(slot).all = Links { previous: anchor, next };
        self.cell_mut(anchor).all.next = slot;
        self.cell_mut(next).all.previous = slot;
    }

    #[inline]
    fn unlink(&mut self, slot: Slot) {
        let Links { previous, next } = self.cell_mut(slot).all;
        self.cell_mut(previous).all.next = next;
        self.cell_mut(next).all.previous = previous;
    }

    #[inline]
    fn cell(&self, slot: Slot) -> &Cell<T> {
        self.cells.get(slot.0.wrapping_sub(1) as usize).unwrap_or(&self.none)
    }

    #[inline]
    fn cell_mut(&mut self, slot: Slot) -> &mut Cell<T> {
        self.cells.get_mut(slot.0.wrapping_sub(1) as usize).unwrap_or(&mut self.none)
    }
}

impl<T, const INLINE_KEYS: usize> Index<Slot> for KeyedList<T, INLINE_KEYS> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.cell(slot).item
    }
}

impl<T, const INLINE_KEYS: usize> IndexMut<Slot> for KeyedList<T, INLINE_KEYS> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.cell_mut(slot).item
    }
}
