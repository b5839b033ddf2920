//! The adoption agency algorithm, which mends misnested formatting elements. The steps are numbered
//! as in the standard.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>

use std::{iter, mem};

use smallvec::SmallVec;

use super::list::Slot;
use super::{Constructor, Origin, ParseError, Place, Sink};
use crate::names::Name;

impl<S: Sink> Constructor<S> {
    /// 1. The subject is the token's name.
    pub(super) fn adoption_agency(&mut self, subject: Name) {
        // 2. The current node is no active formatting element.
        if self.stack.current().name == subject
            && self.formatting.entry_of(self.stack.top(), &self.stack).is_none()
        {
            return self.pop_at_end_tag();
        }
        // 3, 4.1 and 4.2. The outer loop.
        for round in 0..8 {
            // 4.3. Find the formatting element.
            let Some(entry) = self.formatting.find(subject) else {
                return self.any_other_end_tag(subject);
            };
            // 4.4. It has been closed.
            let Some(element) = self.formatting.open_element(entry, &self.stack) else {
                self.error(ParseError::Ignored);
                return self.formatting.remove(entry);
            };
            // 4.5. It is out of scope.
            if !self.stack.is_in_scope(element) {
                return self.error(ParseError::Ignored);
            }
            // 4.6. It is not the current node. In later rounds, that is the same mistake.
            if S::HEARS_ERRORS && round == 0 && element != self.stack.top() {
                let [formatting, inner] = [element, self.stack.top()].map(|at| self.stack[at].node);
                self.error(ParseError::Misnested { formatting, inner });
            }
            self.note_end_tag(element);
            // 4.7 and 4.8. With no block inside, it just closes.
            let Some(furthest_block) = self.furthest_block(element) else {
                self.pop_through(element);
                return self.formatting.remove(entry);
            };
            self.adopt(entry, element, furthest_block);
        }
    }

    /// All but three of the elements that this passes are then closed, which pays for the search.
    fn furthest_block(&self, element: Slot) -> Option<Slot> {
        iter::successors(Some(self.stack.above(element)), |&slot| Some(self.stack.above(slot)))
            .take_while(|&slot| slot != Slot::NONE)
            .find(|&slot| self.stack.is_special(slot))
    }

    /// Steps 4.9 to 4.19. Each copy takes over its original's entries in the stack and the list.
    fn adopt(&mut self, entry: Slot, element: Slot, furthest_block: Slot) {
        // 4.9. The common ancestor.
        let mut place = self.place_for(self.stack.below(element));
        let survivors = self.inner_loop(element, furthest_block);

        // 4.13.6, 4.13.8 and 4.14. The standard nests the copies from the inside out and then inserts
        // them. From the outside in, the result is the same, and no node is ever without a parent.
        for &(inner, slot) in survivors.iter().rev() {
            place = Place::In(self.replace_with_copy(slot, inner, place));
        }
        let block = self.stack[furthest_block].node;
        self.sink.move_to(place, block);
        self.may_be_too_deep = true;

        // 4.15 to 4.17. A copy of the formatting element takes the block's children.
        let copy = self.replace_with_copy(element, entry, Place::In(block));
        self.sink.gather_children(block, copy);

        // 4.10, 4.13.7 and 4.18. The bookmark follows the innermost copy.
        if let Some(&(bookmark, _)) = survivors.first() {
            self.formatting.move_after(entry, bookmark);
        }
        // 4.19.
        self.stack.move_above(element, furthest_block);
    }

    /// Steps 4.11 to 4.13.5. Closes the elements between the two, but for the formatting elements
    /// among the innermost three. Returns those, innermost first, with their entries in the list.
    fn inner_loop(&mut self, element: Slot, furthest_block: Slot) -> SmallVec<[(Slot, Slot); 3]> {
        let (mut survivors, mut counter) = (SmallVec::new(), 0);
        let mut next = self.stack.below(furthest_block);
        while next != element {
            let slot = next;
            (next, counter) = (self.stack.below(slot), counter + 1);
            match self.formatting.entry_of(slot, &self.stack) {
                Some(inner) if counter <= 3 => survivors.push((inner, slot)),
                Some(inner) => {
                    self.formatting.remove(inner);
                    self.remove_from_stack(slot);
                }
                None => self.remove_from_stack(slot),
            }
        }
        survivors
    }

    fn replace_with_copy(&mut self, slot: Slot, entry: Slot, place: Place<S::Node>) -> S::Node {
        let copy = self.insert_copy(place, entry, Origin::Adopted);
        self.sink.close(mem::replace(&mut self.stack[slot].node, copy));
        copy
    }
}
