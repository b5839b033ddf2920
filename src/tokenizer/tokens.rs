//! The iterator that a fed tokenizer lends.

use std::fmt;
use std::iter::FusedIterator;

use super::State;
use super::machine::Machine;
use super::viewport::Viewport;
use crate::scan::Window;
use crate::token::{Excerpt, Form, Kind, Token};

/// The tokens of a stream that are complete so far, from [`Tokenizer::tokens`](super::Tokenizer::tokens).
pub struct Tokens<'a> {
    pub(super) viewport: Viewport<'a>,
    pub(super) machine: &'a mut Machine,
}

impl<'a> Tokens<'a> {
    /// Switches to `state` for the input after the last token taken, like
    /// [`Tokenizer::set_state`](super::Tokenizer::set_state).
    pub fn set_state(&mut self, state: State) {
        self.machine.set_state(self.viewport.bytes, state);
    }

    /// Changes [`Options::allow_cdata`](super::Options::allow_cdata) from the next token on.
    pub fn set_allow_cdata(&mut self, allow: bool) {
        self.machine.set_cdata_allowed(allow);
    }

    /// Like [`set_state`](Self::set_state), up to the end tag of `element`.
    pub(crate) fn set_state_until(&mut self, state: State, element: &str) {
        self.set_state(state);
        self.machine.set_last_start_tag(element);
    }

    /// Makes a token of the first `len` bytes that are held, once no token is left to take.
    pub(crate) fn cut(&mut self, kind: Kind, form: Form, len: usize) -> Token<'a> {
        self.machine.cut(&mut self.viewport, kind, form, len)
    }

    /// Hides the input from `offset` on, which is not inside a character.
    #[inline]
    pub(crate) fn end_at(&mut self, offset: u64) {
        let len = (offset - self.machine.base) as usize;
        let text = self.viewport.window.as_text().and_then(|text| text.get(..len));
        self.viewport =
            Viewport::fixed(text.map_or(Window::Bytes(&self.viewport.bytes[..len]), Window::Text));
    }

    /// All the input at hand.
    #[inline]
    pub(crate) fn excerpt(&self) -> Excerpt<'a> {
        Excerpt::new(Window::Bytes(self.viewport.bytes), self.machine.base)
    }

    /// Passes over the next token if it is text, and has been found already.
    #[inline]
    pub(crate) fn skip_queued_text(&mut self) {
        self.machine.skip_queued_text();
    }

    pub(crate) fn state(&self) -> State {
        self.machine.state
    }

    /// The input from the next token on.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.viewport.bytes[self.machine.at..]
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.machine.next(&mut self.viewport)
    }
}

impl FusedIterator for Tokens<'_> {}

impl fmt::Debug for Tokens<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokens").field("offset", &self.machine.offset()).finish_non_exhaustive()
    }
}
