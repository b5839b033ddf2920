//! End tags in the "in body" mode.

use super::{Flow, Mode};
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::{Tag, Token};
use crate::tree::filter::Filter;
use crate::tree::name::Name;

const HEADINGS: &[Name] = &[Name::H1, Name::H2, Name::H3, Name::H4, Name::H5, Name::H6];

impl<F: Filter> TreeBuilder<'_, '_, F> {
    pub(super) fn end_tag_in_body(&mut self, tag: Tag) {
        let closed = match tag.name {
            name if name.is_block() => self.stack.in_scope(name),
            name if name.is_formatting() => return self.adoption_agency(name),
            name if name.is_heading() => {
                self.stack.find_any(HEADINGS).filter(|&slot| self.stack.is_in_scope(slot))
            }
            Name::BUTTON | Name::DD | Name::DT | Name::LISTING | Name::PRE | Name::SELECT => {
                self.stack.in_scope(tag.name)
            }
            Name::LI => self.stack.in_list_item_scope(Name::LI),
            Name::P => self
                .stack
                .in_button_scope(Name::P)
                .or_else(|| Some(self.insert(Tag::implied(Name::P)))),
            Name::APPLET | Name::MARQUEE | Name::OBJECT => {
                self.stack.in_scope(tag.name).inspect(|_| self.formatting.clear_to_marker())
            }
            Name::FORM if self.is_in_template() => self.stack.in_scope(Name::FORM),
            Name::FORM => return self.close_form(),
            Name::TEMPLATE => return self.close_template(),
            Name::BR => return self.inline_void(Tag::implied(Name::BR)),
            Name::BODY => {
                if self.stack.in_scope(Name::BODY).is_some() {
                    self.mode = Mode::AfterBody;
                }
                return;
            }
            name => return self.any_other_end_tag(name),
        };
        if let Some(slot) = closed {
            self.stack.pop_through(slot);
        }
    }

    pub(super) fn html_end_tag(&mut self, token: Token) -> Flow {
        match self.stack.in_scope(Name::BODY) {
            Some(_) => self.reprocess_in(Mode::AfterBody, token),
            None => Flow::Done,
        }
    }

    pub(in crate::tree::construct) fn any_other_end_tag(&mut self, name: Name) {
        if let Some(slot) = self.stack.above_special(name) {
            self.stack.pop_through(slot);
        }
    }

    fn close_form(&mut self) {
        if let Some(form) = self.form.take().and_then(|form| self.stack.locate(form))
            && self.stack.is_in_scope(form)
        {
            self.generate_implied_end_tags(Name::NONE);
            self.stack.remove(form);
        }
    }
}
