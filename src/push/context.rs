//! What a handler may ask of the parser.

use std::borrow::Cow;

use crate::token::{Position, Token};
use crate::tokenizer::{State, Tokens};

/// What a parser keeps from one feed to the next.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub(super) position: Position,
    pub(super) stopped: bool,
    /// Empty before the first start tag.
    start_tag: Vec<u8>,
}

impl Memory {
    pub(super) fn start_tag(&self) -> Option<Cow<'_, str>> {
        (!self.start_tag.is_empty()).then(|| String::from_utf8_lossy(&self.start_tag))
    }
}

/// A change to how the input is read, which waits until the token at hand has been handled.
#[derive(Debug)]
enum Request {
    State { state: State, element: String },
    Cdata(bool),
}

/// The parser, as a [`Handler`](super::Handler) sees it.
#[derive(Debug)]
pub struct Context<'a> {
    memory: &'a mut Memory,
    /// The input from `memory.position` on. Lines are counted on request, or once a feed.
    uncounted: &'a [u8],
    /// How much of that comes before the token being handled.
    handled: usize,
    /// The last start tag, if it came with this feed.
    start_tag: Option<&'a [u8]>,
    /// Whether text, and no markup, follows that tag.
    pub(super) opens_text: bool,
    requests: Vec<Request>,
}

impl<'a> Context<'a> {
    /// The line, from 1, and column, from 0, where the token being handled starts.
    pub fn getpos(&mut self) -> (u64, u64) {
        let (before, rest) = self.uncounted.split_at(self.handled);
        self.memory.position.advance(before);
        (self.uncounted, self.handled) = (rest, 0);
        (self.memory.position.line(), self.memory.position.column())
    }

    /// The source of the start tag being handled, or else of the last one.
    pub fn get_starttag_text(&self) -> Option<Cow<'_, str>> {
        self.start_tag.map(String::from_utf8_lossy).or_else(|| self.memory.start_tag())
    }

    /// Ends the parse: no handler is called again until the parser is reset.
    pub fn stop(&mut self) {
        self.memory.stopped = true;
    }

    /// Reads what follows as text, up to the end tag of `element`. Character references are decoded only if
    /// `escapable` is true. Nothing ends `plaintext`.
    pub fn set_cdata_mode(&mut self, element: &str, escapable: bool) {
        let state = match escapable {
            _ if element.eq_ignore_ascii_case("plaintext") => State::Plaintext,
            true => State::Rcdata,
            false => State::RawText,
        };
        self.requests.push(Request::State { state, element: element.to_owned() });
    }

    /// Reads what follows as text and markup, even after a tag such as `<script>`.
    pub fn clear_cdata_mode(&mut self) {
        self.requests.push(Request::State { state: State::Data, element: String::new() });
    }

    /// Whether `<![CDATA[` starts a section from here on, and not a comment that ends at the first `>`.
    pub fn set_support_cdata(&mut self, support: bool) {
        self.requests.push(Request::Cdata(support));
    }

    pub(super) fn new(memory: &'a mut Memory, input: &'a [u8]) -> Self {
        let requests = Vec::new();
        Self { memory, uncounted: input, handled: 0, start_tag: None, opens_text: false, requests }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.memory.stopped
    }

    /// Comes before `token` is handled. The tokenizer is then in the `next` state.
    #[inline(always)]
    pub(super) fn enter(&mut self, token: Token<'a>, next: State) {
        if let Token::StartTag(tag) = token {
            self.start_tag = Some(tag.raw());
            self.opens_text = next != State::Data;
        }
    }

    /// Comes after `token` has been handled.
    #[inline(always)]
    pub(super) fn leave(&mut self, token: Token<'a>, tokens: &mut Tokens<'_>) {
        let span = token.span();
        self.handled += (span.end - span.start) as usize;
        if !self.requests.is_empty() {
            self.steer(tokens);
        }
    }

    #[cold]
    pub(super) fn steer(&mut self, tokens: &mut Tokens<'_>) {
        for request in self.requests.drain(..) {
            match request {
                Request::State { state, element } => tokens.set_state_until(state, &element),
                Request::Cdata(support) => tokens.set_allow_cdata(support),
            }
        }
    }

    /// Saves what is borrowed from the buffer, before the next feed reuses it.
    pub(super) fn finish(mut self) {
        self.getpos();
        if let Some(tag) = self.start_tag {
            tag.clone_into(&mut self.memory.start_tag);
        }
    }
}
