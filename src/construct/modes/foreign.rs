//! The rules for SVG and MathML.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use super::Flow;
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::stack::Role;
use crate::tree::construct::token::{Tag, Token};
use crate::tree::filter::Filter;
use crate::tree::name::{Name, Namespace};
use crate::unescape::Nul;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    pub(in crate::tree::construct) fn in_foreign_content(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(mut text) => {
                self.frameset_ok = self.frameset_ok && text.is_blank(self.source);
                text.rules.nul = Nul::Replace;
                self.insert_text(text);
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) | Token::Eof => {}
            Token::Start(tag) if tag.name.breaks_out(|name| tag.view(self.source).attr(name)) => {
                return self.break_out(token);
            }
            Token::End(Tag { name: Name::BR | Name::P, .. }) => return self.break_out(token),
            Token::Start(tag) => self.foreign_element(tag, self.stack.current().namespace),
            // Only the root of a fragment is open.
            Token::End(_) if self.stack.len() == 1 => {}
            Token::End(tag) => match self.stack.find_foreign(tag.name) {
                Some(open) => self.stack.pop_through(open),
                None => return self.in_current_mode(token),
            },
        }
        Flow::Done
    }

    fn break_out(&mut self, token: Token) -> Flow {
        self.stack.pop_while(|open| matches!(open.role, Role::Foreign | Role::Annotation));
        self.in_current_mode(token)
    }

    pub(super) fn foreign_element(&mut self, tag: Tag, namespace: Namespace) {
        let view = tag.view(self.source);
        let stays_open = !view.self_closing();
        let node = self.insert_element(tag, namespace, stays_open);
        if stays_open {
            let role = Role::of(namespace, tag.name, |name| view.attr(name));
            self.stack.push_foreign(node, tag.name, namespace, role);
        }
    }
}
