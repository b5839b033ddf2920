//! Templates. One with a `for` or `shadowrootmode` attribute is a template like any other.

use super::{Flow, Mode};
use crate::construct::list::Slot;
use crate::construct::token::{Tag, TreeToken};
use crate::construct::{Constructor, ParseError, Sink};
use crate::names::Name;

impl<S: Sink> Constructor<S> {
    pub(super) fn open_template(&mut self, tag: Tag<'_>) {
        self.insert(tag);
        self.formatting.push_marker();
        self.frameset_ok = false;
        self.mode = Mode::InTemplate;
        self.template_modes.push(Mode::InTemplate);
    }

    pub(super) fn template_end_tag(&mut self) {
        let Some(template) = self.stack.find(Name::TEMPLATE) else {
            return self.error(ParseError::Ignored);
        };
        self.note_end_tag(template);
        self.close_template(template);
    }

    fn close_template(&mut self, template: Slot) {
        self.report_left_open(template, |name| name.has_implied_end() || name.is_table_part());
        self.pop_through(template);
        self.formatting.clear_to_marker();
        self.template_modes.pop();
        self.reset_insertion_mode();
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intemplate>
    pub(super) fn in_template(&mut self, token: TreeToken<'_>) -> Flow {
        match token {
            TreeToken::Text(_) | TreeToken::Comment(_) | TreeToken::Doctype(_) => {
                return self.in_body(token);
            }
            TreeToken::Start(tag) if tag.name.belongs_in_head() => self.head_element(tag),
            TreeToken::Start(tag) => {
                let mode = match tag.name.parent_in_table() {
                    Name::COLGROUP => Mode::InColumnGroup,
                    Name::TBODY => Mode::InTableBody,
                    Name::TR => Mode::InRow,
                    Name::TABLE => Mode::InTable,
                    _ => Mode::InBody,
                };
                self.template_modes.pop();
                self.template_modes.push(mode);
                return self.reprocess_in(mode);
            }
            TreeToken::End(Name::TEMPLATE) => self.template_end_tag(),
            TreeToken::End(_) => return self.ignore(),
            TreeToken::Eof => {
                if let Some(template) = self.stack.find(Name::TEMPLATE) {
                    self.error_at(ParseError::LeftOpen, template);
                    self.close_template(template);
                    return Flow::Reprocess;
                }
            }
        }
        Flow::Done
    }
}
