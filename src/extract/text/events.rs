//! The text of a stream's nodes.

use super::TextOptions;
use super::lines::Lines;
use crate::extract::shown::display::Inherited;
use crate::extract::shown::steps::Steps;
use crate::extract::shown::viewer::{Frame, Viewer};
use crate::stream::{DOCUMENT, Element, Event, Slot};
use crate::token::Characters;

/// How much of a footer or a shadow root may wait for its place.
const MAX_HELD: usize = 4 << 20;

#[derive(Clone)]
pub(crate) struct EventText {
    viewer: Viewer<()>,
    pub(crate) lines: Lines,
    /// By each element's slot. It is not a stack, since content that is moved out of a table comes
    /// between the table's events.
    frames: Vec<Frame>,
    depth: usize,
}

impl EventText {
    pub(crate) fn new(options: &TextOptions) -> Self {
        Self {
            viewer: Viewer::new(options.rules(options.stream.settings.scripting), MAX_HELD),
            lines: Lines::new(options.paragraphs),
            frames: vec![Frame::outside(Inherited::FLOW)],
            depth: 0,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, event: &Event<'_>) {
        match event {
            Event::StartElement(element) => self.start(element),
            Event::EndElement(element) => self.end(element.slot()),
            Event::Characters(text) => {
                self.text(text.parent().map_or(DOCUMENT, |up| up.slot()), &text.characters())
            }
            _ => {}
        }
    }

    pub(crate) fn start(&mut self, element: &Element<'_>) {
        let (slot, parent) = (element.slot(), element.parent_slot());
        if self.frames.len() <= slot.max(parent) {
            self.frames.resize(slot.max(parent) + 1, Frame::HIDDEN);
        }
        if self.depth == 0 && parent != DOCUMENT {
            let around = Inherited::inside(element.ancestors());
            self.frames[slot] = self.viewer.start_top(around, element, (), &mut self.lines);
        } else if let Ok(frames) = self.frames.get_disjoint_mut([parent, slot]) {
            self.viewer.start(frames, element, (), &mut self.lines);
        }
        self.depth += 1;
    }

    #[inline]
    pub(crate) fn end(&mut self, slot: Slot) {
        self.depth = self.depth.saturating_sub(1);
        self.viewer.end(frame(&self.frames, slot), &mut self.lines);
    }

    #[inline]
    pub(crate) fn text(&mut self, parent: Slot, text: &Characters<'_>) {
        match frame(&self.frames, parent) {
            parent if !parent.inside.shows_text() => {}
            parent if self.viewer.skips_indentation(parent) && text.is_indentation() => {
                Steps::<()>::space(&mut self.lines)
            }
            parent => self.viewer.text(parent, &text.text(), &mut self.lines),
        }
    }
}

/// An element whose start was not pushed is outside the one that was asked for.
#[inline]
fn frame(frames: &[Frame], slot: Slot) -> &Frame {
    frames.get(slot).unwrap_or(&Frame::HIDDEN)
}
