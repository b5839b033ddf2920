//! From the tokenizer's tokens to the rules that process them, and steering the tokenizer in return.

use std::mem;
use std::ops::Range;

use super::modes::{Flow, Mode, is_stray};
use super::token::{Tag, TreeToken};
use super::{Constructor, Sink};
use crate::names::{Name, Role};
use crate::token::{Characters, Dialect, Token};
use crate::tokenizer::{Options, State, Tokenizer, Tokens};

/// The options of a tokenizer that tree construction is to steer.
pub(crate) fn tokenizer_options() -> Options {
    Options::new().dialect(Dialect::Whatwg).self_steering(false)
}

/// A tokenizer over a whole document or over a stream.
pub(crate) trait Steerable<'a>: Iterator<Item = Token<'a>> {
    fn set_state(&mut self, state: State);
    fn set_allow_cdata(&mut self, allow: bool);
    /// Whether the next token has been found already, and so is no CDATA section.
    fn has_queued(&self) -> bool;
}

impl<'a> Steerable<'a> for Tokenizer<&'a [u8]> {
    fn set_state(&mut self, state: State) {
        self.set_state(state);
    }

    #[inline]
    fn set_allow_cdata(&mut self, allow: bool) {
        self.set_allow_cdata(allow);
    }

    #[inline]
    fn has_queued(&self) -> bool {
        self.has_queued()
    }
}

impl<'a> Steerable<'a> for Tokens<'a> {
    fn set_state(&mut self, state: State) {
        self.set_state(state);
    }

    #[inline]
    fn set_allow_cdata(&mut self, allow: bool) {
        self.set_allow_cdata(allow);
    }

    #[inline]
    fn has_queued(&self) -> bool {
        self.has_queued()
    }
}

/// What is dropped if the next token is text that starts with it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    Nothing,
    ByteOrderMark,
    Newline,
}

impl<S: Sink> Constructor<S> {
    /// Puts the tokenizer in the state that the standard would have it in here.
    #[inline(always)]
    pub(crate) fn steer<'a>(&mut self, tokens: &mut impl Steerable<'a>) {
        if let Some(state) = self.next_state.take() {
            tokens.set_state(state);
        }
        if !tokens.has_queued() {
            tokens.set_allow_cdata(self.stack.current().role != Role::Html);
        }
    }

    /// [Steers](Self::steer), and reads the next token.
    #[inline(always)]
    pub(crate) fn read<'a>(&mut self, tokens: &mut impl Steerable<'a>) -> Option<Token<'a>> {
        self.steer(tokens);
        tokens.next()
    }

    /// [Reads](Self::read) and [takes](Self::take) a token, and returns where it stood.
    #[inline(always)]
    pub(crate) fn step<'a>(&mut self, tokens: &mut impl Steerable<'a>) -> Option<Range<u64>> {
        let token = self.read(tokens)?;
        let span = token.span();
        self.take(&token);
        Some(span)
    }

    /// Turns one of the tokenizer's tokens into at most one of the standard's, and processes it.
    #[inline(always)]
    pub(crate) fn take(&mut self, token: &Token<'_>) {
        let skip = mem::replace(&mut self.skip, Skip::Nothing);
        // Each arm lends out a copy, which lets the caller's token stay in registers.
        match *token {
            Token::StartTag(tag) => {
                let name = tag.known_name().unwrap_or_else(|| self.names.intern(&tag.name()));
                let tag = Tag { name, written: Some(&tag) };
                if self.follows_body_rules(name) {
                    self.start_tag_in_body(tag);
                } else {
                    self.process(TreeToken::Start(tag));
                }
            }
            Token::EndTag(tag) => {
                let name = tag.known_name().or_else(|| self.names.get(&tag.name()));
                let name = name.unwrap_or(Name::NONE);
                self.ended = None;
                if self.follows_body_rules(name) {
                    if !self.end_current_node(name) {
                        self.end_tag_in_body(name);
                    }
                } else {
                    self.process(TreeToken::End(name));
                }
                if let Some(element) = self.ended {
                    self.sink.note_end_tag(element, &tag);
                }
            }
            Token::Data(_) => match token.characters() {
                Some(text) if skip == Skip::Nothing && self.follows_body_rules(Name::NONE) => {
                    self.text_in_body(&text)
                }
                Some(text) => self.process_text(text, skip),
                None if skip == Skip::Newline => self.skip = skip,
                None => {}
            },
            other => self.take_rare(other, skip),
        }
    }

    #[inline(never)]
    fn take_rare(&mut self, token: Token<'_>, skip: Skip) {
        match (token, token.characters()) {
            (Token::Comment(_) | Token::Pi(_), _) => self.process(TreeToken::Comment(&token)),
            (Token::Decl(_), _) => self.process(TreeToken::Doctype(&token)),
            (_, Some(text)) => self.process_text(text, skip),
            (_, None) => {}
        }
    }

    /// Processes the end of input, and closes every element.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#stop-parsing>
    pub(crate) fn finish(&mut self) {
        self.process(TreeToken::Eof);
        self.pop_while(|_| true);
        if !self.is_fragment() {
            self.sink.close(self.stack.current().node);
        }
    }

    /// The current node, if text that came now would be inserted there and change nothing else.
    #[cfg(feature = "select")]
    #[inline(always)]
    pub(crate) fn plain_text_parent(&self) -> Option<S::Node> {
        let is_plain = self.follows_body_rules(Name::NONE)
            && !self.frameset_ok
            && self.skip == Skip::Nothing
            && self.next_state.is_none()
            && !self.has_dormant_formatting();
        is_plain.then(|| self.stack.current().node)
    }

    #[cfg(feature = "select")]
    #[inline(always)]
    pub(crate) fn has_dormant_formatting(&self) -> bool {
        self.formatting.dormant(&self.stack).next().is_some()
    }

    /// Whether the dispatcher would just hand a tag called `name`, or text, to "in body".
    #[inline(always)]
    fn follows_body_rules(&self, name: Name) -> bool {
        let is_in_body = match self.mode {
            Mode::InBody => name != Name::HTML,
            Mode::InCell => !is_stray(name) && name != Name::TABLE,
            _ => false,
        };
        is_in_body && self.stack.current().role == Role::Html
    }

    #[inline(never)]
    fn process(&mut self, token: TreeToken<'_>) {
        while self.dispatch(token) == Flow::Reprocess {}
    }

    #[inline(never)]
    fn process_text(&mut self, text: Characters<'_>, skip: Skip) {
        let mut rest = text.after(match skip {
            Skip::Nothing => 0,
            Skip::ByteOrderMark => text.byte_order_mark_len(),
            Skip::Newline => text.newline_len(),
        });
        while let Some(text) = rest {
            rest = match self.dispatch(TreeToken::Text(&text)) {
                Flow::Done => None,
                Flow::Reprocess => rest,
                Flow::ReprocessAfter(len) => text.after(len),
            };
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>
    #[inline(always)]
    fn dispatch(&mut self, token: TreeToken<'_>) -> Flow {
        let is_html = match (self.stack.current().role, token) {
            (Role::Html, _) | (_, TreeToken::Eof) => true,
            (role, TreeToken::Start(tag)) => role.reads_as_html(tag.name),
            (role, TreeToken::Text(_)) => !role.holds_foreign_content(),
            _ => false,
        };
        if is_html { self.in_current_mode(token) } else { self.in_foreign_content(token) }
    }
}
