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

mod context;
mod handler;
mod split;

use std::borrow::Cow;

pub use context::Context;
pub use handler::{Attr, Handler, dispatch};

use crate::error::Error;
use crate::token::{Dialect, Token};
use crate::tokenizer::{Options, Tokenizer, Tokens};
use context::Memory;
use split::Splitter;

/// Feeds chunks to a tokenizer, and calls a [`Handler`] for each token. See `Handler` for an example.
#[derive(Debug)]
pub struct Parser<H> {
    pub(crate) tokenizer: Tokenizer,
    handler: H,
    memory: Memory,
    splitter: Option<Splitter>,
}

impl<H: Handler> Parser<H> {
    /// A parser with the default options.
    pub fn new(handler: H) -> Self {
        Self::with_options(handler, Options::new())
    }

    /// A parser with the given options, in either dialect.
    pub fn with_options(handler: H, options: Options) -> Self {
        let tokenizer = Tokenizer::with_options(options);
        Self { tokenizer, handler, memory: Memory::default(), splitter: None }
    }

    /// A parser that cuts text as CPython does, and not into whole runs: at each `<` or `&` that starts
    /// nothing, and at the end of each feed. So the calls depend on the chunks. The dialect is always Python's.
    pub fn with_split_text(handler: H, options: Options) -> Self {
        let mut parser = Self::with_options(handler, options.dialect(Dialect::Python));
        parser.splitter = Some(Splitter::new(parser.tokenizer.converts_charrefs()));
        parser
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
        self.splitter.iter_mut().for_each(Splitter::restart);
    }

    /// Calls `call` with the handler and its [`Context`] between feeds, to use [`Context::set_cdata_mode`], say.
    pub fn with_context<T>(&mut self, call: impl FnOnce(&mut H, &mut Context<'_>) -> T) -> T {
        let mut cx = Context::new(&mut self.memory, &[]);
        let result = call(&mut self.handler, &mut cx);
        cx.steer(&mut self.tokenizer.tokens());
        result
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
        match &mut self.splitter {
            Some(splitter) => run_split(&mut self.handler, splitter, &mut tokens, &mut cx),
            None => {
                while !cx.is_stopped()
                    && let Some(token) = tokens.next()
                {
                    handle(&mut self.handler, token, &mut tokens, &mut cx);
                }
            }
        }
        cx.finish();
    }
}

/// Handles the tokens that are complete, with their text in pieces, and then what can be flushed.
fn run_split<'a>(
    handler: &mut impl Handler,
    splitter: &mut Splitter,
    tokens: &mut Tokens<'a>,
    cx: &mut Context<'a>,
) {
    let mut text = None;
    while !cx.is_stopped()
        && let Some(mut token) = text.take().map(Token::Data).or_else(|| tokens.next())
    {
        splitter.restart();
        if let Token::Data(data) = &mut token {
            (*data, text) = splitter.split(*data, tokens.rest().is_empty());
        }
        handle(handler, token, tokens, cx);
    }
    // Asking for a token between these pieces would scan all that is held again.
    while !cx.is_stopped()
        && let Some(piece) = splitter.flush(tokens)
    {
        handle(handler, piece, tokens, cx);
    }
}

#[inline(always)]
fn handle<'a>(
    handler: &mut impl Handler,
    token: Token<'a>,
    tokens: &mut Tokens<'_>,
    cx: &mut Context<'a>,
) {
    cx.enter(token, tokens.state());
    handler.handle_token(token, cx);
    cx.leave(token, tokens);
}
