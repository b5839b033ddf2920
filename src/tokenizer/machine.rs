//! The tokenizer without its input: it takes tokens from the vector path's batch while that
//! lasts, and from the byte-wise states otherwise.

use std::hint::select_unpredictable;
use std::mem;

use smallvec::SmallVec;

use super::foreign::ForeignContent;
use super::states::{Attempt, Found, Progress};
use super::viewport::Viewport;
use super::{Options, State};
use crate::scan::{Batch, Concern, Tail, Window};
use crate::token::{Dialect, Form, Kind, Lexeme, Token, syntax};

/// The place of the last start tag when the name is in `last_start_tag` instead.
const COPIED: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Machine {
    pub(super) options: Options,
    /// Where the next token starts in the input.
    pub(super) at: usize,
    /// Where the input starts in the stream.
    pub(super) base: u64,
    /// Whether no more input will come.
    pub(super) closed: bool,
    pub(super) state: State,
    pub(super) progress: Progress,
    cdata_allowed: bool,
    batch: Batch,
    foreign: ForeignContent,
    /// The least concern that steering must see.
    attention: Concern,
    last_start_tag_at: usize,
    /// The name of the last start tag, copied only when it is needed or about to go.
    last_start_tag: SmallVec<[u8; 64]>,
}

impl Machine {
    #[inline]
    pub(super) fn new(options: Options, closed: bool) -> Self {
        let foreign = ForeignContent::default();
        Self {
            at: 0,
            base: 0,
            closed,
            state: options.initial_state,
            progress: Progress::default(),
            cdata_allowed: options.allow_cdata || options.dialect == Dialect::Python,
            batch: Batch::new(),
            attention: foreign.attention(&options),
            foreign,
            last_start_tag_at: COPIED,
            last_start_tag: match &options.names {
                Some(names) => names.last_start_tag.as_bytes().into(),
                None => SmallVec::new(),
            },
            options,
        }
    }

