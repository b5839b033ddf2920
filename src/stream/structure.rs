//! Events from tokens, within a stream's limits.

use super::leaves::{Leaf, LeafKind};
use super::sink::{Step, StreamSink};
use super::{Element, Error, Event, StreamOptions, Text};
use crate::construct::{Constructor, Steerable};
use crate::token::{Excerpt, Token};
use crate::tokenizer::Tokens;

/// Takes a token, and then has that token's events until it takes the next.
///
/// Events borrow from the caller's input, and so do the open elements until
/// [`outlast`](Self::outlast) is called. So call that before the input goes.
#[derive(Clone)]
pub(crate) struct Structure {
    parse: Constructor<StreamSink>,
    max_depth: usize,
    max_held: usize,
    /// The node budget when it was last worked out. It only grows.
    max_nodes: u64,
    /// Below this many nodes, neither the depth nor the budget can be past its limit.
    safe_nodes: u64,
}

impl Structure {
    /// Events come in the order of a finished tree.
    pub(crate) fn new(options: &StreamOptions) -> Self {
        Self::with_sink(options, StreamSink::new(false))
    }

    /// Nothing waits for its place in the tree, not even a comment after `</body>`.
    pub(crate) fn in_source_order(options: &StreamOptions) -> Self {
        Self::with_sink(options, StreamSink::new(true))
    }

    fn with_sink(options: &StreamOptions, mut sink: StreamSink) -> Self {
        sink.wanted = options.wanted;
        let StreamOptions { settings, max_depth, max_held, .. } = *options;
        Self {
            parse: Constructor::new(settings, sink),
            max_depth,
            max_held,
            max_nodes: 0,
            safe_nodes: 0,
        }
    }

