//! Turning events into a queue of URLs.

use std::collections::VecDeque;
use std::iter;
use std::ops::Range;

use super::attributes::{AttributeUrls, Reading, reading};
use super::base::{MAX_WAITING, StreamBase};
use super::link::href;
use super::link_text::LinkText;
use super::place::Cursor;
use super::{FoundUrl, UrlKind, UrlOptions, Urls};
use crate::scan::floor_char_boundary;
use crate::stream::{Element, Event};
use crate::token::{Attribute, Excerpt, StartTag, Token};
use crate::url;
#[cfg(feature = "css")]
use crate::{construct::Subject, names::Name};

/// Each URL in a list repeats its element's name and `rel`.
const MAX_LABEL_LEN: usize = 256;

/// A link that holds more attributes with URLs was never closed, and need not be waited for.
const MAX_IN_LINK: usize = 1024;

/// Each `srcdoc` in another is read again.
const MAX_PAGES: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Collector {
    pub(super) base: StreamBase,
    cursor: Cursor,
    queue: VecDeque<AttributeUrls>,
    /// The sizes of all in `queue`.
    waiting: usize,
    /// The same for all that has ever been in it.
    queued: usize,
    popped: usize,
    /// The link that has not ended, and how many attributes came before it and with how many bytes.
    link: Option<(LinkText, usize, usize)>,
    /// The text of the `style` element that has not ended, and where it starts.
    #[cfg(feature = "css")]
    sheet: Option<(String, FoundUrl)>,
}

impl Collector {
    pub(super) fn new(options: UrlOptions) -> Self {
        Self { base: StreamBase::new(options), ..Self::default() }
    }

    pub(super) fn count_lines(&mut self, source: Excerpt<'_>, offset: u64) {
        self.cursor.advance_to(source, offset);
    }

    /// The next URL that waits for nothing.
    pub(super) fn pop(&mut self) -> Option<FoundUrl> {
        let found = loop {
            if self.base.is_awaited || self.link.as_ref().is_some_and(|link| link.1 == self.popped)
            {
                return None;
            }
            if let Some(found) = self.queue.front_mut()?.next() {
                break found;
            }
            self.waiting -= self.queue.pop_front()?.size();
            self.popped += 1;
        };
        #[cfg(feature = "url")]
        let found = FoundUrl { resolved: self.resolve(&found), ..found };
        Some(found)
    }

    #[cfg(feature = "url")]
    fn resolve(&self, found: &FoundUrl) -> Option<String> {
        let is_about_page = found.kind == UrlKind::Target || found.element == "base";
        self.base.resolve(&found.written, (!is_about_page).then_some(found.span.start))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(super) fn stop_waiting(&mut self) {
        self.base.is_awaited = false;
        self.end_link();
    }

    pub(super) fn push(&mut self, event: &Event<'_>) {
        if let Some((text, number, waiting)) = &mut self.link
            && (text.push(event)
                || self.queued - *waiting > MAX_WAITING
                || self.popped + self.queue.len() - *number > MAX_IN_LINK)
        {
            self.end_link();
        }
        #[cfg(feature = "css")]
        self.read_sheet(event);
        match event {
            Event::StartElement(element) => self.start(element),
            Event::EndElement(element) => self.base.end(element),
            _ => {}
        }
    }

    fn start(&mut self, element: &Element<'_>) {
        self.base.note_waiting(self.waiting);
        if let Some(tag) = element.start_tag() {
            for attribute in tag.attrs() {
                self.read_attribute(element, tag, &attribute);
            }
        }
        self.base.start(element);
    }

    fn read_attribute(
        &mut self,
        element: &Element<'_>,
        tag: StartTag<'_>,
        attribute: &Attribute<'_>,
    ) {
        let Some((name, reading)) = reading(element, attribute) else { return };
        let link = || href(|name| element.is(name), |name| tag.attr(name));
        let kind = match reading {
            Reading::Target if !self.base.options.targets || self.base.is_in_template() => return,
            Reading::Target => UrlKind::Target,
            _ if link().is_some_and(|(holder, _)| holder == name) => UrlKind::Link,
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
            let text = LinkText::new(element, self.base.options.stream.settings.scripting);
            self.link = Some((text, number, self.queued));
        }
        let max_len = if reading.is_list() { MAX_LABEL_LEN } else { usize::MAX };
        let label = |text: &str| text[..floor_char_boundary(text, max_len)].to_owned();
        let position = self.cursor.advance_to(Token::StartTag(tag).excerpt(), whole.start);
        let common = FoundUrl {
            kind,
            rel: tag.attr("rel").map(|rel| label(&rel)),
            ..FoundUrl::at(label(element.name()), name, whole, position)
        };
        let raw = str::from_utf8(raw).unwrap_or_default();
        let parsed = match reading {
            #[cfg(feature = "css")]
            Reading::Css => super::css::urls(&value),
            Reading::Page => self.urls_of_page(&value),
            _ => Vec::new(),
        };
        let mut urls = AttributeUrls::new(common, reading, value.into(), raw);
        urls.parsed = parsed.into_iter();
        self.enqueue(urls);
    }

    fn enqueue(&mut self, urls: AttributeUrls) {
        (self.waiting, self.queued) = (self.waiting + urls.size(), self.queued + urls.size());
        self.queue.push_back(urls);
    }

    /// The URLs of a `srcdoc`, each with its place in that. Past a limit, they are those before it.
    fn urls_of_page(&self, html: &str) -> Vec<(String, Range<usize>)> {
        let options = UrlOptions {
            stream: self.base.options.stream.clone().xhtml(false),
            resolve: self.base.options.resolve,
            depth: self.base.options.depth + 1,
            ..UrlOptions::new()
        };
        let mut urls = Urls::with_options(options);
        if self.base.options.depth == MAX_PAGES || urls.feed(html).is_err() {
            return Vec::new();
        }
        urls.close();
        let found = iter::from_fn(|| urls.next_url().ok().flatten());
        found.map(|it| (it.url().into(), it.span.start as usize..it.span.end as usize)).collect()
    }

    /// Collects the text of a `style` element, and at its end queues the URLs in it.
    #[cfg(feature = "css")]
    fn read_sheet(&mut self, event: &Event<'_>) {
        let ends = match event {
            Event::Characters(text)
                if text.parent().is_some_and(|parent| parent.name_id() == Name::STYLE) =>
            {
                let (sheet, common) = self.sheet.get_or_insert_with(|| {
                    let position = self.cursor.advance_to(text.source(), text.span().start);
                    (String::new(), FoundUrl::at("style".into(), "", text.span(), position))
                });
                // A sheet has no references, so its source is as good as its text, and keeps the spans right.
                *sheet += &text
                    .parent()
                    .filter(|style| style.html_name() == Name::STYLE)
                    .map_or(text.text(), |_| String::from_utf8_lossy(text.raw()));
                common.span.end = text.span().end;
                sheet.len() > self.base.options.stream.settings.max_held
            }
            _ => true,
        };
        if let Some((sheet, common)) = self.sheet.take_if(|_| ends) {
            let is_as_written = sheet.len() as u64 == common.span.end - common.span.start;
            let raw = if is_as_written { &sheet } else { "" };
            let mut urls = AttributeUrls::new(common, Reading::Css, sheet.clone(), raw);
            urls.parsed = super::css::urls(&sheet).into_iter();
            self.enqueue(urls);
        }
    }

    fn end_link(&mut self) {
        if let Some((text, number, _)) = self.link.take() {
            self.queue[number - self.popped].common.text = Some(text.into_string());
        }
    }
}
