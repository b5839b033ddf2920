//! The stack of open elements, on which every query is O(1) however deep it is.
//!
//! Each element counts the elements at or below it that bound a scope, so it is "in scope" if the
//! current node has the same count. It also has a *height*, which orders it among the others and
//! never changes when they come and go.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements>

use std::ops::{Index, IndexMut};

use super::hazards::{Hazards, Rule};
use super::list::{KeyedList, Slot};
use crate::names::{KNOWN, Name, Namespace, Role};

#[derive(Clone, Copy)]
pub(super) struct OpenElement<N> {
    pub(super) node: N,
    /// The name of an HTML element, and `Name::NONE` for others.
    pub(super) name: Name,
    /// For the root of a fragment, this and `role` are the context's, which makes the current node
    /// the standard's "adjusted current node" too.
    pub(super) namespace: Namespace,
    pub(super) role: Role,
    /// The element's entry in the list of active formatting elements, if that still points back.
    pub(super) formatting: Slot,
    /// Those that hold inside it.
    pub(super) hazards: Hazards,
    /// Zero once the element is closed.
    height: u64,
    /// How many boundaries of each kind are at or below it.
    boundaries: [u32; 4],
}

impl<N> OpenElement<N> {
    const fn new(node: N, name: Name) -> Self {
        Self {
            node,
            name,
            namespace: Namespace::Html,
            role: Role::Html,
            formatting: Slot::NONE,
            hazards: Hazards::AT_ROOT,
            height: 0,
            boundaries: [0; 4],
        }
    }

    #[inline]
    fn mark_closed(&mut self) {
        (self.height, self.formatting) = (0, Slot::NONE);
    }
}

/// An element that may since have been closed.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    slot: Slot,
    height: u64,
}

impl Pointer {
    /// An element that is not on the stack.
    pub(super) const OUTSIDE: Self = Self { slot: Slot::NONE, height: u64::MAX };
    /// Below every element.
    pub(super) const BOTTOM: Self = Self { slot: Slot::NONE, height: 0 };
}

// The kinds of element that end a search down the stack.
const SPECIAL: usize = 0;
const SCOPE: usize = 1;
const ITEMS: usize = 2;
/// A foreign element directly above an HTML one.
const FOREIGN_ROOT: usize = 3;

static HTML_BOUNDARIES: [[bool; 4]; INLINE_NAMES] = {
    let mut table = [[false; 4]; INLINE_NAMES];
    let mut index = 0;
    while index < INLINE_NAMES {
        let name = Name::from_index(index);
        table[index][SPECIAL] = name.is_special();
        table[index][SCOPE] = name.bounds_scope();
        table[index][ITEMS] = name.bounds_items();
        index += 1;
    }
    table
};

#[derive(Clone)]
pub(super) struct Stack<N> {
    list: KeyedList<OpenElement<N>, INLINE_NAMES>,
    len: usize,
    pushes: u64,
}

