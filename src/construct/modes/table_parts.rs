//! The modes for a table's caption, column groups, sections, rows and cells.

use super::table::is_stray;
use super::{Flow, Mode};
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::{Tag, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

const SECTIONS: &[Name] = &[Name::TBODY, Name::TFOOT, Name::THEAD];
const CELLS: &[Name] = &[Name::TD, Name::TH];

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incaption>
    pub(super) fn in_caption(&mut self, token: Token) -> Flow {
        let then = match token {
            Token::End(Tag { name: Name::CAPTION, .. }) => Flow::Done,
            Token::End(Tag { name: Name::TABLE, .. }) => Flow::Reprocess(token),
            Token::Start(tag) if tag.name.is_table_part() => Flow::Reprocess(token),
            Token::End(tag) if is_stray(tag) => return Flow::Done,
            _ => return self.in_body(token),
        };
        self.close_part(&[Name::CAPTION], Mode::InTable, then)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incolgroup>
    pub(super) fn in_column_group(&mut self, token: Token) -> Flow {
        let is_open = self.stack.current().name == Name::COLGROUP;
        match token {
            Token::Text(text) if self.starts_with_space(text) => {
                return self.take_space(text, Self::insert_text);
            }
            Token::Text(text) if !is_open => {
                return Flow::with_rest(text.skip_to_space(self.source));
            }
            Token::Comment(remark, span) => self.insert_comment(remark, span),
            Token::Doctype(_) | Token::End(Tag { name: Name::COL, .. }) => {}
            Token::Start(Tag { name: Name::HTML, .. }) | Token::Eof => return self.in_body(token),
            Token::Start(tag @ Tag { name: Name::COL, .. }) => self.insert_void(tag),
            Token::Start(tag @ Tag { name: Name::TEMPLATE, .. }) => self.open_template(tag),
            Token::End(Tag { name: Name::TEMPLATE, .. }) => self.close_template(),
            _ if !is_open => {}
            Token::End(Tag { name: Name::COLGROUP, .. }) => {
                self.stack.pop();
                self.mode = Mode::InTable;
            }
            _ => {
                self.stack.pop();
                return self.reprocess_in(Mode::InTable, token);
            }
        }
        Flow::Done
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intbody>
    pub(super) fn in_table_body(&mut self, token: Token) -> Flow {
        let reprocess = Flow::Reprocess(token);
        match token {
            Token::Start(tag @ Tag { name: Name::TR, .. }) => {
                self.open_part(tag, SECTIONS, Mode::InRow, Flow::Done)
            }
            Token::Start(tag) if CELLS.contains(&tag.name) => {
                self.open_part(Tag::implied(Name::TR), SECTIONS, Mode::InRow, reprocess)
            }
            Token::End(tag) if SECTIONS.contains(&tag.name) => {
                self.close_part(&[tag.name], Mode::InTable, Flow::Done)
            }
            Token::Start(tag) if tag.name.is_table_part() => {
                self.close_part(SECTIONS, Mode::InTable, reprocess)
            }
            Token::End(Tag { name: Name::TABLE, .. }) => {
                self.close_part(SECTIONS, Mode::InTable, reprocess)
            }
            _ => self.in_table(token),
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intr>
    pub(super) fn in_row(&mut self, token: Token) -> Flow {
        let then = match token {
            Token::Start(tag) if CELLS.contains(&tag.name) => {
                self.formatting.push_marker();
                return self.open_part(tag, &[Name::TR], Mode::InCell, Flow::Done);
            }
            Token::End(Tag { name: Name::TR, .. }) => Flow::Done,
            Token::Start(tag) if tag.name.is_table_part() => Flow::Reprocess(token),
            Token::End(Tag { name: Name::TABLE, .. }) => Flow::Reprocess(token),
            Token::End(tag) if SECTIONS.contains(&tag.name) && self.is_in_table_scope(tag) => {
                Flow::Reprocess(token)
            }
            _ => return self.in_table(token),
        };
        self.close_part(&[Name::TR], Mode::InTableBody, then)
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intd>
    pub(super) fn in_cell(&mut self, token: Token) -> Flow {
        match token {
            Token::End(tag) if CELLS.contains(&tag.name) => {
                self.close_part(&[tag.name], Mode::InRow, Flow::Done)
            }
            Token::Start(tag) if tag.name.is_table_part() => {
                self.close_part(CELLS, Mode::InRow, Flow::Reprocess(token))
            }
            Token::End(
                tag @ Tag {
                    name: Name::TABLE | Name::TBODY | Name::TFOOT | Name::THEAD | Name::TR,
                    ..
                },
            ) => {
                if !self.is_in_table_scope(tag) {
                    return Flow::Done;
                }
                self.close_part(CELLS, Mode::InRow, Flow::Reprocess(token))
            }
            Token::End(tag) if is_stray(tag) => Flow::Done,
            _ => self.in_body(token),
        }
    }

    fn is_in_table_scope(&self, tag: Tag) -> bool {
        self.stack.in_table_scope(&[tag.name]).is_some()
    }

    fn open_part(&mut self, tag: Tag, parents: &[Name], mode: Mode, then: Flow) -> Flow {
        self.clear_back_to(parents);
        self.insert(tag);
        self.mode = mode;
        then
    }

    /// Closes the part with one of `names` and goes on with `then`, or ignores the token if no
    /// such part is in table scope.
    fn close_part(&mut self, names: &[Name], mode: Mode, then: Flow) -> Flow {
        let Some(part) = self.stack.in_table_scope(names) else { return Flow::Done };
        if matches!(self.stack[part].name, Name::CAPTION | Name::TD | Name::TH) {
            self.formatting.clear_to_marker();
        }
        self.stack.pop_through(part);
        self.mode = mode;
        then
    }
}
