//! The modes after the body, and those for framesets.

use super::{Flow, Mode};
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, Note, ParseError, Place, Sink};
use crate::names::Name;

impl<S: Sink> Constructor<S> {
    /// Both "after body" and "after after body", which differ only in where comments go.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody>
    pub(super) fn after_body(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, Self::text_in_body);
            }
            TreeToken::Comment(comment) => {
                let html = self.stack.find(Name::HTML).filter(|_| self.mode == Mode::AfterBody);
                let parent = html.map_or(S::DOCUMENT, |html| self.stack[html].node);
                self.insert_markup_at(Place::In(parent), comment);
            }
            TreeToken::Doctype(_) => return self.ignore(),
            TreeToken::Eof => {}
            TreeToken::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            TreeToken::End(Name::HTML) if self.is_fragment() => return self.ignore(),
            TreeToken::End(Name::HTML) if self.mode == Mode::AfterBody => {
                self.sink.note(Note::LeavesBody(Name::HTML));
                self.mode = Mode::AfterAfterBody
            }
            _ => {
                self.error(ParseError::AfterBody);
                self.sink.note(Note::ReentersBody);
                return self.reprocess_in(Mode::InBody);
            }
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inframeset>
    pub(super) fn in_frameset(&mut self, token: TreeToken<'_>) -> Flow {
        let is_at_root = self.stack.len() == 1;
        match token {
            TreeToken::Start(tag @ Tag { name: Name::FRAMESET, .. }) => drop(self.insert(tag)),
            TreeToken::Start(tag @ Tag { name: Name::FRAME, .. }) => _ = self.insert_void(tag),
            TreeToken::End(Name::FRAMESET) if !is_at_root => {
                self.pop_at_end_tag();
                if !self.is_fragment() && self.stack.current().name != Name::FRAMESET {
                    self.mode = Mode::AfterFrameset;
                }
            }
            TreeToken::End(_) => return self.ignore(),
            TreeToken::Eof => self.report_open_at_end(),
            _ => return self.after_frameset(token),
        }
        Flow::Done
    }

    /// Both "after frameset" and "after after frameset".
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterframeset>
    pub(super) fn after_frameset(&mut self, token: TreeToken<'_>) -> Flow {
        let is_past_html = self.mode == Mode::AfterAfterFrameset;
        match token {
            TreeToken::Text(text) if !text.starts_with_space() => return self.ignore_word(text),
            TreeToken::Text(text) if is_past_html => {
                return self.take_space(text, Self::text_in_body);
            }
            TreeToken::Text(text) => return self.take_space(text, Self::insert_text),
            TreeToken::Comment(comment) if is_past_html => {
                self.insert_markup_at(Place::In(S::DOCUMENT), comment)
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Start(Tag { name: Name::HTML, .. }) => return self.in_body(token),
            TreeToken::Start(tag @ Tag { name: Name::NOFRAMES, .. }) => self.head_element(tag),
            TreeToken::End(Name::HTML) if !is_past_html => self.mode = Mode::AfterAfterFrameset,
            TreeToken::Eof => {}
            _ => return self.ignore(),
        }
        Flow::Done
    }
}
