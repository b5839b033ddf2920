//! The one loop from input to a sink: the tokenizer, its steering, the limits and the end of input.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Constructor, Settings, Sink};
use crate::error::Error;
use crate::token::{Dialect, Excerpt, Token};
use crate::tokenizer::{Options, Tokenizer};

/// The options of a tokenizer that tree construction is to steer.
pub(crate) fn tokenizer_options() -> Options {
    Options::new().dialect(Dialect::Whatwg).self_steering(false)
}

/// Runs tree construction over chunks, or over text that it reads in place.
#[derive(Clone)]
pub(crate) struct Driver<'a, S: Sink> {
    pub(crate) parse: Constructor<S>,
    tokenizer: Tokenizer,
    /// All of the input so far, unless that goes through the tokenizer's buffer.
    text: Option<Cow<'a, str>>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    Closed,
    /// The end of input has been processed.
    Finished,
    Failed(Error),
}

/// Why [`Driver::run`] has returned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// The caller asked for it.
    Asked,
    /// The end of input has just been processed.
    End,
    /// The fragment in a [nested](Settings::nests_noscript) `noscript` has just ended.
    NoscriptEnd,
    /// There is nothing to do without more input, if any is to come.
    Idle,
}

impl<'a, S: Sink> Driver<'a, S> {
    /// A driver over all of `html`, which is neither copied nor validated, or else one to be
    /// [fed](Self::feed). `/>` closes the names in `self_closing`.
    #[inline(always)]
    pub(crate) fn new(
        html: Option<&'a str>,
        mut settings: Settings,
        self_closing: Option<Arc<[String]>>,
        sink: S,
    ) -> Self {
        let options = tokenizer_options()
            .max_held(settings.max_held)
            .eager_text(settings.eager_text)
            .xhtml(settings.xhtml);
        settings.known_len = html.map_or(settings.known_len, |html| html.len() as u64);
        Self {
            parse: Constructor::new(settings, self_closing, sink),
            tokenizer: Tokenizer::starting(options, html.is_some()),
            text: html.map(Cow::Borrowed),
            phase: if html.is_some() { Phase::Closed } else { Phase::Open },
        }
    }

    #[cfg(any(test, feature = "tree"))]
    #[inline(always)]
    pub(crate) fn of_text(html: &'a str, settings: Settings, sink: S) -> Self {
        Self::new(Some(html), settings, None, sink)
    }

    /// Starts a new document, and keeps the buffer's memory.
    pub(crate) fn reset(&mut self, sink: S) {
        let self_closing = self.parse.self_closing.take();
        self.parse = Constructor::new(self.parse.settings, self_closing, sink);
        self.tokenizer.reset();
        (self.text, self.phase) = (None, Phase::Open);
    }

    /// Fails unless more input can come.
    pub(crate) fn check_open(&self) -> Result<(), Error> {
        match self.phase {
            Phase::Open => Ok(()),
            Phase::Closed | Phase::Finished => Err(Error::Closed),
            Phase::Failed(error) => Err(error),
        }
    }

    pub(crate) fn feed(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.feed_keeping(chunk, u64::MAX)
    }

    /// Copies `chunk` in. The input from the offset `kept` on stays at hand.
    pub(crate) fn feed_keeping(&mut self, chunk: &[u8], kept: u64) -> Result<(), Error> {
        self.check_open()?;
        self.parse.sink.outlast(self.tokenizer.excerpt());
        if self.parse.defers_formatting() {
            self.parse.settle(self.tokenizer.excerpt());
        }
        // The state that a fragment asks for decides whether what comes is unfinished.
        self.parse.steer(&mut self.tokenizer.tokens_of(None, false));
        self.tokenizer.feed_keeping(chunk, kept).map_err(|error| self.fail(error))
    }

    /// In place of [`feed`](Self::feed), for a sink that keeps all of the input: add to this.
    #[cfg(feature = "tree")]
    pub(crate) fn text_mut(&mut self) -> &mut String {
        self.text.get_or_insert_default().to_mut()
    }