    /// The next token, read as the standard would have it read here.
    #[inline(always)]
    #[cfg(feature = "rewrite")]
    pub(crate) fn read<'a>(&mut self, tokens: &mut impl Steerable<'a>) -> Option<Token<'a>> {
        self.parse.read(tokens)
    }

    /// Puts the tokenizer in the state for what follows the last token. [`read`](Self::read) does so too.
    pub(crate) fn steer<'a>(&mut self, tokens: &mut impl Steerable<'a>) {
        self.parse.steer(tokens);
    }

    /// Processes a token. Events that have not been taken are lost. Its own remain after an error.
    #[inline(always)]
    pub(crate) fn take(&mut self, token: &Token<'_>) -> Result<(), Error> {
        if self.parse.sink.queued() > 0 {
            self.parse.sink.clear();
        }
        self.parse.forget_closed_names();
        self.queue(token)
    }

    /// Like `take` for as many of `tokens` as make a few dozen events. After an error, the events
    /// from before it remain.
    pub(crate) fn take_batch(&mut self, mut tokens: Tokens<'_>) -> Result<(), Error> {
        const BATCH: usize = 64;
        self.clear();
        while self.parse.sink.queued() < BATCH {
            #[cfg(feature = "select")]
            if self.parse.sink.wanted == super::Wanted::Starts {
                self.skip_text(&mut tokens);
            }
            let Some(token) = self.parse.read(&mut tokens) else { break };
            let queued = self.parse.sink.queued();
            self.queue(&token).inspect_err(|_| self.parse.sink.truncate(queued))?;
        }
        Ok(())
    }

    /// For a caller who wants no text, passes over the next token if that is all that it would be.
    /// Returns `false` if text could do more here.
    // Whether text or a tag comes next is a branch that no CPU predicts. This saves a tenth.
    #[cfg(feature = "select")]
    #[inline(always)]
    pub(crate) fn skip_text(&mut self, tokens: &mut Tokens<'_>) -> bool {
        let parent = self.parse.plain_text_parent();
        let is_plain = parent.is_some_and(|parent| self.parse.sink.is_innermost(parent));
        if is_plain {
            tokens.skip_queued_text();
        }
        is_plain
    }

    #[inline(always)]
    fn queue(&mut self, token: &Token<'_>) -> Result<(), Error> {
        let span = token.span();
        self.parse.sink.offset = span.start;
        self.parse.take(token);
        let is_within_hold = !self.parse.is_holding() || self.parse.held() <= self.max_held;
        if self.parse.nodes() < self.safe_nodes && is_within_hold {
            return Ok(());
        }
        self.check_limits(span.start, span.end)
    }

    /// Processes the end of input, whose events end every element.
    pub(crate) fn finish(&mut self) {
        self.clear();
        self.parse.sink.offset = u64::MAX;
        self.parse.finish();
    }

    #[inline]
    fn clear(&mut self) {
        self.parse.sink.clear();
        self.parse.forget_closed_names();
    }

    #[cold]
    fn check_limits(&mut self, offset: u64, end: u64) -> Result<(), Error> {
        // A fragment's root is on the stack, and is no element of the stream.
        if self.parse.sink.depth().max(self.parse.depth().saturating_sub(1)) > self.max_depth {
            return Err(Error::DepthLimit { offset, limit: self.max_depth });
        }
        if self.parse.held() > self.max_held {
            return Err(Error::HoldLimit { offset, limit: self.max_held });
        }
        if self.parse.nodes() > self.max_nodes {
            self.max_nodes = self.parse.settings().max_nodes(end);
            if self.parse.nodes() > self.max_nodes {
                return Err(Error::NodeBudget { offset, limit: self.max_nodes });
            }
        }
        // A node adds at most one to each depth, and every element that can start has a record.
        let deepest = self.parse.sink.records.len().max(self.parse.depth());
        let room = self.max_depth.saturating_sub(deepest) as u64;
        self.safe_nodes = self.max_nodes.min(self.parse.nodes().saturating_add(room));
        Ok(())
    }

    #[inline]
    pub(crate) fn has_event(&self) -> bool {
        self.parse.sink.has_step()
    }

    /// The last token's next event. `input` has that token, and all since the last `outlast`.
    #[inline(always)]
    pub(crate) fn next_event<'a>(&'a mut self, input: Excerpt<'a>) -> Option<Event<'a>> {
        let (sink, step) = self.parse.sink.next_step()?;
        let markup = |leaf: &Leaf| sink.source_of(leaf, input).markup(leaf.span.clone());
        Some(match *step {
            Step::Start(id) => Event::StartElement(Element::new(sink, input, id)),
            Step::End(id) => Event::EndElement(Element::new(sink, input, id).ended()),
            Step::Leaf(ref leaf) => match leaf.kind {
                LeafKind::Text(rules) => Event::Characters(Text::new(sink, input, leaf, rules)),
                LeafKind::Comment => Event::Comment(markup(leaf).comment()),
                LeafKind::Doctype => Event::Doctype(markup(leaf).decl()),
                LeafKind::Pi => Event::Pi(markup(leaf).pi()),
            },
        })
    }

    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn element<'a>(&'a self, input: Excerpt<'a>, slot: usize) -> Element<'a> {
        Element::new(&self.parse.sink, input, slot)
    }

    /// Copies what the open elements still need of `input`. All events must have been taken.
    pub(crate) fn outlast(&mut self, input: Excerpt<'_>) {
        self.parse.sink.outlast(input);
    }
}

/// What a rewriter needs to know beyond the events, as it is after the last token.
#[cfg(feature = "rewrite")]
impl Structure {
    pub(crate) fn want(&mut self, wanted: super::Wanted) {
        self.parse.sink.wanted = wanted;
    }

    /// Has the last token's events come again.
    pub(crate) fn rewind(&mut self) {
        self.parse.sink.rewind();
    }

    /// Whether the last token is a second `html` or `body` tag with attributes.
    #[inline]
    pub(crate) fn is_repeated(&self) -> bool {
        self.parse.sink.repeated.is_some()
    }

    /// The slot of the element that such a tag adds its attributes to, once.
    #[inline]
    pub(crate) fn take_repeated(&mut self) -> Option<usize> {
        self.parse.sink.repeated.take()
    }

    /// How many elements have started and not ended.
    pub(crate) fn depth(&self) -> usize {
        self.parse.sink.depth()
    }

    /// The state of tree construction.
    #[inline]
    pub(crate) fn parse(&self) -> &Constructor<impl crate::construct::Sink<Node = usize>> {
        &self.parse
    }
}
