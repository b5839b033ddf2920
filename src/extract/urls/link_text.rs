//! Collecting the text of a link.

use crate::construct::Subject;
use crate::extract::TextOptions;
use crate::extract::text::events::EventText;
use crate::extract::text::words::one_line;
use crate::names::Name;
use crate::scan::floor_char_boundary;
use crate::stream::{Element, Event};

/// A link that is never closed would hold the rest of the page.
const MAX_LEN: usize = 1024;

#[derive(Clone)]
pub(super) struct LinkText {
    slot: usize,
    extractor: EventText,
    alt: Option<String>,
}

impl LinkText {
    pub(super) fn new(link: &Element<'_>, scripting: bool) -> Self {
        let extractor = EventText::new(&TextOptions::new().title(false).scripting(scripting));
        let mut text = Self { slot: link.slot(), extractor, alt: None };
        text.push(&Event::StartElement(*link));
        text
    }

    /// Takes the link's next event, and returns whether the text is complete.
    pub(super) fn push(&mut self, event: &Event<'_>) -> bool {
        self.extractor.push(event);
        match event {
            Event::StartElement(element)
                if self.alt.is_none() && matches!(element.html_name(), Name::AREA | Name::IMG) =>
            {
                self.alt = element.attr("alt").filter(|alt| !alt.is_empty()).map(String::from);
                false
            }
            Event::EndElement(element) => element.slot() == self.slot,
            _ => self.extractor.lines.out.len() > MAX_LEN,
        }
    }

    pub(super) fn into_string(self) -> String {
        let shown = Some(self.extractor.lines.out).filter(|text| !text.trim_start().is_empty());
        let text = shown.or(self.alt).unwrap_or_default();
        one_line(&text[..floor_char_boundary(&text, MAX_LEN)]).collect()
    }
}
