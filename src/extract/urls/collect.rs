//! Turning events into a queue of URLs.

use std::collections::VecDeque;

use super::attributes::{Reading, reading};
use super::link_text::LinkText;
use super::place::Cursor;
#[cfg(feature = "url")]
use super::resolve::Resolver;
use super::{FoundUrl, UrlKind, UrlOptions};
use crate::extract::display::Subject;
use crate::extract::link::{clean_url, fragment_url};
use crate::names::Name;
use crate::stream::{Element, Event};
use crate::token::{Attribute, Excerpt, StartTag, Token};
use crate::unescape::unescape_attribute;

/// Each URL in a list repeats its element's name and `rel`.
const MAX_LABEL_LEN: usize = 256;

/// How many URLs may wait for a link to end or for a `<base>`.
const MAX_WAITING: usize = 1024;

#[derive(Clone)]
pub(super) struct Collector {
    wants_targets: bool,
    scripting: bool,
    cursor: Cursor,
    queue: VecDeque<FoundUrl>,
    popped: usize,
    /// The link that has not ended, and how many URLs came before it.
    link: Option<(LinkText, usize)>,
    open_templates: usize,
    waits_for_base: bool,
    #[cfg(feature = "url")]
    resolver: Option<Resolver>,
}

impl Collector {
    pub(super) fn new(options: UrlOptions) -> Self {
        Self {
            wants_targets: options.targets,
            scripting: options.stream.settings.scripting,
            cursor: Cursor::default(),
            queue: VecDeque::new(),
            popped: 0,
            link: None,
            open_templates: 0,
            waits_for_base: options.resolve,
            #[cfg(feature = "url")]
            resolver: options.resolve.then(|| Resolver::new(options.address)),
        }
    }

    pub(super) fn count_lines(&mut self, source: Excerpt<'_>, offset: u64) {
        self.cursor.advance_to(source, offset);
    }

    /// The next URL that waits for nothing.
    pub(super) fn pop(&mut self) -> Option<FoundUrl> {
        if self.waits_for_base || self.link.as_ref().is_some_and(|link| link.1 == self.popped) {
            return None;
        }
        let found = self.queue.pop_front()?;
        self.popped += 1;
        #[cfg(feature = "url")]
        if let Some(resolver) = &self.resolver {
            return Some(FoundUrl { resolved: resolver.resolve(&found), ..found });
        }
        Some(found)
    }

    pub(super) fn stop_waiting(&mut self) {
        self.waits_for_base = false;
        self.end_link();
    }

    pub(super) fn push(&mut self, event: &Event<'_>) {
        if let Some((text, number)) = &mut self.link
            && (text.push(event) || self.popped + self.queue.len() - *number > MAX_WAITING)
        {
            self.end_link();
        }
        match event {
            Event::StartElement(element) => self.start(element),
            Event::EndElement(element) if element.html_name() == Name::TEMPLATE => {
                self.open_templates -= 1
            }
            _ => {}
        }
    }

    fn start(&mut self, element: &Element<'_>) {
        self.waits_for_base &= self.queue.len() <= MAX_WAITING;
        if let Some(tag) = element.start_tag() {
            for attribute in tag.attrs() {
                self.read_attribute(element, tag, &attribute);
            }
        }
        match element.html_name() {
            Name::BODY | Name::FRAMESET => self.waits_for_base = false,
            Name::TEMPLATE => self.open_templates += 1,
            #[cfg(feature = "url")]
            Name::BASE if self.open_templates == 0 => self.note_base(element),
            _ => {}
        }
    }

    #[cfg(feature = "url")]
    fn note_base(&mut self, base: &Element<'_>) {
        if let (Some(resolver), Some(href), Some(span)) =
            (&mut self.resolver, base.attr("href"), base.span())
        {
            resolver.note_base(&href, if self.waits_for_base { 0 } else { span.start });
            self.waits_for_base = false;
        }
    }

    fn read_attribute(
        &mut self,
        element: &Element<'_>,
        tag: StartTag<'_>,
        attribute: &Attribute<'_>,
    ) {
        let Some((name, reading)) = reading(element, attribute) else { return };
        let kind = match (reading, element.id(), name) {
            (Reading::Target, ..) if !self.wants_targets || self.open_templates > 0 => return,
            (Reading::Target, ..) => UrlKind::Target,
            (_, Name::A | Name::AREA, "href") => UrlKind::Link,
            (_, Name::A, "xlink:href") if tag.attr("href").is_none() => UrlKind::Link,
            _ => UrlKind::Other,
        };
        let (Some(value), Some(raw), Some(whole)) =
            (attribute.value(), attribute.raw_value(), attribute.value_span())
        else {
            return;
        };
        let source = Token::StartTag(tag).excerpt();
        let whole_position = self.cursor.advance_to(source, whole.start);
        let rel = tag.attr("rel").map(|rel| label(&rel));
        // The value is split again as it was written, for the spans.
        let raw = str::from_utf8(raw).unwrap_or_default();
        let mut raw_ranges = reading.split(raw).into_iter();
        for range in reading.split(&value) {
            let url = &value[range];
            let raw_range =
                raw_ranges.next().filter(|range| unescape_attribute(&raw[range.clone()]) == url);
            let (span, position) = raw_range.map_or((whole.clone(), whole_position), |range| {
                let start = whole.start + range.start as u64;
                (start..start + range.len() as u64, self.cursor.advance_to(source, start))
            });
            let written = match kind {
                UrlKind::Target if !url.is_empty() => fragment_url(url),
                _ => clean_url(url).into_owned(),
            };
            if !written.is_empty() {
                let found = FoundUrl {
                    kind,
                    written,
                    resolved: None,
                    element: label(element.name()),
                    attribute: name,
                    rel: rel.clone(),
                    text: None,
                    span,
                    position,
                };
                self.add(found, element);
            }
        }
    }

    fn add(&mut self, found: FoundUrl, element: &Element<'_>) {
        if found.kind == UrlKind::Link {
            self.end_link();
            self.link =
                Some((LinkText::new(element, self.scripting), self.popped + self.queue.len()));
        }
        self.queue.push_back(found);
    }

    fn end_link(&mut self) {
        if let Some((text, number)) = self.link.take() {
            self.queue[number - self.popped].text = Some(text.into_string());
        }
    }
}

fn label(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_LABEL_LEN)].to_owned()
}
