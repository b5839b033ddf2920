//! Taking elements off the stack, and telling the sink.

use super::list::Slot;
use super::stack::OpenElement;
use super::{Constructor, Sink};
use crate::names::Name;

impl<S: Sink> Constructor<S> {
    /// Pops the current node, unless it is the root.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if let Some(element) = self.stack.pop() {
            self.sink.close(element);
        }
    }

    /// Pops the open element at `slot` and all above it.
    #[inline]
    pub(super) fn pop_through(&mut self, slot: Slot) {
        while let Some(element) = self.stack.pop() {
            self.sink.close(element);
            if !self.stack.is_open(slot) {
                break;
            }
        }
    }

    pub(super) fn pop_while(&mut self, should_pop: impl Fn(&OpenElement<S::Node>) -> bool) {
        while self.stack.len() > 1 && should_pop(self.stack.current()) {
            self.pop();
        }
    }

    /// Removes an HTML element from anywhere in the stack.
    pub(super) fn remove_from_stack(&mut self, slot: Slot) {
        self.may_be_too_deep |= slot != self.stack.top();
        self.sink.close(self.stack[slot].node);
        self.stack.remove(slot);
    }

    /// Generates implied end tags, reports what else is open above `slot`, and pops through it.
    #[inline]
    pub(super) fn close(&mut self, slot: Slot) {
        self.report_left_open(slot, Name::has_implied_end);
        self.pop_through(slot);
    }

    /// Notes that the end tag being processed is that of the element at `slot`.
    #[inline]
    pub(super) fn note_end_tag(&mut self, slot: Slot) {
        if self.ended.is_none() {
            self.ended = Some(self.stack[slot].node);
            self.sink.will_end(self.stack[slot].node);
        }
    }

    /// Pops the current node at its own end tag.
    #[inline(always)]
    pub(super) fn pop_at_end_tag(&mut self) {
        self.note_end_tag(self.stack.top());
        self.pop();
    }

    /// Closes an element that is not on the stack, at its end tag or at a start tag that needs none.
    #[inline(always)]
    pub(super) fn close_at_own_tag(&mut self, element: S::Node) {
        self.sink.will_end(element);
        self.sink.close(element);
    }

    /// Closes a `p` if one is in button scope.
    #[inline]
    pub(super) fn close_p(&mut self) {
        if let Some(p) = self.stack.in_button_scope(Name::P) {
            self.close(p);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags>
    pub(super) fn generate_implied_end_tags(&mut self, except: Name) {
        self.pop_while(|open| open.name.has_implied_end() && open.name != except);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#clear-the-stack-back-to-a-table-context>
    pub(super) fn clear_back_to(&mut self, context: &[Name]) {
        self.pop_while(|open| open.name != Name::TEMPLATE && !context.contains(&open.name));
    }
}
