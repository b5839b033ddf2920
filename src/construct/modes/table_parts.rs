//! The modes for a table's caption, column groups, sections, rows and cells.

use super::table::is_stray;
use super::{Flow, Mode};
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, ParseError, Sink};
use crate::names::Name;

const SECTIONS: &[Name] = &[Name::TBODY, Name::TFOOT, Name::THEAD];
const CELLS: &[Name] = &[Name::TD, Name::TH];

impl<S: Sink> Constructor<S> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incaption>
    pub(super) fn in_caption(&mut self, token: TreeToken<'_>) -> Flow {
        let then = match token {
            TreeToken::End(Name::CAPTION) => Flow::Done,
            TreeToken::End(Name::TABLE) => Flow::Reprocess,
            TreeToken::Start(tag) if tag.name.is_table_part() => Flow::Reprocess,
            TreeToken::End(name) if is_stray(name) => return self.ignore(),
            _ => return self.in_body(token),
        };
        self.close_part(&[Name::CAPTION], Mode::InTable, then)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incolgroup>
    pub(super) fn in_column_group(&mut self, token: TreeToken<'_>) -> Flow {
        let is_open = self.stack.current().name == Name::COLGROUP;
        match token {
            TreeToken::Text(text) if text.starts_with_space() => {
                return self.take_space(text, Self::insert_text);
            }
            TreeToken::Text(text) if !is_open => return self.ignore_word(text),
            TreeToken::Comment(comment) => self.insert_comment(comment),
            TreeToken::Doctype(_) | TreeToken::End(Name::COL) => return self.ignore(),
            TreeToken::Start(Tag { name: Name::HTML, .. }) | TreeToken::Eof => {
                return self.in_body(token);
            }
            TreeToken::Start(tag @ Tag { name: Name::COL, .. }) => _ = self.insert_void(tag),
            TreeToken::Start(tag @ Tag { name: Name::TEMPLATE, .. }) => self.open_template(tag),
            TreeToken::End(Name::TEMPLATE) => self.template_end_tag(),
            _ if !is_open => return self.ignore(),
            TreeToken::End(Name::COLGROUP) => {
                self.pop_at_end_tag();
                self.mode = Mode::InTable;
            }
            _ => {
                self.pop();
                return self.reprocess_in(Mode::InTable);
            }
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intbody>
    pub(super) fn in_table_body(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Start(tag @ Tag { name: Name::TR, .. }) => {
                self.open_part(tag, SECTIONS, Mode::InRow);
                Flow::Done
            }
            TreeToken::Start(tag) if CELLS.contains(&tag.name) => {
                self.error(ParseError::Misplaced);
                self.open_part(Tag::implied(Name::TR), SECTIONS, Mode::InRow);
                Flow::Reprocess
            }
            TreeToken::End(name) if SECTIONS.contains(&name) => {
                self.close_part(&[name], Mode::InTable, Flow::Done)
            }
            TreeToken::Start(tag) if tag.name.is_table_part() => {
                self.close_part(SECTIONS, Mode::InTable, Flow::Reprocess)
            }
            TreeToken::End(Name::TABLE) => {
                self.close_part(SECTIONS, Mode::InTable, Flow::Reprocess)
            }
            _ => self.in_table(token),
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intr>
    pub(super) fn in_row(&mut self, token: TreeToken<'_>) -> Flow {
        let then = match token {
            TreeToken::Start(tag) if CELLS.contains(&tag.name) => {
                self.formatting.push_marker();
                self.open_part(tag, &[Name::TR], Mode::InCell);
                return Flow::Done;
            }
            TreeToken::End(Name::TR) => Flow::Done,
            TreeToken::Start(tag) if tag.name.is_table_part() => Flow::Reprocess,
            TreeToken::End(Name::TABLE) => Flow::Reprocess,
            TreeToken::End(name) if SECTIONS.contains(&name) && self.is_in_table_scope(name) => {
                Flow::Reprocess
            }
            _ => return self.in_table(token),
        };
        self.close_part(&[Name::TR], Mode::InTableBody, then)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intd>
    pub(super) fn in_cell(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::End(name) if CELLS.contains(&name) => {
                self.close_part(&[name], Mode::InRow, Flow::Done)
            }
            TreeToken::Start(tag) if tag.name.is_table_part() => {
                self.close_part(CELLS, Mode::InRow, Flow::Reprocess)
            }
            TreeToken::End(name) if name.fosters() && self.is_in_table_scope(name) => {
                self.close_part(CELLS, Mode::InRow, Flow::Reprocess)
            }
            TreeToken::End(name) if is_stray(name) || name == Name::TABLE => self.ignore(),
            _ => self.in_body(token),
        }
    }

    fn is_in_table_scope(&self, name: Name) -> bool {
        self.stack.in_table_scope(&[name]).is_some()
    }

    fn open_part(&mut self, tag: Tag<'_>, parents: &[Name], mode: Mode) {
        self.clear_back_to(parents);
        self.insert(tag);
        self.mode = mode;
    }

    /// Closes the part with one of `names` and goes on with `then`, or ignores the token if no
    /// such part is in table scope. Only the part's own end tag is done with afterwards.
    fn close_part(&mut self, names: &[Name], mode: Mode, then: Flow) -> Flow {
        let Some(part) = self.stack.in_table_scope(names) else { return self.ignore() };
        if then == Flow::Done {
            self.note_end_tag(part);
        }
        if self.stack[part].name.puts_marker() {
            self.report_left_open(part, Name::has_implied_end);
            self.formatting.clear_to_marker();
        }
        self.pop_through(part);
        self.mode = mode;
        then
    }
}
