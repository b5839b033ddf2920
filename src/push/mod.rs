//! A push parser with the callbacks of Python's `HTMLParser`, over the same tokenizer.
//!
//! ```
//! use tagstream::push::{Attr, Context, Handler, Parser};
//!
//! #[derive(Default)]
//! struct Headings(Vec<u64>);
//!
//! impl Handler for Headings {
//!     fn handle_starttag(&mut self, tag: &str, _: &[Attr<'_>], cx: &mut Context<'_>) {
//!         if tag == "h1" {
//!             self.0.push(cx.getpos().0);
//!         }
//!     }
//! }
//!
//! let mut parser = Parser::new(Headings::default());
//! parser.feed("<p>\n<H1>Title</H1>")?;
//! parser.close();
//! assert_eq!(parser.handler().0, [2]);
//! # Ok::<(), tagstream::Error>(())
//! ```

mod handler;

use std::borrow::Cow;

use smallvec::SmallVec;

pub use handler::{Attr, Context, Handler};

use crate::error::Error;
use crate::fed::Fed;
use crate::token::Token;
use crate::tokenizer::{Options, State, Tokenizer};
use handler::Memory;

/// Feeds chunks to a tokenizer, and calls a [`Handler`] for each token. That trait has an example.
#[derive(Debug)]
pub struct Parser<H> {
    tokenizer: Tokenizer,
    handler: H,
    memory: Memory,
}

impl<H: Handler> Parser<H> {
    /// A parser with the default options.
    pub fn new(handler: H) -> Self {
        Self::with_options(handler, Options::new())
    }

    /// A parser with the given options, in either dialect.
    pub fn with_options(handler: H, options: Options) -> Self {
        Self { tokenizer: Tokenizer::with_options(options), handler, memory: Memory::default() }
    }

    /// Handles every token that `chunk` completes, and holds the rest. Once a handler has
    /// [stopped](Context::stop) the parse, this does nothing.
    ///
    /// # Errors
    ///
    /// Fails past the hold limit, as [`Tokenizer::feed`] does.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        if !self.is_stopped() {
            self.tokenizer.feed(chunk)?;
            self.run();
        }
        Ok(())
    }

    /// Handles whatever is held, as the end of the input.
    pub fn close(&mut self) {
        self.tokenizer.close();
        self.run();
    }

    /// Whether the input has been closed and all of it handled, or the handler has stopped the parse.
    pub fn is_finished(&self) -> bool {
        self.tokenizer.is_finished() || self.is_stopped()
    }

    /// Drops all input and state, ready for a new document. The handler stays as it is.
    pub fn reset(&mut self) {
        self.tokenizer.reset();
        self.memory = Memory::default();
    }

    /// The line, from 1, and column, from 0, up to which the input has been handled.
    pub fn getpos(&self) -> (u64, u64) {
        (self.memory.position.line(), self.memory.position.column())
    }

    /// The source of the last start tag handled.
    pub fn get_starttag_text(&self) -> Option<Cow<'_, str>> {
        self.memory.start_tag()
    }

    /// Whether a handler has stopped the parse.
    pub fn is_stopped(&self) -> bool {
        self.memory.stopped
    }

    /// The bytes that have been fed but not handled.
    pub fn held(&self) -> &bstr::BStr {
        self.tokenizer.held()
    }

    /// The handler.
    pub fn handler(&self) -> &H {
        &self.handler
    }

    /// The handler, to change between feeds.
    pub fn handler_mut(&mut self) -> &mut H {
        &mut self.handler
    }

    /// Gives the handler back. Call [`close`](Self::close) first, or held text is never handled.
    pub fn into_handler(self) -> H {
        self.handler
    }

    fn run(&mut self) {
        let mut tokens = self.tokenizer.tokens();
        let mut cx = Context::new(&mut self.memory, tokens.rest());
        let mut attrs = SmallVec::new();
        while !cx.is_stopped()
            && let Some(token) = tokens.next()
        {
            dispatch(&mut self.handler, token, tokens.state(), &mut attrs, &mut cx);
            cx.leave(token);
        }
        cx.finish();
    }
}

/// Calls `handler` for `token`, after which the tokenizer is in the `next` state.
// Inlining this and the attribute iterator saves 5%.
#[inline(always)]
fn dispatch<'a>(
    handler: &mut impl Handler,
    token: Token<'a>,
    next: State,
    attrs: &mut SmallVec<[Attr<'a>; 16]>,
    cx: &mut Context<'a>,
) {
    match token {
        Token::StartTag(tag) => {
            cx.enter(tag);
            attrs.clear();
            for attr in tag.attrs() {
                attrs.push((attr.name(), attr.value()));
            }
            // In the WHATWG dialect `<script/>` opens a script, whose end tag is still to come.
            if next == State::Data && tag.self_closing() {
                handler.handle_startendtag(&tag.name(), attrs, cx);
            } else {
                handler.handle_starttag(&tag.name(), attrs, cx);
            }
        }
        Token::EndTag(tag) => handler.handle_endtag(&tag.name(), cx),
        Token::Data(data) if data.discarded().is_some() => {}
        Token::Data(data) => handler.handle_data(&data.text(), cx),
        Token::Comment(comment) => handler.handle_comment(&comment.text(), cx),
        Token::Decl(decl) => handler.handle_decl(&decl.text(), cx),
        Token::Pi(pi) => handler.handle_pi(&pi.text(), cx),
        Token::CData(cdata) => handler.unknown_decl(&format!("CDATA[{}", cdata.text()), cx),
        Token::CharRef(reference) => match reference.name().strip_prefix('#') {
            Some(number) => handler.handle_charref(number, cx),
            None => handler.handle_entityref(reference.name(), cx),
        },
    }
}

impl<H: Handler> Fed for Parser<H> {
    fn take(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.feed(chunk)
    }

    fn end(&mut self) {
        self.close();
    }
}
