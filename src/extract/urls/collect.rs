//! Turning events into a queue of URLs.

use std::collections::VecDeque;

use super::attributes::{AttributeUrls, Reading, reading};
use super::link_text::LinkText;
use super::place::Cursor;
#[cfg(feature = "url")]
use super::resolve::Resolver;
use super::{FoundUrl, UrlKind, UrlOptions};
use crate::construct::Subject;
use crate::names::Name;
use crate::stream::{Element, Event};
use crate::token::{Attribute, Excerpt, StartTag, Token};
use crate::url;

/// Each URL in a list repeats its element's name and `rel`.
const MAX_LABEL_LEN: usize = 256;

/// How many bytes of URLs may wait for a link to end or for a `<base>`.
const MAX_WAITING: usize = 4 << 20;

/// A link that holds more attributes with URLs was never closed, and need not be waited for.
const MAX_IN_LINK: usize = 1024;

#[derive(Clone)]
pub(super) struct Collector {
    wants_targets: bool,
    scripting: bool,
    cursor: Cursor,
    queue: VecDeque<AttributeUrls>,
    /// The sizes of all in `queue`.
    waiting: usize,
    popped: usize,
    /// The link that has not ended, and how many attributes came before it.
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
            waiting: 0,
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
        let found = loop {
            if self.waits_for_base || self.link.as_ref().is_some_and(|link| link.1 == self.popped) {
                return None;
            }
            if let Some(found) = self.queue.front_mut()?.next() {
                break found;
            }
            self.waiting -= self.queue.pop_front()?.size();
            self.popped += 1;
        };
        #[cfg(feature = "url")]
        if let Some(resolver) = &self.resolver {
            return Some(FoundUrl { resolved: resolver.resolve(&found), ..found });
        }
        Some(found)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(super) fn stop_waiting(&mut self) {
        self.waits_for_base = false;
        self.end_link();
    }

    pub(super) fn push(&mut self, event: &Event<'_>) {
        if let Some((text, number)) = &mut self.link
            && (text.push(event)
                || self.waiting > MAX_WAITING
                || self.popped + self.queue.len() - *number > MAX_IN_LINK)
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
        self.waits_for_base &= self.waiting <= MAX_WAITING;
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
        let kind = match (reading, element.name_id(), name) {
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
        if kind == UrlKind::Link && !url::clean(&value).is_empty() {
            self.end_link();
            let number = self.popped + self.queue.len();
            self.link = Some((LinkText::new(element, self.scripting), number));
        }
        let max_len = if reading.is_list() { MAX_LABEL_LEN } else { usize::MAX };
        let label = |text: &str| text[..text.floor_char_boundary(max_len)].to_owned();
        let common = FoundUrl {
            kind,
            written: String::new(),
            resolved: None,
            element: label(element.name()),
            attribute: name,
            rel: tag.attr("rel").map(|rel| label(&rel)),
            text: None,
            position: self.cursor.advance_to(Token::StartTag(tag).excerpt(), whole.start),
            span: whole,
        };
        let raw = str::from_utf8(raw).unwrap_or_default();
        let urls = AttributeUrls::new(common, reading, value.into(), raw);
        self.waiting += urls.size();
        self.queue.push_back(urls);
    }

    fn end_link(&mut self) {
        if let Some((text, number)) = self.link.take() {
            self.queue[number - self.popped].common.text = Some(text.into_string());
        }
    }
}
