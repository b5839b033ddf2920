//! The rules for SVG and MathML.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use super::Flow;
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, ParseError, Sink};
use crate::names::{Name, Namespace, Role};

impl<S: Sink> Constructor<S> {
    pub(in crate::construct) fn in_foreign_content(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            _ if self.settings.nests_as_xml => return self.in_xml(token),
            TreeToken::Text(text) => {
                self.report_nul(text);
                self.frameset_ok = self.frameset_ok && text.is_blank();
                self.insert_text(&text.in_foreign_content());
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) | TreeToken::Eof => return self.ignore(),
            TreeToken::Start(tag) if tag.name.breaks_out(|name| tag.attr(name)) => {
                return self.break_out(token);
            }
            TreeToken::End(name) if name.end_tag_breaks_out() => return self.break_out(token),
            TreeToken::Start(tag) => self.foreign_element(tag, self.stack.current().namespace),
            // Only the root of a fragment is open.
            TreeToken::End(_) if self.stack.len() == 1 => return self.ignore(),
            TreeToken::End(name) => return self.foreign_end_tag(name),
        }
        Flow::Done
    }

    fn foreign_end_tag(&mut self, name: Name) -> Flow {
        let Some(open) = self.stack.find_foreign(name) else {
            // The standard's error here is one that the HTML rules will raise too, and name better.
            return self.in_current_mode(TreeToken::End(name));
        };
        self.note_end_tag(open);
        self.close(open);
        Flow::Done
    }

    fn break_out(&mut self, token: TreeToken<'_>) -> Flow {
        self.error_at(ParseError::Nested, self.stack.top());
        self.pop_while(|open| open.role.holds_foreign_content());
        self.in_current_mode(token)
    }

    pub(super) fn foreign_element(&mut self, tag: Tag<'_>, namespace: Namespace) {
        let node = self.insert_element(tag, namespace);
        if tag.self_closing() {
            self.close_at_own_tag(node);
        } else {
            let role = Role::of(namespace, tag.name, |name| tag.attr(name));
            self.stack.push_foreign(node, tag.name, namespace, role);
        }
    }
}
