//! The "in table" and "in table text" modes.

use std::mem;

use super::{Flow, Mode};
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::stack::Pointer;
use crate::tree::construct::token::{Tag, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

/// Whether the table modes ignore an end tag that they have no other rule for.
pub(super) fn is_stray(tag: Tag) -> bool {
    tag.name.is_table_part() || matches!(tag.name, Name::BODY | Name::HTML)
}

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable>
    pub(super) fn in_table(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(_) if self.collects_table_text() => {
                self.original_mode = self.mode;
                return self.reprocess_in(Mode::InTableText, token);
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) => {}
            Token::Start(tag) if tag.name.is_table_part() => return self.table_part(tag),
            Token::Start(Tag { name: Name::TABLE, .. }) => {
                if self.close_table() {
                    return Flow::Reprocess(token);
                }
            }
            Token::End(Tag { name: Name::TABLE, .. }) => drop(self.close_table()),
            Token::End(tag) if is_stray(tag) => {}
            Token::Start(tag @ Tag { name: Name::STYLE | Name::SCRIPT | Name::TEMPLATE, .. }) => {
                self.head_element(tag)
            }
            Token::End(Tag { name: Name::TEMPLATE, .. }) => self.close_template(),
            Token::Start(tag @ Tag { name: Name::INPUT, .. }) if self.is_hidden_input(tag) => {
                self.insert_void(tag)
            }
            Token::Start(tag @ Tag { name: Name::FORM, .. }) => {
                if self.is_in_template() {
                    self.insert_void(tag);
                } else if self.form.is_none() {
                    self.insert_void(tag);
                    self.form = Some(Pointer::OUTSIDE);
                }
            }
            Token::Eof => return self.in_body(token),
            _ => {
                self.foster_parenting = true;
                let flow = self.in_body(token);
                self.foster_parenting = false;
                return flow;
            }
        }
        Flow::Done
    }

    fn collects_table_text(&self) -> bool {
        matches!(
            self.stack.current().name,
            Name::TABLE | Name::TBODY | Name::TEMPLATE | Name::TFOOT | Name::THEAD | Name::TR
        )
    }

    /// Opens a child of the table: `tag` itself, or the one that it must stand in.
    fn table_part(&mut self, tag: Tag) -> Flow {
        self.clear_back_to(&[Name::TABLE]);
        let (child, mode) = match tag.name {
            Name::CAPTION => {
                self.formatting.push_marker();
                (tag, Mode::InCaption)
            }
            Name::COLGROUP => (tag, Mode::InColumnGroup),
            Name::COL => (Tag::implied(Name::COLGROUP), Mode::InColumnGroup),
            Name::TBODY | Name::TFOOT | Name::THEAD => (tag, Mode::InTableBody),
            _ => (Tag::implied(Name::TBODY), Mode::InTableBody),
        };
        self.insert(child);
        self.mode = mode;
        if child.name == tag.name { Flow::Done } else { Flow::Reprocess(Token::Start(tag)) }
    }

    /// Closes the table in table scope, and returns whether there was one.
    fn close_table(&mut self) -> bool {
        let Some(table) = self.stack.in_table_scope(&[Name::TABLE]) else { return false };
        self.stack.pop_through(table);
        self.reset_insertion_mode();
        true
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#clear-the-stack-back-to-a-table-context>
    pub(super) fn clear_back_to(&mut self, context: &[Name]) {
        self.stack.pop_while(|open| open.name != Name::TEMPLATE && !context.contains(&open.name));
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intabletext>
    pub(super) fn in_table_text(&mut self, token: Token) -> Flow {
        if let Token::Text(text) = token {
            if !text.is_void(self.source) {
                self.pending_table_text.push(text);
            }
            return Flow::Done;
        }
        let mut pending = mem::take(&mut self.pending_table_text);
        if pending.iter().all(|text| text.is_blank(self.source)) {
            pending.drain(..).for_each(|text| self.insert_text(text));
        } else {
            self.foster_parenting = true;
            pending.drain(..).for_each(|text| self.text_in_body(text));
            self.foster_parenting = false;
        }
        self.pending_table_text = pending;
        self.reprocess_in(self.original_mode, token)
    }
}
