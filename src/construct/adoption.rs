//! The adoption agency algorithm, which mends misnested formatting elements.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>

use super::list::Slot;
use super::{Filter, Name, NodeId, TreeBuilder};
use crate::tree::Namespace;
use crate::tree::arena::Place;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    pub(super) fn adoption_agency(&mut self, subject: Name) {
        if self.stack.current().name == subject
            && self.formatting.entry_of(self.stack.top(), &self.stack).is_none()
        {
            return self.stack.pop();
        }
        for _ in 0..8 {
            let Some(entry) = self.formatting.find(subject) else {
                return self.any_other_end_tag(subject);
            };
            let Some(element) = self.formatting.open_element(entry, &self.stack) else {
                return self.formatting.remove(entry);
            };
            if !self.stack.is_in_scope(element) {
                return;
            }
            let Some(furthest_block) = self.furthest_block(element) else {
                self.stack.pop_through(element);
                return self.formatting.remove(entry);
            };
            self.adopt(entry, element, furthest_block);
        }
    }

    /// All but three of the elements that this passes are then closed, which pays for the search.
    fn furthest_block(&self, element: Slot) -> Option<Slot> {
        std::iter::successors(Some(self.stack.above(element)), |&slot| Some(self.stack.above(slot)))
            .take_while(|&slot| slot != Slot::NONE)
            .find(|&slot| self.stack.is_special(slot))
    }

    /// One round of the outer loop. The new formatting element takes over the old one's entries.
    fn adopt(&mut self, entry: Slot, element: Slot, furthest_block: Slot) {
        let destination = self.place_for(self.stack.below(element));
        let block = self.stack[furthest_block].node;
        let mut last_node = block;
        let mut bookmark = None;

        let mut next = self.stack.below(furthest_block);
        for counter in 1.. {
            let slot = next;
            if slot == element {
                break;
            }
            next = self.stack.below(slot);
            match self.formatting.entry_of(slot, &self.stack) {
                Some(inner) if counter <= 3 => {
                    let copy = self.copy_of(inner, destination.parent);
                    self.stack[slot].node = copy;
                    self.document.arena.move_to(Place::end_of(copy), last_node);
                    bookmark.get_or_insert(inner);
                    last_node = copy;
                }
                Some(inner) => {
                    self.formatting.remove(inner);
                    self.stack.remove(slot);
                }
                None => self.stack.remove(slot),
            }
        }
        self.document.arena.move_to(destination, last_node);

        let copy = self.copy_of(entry, block);
        while let Some(child) = self.document.arena[block].first_child {
            self.document.arena.move_to(Place::end_of(copy), child);
        }
        self.document.arena.move_to(Place::end_of(block), copy);

        if let Some(bookmark) = bookmark {
            self.formatting.move_after(entry, bookmark);
        }
        self.stack[element].node = copy;
        self.stack.move_above(element, furthest_block);
    }

    fn copy_of(&mut self, entry: Slot, parent: NodeId) -> NodeId {
        let tag = self.formatting.tag(entry);
        let element = self.create_element(tag, Namespace::Html, parent);
        let copy =
            element.map_or(NodeId::SINK, |element| self.document.arena.create(element, tag.span));
        self.mark_as_copy(copy, tag.span);
        copy
    }
}
