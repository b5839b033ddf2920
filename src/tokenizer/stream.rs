//! Tokenizing a stream of chunks.

use std::fmt;
use std::iter::FusedIterator;

use bstr::BStr;

use super::machine::Machine;
use super::viewport::Viewport;
use super::{Options, RingBuffer, State, Tokenizer};
use crate::error::Error;
use crate::scan::Window;
use crate::token::{Excerpt, Token};

/// What is known about the hold limit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hold {
    Unchecked,
    /// The token at this offset has all its bytes, and only waits to be taken.
    Complete(u64),
    Exceeded(Error),
}

impl Tokenizer {
    /// A tokenizer for a stream, with the default options. This allocates nothing.
    #[inline]
    pub fn new() -> Self {
        Self::with_options(Options::new())
    }

    /// A tokenizer for a stream.
    #[inline]
    pub fn with_options(options: Options) -> Self {
        Self { input: RingBuffer::new(), machine: Machine::new(options, false) }
    }

    /// Copies `chunk` into the buffer. A chunk may end anywhere, even inside a character.
    ///
    /// Take the tokens after each feed, or the buffer keeps them all.
    ///
    /// After [`close`](Self::close), this reopens the same stream: tokens already taken stand,
    /// and spans and state carry on, as in Python. For a new document, [`reset`](Self::reset) first.
    ///
    /// # Errors
    ///
    /// Fails if the next token is still unfinished and would hold more than
    /// [`max_held`](Options::max_held) bytes. The chunk is then not taken, nor is any other until
    /// `reset`. [`held`](Self::held) has the bytes before it.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.feed_bytes(chunk.as_ref())
    }

    #[inline]
    fn feed_bytes(&mut self, chunk: &[u8]) -> Result<(), Error> {
        if let Hold::Exceeded(error) = self.input.hold {
            return Err(error);
        }
        self.append(chunk);
        self.check_hold()
            .inspect_err(|_| self.input.set_len(self.input.filled().len() - chunk.len()))
    }

    /// Ends the input, so that whatever is held comes out as tokens.
    #[inline]
    pub fn close(&mut self) {
        self.machine.closed = true;
    }

    /// Drops all input and state, ready for a new document. The options and the buffer's memory stay.
    pub fn reset(&mut self) {
        self.input.set_len(0);
        self.machine = Machine::new(self.machine.options.clone(), false);
        self.input.hold = Hold::Unchecked;
    }

    /// The tokens that are complete so far. `for token in &mut tokenizer` does the same.
    ///
    /// They borrow from the buffer until the next `feed`. A loop left early resumes at the next token.
    #[inline]
    pub fn tokens(&mut self) -> Tokens<'_> {
        Tokens {
            viewport: Viewport::new(Window::Bytes(self.input.filled())),
            machine: &mut self.machine,
        }
    }

    /// Like [`tokens`](Self::tokens), for a caller who takes few at a time or decodes none.
    #[inline]
    pub(crate) fn unvalidated_tokens(&mut self) -> Tokens<'_> {
        Tokens {
            viewport: Viewport::fixed(Window::Bytes(self.input.filled())),
            machine: &mut self.machine,
        }
    }

    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn unvalidated_tokens_and_excerpt(&mut self) -> (Tokens<'_>, Excerpt<'_>) {
        let window = Window::Bytes(self.input.filled());
        let excerpt = Excerpt::new(window, self.machine.base);
        (Tokens { viewport: Viewport::fixed(window), machine: &mut self.machine }, excerpt)
    }

    /// All that the buffer has, which takes in every token since the last feed.
    #[inline]
    pub(crate) fn excerpt(&self) -> Excerpt<'_> {
        Excerpt::new(Window::Bytes(self.input.filled()), self.machine.base)
    }

    /// The bytes that have been fed but not yet yielded as tokens.
    pub fn held(&self) -> &BStr {
        BStr::new(&self.input.filled()[self.machine.at..])
    }

    /// Adds `chunk` whatever the hold limit says.
    #[inline]
    pub(crate) fn append(&mut self, chunk: &[u8]) {
        self.make_room(chunk.len());
        self.input.append(chunk);
        self.machine.reopen();
    }

    /// Room for a reader to fill. Nothing in it counts until it is [committed](Self::commit).
    #[cfg(feature = "encoding")]
    pub(crate) fn room(&mut self, len: usize) -> &mut [u8] {
        self.make_room(len);
        self.input.room(len)
    }

    /// The first `len` bytes of that room, which stays where it is.
    #[cfg(feature = "encoding")]
    pub(crate) fn written(&mut self, len: usize) -> &[u8] {
        self.input.room(len)
    }

    /// Whether a token can be had without more input.
    #[cfg(feature = "encoding")]
    pub(crate) fn has_token(&mut self) -> bool {
        !self.held().is_empty() && !self.machine.is_stuck(self.input.filled())
    }

    #[cfg(feature = "encoding")]
    pub(crate) fn commit(&mut self, len: usize) {
        self.input.set_len(self.input.filled().len() + len);
    }

    #[inline]
    fn make_room(&mut self, incoming: usize) {
        let spent = self.machine.at;
        if self.input.should_wrap(spent, incoming) {
            self.machine.rebase(self.input.filled());
            self.input.wrap(spent);
        }
    }

    /// Fails if the next token is unfinished and past the limit.
    #[inline]
    pub(crate) fn check_hold(&mut self) -> Result<(), Error> {
        let (offset, limit) = (self.machine.offset(), self.machine.options.max_held);
        match self.input.hold {
            Hold::Exceeded(error) => return Err(error),
            Hold::Complete(at) if at == offset => {}
            _ if self.held().len() <= limit => {}
            _ if self.machine.is_stuck(self.input.filled()) => {
                let error = Error::HoldLimit { offset, limit };
                self.input.hold = Hold::Exceeded(error);
                return Err(error);
            }
            _ => self.input.hold = Hold::Complete(offset),
        }
        Ok(())
    }
}

impl Default for Tokenizer {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> IntoIterator for &'a mut Tokenizer {
    type Item = Token<'a>;
    type IntoIter = Tokens<'a>;

    #[inline]
    fn into_iter(self) -> Tokens<'a> {
        self.tokens()
    }
}

/// The tokens of a stream that are complete so far, from [`Tokenizer::tokens`].
pub struct Tokens<'a> {
    viewport: Viewport<'a>,
    machine: &'a mut Machine,
}

impl<'a> Tokens<'a> {
    /// Reads what follows the last token taken in `state`, like [`Tokenizer::set_state`].
    pub fn set_state(&mut self, state: State) {
        self.machine.set_state(self.viewport.bytes, state);
    }

    /// Changes [`Options::allow_cdata`] from the next token on.
    pub fn set_allow_cdata(&mut self, allow: bool) {
        self.machine.set_cdata_allowed(allow);
    }

    /// Whether the next token comes from a batch.
    #[inline]
    pub(crate) fn has_queued(&self) -> bool {
        self.machine.has_queued()
    }

    /// Passes over the next token if it is text, and has been found already.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn skip_queued_text(&mut self) {
        self.machine.skip_queued_text();
    }

    /// Where the next token starts in the stream.
    #[cfg(feature = "rewrite")]
    #[inline]
    pub(crate) fn offset(&self) -> u64 {
        self.machine.offset()
    }

    pub(crate) fn state(&self) -> State {
        self.machine.state()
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
