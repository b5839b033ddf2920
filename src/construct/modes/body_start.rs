//! Start tags in the "in body" mode.

use super::Mode;
use crate::construct::dispatch::Skip;
use crate::construct::token::Tag;
use crate::construct::{Constructor, ParseError, QuirksMode, Sink};
use crate::names::{Name, TextContent};

impl<S: Sink> Constructor<S> {
    pub(in crate::construct) fn start_tag_in_body(&mut self, tag: Tag<'_>) {
        match tag.name {
            name if name.is_block() || name == Name::P => self.block(tag),
            name if name.is_formatting() => self.formatting_element(tag),
            name if name.is_heading() => self.heading(tag),
            name if name.belongs_in_head() => self.head_element(tag),
            name if name.is_table_part() => self.error(ParseError::Ignored),
            Name::FRAME | Name::HEAD => self.error(ParseError::Ignored),
            Name::HTML | Name::BODY => self.repeated_tag(tag),
            Name::FRAMESET => self.frameset_in_body(tag),

            Name::LI | Name::DD | Name::DT => self.list_item(tag),
            Name::PRE | Name::LISTING => {
                self.block(tag);
                self.skip = Skip::Newline;
                self.frameset_ok = false;
            }
            Name::TABLE => {
                if self.quirks_mode != QuirksMode::Quirks {
                    self.close_p();
                }
                self.insert(tag);
                self.frameset_ok = false;
                self.mode = Mode::InTable;
            }
            Name::APPLET | Name::MARQUEE | Name::OBJECT => {
                self.inline(tag);
                self.formatting.push_marker();
                self.frameset_ok = false;
            }
            Name::RB | Name::RTC => self.ruby_part(tag, Name::NONE),
            Name::RP | Name::RT => self.ruby_part(tag, Name::RTC),
            Name::SVG | Name::MATH => {
                self.reconstruct_formatting();
                self.foreign_element(tag, tag.name.namespace_in_html());
            }

            Name::AREA | Name::BR | Name::EMBED | Name::IMG | Name::KEYGEN | Name::WBR => {
                self.inline_void(tag)
            }
            Name::IMAGE => {
                self.error(ParseError::Misplaced);
                self.inline_void(Tag { name: Name::IMG, ..tag });
            }
            Name::PARAM | Name::SOURCE | Name::TRACK => _ = self.insert_void(tag),
            Name::HR => self.hr(tag),

            Name::FORM => self.form(tag),
            Name::BUTTON => {
                self.close_outer(Name::BUTTON);
                self.inline(tag);
                self.frameset_ok = false;
            }
            Name::INPUT | Name::SELECT if self.context == Name::SELECT => {
                self.error(ParseError::Ignored)
            }
            Name::INPUT => {
                self.close_outer(Name::SELECT);
                self.reconstruct_formatting();
                let input = self.insert_void(tag);
                if let Some(form) = self.form.and(self.form_node).filter(|_| !self.is_in_template())
                {
                    self.sink.associate(input, form);
                }
                self.frameset_ok = self.frameset_ok && tag.is_hidden_input();
            }
            Name::SELECT => {
                if !self.close_outer(Name::SELECT) {
                    self.inline(tag);
                    self.frameset_ok = false;
                }
            }
            Name::OPTION => self.option(tag, Name::OPTGROUP),
            Name::OPTGROUP => self.option(tag, Name::NONE),

            name => match name.text_content(self.settings.bounds_noscript()) {
                Some(content) => self.text_element(tag, content),
                None => self.inline(tag),
            },
        }
    }

    #[inline]
    fn block(&mut self, tag: Tag<'_>) {
        self.close_p();
        self.insert(tag);
    }

    #[inline]
    fn inline(&mut self, tag: Tag<'_>) {
        self.reconstruct_formatting();
        self.insert(tag);
    }

    pub(super) fn inline_void(&mut self, tag: Tag<'_>) {
        self.reconstruct_formatting();
        self.insert_void(tag);
        self.frameset_ok = false;
    }

    /// Closes the element in scope called `name`, which cannot hold the tag. Returns whether there was one.
    fn close_outer(&mut self, name: Name) -> bool {
        let Some(outer) = self.stack.in_scope(name) else { return false };
        self.error_at(ParseError::Nested, outer);
        self.pop_through(outer);
        true
    }

    fn heading(&mut self, tag: Tag<'_>) {
        self.close_p();
        if self.stack.current().name.is_heading() {
            self.error_at(ParseError::Nested, self.stack.top());
            self.pop();
        }
        self.insert(tag);
    }

