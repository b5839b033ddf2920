//! The modes from the start of a document to the start of its body.

use super::{Flow, Mode};
use crate::tokenizer::State;
use crate::tree::QuirksMode;
use crate::tree::arena::{Content, NodeId, Place, Span};
use crate::tree::construct::token::{Tag, Token};
use crate::tree::construct::{TreeBuilder, quirks};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

/// Whether an end tag acts as "anything else" before the body, where others are ignored.
fn implies_structure(tag: Tag) -> bool {
    matches!(tag.name, Name::BODY | Name::HTML | Name::BR)
}

/// Whether every mode before the body takes this for "anything else", unless it is whitespace.
fn starts_body(token: Token) -> bool {
    match token {
        Token::Start(Tag {
            name: Name::HTML | Name::HEAD | Name::NOSCRIPT | Name::BODY | Name::FRAMESET,
            ..
        }) => false,
        Token::Start(tag) => !tag.name.belongs_in_head(),
        Token::End(tag) => implies_structure(tag),
        Token::Text(_) | Token::Eof => true,
        Token::Comment(..) | Token::Doctype(_) => false,
    }
}

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode>
    pub(super) fn initial(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, |_, _| {});
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(span) => self.doctype(span),
            _ => {
                self.document.quirks_mode = QuirksMode::Quirks;
                self.mode = Mode::BeforeHtml;
                return self.before_html(token);
            }
        }
        Flow::Done
    }

    fn doctype(&mut self, span: Span) {
        self.mode = Mode::BeforeHtml;
        self.document.quirks_mode = quirks::mode_for(&span.token(self.source).decl().doctype());
        // The writer keeps only a doctype's name, so a filtered document in quirks mode stays in
        // it by having none.
        if !F::ACTIVE || self.document.quirks_mode != QuirksMode::Quirks {
            self.document.arena.add(Place::end_of(NodeId::ROOT), Content::Doctype, span);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-before-html-insertion-mode>
    pub(super) fn before_html(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, |_, _| {});
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) => {}
            Token::Start(tag @ Tag { name: Name::HTML, .. }) => {
                self.insert(tag);
                self.mode = Mode::BeforeHead;
            }
            Token::End(tag) if tag.name != Name::HEAD && !implies_structure(tag) => {}
            _ if starts_body(token) => {
                // What this mode and the next three would do in turn, which is much of the work on a snippet.
                let html = self.append_implied(Name::HTML, NodeId::ROOT);
                self.head = Some(self.append_implied(Name::HEAD, html));
                let body = self.append_implied(Name::BODY, html);
                self.stack.push(html, Name::HTML);
                self.stack.push(body, Name::BODY);
                self.mode = Mode::InBody;
                return self.in_body(token);
            }
            _ => {
                self.insert(Tag::implied(Name::HTML));
                return self.reprocess_in(Mode::BeforeHead, token);
            }
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-before-head-insertion-mode>
    pub(super) fn before_head(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, |_, _| {});
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) => {}
            Token::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            Token::Start(tag @ Tag { name: Name::HEAD, .. }) => self.open_head(tag),
            Token::End(tag) if tag.name != Name::HEAD && !implies_structure(tag) => {}
            _ => {
                self.open_head(Tag::implied(Name::HEAD));
                return Flow::Reprocess(token);
            }
        }
        Flow::Done
    }

    fn open_head(&mut self, tag: Tag) {
        let head = self.insert(tag);
        self.head = Some(self.stack[head].node);
        self.mode = Mode::InHead;
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead>
    pub(super) fn in_head(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, Self::insert_text);
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) | Token::Start(Tag { name: Name::HEAD, .. }) => {}
            Token::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            Token::Start(tag) if tag.name.belongs_in_head() => self.head_element(tag),
            Token::Start(tag @ Tag { name: Name::NOSCRIPT, .. }) if self.document.scripting => {
                self.begin_text(tag, State::RawText);
            }
            Token::Start(tag @ Tag { name: Name::NOSCRIPT, .. }) => {
                self.insert(tag);
                self.mode = Mode::InHeadNoscript;
            }
            Token::End(Tag { name: Name::HEAD, .. }) => {
                self.stack.pop();
                self.mode = Mode::AfterHead;
            }
            Token::End(Tag { name: Name::TEMPLATE, .. }) => self.close_template(),
            Token::End(tag) if !implies_structure(tag) => {}
            _ => {
                self.stack.pop();
                return self.reprocess_in(Mode::AfterHead, token);
            }
        }
        Flow::Done
    }

    /// The "in head" rules for a start tag that belongs there, which other modes use too.
    pub(super) fn head_element(&mut self, tag: Tag) {
        match tag.name {
            Name::TITLE => self.begin_text(tag, State::Rcdata),
            Name::NOFRAMES | Name::STYLE => self.begin_text(tag, State::RawText),
            Name::SCRIPT => self.begin_text(tag, State::ScriptData),
            Name::TEMPLATE => self.open_template(tag),
            _ => self.insert_void(tag),
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inheadnoscript>
    pub(super) fn in_head_noscript(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => return self.in_head(token),
            Token::Comment(..)
            | Token::Doctype(_)
            | Token::Start(Tag {
                name:
                    Name::HTML
                    | Name::BASEFONT
                    | Name::BGSOUND
                    | Name::LINK
                    | Name::META
                    | Name::NOFRAMES
                    | Name::STYLE,
                ..
            }) => return self.in_head(token),
            Token::Start(Tag { name: Name::HEAD | Name::NOSCRIPT, .. }) => {}
            Token::End(Tag { name: Name::NOSCRIPT, .. }) => {
                self.stack.pop();
                self.mode = Mode::InHead;
            }
            Token::End(tag) if tag.name != Name::BR => {}
            _ => {
                self.stack.pop();
                return self.reprocess_in(Mode::InHead, token);
            }
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-after-head-insertion-mode>
    pub(super) fn after_head(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => return self.in_head(token),
            Token::Comment(..)
            | Token::Doctype(_)
            | Token::Start(Tag { name: Name::HTML | Name::HEAD, .. }) => {
                return self.in_head(token);
            }
            Token::Start(tag @ Tag { name: Name::BODY, .. }) => {
                self.insert(tag);
                self.frameset_ok = false;
                self.mode = Mode::InBody;
            }
            Token::Start(tag @ Tag { name: Name::FRAMESET, .. }) => {
                self.insert(tag);
                self.mode = Mode::InFrameset;
            }
            Token::Start(tag) if tag.name.belongs_in_head() => {
                if let Some(head) = self.head {
                    let head = self.stack.push(head, Name::HEAD);
                    self.head_element(tag);
                    self.stack.remove(head);
                }
            }
            Token::End(tag) if !implies_structure(tag) => {}
            _ => {
                self.insert(Tag::implied(Name::BODY));
                self.frameset_ok = true;
                return self.reprocess_in(Mode::InBody, token);
            }
        }
        Flow::Done
    }
}
