//! End tags in the "in body" mode.

use super::Mode;
use crate::construct::list::Slot;
use crate::construct::token::Tag;
use crate::construct::{Constructor, Note, ParseError, Sink};
use crate::names::{HEADINGS, Name};

impl<S: Sink> Constructor<S> {
    /// Does what [`end_tag_in_body`](Self::end_tag_in_body) would, if that is just to close the current
    /// node, and returns whether it was.
    #[inline(always)]
    pub(in crate::construct) fn end_current_node(&mut self, name: Name) -> bool {
        if self.stack.current().name != name || name.has_end_tag_rules() {
            return false;
        }
        if let Some(entry) = self.formatting.entry_of(self.stack.top(), &self.stack) {
            if self.formatting.next(entry).is_some() {
                return false;
            }
            self.formatting.remove(entry);
        }
        self.pop_at_end_tag();
        true
    }

    pub(in crate::construct) fn end_tag_in_body(&mut self, name: Name) {
        let element = match name {
            _ if name.is_block() => self.stack.in_scope(name),
            _ if name.is_formatting() => return self.adoption_agency(name),
            _ if name.is_heading() => self.heading_in_scope(name),
            Name::BUTTON | Name::DD | Name::DT | Name::LISTING | Name::PRE | Name::SELECT => {
                self.stack.in_scope(name)
            }
            Name::LI => self.stack.in_list_item_scope(Name::LI),
            Name::P => self.stack.in_button_scope(Name::P).or_else(|| {
                self.error(ParseError::Misplaced);
                Some(self.insert(Tag::implied(Name::P)))
            }),
            Name::APPLET | Name::MARQUEE | Name::OBJECT => {
                self.stack.in_scope(name).inspect(|_| self.formatting.clear_to_marker())
            }
            Name::FORM if self.is_in_template() => self.stack.in_scope(Name::FORM),
            Name::FORM => return self.close_form(),
            Name::TEMPLATE => return self.template_end_tag(),
            // There it only ends a `<br>`.
            Name::BR if self.settings.xhtml => return,
            Name::BR => {
                self.error(ParseError::Misplaced);
                return self.inline_void(Tag::implied(Name::BR));
            }
            Name::BODY if self.stack.in_scope(Name::BODY).is_some() => {
                self.report_open_at_end();
                self.sink.note(Note::LeavesBody(Name::BODY));
                self.mode = Mode::AfterBody;
                return;
            }
            Name::BODY => None,
            _ => self.stack.above_special(name),
        };
        self.close_at_end_tag(element);
    }

    pub(in crate::construct) fn any_other_end_tag(&mut self, name: Name) {
        self.close_at_end_tag(self.stack.above_special(name));
    }

    /// Closes the element that the end tag is for, or ignores the tag if there is none.
    #[inline]
    fn close_at_end_tag(&mut self, element: Option<Slot>) {
        let Some(slot) = element else { return self.error(ParseError::Ignored) };
        self.note_end_tag(slot);
        self.close(slot);
    }

    fn heading_in_scope(&mut self, name: Name) -> Option<Slot> {
        let heading =
            self.stack.find_any(&HEADINGS).filter(|&slot| self.stack.is_in_scope(slot))?;
        if self.stack[heading].name != name {
            self.error_at(ParseError::Mismatched, heading);
        }
        Some(heading)
    }

    fn close_form(&mut self) {
        let form = self.form.take().and_then(|form| self.stack.locate(form));
        let Some(form) = form.filter(|&form| self.stack.is_in_scope(form)) else {
            return self.error(ParseError::Ignored);
        };
        self.generate_implied_end_tags(Name::NONE);
        if form != self.stack.top() {
            self.error_at(ParseError::LeftOpen, self.stack.top());
        }
        self.note_end_tag(form);
        self.remove_from_stack(form);
    }
}