    fn formatting_element(&mut self, tag: Tag<'_>) {
        match tag.name {
            Name::A => self.close_active_link(),
            Name::NOBR => {
                self.reconstruct_formatting();
                if let Some(outer) = self.stack.in_scope(Name::NOBR) {
                    self.error_at(ParseError::Nested, outer);
                    self.adoption_agency(Name::NOBR);
                }
            }
            _ => {}
        }
        self.reconstruct_formatting();
        let open = self.insert(tag);
        self.formatting.push(tag, open, &mut self.stack);
    }

    fn close_active_link(&mut self) {
        let Some(entry) = self.formatting.find(Name::A) else { return };
        let Some(open) = self.formatting.open_element(entry, &self.stack) else {
            self.error(ParseError::Misplaced);
            return self.formatting.remove(entry);
        };
        self.error_at(ParseError::Nested, open);
        // The adoption agency disposes of the old element, unless it is out of scope.
        if self.stack.is_in_scope(open) {
            self.adoption_agency(Name::A);
        } else {
            self.formatting.remove(entry);
            self.remove_from_stack(open);
        }
    }

    fn list_item(&mut self, tag: Tag<'_>) {
        self.frameset_ok = false;
        if let Some(item) = self.stack.open_item(tag.name.closes_items()) {
            self.close(item);
        }
        self.block(tag);
    }

    fn ruby_part(&mut self, tag: Tag<'_>, leaves_open: Name) {
        if self.stack.in_scope(Name::RUBY).is_some() {
            self.generate_implied_end_tags(leaves_open);
        }
        let parent = self.stack.current().name;
        if parent != Name::RUBY && (parent, leaves_open) != (Name::RTC, Name::RTC) {
            self.error(ParseError::Misplaced);
        }
        self.insert(tag);
    }

    fn repeated_tag(&mut self, tag: Tag<'_>) {
        match (self.stack.find(tag.name), tag.written) {
            (Some(open), Some(written))
                if self.stack.find(Name::TEMPLATE).is_none() && self.noscript.is_none() =>
            {
                self.error_at(ParseError::Repeated, open);
                self.frameset_ok &= tag.name != Name::BODY;
                self.sink.merge_attributes(self.stack[open].node, written);
            }
            _ => self.error(ParseError::Ignored),
        }
    }

    fn frameset_in_body(&mut self, tag: Tag<'_>) {
        let Some(body) = self.stack.find(Name::BODY).filter(|_| self.frameset_ok) else {
            return self.error(ParseError::Ignored);
        };
        self.error(ParseError::Misplaced);
        self.sink.remove(self.stack[body].node);
        self.pop_through(body);
        self.insert(tag);
        self.mode = Mode::InFrameset;
    }

    fn text_element(&mut self, tag: Tag<'_>, content: TextContent) {
        self.frameset_ok &= !matches!(tag.name, Name::TEXTAREA | Name::XMP | Name::IFRAME);
        if matches!(tag.name, Name::PLAINTEXT | Name::XMP) {
            self.close_p();
        }
        if tag.name == Name::XMP {
            self.reconstruct_formatting();
        }
        self.insert_with_text(tag, content);
    }

    fn form(&mut self, tag: Tag<'_>) {
        match self.form {
            _ if self.is_in_template() => self.block(tag),
            None => {
                self.block(tag);
                self.form = Some(self.stack.pointer(self.stack.top()));
                self.form_node = Some(self.current_node());
            }
            Some(outer) => match self.stack.locate(outer) {
                Some(outer) => self.error_at(ParseError::Nested, outer),
                None => self.error(ParseError::Ignored),
            },
        }
    }

    fn option(&mut self, tag: Tag<'_>, leaves_open: Name) {
        if self.stack.in_scope(Name::SELECT).is_some() {
            self.end_options(leaves_open);
        } else if self.stack.current().name == Name::OPTION {
            self.pop();
        }
        self.inline(tag);
    }

    fn hr(&mut self, tag: Tag<'_>) {
        self.close_p();
        if self.stack.in_scope(Name::SELECT).is_some() {
            self.end_options(Name::NONE);
        }
        self.insert_void(tag);
        self.frameset_ok = false;
    }

    /// Generates implied end tags in a `select`, and reports an option or group that outlasts them.
    fn end_options(&mut self, except: Name) {
        self.generate_implied_end_tags(except);
        let names = [Name::OPTION, Name::OPTGROUP].into_iter().filter(|&name| name != except);
        if S::HEARS_ERRORS
            && let Some(outer) = names.filter_map(|name| self.stack.in_scope(name)).next()
        {
            self.error_at(ParseError::Nested, outer);
        }
    }
}