    #[cfg(feature = "tree")]
    pub(crate) fn take_text(&mut self) -> Cow<'a, str> {
        self.text.take().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        if self.phase == Phase::Open {
            self.tokenizer.close();
            self.phase = Phase::Closed;
        }
    }

    /// Makes every later call fail with `error`, and returns it.
    pub(crate) fn fail(&mut self, error: Error) -> Error {
        self.phase = Phase::Failed(error);
        error
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Closed | Phase::Finished)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    #[cfg(feature = "encoding")]
    pub(crate) fn is_xhtml(&self) -> bool {
        self.parse.settings.xhtml
    }

    pub(crate) fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The input at hand, which has every token since the last feed.
    #[inline]
    pub(crate) fn input(&self) -> Excerpt<'_> {
        Self::input_of(&self.text, &self.tokenizer)
    }

    /// The [input](Self::input), beside the sink.
    #[inline]
    pub(crate) fn input_and_sink(&mut self) -> (Excerpt<'_>, &mut S) {
        (Self::input_of(&self.text, &self.tokenizer), &mut self.parse.sink)
    }

    #[inline]
    fn input_of<'i>(text: &'i Option<Cow<'a, str>>, tokenizer: &'i Tokenizer) -> Excerpt<'i> {
        text.as_deref().map_or_else(|| tokenizer.excerpt(), Excerpt::of_text)
    }

    /// The offset from which the sink is still to be told.
    pub(crate) fn offset(&self) -> u64 {
        self.parse.table_text.start().unwrap_or(self.tokenizer.offset())
    }

    /// Processes all the input that there is.
    #[cfg(any(test, feature = "tree", feature = "url"))]
    #[inline]
    pub(crate) fn run_all(&mut self) -> Result<Stop, Error> {
        loop {
            match self.run(|_, _| false) {
                Ok(Stop::NoscriptEnd) => {}
                result => return result,
            }
        }
    }

    /// Processes tokens until `stops` is true after one, or the input runs out.
    #[inline]
    pub(crate) fn run(
        &mut self,
        mut stops: impl FnMut(&mut Constructor<S>, Token<'_>) -> bool,
    ) -> Result<Stop, Error> {
        match self.phase {
            Phase::Failed(error) => return Err(error),
            Phase::Finished => return Ok(Stop::Idle),
            Phase::Open | Phase::Closed => {}
        }
        'window: loop {
            let content_end = self.parse.noscript.is_some().then(|| self.bound_noscript());
            let parse = &mut self.parse;
            let mut tokens = self.tokenizer.tokens_of(self.text.as_deref(), S::DECODES);
            if let Some((end, _)) = content_end {
                tokens.end_at(end);
            }
            if parse.deferred.is_empty() {
                parse.steer(&mut tokens);
            }
            loop {
                // Whether text or a tag comes next is a branch that no CPU predicts. This saves a tenth.
                if parse.sink.ignores_text() & parse.is_text_simple {
                    tokens.skip_queued_text();
                }
                let Some(token) = tokens.next() else { break };
                let span = token.span();
                parse.sink.begin(span.clone());
                if !parse.take_simple(&token, &mut tokens) {
                    if S::HEARS_ERRORS || !parse.take_less_simple(token) {
                        parse.settle(tokens.excerpt());
                        parse.take(&token);
                        parse.defer();
                    }
                    parse.steer(&mut tokens);
                }
                let mut enters_noscript = false;
                if parse.nodes >= parse.safe_nodes {
                    parse.settle(tokens.excerpt());
                    if let Err(error) = parse.check_limits(span.start, span.end) {
                        return Err(self.fail(error));
                    }
                    parse.defer();
                    enters_noscript = parse.noscript.is_some() && content_end.is_none();
                }
                if stops(parse, token) {
                    return Ok(Stop::Asked);
                }
                if enters_noscript {
                    continue 'window;
                }
            }
            if self.phase == Phase::Open && !matches!(content_end, Some((_, true))) {
                return Ok(Stop::Idle);
            }
            parse.settle(tokens.excerpt());
            return match content_end {
                Some((end, true)) => Ok(self.finish_noscript(end)),
                _ => self.finish(),
            };
        }
    }

    /// Finds how far the tokenizer may read in a `noscript`, and whether its input is to end there.
    #[cold]
    fn bound_noscript(&mut self) -> (u64, bool) {
        let (input, is_closed) = (Self::input_of(&self.text, &self.tokenizer), self.is_closed());
        let found = self.parse.noscript.as_mut().map(|it| it.content_end(input, is_closed));
        let (end, is_whole) = found.unwrap_or_default();
        self.tokenizer.set_closed(is_whole);
        (end, is_whole)
    }

    #[cold]
    fn finish_noscript(&mut self, end: u64) -> Stop {
        self.parse.sink.begin(end..end);
        self.parse.leave_noscript();
        self.tokenizer.set_closed(self.is_closed());
        Stop::NoscriptEnd
    }

    fn finish(&mut self) -> Result<Stop, Error> {
        let end = self.tokenizer.offset();
        self.parse.sink.begin(end..end);
        self.parse.finish();
        self.phase = Phase::Finished;
        // A stream must end every element that it has started.
        if S::KEEPS_NODES {
            self.parse.check_limits(end, end).map_err(|error| self.fail(error))?;
        }
        Ok(Stop::End)
    }
}

impl<S: Sink> Constructor<S> {
    /// Checks the limits after the token from `offset` to `end`, and works out when that is next due.
    #[cold]
    fn check_limits(&mut self, offset: u64, end: u64) -> Result<(), Error> {
        /// How many nodes may pass before the names of closed elements are forgotten.
        const INTERVAL: usize = 1024;

        let Settings { max_depth, max_held, .. } = self.settings;
        // A fragment's root is on the stack, and is no element.
        let remembered = self.stack.len().max(self.formatting.len()).saturating_sub(1);
        let (depth, max_nodes) = (remembered.max(self.sink.depth()), self.settings.max_nodes(end));
        if depth > max_depth {
            return Err(Error::DepthLimit { offset, limit: max_depth });
        }
        if self.table_text.size() > max_held {
            return Err(Error::HoldLimit { offset, limit: max_held });
        }
        if self.nodes > max_nodes {
            return Err(Error::NodeBudget { offset, limit: max_nodes });
        }
        if !S::KEEPS_NODES
            && self.noscript.is_none()
            && self.names.len() > 2 * self.stack.len() + 256
        {
            self.names.retain(|name| self.stack.has_any_called(name));
        }
        // A node adds at most one to the depth, and the budget only grows.
        let room = (max_depth - depth).min(INTERVAL) as u64;
        self.safe_nodes = max_nodes.min(self.nodes + room);
        Ok(())
    }
}
