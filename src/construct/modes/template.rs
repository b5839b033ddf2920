//! Templates. One with a `for` or `shadowrootmode` attribute is a template like any other.

use super::{Flow, Mode};
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::{Tag, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

impl<F: Filter> TreeBuilder<'_, '_, F> {
    pub(super) fn open_template(&mut self, tag: Tag) {
        self.insert(tag);
        self.formatting.push_marker();
        self.frameset_ok = false;
        self.mode = Mode::InTemplate;
        self.template_modes.push(Mode::InTemplate);
    }

    pub(super) fn close_template(&mut self) {
        if let Some(template) = self.stack.find(Name::TEMPLATE) {
            self.stack.pop_through(template);
            self.formatting.clear_to_marker();
            self.template_modes.pop();
            self.reset_insertion_mode();
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate>
    pub(super) fn in_template(&mut self, token: Token) -> Flow {
        match token {
            Token::Text(_) | Token::Comment(..) | Token::Doctype(_) => return self.in_body(token),
            Token::Start(tag) if tag.name.belongs_in_head() => self.head_element(tag),
            Token::Start(tag) => {
                let mode = match tag.name {
                    Name::COL => Mode::InColumnGroup,
                    Name::TR => Mode::InTableBody,
                    Name::TD | Name::TH => Mode::InRow,
                    name if name.is_table_part() => Mode::InTable,
                    _ => Mode::InBody,
                };
                self.template_modes.pop();
                self.template_modes.push(mode);
                return self.reprocess_in(mode, token);
            }
            Token::End(Tag { name: Name::TEMPLATE, .. }) => self.close_template(),
            Token::Eof if self.stack.find(Name::TEMPLATE).is_some() => {
                self.close_template();
                return Flow::Reprocess(token);
            }
            Token::End(_) | Token::Eof => {}
        }
        Flow::Done
    }
}
