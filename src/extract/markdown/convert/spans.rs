//! What an element means within a line: emphasis, code, a link or an image.

use super::Converter;
use crate::construct::Subject;
use crate::extract::markdown::content::Span;
use crate::extract::markdown::inline::Gap;
use crate::extract::shown::display::{Display, Look};
use crate::extract::shown::style::{Font, WhiteSpace};
use crate::names::Name;
use crate::tree::Element;

impl<'d> Converter<'_, 'd> {
    /// Starts the spans that the element's name and style ask for.
    #[inline(always)]
    pub(super) fn start_spans(
        &mut self,
        element: Element<'d>,
        Look { display, font, inside, .. }: Look,
    ) {
        let name = element.name_id();
        let by_name = match name {
            Name::CITE | Name::DFN | Name::EM | Name::I | Name::VAR => {
                Some(Span::Emphasis).filter(|_| font.is_italic != Some(false))
            }
            Name::B | Name::STRONG => Some(Span::Strong).filter(|_| font.is_bold != Some(false)),
            Name::DEL | Name::S | Name::STRIKE => {
                Some(Span::Strikethrough).filter(|_| font.is_struck != Some(false))
            }
            Name::SUB => Some(Span::Subscript),
            Name::SUP => Some(Span::Superscript),
            Name::CODE | Name::KBD | Name::SAMP | Name::TT => Some(Span::Code),
            // Only in a cell is that no block of code.
            _ if name.is_preformatted() => Some(Span::Code),
            Name::DIV if display == Display::Line => Some(Span::Code),
            Name::SPAN if font.is_monospace && inside.white_space == WhiteSpace::Keep => {
                Some(Span::Code)
            }
            Name::SPAN => font
                .is_raised
                .map(|is_raised| if is_raised { Span::Superscript } else { Span::Subscript }),
            Name::A | Name::IMG | Name::INPUT | Name::LABEL => {
                self.start_special(element, inside.is_invisible);
                None
            }
            _ => None,
        };
        if font != Font::default() {
            // These are bold already.
            let is_bold = font.is_bold.filter(|_| !name.is_heading() && name != Name::TH);
            // A line through an element goes through all that is in it.
            for (span, is_on) in [
                (Span::Strikethrough, font.is_struck.filter(|&is_on| is_on)),
                (Span::Strong, is_bold),
                (Span::Emphasis, font.is_italic),
            ] {
                let is_started = match is_on {
                    Some(true) => {
                        by_name != Some(span) && !self.inline.is_in(span) && self.inline.start(span)
                    }
                    Some(false) => self.inline.start_without(span),
                    None => false,
                };
                self.spans.extend(is_started.then_some(span));
            }
        }
        // Of emphasis within its own kind, Markdown can tell only these apart.
        let nests = name == Name::EM
            || name == Name::STRONG && self.inline.innermost() == Some(Span::Emphasis);
        if let Some(span) = by_name
            && (nests || !self.inline.is_in(span))
            && self.inline.start(span)
        {
            self.spans.push(span);
        }
    }

    #[inline]
    fn start_special(&mut self, element: Element<'d>, is_invisible: bool) {
        self.scratch.clear();
        let is_wanted = || {
            self.options.images
                && !is_invisible
                && !self.open.last().is_some_and(|open| open.is_in_marker)
        };
        match element.name_id() {
            Name::A if self.options.links => {
                let is_started = self.targets.write_link(element, &mut self.scratch).is_some()
                    && self.inline.start_link(&mut self.scratch);
                self.spans.extend(is_started.then_some(Span::Link));
            }
            Name::IMG
                if is_wanted()
                    && self.targets.write_image(element, &mut self.scratch).is_some() =>
            {
                self.inline.whole(&self.scratch)
            }
            // Style sheets make tabs of these.
            Name::LABEL if element.previous_sibling().is_some_and(|before| before.is("label")) => {
                self.inline.widen(Gap::Space)
            }
            Name::INPUT if !is_invisible => self.note_task(element),
            _ => {}
        }
    }

    fn note_task(&mut self, input: Element<'d>) {
        let is_first =
            self.table.is_none() && self.blocks.is_at_item_start() && self.inline.is_empty();
        if is_first && input.attr_is("type", "checkbox") {
            self.task = Some(if input.attr("checked").is_some() { "[x] " } else { "[ ] " });
        }
    }
}