    /// The next token of the input in `viewport`.
    ///
    /// Between calls, that input may only grow or be [rebased](Self::rebase).
    // Inlined all the way into the caller's loop, this saves 15% of tokenizing.
    #[inline(always)]
    pub(super) fn next<'a>(&mut self, viewport: &mut Viewport<'a>) -> Option<Token<'a>> {
        let (kind, form, len, concern) = loop {
            if !self.batch.is_empty() {
                let queued = self.batch.pop();
                break (queued.kind, Form::DataState, queued.len.into(), queued.concern);
            }
            if self.at == viewport.bytes.len() {
                return None;
            }
            if let Some(found) = self.refill(viewport.bytes) {
                viewport.show_all();
                let is_tag = matches!(found.kind, Kind::StartTag | Kind::EndTag);
                let concern = if is_tag { Concern::WatchedTag } else { Concern::NoTag };
                break (found.kind, found.form, found.len, concern);
            }
            if self.batch.is_empty() {
                return None;
            }
            viewport.show_batch(self.at..self.at + self.batch.covered());
        };
        let start = self.at;
        self.at += len;
        self.last_start_tag_at =
            select_unpredictable(kind == Kind::StartTag, start, self.last_start_tag_at);
        if concern >= self.attention {
            self.steer(viewport.bytes, kind, start);
        }
        Some(Token::new(kind, self.lexeme(viewport, start, len, form)))
    }

    #[inline]
    fn lexeme<'a>(
        &self,
        viewport: &Viewport<'a>,
        start: usize,
        len: usize,
        form: Form,
    ) -> Lexeme<'a> {
        let (base, start) = (self.base + viewport.origin as u64, start - viewport.origin);
        Lexeme {
            window: viewport.window,
            base,
            start,
            end: start + len,
            dialect: self.options.dialect,
            form,
        }
    }

    /// Fills the batch if it can. If not, returns the one token that the states find.
    #[inline(never)]
    fn refill(&mut self, input: &[u8]) -> Option<Found> {
        loop {
            let rest = input.get(self.at..).filter(|rest| !rest.is_empty())?;
            if self.progress.unfinished == rest.len() && !self.closed {
                return None;
            }
            if self.state == State::Data && self.progress.is_fresh() {
                self.fill_batch(rest);
                if !self.batch.is_empty() {
                    return None;
                }
            }
            let found = self.scan(rest, self.state)?;
            self.progress = self.progress.after(found);
            if found.ends_state {
                self.state = State::Data;
            }
            if found.len > 0 {
                return Some(found);
            }
        }
    }

    #[inline]
    fn fill_batch(&mut self, rest: &[u8]) {
        let options = &self.options;
        let ampersands = !options.convert_charrefs;
        self.progress = Progress::default();
        let tail = self.batch.fill(options.vector_path, rest, options, ampersands, self.closed);
        let left = rest.len() - self.batch.covered();
        let must_wait = match tail {
            Tail::Unknown => false,
            Tail::Text(len) => len == left && !options.wants_piece(len),
            Tail::UnfinishedTag => true,
        };
        // The next feed starts a batch at the unfinished token. If that does not end it either, the
        // states take over, since they can resume.
        if must_wait && !self.batch.is_empty() {
            self.progress.unfinished = left;
        } else if let Tail::Text(len) = tail {
            self.progress.scanned = len;
        }
    }

    // Inlined, it would lengthen the prologue of every refill.
    #[inline(never)]
    fn scan(&mut self, rest: &[u8], state: State) -> Option<Found> {
        let cdata_allowed = self.allows_cdata();
        let mut attempt = Attempt {
            rest,
            closed: self.closed,
            options: &self.options,
            cdata_allowed,
            last_start_tag: &self.last_start_tag,
            progress: &mut self.progress,
        };
        attempt.next_token(state)
    }

    #[inline]
    pub(super) fn allows_cdata(&self) -> bool {
        self.cdata_allowed || self.options.xhtml || self.foreign.current_is_foreign()
    }

    #[inline(never)]
    fn steer(&mut self, input: &[u8], kind: Kind, start: usize) {
        let viewport = Viewport::fixed(Window::Bytes(input));
        let tag = Token::new(kind, self.lexeme(&viewport, start, self.at - start, Form::DataState));
        if let Some(state) = self.foreign.follow(tag, &self.options) {
            self.set_state(input, state);
        }
        self.attention = self.foreign.attention(&self.options);
    }

    #[inline]
    pub(super) fn skip_queued_text(&mut self) {
        self.at += self.batch.pop_text();
    }

    pub(super) fn set_state(&mut self, input: &[u8], state: State) {
        self.copy_last_start_tag(input);
        self.state = state;
        self.progress = Progress::default();
        self.batch.clear();
    }

    /// Names the element whose end tag ends the state that has just been set.
    pub(super) fn set_last_start_tag(&mut self, name: &str) {
        self.last_start_tag = name.as_bytes().into();
    }

    /// Makes a token of the next `len` bytes, which are held and so in no batch.
    pub(super) fn cut<'a>(
        &mut self,
        viewport: &mut Viewport<'a>,
        kind: Kind,
        form: Form,
        len: usize,
    ) -> Token<'a> {
        viewport.show_all();
        self.progress = Progress::default();
        self.at += len;
        Token::new(kind, self.lexeme(viewport, self.at - len, len, form))
    }

    /// A batch never holds `<![CDATA[`, so it stays valid.
    #[inline]
    pub(super) fn set_cdata_allowed(&mut self, allowed: bool) {
        if allowed != self.cdata_allowed && self.state == State::Data {
            self.progress = Progress::default();
        }
        self.cdata_allowed = allowed;
    }

    /// Notes that more input has come. Text that was queued as the last may now go on.
    #[inline]
    pub(super) fn reopen(&mut self) {
        if mem::take(&mut self.closed) && !self.batch.is_empty() {
            self.batch.clear();
            self.progress = Progress::default();
        }
    }

    /// Where the next token starts in the stream.
    pub(super) fn offset(&self) -> u64 {
        self.base + self.at as u64
    }

    /// Whether the next token cannot be had without more input. This consumes nothing.
    pub(super) fn is_stuck(&mut self, input: &[u8]) -> bool {
        let rest = &input[self.at..];
        if rest.is_empty() || !self.batch.is_empty() {
            return false;
        }
        let progress = self.progress;
        let mut found = self.scan(rest, self.state);
        // Empty raw text is no token; the end tag after it is the next one.
        if found.is_some_and(|found| found.len == 0) {
            self.progress = Progress::default();
            found = self.scan(rest, State::Data);
        }
        self.progress = progress;
        found.is_none()
    }

    /// Prepares for `input` to lose its first `spent` bytes, which are before the next token.
    pub(super) fn rebase(&mut self, input: &[u8], spent: usize) {
        self.copy_last_start_tag(input);
        self.base += spent as u64;
        self.at -= spent;
    }

    fn copy_last_start_tag(&mut self, input: &[u8]) {
        if let Some(tag) = input.get(self.last_start_tag_at..) {
            self.last_start_tag.clear();
            self.last_start_tag.extend_from_slice(&tag[syntax::tag_name(tag, 1)]);
            self.last_start_tag_at = COPIED;
        }
    }
}