impl<N: Copy> Stack<N> {
    pub(super) const fn new(document: N) -> Self {
        let list = KeyedList::new(OpenElement::new(document, Name::NONE));
        Self { list, len: 0, pushes: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn top(&self) -> Slot {
        self.list.last()
    }

    /// The current node. On an empty stack, it is the document.
    #[inline]
    pub(super) fn current(&self) -> &OpenElement<N> {
        &self.list[self.top()]
    }

    /// The element that `slot` was pushed on, toward the root.
    pub(super) fn below(&self, slot: Slot) -> Slot {
        self.list.previous(slot)
    }

    pub(super) fn above(&self, slot: Slot) -> Slot {
        self.list.next(slot)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: N, name: Name) -> Slot {
        let is_boundary = HTML_BOUNDARIES.get(name.index()).copied().unwrap_or_default();
        self.push_open(key(name, false), OpenElement::new(node, name), is_boundary)
    }

    pub(super) fn push_foreign(&mut self, node: N, name: Name, namespace: Namespace, role: Role) {
        let mut is_boundary = [role != Role::Foreign; 4];
        is_boundary[FOREIGN_ROOT] = self.current().name != Name::NONE;
        let open = OpenElement { namespace, role, ..OpenElement::new(node, Name::NONE) };
        self.push_open(key(name, true), open, is_boundary);
    }

    #[inline(always)]
    fn push_open(&mut self, key: usize, open: OpenElement<N>, is_boundary: [bool; 4]) -> Slot {
        self.len += 1;
        self.pushes += 1;
        let OpenElement { boundaries: below, hazards, .. } = *self.current();
        let hazards = hazards.inside(Rule::of(open.name));
        let boundaries = std::array::from_fn(|kind| below[kind] + u32::from(is_boundary[kind]));
        self.list.push(key, OpenElement { height: self.pushes, boundaries, hazards, ..open })
    }

    /// Pops and returns the current node, unless it is the root.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<N> {
        if self.len <= 1 {
            return None;
        }
        self.len -= 1;
        let open = self.list.remove_last();
        open.mark_closed();
        Some(open.node)
    }

    /// Whether the element that was at `slot` still is, if none has been pushed since.
    #[inline]
    pub(super) fn is_open(&self, slot: Slot) -> bool {
        self.list[slot].height != 0
    }

    /// Removes an HTML element from anywhere in the stack.
    pub(super) fn remove(&mut self, slot: Slot) {
        let mut lost =
            [SPECIAL, SCOPE, ITEMS, FOREIGN_ROOT].map(|kind| self.is_boundary(slot, kind));
        let mut above = self.above(slot);
        lost[FOREIGN_ROOT] = self.list[self.below(slot)].name == Name::NONE
            && above != Slot::NONE
            && self.is_boundary(above, FOREIGN_ROOT);
        // This only happens to a `head`, `form` or `a`, and only passes elements pushed since it
        // was, so it is paid for.
        while lost.contains(&true) && above != Slot::NONE {
            for (count, lost) in self.list[above].boundaries.iter_mut().zip(lost) {
                *count -= u32::from(lost);
            }
            above = self.above(above);
        }
        self.len -= 1;
        self.list[slot].mark_closed();
        self.list.remove(slot);
    }

    fn is_boundary(&self, slot: Slot, kind: usize) -> bool {
        self.list[slot].boundaries[kind] > self.list[self.below(slot)].boundaries[kind]
    }

    /// Moves a formatting element to directly above a special element, for the adoption agency.
    pub(super) fn move_above(&mut self, slot: Slot, special: Slot) {
        // Heights are only compared between special elements, so the two can share one.
        self.list[slot].height = self.list[special].height;
        self.list[slot].boundaries = self.list[special].boundaries;
        self.list[slot].hazards = self.list[special].hazards.inside(Rule::of(self.list[slot].name));
        self.list.move_after(slot, special);
    }

    pub(super) fn pointer(&self, slot: Slot) -> Pointer {
        if slot == Slot::NONE {
            Pointer::OUTSIDE
        } else {
            Pointer { slot, height: self.list[slot].height }
        }
    }

    /// Where the element is, if it is still open.
    pub(super) fn locate(&self, pointer: Pointer) -> Option<Slot> {
        (self.list[pointer.slot].height == pointer.height).then_some(pointer.slot)
    }

    /// Whether the element at `slot` is above where that at `pointer` is or was.
    pub(super) fn is_above(&self, slot: Slot, pointer: Pointer) -> bool {
        self.list[slot].height > pointer.height
    }

    /// Whether an element called `name` is open, in any namespace.
    pub(super) fn has_any_called(&self, name: Name) -> bool {
        [false, true]
            .iter()
            .any(|&is_foreign| self.list.last_with(key(name, is_foreign)) != Slot::NONE)
    }

    /// The topmost HTML element called `name`.
    #[inline]
    pub(super) fn find(&self, name: Name) -> Option<Slot> {
        Some(self.list.last_with(key(name, false))).filter(|&slot| slot != Slot::NONE)
    }

    /// The topmost HTML element with any of `names`.
    pub(super) fn find_any(&self, names: &[Name]) -> Option<Slot> {
        names.iter().filter_map(|&name| self.find(name)).max_by_key(|&slot| self.list[slot].height)
    }

    /// The topmost foreign element called `name` that has no HTML element above it.
    pub(super) fn find_foreign(&self, name: Name) -> Option<Slot> {
        let slot = self.list.last_with(key(name, true));
        (slot != Slot::NONE
            && self.current().name == Name::NONE
            && self.is_within(slot, FOREIGN_ROOT))
        .then_some(slot)
    }

    pub(super) fn is_special(&self, slot: Slot) -> bool {
        self.is_boundary(slot, SPECIAL)
    }

    /// Whether no boundary of this kind is above `slot`.
    #[inline]
    fn is_within(&self, slot: Slot, kind: usize) -> bool {
        self.list[slot].boundaries[kind] == self.current().boundaries[kind]
    }

    /// Whether no element with any of `names` is above `slot`.
    #[inline]
    fn is_above_all(&self, slot: Slot, names: &[Name]) -> bool {
        names.iter().all(|&name| {
            self.list[slot].height >= self.list[self.list.last_with(key(name, false))].height
        })
    }

    #[inline]
    pub(super) fn is_in_scope(&self, slot: Slot) -> bool {
        self.is_within(slot, SCOPE)
    }

    #[inline]
    pub(super) fn in_scope(&self, name: Name) -> Option<Slot> {
        self.find(name).filter(|&slot| self.is_in_scope(slot))
    }

    #[inline]
    pub(super) fn in_button_scope(&self, name: Name) -> Option<Slot> {
        self.in_scope(name).filter(|&slot| self.is_above_all(slot, &[Name::BUTTON]))
    }

    pub(super) fn in_list_item_scope(&self, name: Name) -> Option<Slot> {
        self.in_scope(name).filter(|&slot| self.is_above_all(slot, &[Name::OL, Name::UL]))
    }

    pub(super) fn in_table_scope(&self, names: &[Name]) -> Option<Slot> {
        self.find_any(names).filter(|&slot| self.is_above_all(slot, &[Name::TABLE, Name::TEMPLATE]))
    }

    /// The element that "any other end tag" closes.
    #[inline]
    pub(super) fn above_special(&self, name: Name) -> Option<Slot> {
        self.find(name).filter(|&slot| self.is_within(slot, SPECIAL))
    }

    /// The list item that a new one closes.
    pub(super) fn open_item(&self, names: &[Name]) -> Option<Slot> {
        self.find_any(names).filter(|&slot| self.is_within(slot, ITEMS))
    }
}

/// The names below this are looked up inline. It takes in all of HTML's that are common.
const INLINE_NAMES: usize = {
    let mut end = KNOWN;
    while !Name::from_index(end - 1).is_special() {
        end -= 1;
    }
    end
};

#[inline]
fn key(name: Name, is_foreign: bool) -> usize {
    if !is_foreign && name.index() < INLINE_NAMES {
        name.index()
    } else {
        INLINE_NAMES + name.index() * 2 + usize::from(is_foreign)
    }
}

impl<N> Index<Slot> for Stack<N> {
    type Output = OpenElement<N>;

    #[inline]
    fn index(&self, slot: Slot) -> &OpenElement<N> {
        &self.list[slot]
    }
}

impl<N> IndexMut<Slot> for Stack<N> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut OpenElement<N> {
        &mut self.list[slot]
    }
}
