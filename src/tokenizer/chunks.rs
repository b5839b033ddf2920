//! Tokenizing a stream of chunks.

use bstr::BStr;

use super::buffer::Hold;
use super::machine::Machine;
use super::viewport::Viewport;
use super::{Options, RingBuffer, Tokenizer, Tokens};
use crate::error::Error;
use crate::scan::Window;
use crate::token::{Excerpt, Token};

impl Tokenizer {
    /// A tokenizer for a stream, with the default options. This allocates nothing.
    #[inline]
    pub fn new() -> Self {
        Self::with_options(Options::new())
    }

    /// A tokenizer for a stream.
    #[inline]
    pub fn with_options(options: Options) -> Self {
        Self::starting(options, false)
    }

    #[inline(always)]
    pub(crate) fn starting(options: Options, is_closed: bool) -> Self {
        Self { input: RingBuffer::new(), machine: Machine::new(options, is_closed) }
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
    /// [`max_held`](Options::max_held) bytes. The chunk is then not taken, nor is any other chunk until
    /// `reset`. [`held`](Self::held) has the bytes from before the refused chunk.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.feed_keeping(chunk.as_ref(), u64::MAX)
    }

    /// Like [`feed`](Self::feed), but the buffer keeps all from the offset `kept` on.
    #[inline]
    pub(crate) fn feed_keeping(&mut self, chunk: &[u8], kept: u64) -> Result<(), Error> {
        if let Hold::Exceeded(error) = self.input.hold {
            return Err(error);
        }
        self.make_room(chunk.len(), kept);
        self.input.append(chunk);
        self.machine.reopen();
        self.check_hold()
            .inspect_err(|_| self.input.set_len(self.input.filled().len() - chunk.len()))
    }

    /// Ends the input, so that whatever is held comes out as tokens.
    #[inline]
    pub fn close(&mut self) {
        self.machine.closed = true;
    }

    /// Says whether the input ends where the tokens [are made to](Tokens::end_at).
    pub(crate) fn set_closed(&mut self, is_closed: bool) {
        self.machine.closed = is_closed;
    }

    pub(crate) fn converts_charrefs(&self) -> bool {
        self.machine.options.convert_charrefs
    }

    /// Whether the input has been closed, and the last token taken.
    pub fn is_finished(&self) -> bool {
        self.machine.closed && self.held().is_empty()
    }

    /// Drops all input and state, ready for a new document. The options and the buffer's memory stay.
    pub fn reset(&mut self) {
        self.input.set_len(0);
        self.machine = Machine::new(self.machine.options.clone(), false);
        self.input.hold = Hold::Unchecked;
    }

    /// The tokens that are complete so far. `for token in &mut tokenizer` does the same.
    ///
    /// The tokens borrow from the buffer until the next `feed`. A loop left early resumes at the next token.
    #[inline]
    pub fn tokens(&mut self) -> Tokens<'_> {
        Tokens {
            viewport: Viewport::new(Window::Bytes(self.input.filled())),
            machine: &mut self.machine,
        }
    }

    /// The tokens of `text`, which stands for the buffer, or else of the buffer. `text` may only grow
    /// between calls. Unless the caller `decodes` them, bytes are not validated ahead.
    #[inline]
    pub(crate) fn tokens_of<'a>(&'a mut self, text: Option<&'a str>, decodes: bool) -> Tokens<'a> {
        let window = text.map_or(Window::Bytes(self.input.filled()), Window::Text);
        let viewport = if decodes { Viewport::new(window) } else { Viewport::fixed(window) };
        Tokens { viewport, machine: &mut self.machine }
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

    #[inline]
    fn make_room(&mut self, incoming: usize, kept: u64) {
        let spent = (kept.min(self.machine.offset()) - self.machine.base) as usize;
        if self.input.should_wrap(spent, incoming) {
            self.machine.rebase(self.input.filled(), spent);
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

/// For a reader, which fills the buffer itself.
#[cfg(feature = "encoding")]
impl Tokenizer {
    pub(crate) fn options(&self) -> &Options {
        &self.machine.options
    }

    /// Adds `chunk` whatever the hold limit says.
    pub(crate) fn append(&mut self, chunk: &[u8]) {
        self.make_room(chunk.len(), u64::MAX);
        self.input.append(chunk);
    }

    /// Room to fill. Nothing in it counts until it is [committed](Self::commit).
    pub(crate) fn room(&mut self, len: usize) -> &mut [u8] {
        self.make_room(len, u64::MAX);
        self.input.room(len)
    }

    /// The first `len` bytes of that room, which stays where it is.
    pub(crate) fn written(&mut self, len: usize) -> &[u8] {
        self.input.room(len)
    }

    pub(crate) fn commit(&mut self, len: usize) {
        self.input.set_len(self.input.filled().len() + len);
    }

    /// Whether a token can be had without more input.
    pub(crate) fn has_token(&mut self) -> bool {
        !self.held().is_empty() && !self.machine.is_stuck(self.input.filled())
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
