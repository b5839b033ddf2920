//! The stack of open elements, on which every query is O(1) however deep it is.
//!
//! Each element has a *height* that orders it among the others and never changes when they come
//! and go. "In scope" then compares the height of the topmost element with a name to that of the
//! topmost element that bounds the scope.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements>

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::list::{KeyedList, Slot};
use crate::tree::arena::NodeId;
use crate::tree::name::{KNOWN, Name, Namespace};

/// Which rules the tokens in an element go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Html,
    Foreign,
    HtmlIntegrationPoint,
    TextIntegrationPoint,
    /// `annotation-xml` that is not an integration point.
    Annotation,
}

#[derive(Clone, Copy)]
pub(super) struct Open {
    pub(super) node: NodeId,
    /// The name of an HTML element, and `Name::NONE` for others.
    pub(super) name: Name,
    /// For the root of a fragment, this and `role` are the context's, which makes the current node
    /// the standard's "adjusted current node" too.
    pub(super) namespace: Namespace,
    pub(super) role: Role,
    /// The element's entry in the list of active formatting elements, if that still points back.
    pub(super) formatting: Slot,
    /// Zero once the element is closed.
    height: u64,
    /// A bit for each of the `Stack::boundaries` that has it.
    boundaries: u8,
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
}

const SPECIAL: usize = 0;
const SCOPE: usize = 1;
const ITEMS: usize = 2;
/// A foreign element directly above an HTML one.
const FOREIGN_ROOT: usize = 3;

static HTML_BOUNDARIES: [u8; KNOWN] = {
    let mut table = [0; KNOWN];
    let mut index = 0;
    while index < KNOWN {
        let name = Name(index as u32);
        table[index] = (name.is_special() as u8) << SPECIAL
            | (name.bounds_scope() as u8) << SCOPE
            | (name.bounds_items() as u8) << ITEMS;
        index += 1;
    }
    table
};

pub(super) struct Stack {
    list: KeyedList<Open, HTML_NAMES>,
    len: usize,
    /// The heights of the open elements of each kind that ends a search.
    boundaries: [SmallVec<[u64; 16]>; 4],
    pushes: u64,
    moves: u32,
}

impl Stack {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let none = Open {
            node: NodeId::ROOT,
            name: Name::NONE,
            namespace: Namespace::Html,
            role: Role::Html,
            formatting: Slot::NONE,
            height: 0,
            boundaries: 0,
        };
        Self {
            list: KeyedList::new(none, 16),
            len: 0,
            boundaries: Default::default(),
            pushes: 0,
            moves: 0,
        }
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
    pub(super) fn current(&self) -> &Open {
        &self.list[self.top()]
    }

    /// The element that `slot` was pushed on, toward the root.
    pub(super) fn below(&self, slot: Slot) -> Slot {
        self.list.previous(slot)
    }

    pub(super) fn above(&self, slot: Slot) -> Slot {
        self.list.next(slot)
    }

    #[inline]
    pub(super) fn push(&mut self, node: NodeId, name: Name) -> Slot {
        let boundaries = HTML_BOUNDARIES.get(name.index()).copied().unwrap_or(0);
        let open = Open { node, name, boundaries, ..self.list[Slot::NONE] };
        self.push_open(key(name, false), open)
    }

    pub(super) fn push_foreign(
        &mut self,
        node: NodeId,
        name: Name,
        namespace: Namespace,
        role: Role,
    ) {
        let boundaries = u8::from(self.current().name != Name::NONE) << FOREIGN_ROOT
            | if role == Role::Foreign { 0 } else { 1 << SPECIAL | 1 << SCOPE | 1 << ITEMS };
        let open = Open { node, namespace, role, boundaries, ..self.list[Slot::NONE] };
        self.push_open(key(name, true), open);
    }

    #[inline(always)]
    fn push_open(&mut self, key: usize, open: Open) -> Slot {
        self.len += 1;
        self.pushes += 1;
        // The low half is room for `move_above`.
        let height = self.pushes << 32;
        for (kind, heights) in self.boundaries.iter_mut().enumerate() {
            if open.boundaries & 1 << kind != 0 {
                heights.push(height);
            }
        }
        self.list.push(key, Open { height, ..open })
    }

    /// Pops the current node, unless it is the root.
    #[inline]
    pub(super) fn pop(&mut self) {
        if self.len <= 1 {
            return;
        }
        let slot = self.top();
        for (kind, heights) in self.boundaries.iter_mut().enumerate() {
            if self.list[slot].boundaries & 1 << kind != 0 {
                heights.pop();
            }
        }
        self.release(slot);
    }

    /// Pops the open element at `slot` and all above it.
    #[inline]
    pub(super) fn pop_through(&mut self, slot: Slot) {
        while self.list[slot].height != 0 && self.len > 1 {
            self.pop();
        }
    }

    pub(super) fn pop_while(&mut self, should_pop: impl Fn(&Open) -> bool) {
        while self.len > 1 && should_pop(self.current()) {
            self.pop();
        }
    }

    /// Removes an HTML element from anywhere in the stack.
    pub(super) fn remove(&mut self, slot: Slot) {
        self.forget_boundaries(slot, u8::MAX);
        if self.list[self.below(slot)].name == Name::NONE {
            self.forget_boundaries(self.above(slot), 1 << FOREIGN_ROOT);
        }
        self.release(slot);
    }

    /// The search from the top only passes elements pushed since, so it is paid for.
    fn forget_boundaries(&mut self, slot: Slot, kinds: u8) {
        let open = &mut self.list[slot];
        for (kind, heights) in self.boundaries.iter_mut().enumerate() {
            if open.boundaries & kinds & 1 << kind != 0
                && let Some(index) = heights.iter().rposition(|&height| height == open.height)
            {
                heights.remove(index);
            }
        }
        open.boundaries &= !kinds;
    }

    #[inline(always)]
    fn release(&mut self, slot: Slot) {
        self.len -= 1;
        let open = &mut self.list[slot];
        (open.height, open.formatting) = (0, Slot::NONE);
        self.list.remove(slot);
    }

    /// Moves a formatting element to directly above a special element, for the adoption agency.
    pub(super) fn move_above(&mut self, slot: Slot, special: Slot) {
        self.moves += 1;
        self.list[slot].height = self.list[special].height | u64::from(self.moves.wrapping_neg());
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
        self.list[slot].boundaries & 1 << SPECIAL != 0
    }

    /// Whether no boundary of this kind is above `slot`.
    #[inline]
    fn is_within(&self, slot: Slot, kind: usize) -> bool {
        self.boundaries[kind].last().is_none_or(|&height| self.list[slot].height >= height)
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

/// `data/names.txt` lists HTML's names first, up to `xmp`.
const HTML_NAMES: usize = Name::XMP.0 as usize + 1;

#[inline]
fn key(name: Name, is_foreign: bool) -> usize {
    if !is_foreign && name.index() < HTML_NAMES {
        name.index()
    } else {
        HTML_NAMES + name.index() * 2 + usize::from(is_foreign)
    }
}

impl Index<Slot> for Stack {
    type Output = Open;

    #[inline]
    fn index(&self, slot: Slot) -> &Open {
        &self.list[slot]
    }
}

impl IndexMut<Slot> for Stack {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Open {
        &mut self.list[slot]
    }
}
