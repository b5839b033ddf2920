//! The rules for text, applied to a stream's events.

use super::TextOptions;
use super::display::{Context, Display, Rules};
use super::lines::Lines;
use crate::stream::{DOCUMENT, Element, Event, Slot};
use crate::token::Characters;

#[derive(Clone)]
pub(super) struct EventText {
    rules: Rules,
    lines: Lines,
    /// By each element's slot. It is not a stack, since content that is moved out of a table comes
    /// between the table's events.
    elements: Vec<(Display, Context)>,
    depth: usize,
}

impl EventText {
    pub(super) fn new(options: &TextOptions) -> Self {
        Self {
            rules: Rules {
                scripting: options.stream.settings.scripting,
                wants_title: options.title,
            },
            lines: Lines::new(options.paragraphs),
            elements: vec![(Display::Inline, Context::FLOW)],
            depth: 0,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, event: &Event<'_>, out: &mut String) {
        match event {
            Event::StartElement(element) => self.start(element, out),
            Event::EndElement(element) => self.end(element.slot()),
            Event::Characters(text) => {
                self.text(text.parent().map_or(DOCUMENT, |up| up.slot()), &text.characters(), out);
            }
            _ => {}
        }
    }

    #[inline]
    pub(super) fn end(&mut self, slot: Slot) {
        self.depth = self.depth.saturating_sub(1);
        self.lines.end(self.entry(slot).0);
    }

    #[inline]
    pub(super) fn text(&mut self, parent: Slot, text: &Characters<'_>, out: &mut String) {
        let (_, context) = self.entry(parent);
        match (context.shows_text(), context.is_preformatted) {
            (false, _) => {}
            (true, false) if text.is_indentation() => self.lines.space(),
            (true, is_preformatted) => self.lines.text(&text.text(), is_preformatted, out),
        }
    }

    pub(super) fn separate(&mut self, display: Display) {
        self.lines.end(display);
    }

    /// An element whose start was not pushed is outside the one that was asked for.
    fn entry(&self, slot: usize) -> (Display, Context) {
        self.elements.get(slot).copied().unwrap_or((Display::Inline, Context::HIDDEN))
    }

    pub(super) fn start(&mut self, element: &Element<'_>, out: &mut String) {
        let (slot, parent) = (element.slot(), element.parent_slot());
        if self.elements.len() <= slot.max(parent) {
            self.elements.resize(slot.max(parent) + 1, (Display::Inline, Context::HIDDEN));
        }
        let (display, context) = if self.depth == 0 && parent != DOCUMENT {
            self.rules.enter_top(Context::inside(element.ancestors()), element)
        } else {
            self.rules.enter(&mut self.elements[parent].1, element)
        };
        self.depth += 1;
        self.elements[slot] = (display, context);
        self.lines.start(display, context.is_preformatted, out);
    }
}
