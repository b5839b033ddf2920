//! From the tokenizer's tokens to the rules that process them, and steering the tokenizer in return.

use std::mem;
use std::ops::Range;

use super::modes::{Flow, Mode};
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
}

impl<'a> Steerable<'a> for Tokenizer<&'a [u8]> {
    fn set_state(&mut self, state: State) {
        self.set_state(state);
    }

    #[inline]
    fn set_allow_cdata(&mut self, allow: bool) {
        self.set_allow_cdata(allow);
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
        tokens.set_allow_cdata(self.stack.current().role != Role::Html);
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
        self.take(&token);
        Some(token.span())
    }

    /// Turns one of the tokenizer's tokens into at most one of the standard's, and processes it.
    #[inline(always)]
    pub(crate) fn take(&mut self, token: &Token<'_>) {
        let skip = mem::replace(&mut self.skip, Skip::Nothing);
        match token {
            Token::StartTag(tag) => {
                let name = tag.known_name().unwrap_or_else(|| self.names.intern(&tag.name()));
                self.process(TreeToken::Start(Tag { name, written: Some(tag) }));
            }
            Token::EndTag(tag) => {
                let name = tag.known_name().or_else(|| self.names.get(&tag.name()));
                self.ended = None;
                self.process(TreeToken::End(name.unwrap_or(Name::NONE)));
                if let Some(element) = self.ended {
                    self.sink.note_end_tag(element, tag);
                }
            }
            Token::Comment(_) | Token::Pi(_) => self.process_in_any_mode(TreeToken::Comment(token)),
            Token::Decl(_) => self.process_in_any_mode(TreeToken::Doctype(token)),
            Token::Data(_) | Token::CData(_) | Token::CharRef(_) => match token.characters() {
                Some(text) if skip == Skip::Nothing && self.is_plainly_in_body() => {
                    self.text_in_body(&text)
                }
                Some(text) => self.process_text(text, skip),
                None if skip == Skip::Newline && matches!(token, Token::Data(_)) => {
                    self.skip = skip
                }
                None => {}
            },
        }
    }

    /// Processes the end of input, and closes every element.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#stop-parsing>
    pub(crate) fn finish(&mut self) {
        self.process_in_any_mode(TreeToken::Eof);
        self.pop_while(|_| true);
        if !self.is_fragment() {
            self.sink.close(self.stack.current().node);
        }
    }

    #[inline(always)]
    fn is_plainly_in_body(&self) -> bool {
        self.mode == Mode::InBody && self.stack.current().role == Role::Html
    }

    /// Most tags are in the body, and going there directly saves matching on the token twice.
    #[inline(always)]
    fn process(&mut self, token: TreeToken<'_>) {
        match token {
            TreeToken::Start(tag) if self.is_plainly_in_body() => self.start_tag_in_body(tag),
            TreeToken::End(name) if self.is_plainly_in_body() && name != Name::HTML => {
                self.end_tag_in_body(name)
            }
            _ => self.process_in_any_mode(token),
        }
    }

    #[inline(never)]
    fn process_in_any_mode(&mut self, token: TreeToken<'_>) {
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
