//! From the tokenizer's tokens to the rules that process them, and steering the tokenizer in return.

use std::mem;

use super::modes::{Flow, Mode, is_stray};
use super::other_names::declares_prefix;
use super::token::{Tag, TreeToken};
use super::{Constructor, CutOff, Note, Sink};
use crate::names::{Name, Role};
use crate::token::{Characters, StartTag, Token};
use crate::tokenizer::Tokens;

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
    pub(super) fn steer(&mut self, tokens: &mut Tokens<'_>) {
        if let Some(state) = self.next_state.take() {
            tokens.set_state(state);
        }
        tokens.set_allow_cdata(self.is_in_foreign_element());
    }

    /// Turns one of the tokenizer's tokens into at most one of the standard's, and processes it.
    #[inline(always)]
    pub(super) fn take(&mut self, token: &Token<'_>) {
        let skip = mem::replace(&mut self.skip, Skip::Nothing);
        // Each arm lends out a copy, which lets the caller's token stay in registers.
        match *token {
            Token::StartTag(tag) if self.minds_self_closing && self.take_self_closed(tag) => {}
            Token::StartTag(tag) => {
                let name = self.names.of_start_tag(tag);
                let tag = Tag { name, written: Some(&tag) };
                if self.follows_body_rules(name) {
                    self.start_tag_in_body(tag);
                } else {
                    self.process(TreeToken::Start(tag));
                }
            }
            Token::EndTag(tag) => {
                let name = self.names.of_end_tag(tag);
                self.ended = None;
                if self.follows_body_rules(name) {
                    if !self.end_current_node(name) {
                        self.end_tag_in_body(name);
                    }
                } else {
                    self.process(TreeToken::End(name));
                }
                if let Some(element) = self.ended.replace(S::DOCUMENT) {
                    self.sink.note_end_tag(element, &tag);
                }
            }
            Token::Data(_) => match token.characters() {
                Some(text) if skip == Skip::Nothing && self.follows_body_rules(Name::NONE) => {
                    self.text_in_body(&text)
                }
                Some(text) => self.process_text(text, skip),
                None => self.take_rare(*token, skip),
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
            (Token::Data(_), None) if skip == Skip::Newline => self.skip = skip,
            (_, None) => {}
        }
        if let Some(cut) = CutOff::of(token) {
            self.sink.note(Note::CutOff(cut));
        }
    }

    /// Processes `tag` if its `/>` closes it where HTML would not, and returns whether it does. In
    /// XHTML, any tag may also bind prefixes.
    #[cold]
    fn take_self_closed(&mut self, tag: StartTag<'_>) -> bool {
        if self.settings.xhtml && declares_prefix(tag) {
            self.names.bind_prefixes(tag);
        }
        let is_declared =
            self.self_closing.iter().flat_map(|names| names.iter()).any(|name| tag.is(name));
        if !(is_declared || self.settings.xhtml && !self.settings.nests_as_xml)
            || !tag.self_closing()
        {
            return false;
        }
        if is_declared {
            self.process(TreeToken::Comment(&Token::StartTag(tag)));
            return true;
        }
        let (name, nodes) = (self.names.of_start_tag(tag), self.nodes);
        self.process(TreeToken::Start(Tag { name, written: Some(&tag) }));
        let current = self.stack.current();
        if self.nodes > nodes && current.name == name && current.role == Role::Html {
            // The end tags of these two close nothing.
            if !matches!(name, Name::BODY | Name::HTML) {
                self.sink.will_end(current.node);
            }
            self.process(TreeToken::End(name));
            (self.next_state, self.skip) = (None, Skip::Nothing);
        }
        true
    }

    /// Processes the end of input, and closes every element.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#stop-parsing>
    pub(super) fn finish(&mut self) {
        self.process(TreeToken::Eof);
        self.pop_while(|_| true);
        if !self.is_fragment() && self.mode != Mode::Xml {
            self.sink.close(self.stack.current().node);
        }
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
        let skipped = match skip {
            Skip::Nothing => 0,
            Skip::ByteOrderMark => text.byte_order_mark_len(),
            Skip::Newline => text.newline_len(),
        };
        if skip == Skip::Newline && skipped > 0 {
            self.sink.note(Note::SkippedNewline(text.before(skipped).span()));
        }
        let mut rest = text.after(skipped);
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
