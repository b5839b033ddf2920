//! Parse errors, which the standard leaves unnamed in tree construction.

use std::iter;

use super::list::Slot;
use super::modes::Flow;
use super::{Constructor, Sink};
use crate::names::Name;
use crate::token::EndTag;

/// What is wrong with the token that is being processed. `N` is the other element involved.
#[derive(Clone, Copy)]
pub(crate) enum ParseError<N> {
    /// The document starts with something else than a doctype.
    MissingDoctype,
    /// The doctype is not `<!DOCTYPE html>`.
    LegacyDoctype,
    /// The token has no place here, and is dropped.
    Ignored,
    /// The token has no place here, but something is made of it.
    Misplaced,
    /// The token is in an element that cannot hold it, such as a link in a link.
    Nested(N),
    /// The start tag is that of this element, which has already started.
    Repeated(N),
    /// The token comes after `</body>`.
    AfterBody,
    /// The token ends this element, or the page, before the element's own end tag has come.
    LeftOpen(N),
    /// The end tag closes this heading, which is of another level.
    Mismatched(N),
    /// The end tag of a formatting element comes while `inner` is open in it, or after it has closed.
    Misnested { formatting: N, inner: N },
    /// The token cannot stand directly in this part of a table.
    Fostered(N),
    /// The start tag ends in `/>`, which does not close an HTML element.
    SelfClosing,
    /// The text has a NUL.
    Nul,
}

impl<S: Sink> Constructor<S> {
    #[inline]
    pub(super) fn error(&mut self, error: ParseError<S::Node>) {
        if S::HEARS_ERRORS {
            self.sink.error(error);
        }
    }

    /// "Parse error. Ignore the token."
    #[inline]
    pub(super) fn ignore(&mut self) -> Flow {
        self.error(ParseError::Ignored);
        Flow::Done
    }

    /// Reports an error that involves the open element at `slot`.
    #[inline]
    pub(super) fn error_at(&mut self, error: fn(S::Node) -> ParseError<S::Node>, slot: Slot) {
        if S::HEARS_ERRORS {
            self.sink.error(error(self.stack[slot].node));
        }
    }

    /// Reports each element above `slot` whose end tag may not be left out, innermost first.
    #[inline]
    pub(super) fn report_left_open(&mut self, slot: Slot, may_omit_end: fn(Name) -> bool) {
        let mut open = self.stack.top();
        while S::HEARS_ERRORS && open != slot {
            if !may_omit_end(self.stack[open].name) {
                self.error_at(ParseError::LeftOpen, open);
            }
            open = self.stack.below(open);
        }
    }

    pub(crate) fn current_node(&self) -> S::Node {
        self.stack.current().node
    }

    /// What stands between an ignored end tag and the open element of its name: the innermost
    /// element that needs an end tag of its own, or the current node if no such one is near the top.
    pub(crate) fn obstacle_to(&self, tag: &EndTag<'_>) -> Option<S::Node> {
        const NEAR: usize = 8;
        let name = Some(self.names.of_end_tag(*tag)).filter(|&name| name != Name::NONE)?;
        let top = self.stack.top();
        let element = self.stack.find(name).filter(|&element| element != top)?;
        let above = iter::successors(Some(top), |&slot| Some(self.stack.below(slot)));
        let mut near = above.take(NEAR).take_while(|&slot| slot != element);
        let obstacle = near.find(|&slot| !self.stack[slot].name.may_outlast_body()).unwrap_or(top);
        Some(self.stack[obstacle].node)
    }

    /// Reports what is open at the end of the body. Each element is looked at once, since a page can
    /// end its body any number of times.
    pub(super) fn report_open_at_end(&mut self) {
        if !S::HEARS_ERRORS {
            return;
        }
        let mut unchecked = self.stack.top();
        while self.stack.is_above(unchecked, self.checked) {
            unchecked = self.stack.below(unchecked);
        }
        self.report_left_open(unchecked, Name::may_outlast_body);
        self.checked = self.stack.pointer(self.stack.top());
    }
}
