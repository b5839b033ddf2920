//! Reading a page on to its next edit points.

use std::borrow::Cow;
use std::ops::Range;

use super::marker::{Kind, Marker, Match, Point, Points, Wanted};
use crate::construct::{Driver, Origin, QuirksMode};
use crate::edit::Context;
use crate::error::Error;
use crate::select::Matcher;
use crate::stream::{DOCUMENT, Element, Slot, StreamOptions, StreamSink};
use crate::token::Excerpt;

pub(super) struct Finder<'a> {
    driver: Driver<'a, StreamSink<Marker>>,
}

/// What has been found.
impl Finder<'_> {
    pub(super) fn marker(&self) -> &Marker {
        &self.driver.parse.sink.filter
    }

    pub(super) fn points(&self) -> &Points {
        self.marker().points()
    }

    pub(super) fn found(&self, slot: Slot) -> &Match {
        self.marker().found(slot)
    }

    /// The selectors that the element or the repeated tag at `point` matches.
    pub(super) fn selectors<'f>(&'f self, point: &'f Point) -> &'f [usize] {
        match &point.kind {
            Kind::RepeatedTag(selectors) => selectors,
            _ => &self.found(point.slot).selectors,
        }
    }

    #[inline(always)]
    pub(super) fn input(&self) -> Excerpt<'_> {
        self.driver.input()
    }

    pub(super) fn source(&self, span: Range<u64>) -> Cow<'_, str> {
        self.input()
            .text(span.clone())
            .map_or_else(|| String::from_utf8_lossy(self.input().bytes(span)), Cow::Borrowed)
    }

    #[inline]
    pub(super) fn element(&self, slot: Slot) -> Element<'_> {
        Element::new(&self.driver.parse.sink.records, self.input(), slot)
    }

    /// The inside of the element in `slot` as the source has it, at or beside `point`.
    pub(super) fn context(&self, slot: Slot, point: &Point) -> Context {
        let element = self.element(slot);
        let quirks_mode =
            if element.is_quirks() { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        let top = Context::top(self.driver.parse.settings(), quirks_mode);
        let around =
            Context { is_in_form: point.is_in_form, is_in_noscript: point.is_in_noscript, ..top };
        if slot == DOCUMENT { around } else { around.inside(element) }
    }

    /// Where the end of the match at the front stands, once that has come.
    pub(super) fn end_span(&self) -> Option<Range<u64>> {
        let Point { span, slot, kind, .. } = self.points().front()?;
        let end = match kind {
            Kind::Start { is_match: true } => self.found(*slot).end.clone()?,
            _ => span.clone(),
        };
        Some(end.start.max(span.end)..end.end.max(span.end))
    }

    /// Where the content of that match stands.
    pub(super) fn content_span(&self) -> Option<Range<u64>> {
        Some(self.points().front()?.span.end..self.end_span()?.start)
    }

    /// The offset before which no point waits or is still to come.
    pub(super) fn settled(&self) -> u64 {
        self.marker().waiting_from().unwrap_or(u64::MAX).min(self.driver.offset())
    }

    /// The only point, if that is a start tag of which nothing matters but its attributes.
    pub(super) fn lone_start_tag(&self) -> Option<&Point> {
        let point = self.marker().only_point().filter(|point| point.is_start())?;
        let record = &self.driver.parse.sink.records[point.slot];
        (record.origin == Origin::Written && !record.name.skips_newline()).then_some(point)
    }

    pub(super) fn is_xhtml(&self) -> bool {
        self.driver.parse.settings().xhtml
    }

    /// Whether the children of `slot` are the top of a whole page.
    pub(super) fn is_top(&self, slot: Slot) -> bool {
        slot == DOCUMENT
            && self.driver.parse.settings().context.is_none()
            && !self.marker().is_snippet()
    }

    pub(super) fn max_held(&self) -> usize {
        self.driver.parse.settings().max_held
    }
}

/// Moving on.
impl<'a> Finder<'a> {
    /// A finder in all of `html`, or else in what it is fed.
    #[inline(always)]
    pub(super) fn new(html: Option<&'a str>, matcher: Matcher, mut options: StreamOptions) -> Self {
        options.settings.nests_noscript = true;
        options.settings.nests_as_xml = options.settings.xhtml;
        let sink = StreamSink::new(Marker::new(matcher, options.settings.xhtml));
        Self { driver: options.implied_table(true).eager_text(html.is_none()).driver(html, sink) }
    }

    /// Copies `text` in. The input from the offset `kept` on stays at hand.
    pub(super) fn feed(&mut self, text: &[u8], kept: u64) -> Result<(), Error> {
        self.driver.feed_keeping(text, kept)
    }

    pub(super) fn close(&mut self) {
        self.driver.close();
    }

    /// Takes the point at the front away.
    pub(super) fn pop(&mut self) {
        self.driver.parse.sink.filter.pop();
    }

    /// Takes the [lone start tag](Self::lone_start_tag) away. Its element's end will have no point.
    pub(super) fn forget_match(&mut self, slot: Slot, has_edited_tag: bool) {
        let StreamSink { records, filter } = &mut self.driver.parse.sink;
        filter.forget_match(records, slot, has_edited_tag);
    }

    /// Reads until a token has made points, or decided one. Returns `false` if the input ran out first.
    #[inline(always)]
    pub(super) fn read(&mut self, wanted: Wanted) -> Result<bool, Error> {
        Marker::run(&mut self.driver, wanted)
    }

    /// Reads all the input so far, if more than `unread` bytes of it wait. Only the points at its end stay.
    pub(super) fn catch_up(&mut self, unread: Option<u64>) -> Result<(), Error> {
        if unread.is_none_or(|unread| self.input().end() - self.driver.offset() > unread) {
            while self.read(Wanted::default())? && !self.driver.is_finished() {
                self.driver.parse.sink.filter.keep_closer();
            }
        }
        Ok(())
    }
}
