//! The modes after the body, and those for framesets.

use super::{Flow, Mode};
use crate::tree::arena::{NodeId, Place};
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::{Tag, Text, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// Both "after body" and "after after body", which differ only in where comments go.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody>
    pub(super) fn after_body(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, Self::text_in_body);
            }
            Token::Comment(remark, span) => {
                let html = self.stack.find(Name::HTML).filter(|_| self.mode == Mode::AfterBody);
                let parent = html.map_or(NodeId::ROOT, |html| self.stack[html].node);
                self.insert_comment_at(Place::end_of(parent), remark, span);
            }
            Token::Doctype(_) | Token::Eof => {}
            Token::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            // A fragment stays in "after body", but its root is the document node anyway.
            Token::End(Tag { name: Name::HTML, .. }) => self.mode = Mode::AfterAfterBody,
            _ => return self.reprocess_in(Mode::InBody, token),
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inframeset>
    pub(super) fn in_frameset(&mut self, token: Token) -> Flow {
        match token {
            Token::Start(tag @ Tag { name: Name::FRAMESET, .. }) => drop(self.insert(tag)),
            Token::Start(tag @ Tag { name: Name::FRAME, .. }) => self.insert_void(tag),
            Token::End(Tag { name: Name::FRAMESET, .. }) => {
                self.stack.pop();
                if !self.is_fragment && self.stack.current().name != Name::FRAMESET {
                    self.mode = Mode::AfterFrameset;
                }
            }
            Token::End(_) => {}
            _ => return self.after_frameset(token),
        }
        Flow::Done
    }

    /// Both "after frameset" and "after after frameset".
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterframeset>
    pub(super) fn after_frameset(&mut self, token: Token) -> Flow {
        let is_past_html = self.mode == Mode::AfterAfterFrameset;
        match token {
            Token::Text(text) if is_past_html => return self.only_space(text, Self::text_in_body),
            Token::Text(text) => return self.only_space(text, Self::insert_text),
            Token::Comment(remark, span) if is_past_html => {
                self.insert_comment_at(Place::end_of(NodeId::ROOT), remark, span)
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            Token::Start(tag @ Tag { name: Name::NOFRAMES, .. }) => self.head_element(tag),
            Token::End(Tag { name: Name::HTML, .. }) => self.mode = Mode::AfterAfterFrameset,
            _ => {}
        }
        Flow::Done
    }

    /// Hands the first run of whitespace to `handle`, and drops what comes before it.
    fn only_space(&mut self, text: Text, handle: impl FnOnce(&mut Self, Text)) -> Flow {
        text.skip_to_space(self.source).map_or(Flow::Done, |text| self.take_space(text, handle))
    }
}
