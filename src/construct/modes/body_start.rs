//! Start tags in the "in body" mode.

use super::Mode;
use crate::tokenizer::State;
use crate::tree::construct::TreeBuilder;
use crate::tree::construct::token::Tag;
use crate::tree::filter::Filter;
use crate::tree::name::Name;
use crate::tree::{Namespace, QuirksMode};

impl<F: Filter> TreeBuilder<'_, '_, F> {
    pub(super) fn start_tag_in_body(&mut self, tag: Tag) {
        match tag.name {
            name if name.is_block() || name == Name::P => self.block(tag),
            name if name.is_formatting() => self.formatting_element(tag),
            name if name.is_heading() => {
                self.close_p();
                if self.stack.current().name.is_heading() {
                    self.stack.pop();
                }
                self.insert(tag);
            }
            name if name.belongs_in_head() => self.head_element(tag),
            name if name.is_table_part() => {}
            Name::FRAME | Name::HEAD => {}
            Name::HTML | Name::BODY => self.repeated_tag(tag),
            Name::FRAMESET => self.frameset_in_body(tag),

            Name::LI => self.list_item(tag, &[Name::LI]),
            Name::DD | Name::DT => self.list_item(tag, &[Name::DD, Name::DT]),
            Name::PRE | Name::LISTING => {
                self.block(tag);
                self.skips_newline = true;
                self.frameset_ok = false;
            }
            Name::TABLE => {
                if self.document.quirks_mode != QuirksMode::Quirks {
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
                self.foreign_element(
                    tag,
                    if tag.name == Name::SVG { Namespace::Svg } else { Namespace::MathMl },
                );
            }

            Name::AREA | Name::BR | Name::EMBED | Name::IMG | Name::KEYGEN | Name::WBR => {
                self.inline_void(tag)
            }
            Name::IMAGE => self.inline_void(Tag { name: Name::IMG, ..tag }),
            Name::PARAM | Name::SOURCE | Name::TRACK => self.insert_void(tag),
            Name::HR => self.hr(tag),

            Name::PLAINTEXT | Name::TEXTAREA | Name::XMP | Name::IFRAME | Name::NOEMBED => {
                self.text_element(tag)
            }
            Name::NOSCRIPT if self.document.scripting => self.text_element(tag),

            Name::FORM => self.form(tag),
            Name::BUTTON => {
                self.close_in_scope(Name::BUTTON);
                self.inline(tag);
                self.frameset_ok = false;
            }
            Name::INPUT | Name::SELECT if self.document.context == Name::SELECT => {}
            Name::INPUT => self.input(tag),
            Name::SELECT => {
                if !self.close_in_scope(Name::SELECT) {
                    self.inline(tag);
                    self.frameset_ok = false;
                }
            }
            Name::OPTION => self.option(tag, Name::OPTGROUP),
            Name::OPTGROUP => self.option(tag, Name::NONE),
            Name::SELECTEDCONTENT => {
                self.has_selectedcontent = true;
                self.inline(tag);
            }
            _ => self.inline(tag),
        }
    }

    #[inline]
    fn block(&mut self, tag: Tag) {
        self.close_p();
        self.insert(tag);
    }

    #[inline]
    fn inline(&mut self, tag: Tag) {
        self.reconstruct_formatting();
        self.insert(tag);
    }

    pub(super) fn inline_void(&mut self, tag: Tag) {
        self.reconstruct_formatting();
        self.insert_void(tag);
        self.frameset_ok = false;
    }

    fn formatting_element(&mut self, tag: Tag) {
        match tag.name {
            Name::A => self.close_active_link(),
            Name::NOBR => {
                self.reconstruct_formatting();
                if self.stack.in_scope(Name::NOBR).is_some() {
                    self.adoption_agency(Name::NOBR);
                }
            }
            _ => {}
        }
        self.reconstruct_formatting();
        let open = self.insert(tag);
        self.formatting.push(tag, open, &mut self.stack, self.source);
    }

    fn close_active_link(&mut self) {
        let Some(entry) = self.formatting.find(Name::A) else { return };
        // The adoption agency disposes of the old element, unless it is out of scope.
        match self.formatting.open_element(entry, &self.stack) {
            Some(open) if !self.stack.is_in_scope(open) => {
                self.formatting.remove(entry);
                self.stack.remove(open);
            }
            _ => self.adoption_agency(Name::A),
        }
    }

    fn list_item(&mut self, tag: Tag, closes: &[Name]) {
        self.frameset_ok = false;
        if let Some(item) = self.stack.open_item(closes) {
            self.stack.pop_through(item);
        }
        self.block(tag);
    }

    fn ruby_part(&mut self, tag: Tag, leaves_open: Name) {
        if self.stack.in_scope(Name::RUBY).is_some() {
            self.generate_implied_end_tags(leaves_open);
        }
        self.insert(tag);
    }

    fn repeated_tag(&mut self, tag: Tag) {
        if let Some(open) = self.stack.find(tag.name)
            && self.stack.find(Name::TEMPLATE).is_none()
        {
            self.frameset_ok &= tag.name != Name::BODY;
            self.repeated_tags.push((self.stack[open].node, tag));
        }
    }

    fn frameset_in_body(&mut self, tag: Tag) {
        if let Some(body) = self.stack.find(Name::BODY)
            && self.frameset_ok
        {
            self.document.arena.detach(self.stack[body].node);
            self.stack.pop_through(body);
            self.insert(tag);
            self.mode = Mode::InFrameset;
        }
    }

    fn text_element(&mut self, tag: Tag) {
        self.frameset_ok &= !matches!(tag.name, Name::TEXTAREA | Name::XMP | Name::IFRAME);
        match tag.name {
            Name::PLAINTEXT => {
                self.block(tag);
                self.next_state = Some(State::Plaintext);
            }
            Name::TEXTAREA => {
                self.begin_text(tag, State::Rcdata);
                self.skips_newline = true;
            }
            Name::XMP => {
                self.close_p();
                self.reconstruct_formatting();
                self.begin_text(tag, State::RawText);
            }
            _ => self.begin_text(tag, State::RawText),
        }
    }

    fn form(&mut self, tag: Tag) {
        if self.is_in_template() {
            self.block(tag);
        } else if self.form.is_none() {
            self.block(tag);
            self.form = Some(self.stack.pointer(self.stack.top()));
        }
    }

    fn input(&mut self, tag: Tag) {
        self.close_in_scope(Name::SELECT);
        self.reconstruct_formatting();
        self.insert_void(tag);
        self.frameset_ok = self.frameset_ok && self.is_hidden_input(tag);
    }

    pub(super) fn is_hidden_input(&self, tag: Tag) -> bool {
        tag.view(self.source).attr("type").is_some_and(|kind| kind.eq_ignore_ascii_case("hidden"))
    }

    fn option(&mut self, tag: Tag, leaves_open: Name) {
        if self.stack.in_scope(Name::SELECT).is_some() {
            self.generate_implied_end_tags(leaves_open);
        } else if self.stack.current().name == Name::OPTION {
            self.stack.pop();
        }
        self.inline(tag);
    }

    fn hr(&mut self, tag: Tag) {
        self.close_p();
        if self.stack.in_scope(Name::SELECT).is_some() {
            self.generate_implied_end_tags(Name::NONE);
        }
        self.insert_void(tag);
        self.frameset_ok = false;
    }
}
