//! The "in table" and "in table text" modes.

use std::mem;

use super::{Flow, Mode};
use crate::construct::list::Slot;
use crate::construct::stack::Pointer;
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, ParseError, Sink};
use crate::names::Name;
use crate::token::Characters;

/// Whether the table modes ignore an end tag that they have no other rule for.
pub(in crate::construct) fn is_stray(name: Name) -> bool {
    name.is_table_part() || matches!(name, Name::BODY | Name::HTML)
}

impl<S: Sink> Constructor<S> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable>
    pub(super) fn in_table(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(_) if self.collects_table_text() => {
                self.original_mode = mem::replace(&mut self.mode, Mode::InTableText);
                return self.in_table_text(token);
            }
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) => return self.ignore(),
            TreeToken::Start(tag) if tag.name.is_table_part() => return self.table_part(tag),
            TreeToken::Start(Tag { name: Name::TABLE, .. }) => {
                let Some(table) = self.table_in_scope() else { return self.ignore() };
                self.error_at(ParseError::Nested, table);
                self.close_table(table);
                return Flow::Reprocess;
            }
            TreeToken::End(Name::TABLE) => {
                let Some(table) = self.table_in_scope() else { return self.ignore() };
                self.note_end_tag(table);
                self.close_table(table);
            }
            TreeToken::End(name) if is_stray(name) => return self.ignore(),
            TreeToken::Start(
                tag @ Tag { name: Name::STYLE | Name::SCRIPT | Name::TEMPLATE, .. },
            ) => self.head_element(tag),
            TreeToken::End(Name::TEMPLATE) => self.template_end_tag(),
            TreeToken::Start(tag) if tag.is_hidden_input() => {
                self.error(ParseError::Misplaced);
                self.insert_void(tag);
            }
            TreeToken::Start(tag @ Tag { name: Name::FORM, .. }) => {
                if self.form.is_some() && !self.is_in_template() {
                    return self.ignore();
                }
                self.error(ParseError::Misplaced);
                let form = self.insert_void(tag);
                if !self.is_in_template() {
                    (self.form, self.form_node) = (Some(Pointer::OUTSIDE), Some(form));
                }
            }
            TreeToken::Eof => return self.in_body(token),
            _ => {
                self.report_fostering();
                self.foster_parenting = true;
                let flow = self.in_body(token);
                self.foster_parenting = false;
                return flow;
            }
        }
        Flow::Done
    }

    fn report_fostering(&mut self) {
        if S::HEARS_ERRORS {
            self.error_at(ParseError::Fostered, self.table_in_scope().unwrap_or(self.stack.top()));
        }
    }

    fn collects_table_text(&self) -> bool {
        let name = self.stack.current().name;
        name.fosters() || name == Name::TEMPLATE
    }

    /// Opens a child of the table: `tag` itself, or the one that it must stand in.
    fn table_part(&mut self, tag: Tag<'_>) -> Flow {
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
        if child.name == tag.name { Flow::Done } else { Flow::Reprocess }
    }

    fn table_in_scope(&self) -> Option<Slot> {
        self.stack.in_table_scope(&[Name::TABLE])
    }

    fn close_table(&mut self, table: Slot) {
        self.pop_through(table);
        self.reset_insertion_mode();
    }

    /// The standard collects the whole run. Only whitespace need wait, for it alone can stay.
    ///
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intabletext>
    pub(super) fn in_table_text(&mut self, token: TreeToken<'_>) -> Flow {
        let TreeToken::Text(text) = token else {
            self.flush_table_text(Self::insert_text);
            self.table_text.is_fostered = false;
            return self.reprocess_in(self.original_mode);
        };
        if !self.table_text.is_fostered && text.is_blank() {
            self.report_nul(text);
            if !text.vanishes() {
                self.table_text.push(text);
                if self.table_text.size() > self.settings.max_held {
                    self.safe_nodes = 0;
                }
            }
            return Flow::Done;
        }
        if !mem::replace(&mut self.table_text.is_fostered, true) {
            self.report_fostering();
        }
        self.foster_parenting = true;
        self.flush_table_text(Self::text_in_body);
        self.text_in_body(text);
        self.foster_parenting = false;
        Flow::Done
    }

    fn flush_table_text(&mut self, insert: impl Fn(&mut Self, &Characters<'_>)) {
        let mut pending = mem::take(&mut self.table_text);
        pending.drain(|text| insert(self, text));
        self.table_text = pending;
    }
}
