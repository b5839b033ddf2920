//! The "in body" and "text" modes. The tags of "in body" have a file each.

use super::Flow;
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::{Text, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>
    #[inline(never)]
    pub(super) fn in_body(&mut self, token: Token) -> Flow {
        self.in_body_inline(token)
    }

    #[inline(always)]
    pub(in crate::tree::construct) fn in_body_inline(&mut self, token: Token) -> Flow {
        match token {
            Token::Start(tag) => self.start_tag_in_body(tag),
            Token::End(tag) if tag.name == Name::HTML => return self.html_end_tag(token),
            Token::End(tag) => self.end_tag_in_body(tag),
            Token::Text(text) => self.text_in_body(text),
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Eof if !self.template_modes.is_empty() => return self.in_template(token),
            Token::Doctype(_) | Token::Eof => {}
        }
        Flow::Done
    }

    #[inline]
    pub(super) fn text_in_body(&mut self, text: Text) {
        if text.is_void(self.source) {
            return;
        }
        self.reconstruct_formatting();
        self.insert_text(text);
        self.frameset_ok = self.frameset_ok && text.is_blank(self.source);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incdata>
    pub(super) fn in_text(&mut self, token: Token) -> Flow {
        if let Token::Text(text) = token {
            self.insert_text(text);
            return Flow::Done;
        }
        self.stack.pop();
        self.mode = self.original_mode;
        if let Token::Eof = token { Flow::Reprocess(token) } else { Flow::Done }
    }

    /// Closes a `p` if one is in button scope.
    ///
    /// Here and elsewhere, generating implied end tags before popping through an element only
    /// matters for parse errors, and is left out.
    #[inline]
    pub(super) fn close_p(&mut self) {
        if let Some(p) = self.stack.in_button_scope(Name::P) {
            self.stack.pop_through(p);
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags>
    pub(super) fn generate_implied_end_tags(&mut self, except: Name) {
        self.stack.pop_while(|open| open.name.has_implied_end() && open.name != except);
    }

    /// Pops through the element called `name` if one is in scope, and returns whether one was.
    #[inline]
    pub(super) fn close_in_scope(&mut self, name: Name) -> bool {
        self.stack.in_scope(name).map(|slot| self.stack.pop_through(slot)).is_some()
    }
}
