//! The resolved hyperlinks of a stream.

use std::collections::VecDeque;

use super::UrlOptions;
use super::base::StreamBase;
use super::link::link;
use crate::construct::Driver;
use crate::error::Error;
use crate::fed::fed_through;
use crate::stream::{Element, Filter, Records, Slot, StreamSink};
use crate::token::{Excerpt, Token};

/// Finds the URL of each [hyperlink](link), from chunks of UTF-8 that may be split anywhere. It gives
/// the same links as [`Urls`](super::Urls) without their text and place, and is several times as fast.
///
/// ```
/// use tagstream::extract::{Links, UrlOptions};
///
/// let mut links = Links::with_options(UrlOptions::new().base_url("https://example.org/".parse()?));
/// links.feed("<base href=/menu/><img src=leaf.png><a href=tea>Tea</a>")?;
/// assert_eq!(links.next_link()?.unwrap(), "https://example.org/menu/tea");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Links {
    driver: Driver<'static, StreamSink<Hrefs>>,
    options: UrlOptions,
}

/// The filter that keeps each link's URL as it is written, and its offset.
#[derive(Clone)]
struct Hrefs {
    base: StreamBase,
    queue: VecDeque<(String, u64)>,
    /// The size of all that has been in `queue`.
    queued: usize,
}

impl Links {
    /// A search with these options, of which `targets` has no effect.
    pub fn with_options(options: UrlOptions) -> Self {
        let stream = options.stream.clone().eager_text(true);
        Self { driver: stream.driver(None, Hrefs::sink(&options)), options }
    }

    /// Whether the input has been closed, and the last link taken.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished() && self.driver.parse.sink.filter.queue.is_empty()
    }

    /// Drops all input and state, ready for a new document. The options stay.
    pub fn reset(&mut self) {
        self.driver.reset(Hrefs::sink(&self.options));
    }

    /// The next link, or `None` if more input is needed or there are no more links.
    ///
    /// # Errors
    ///
    /// Fails past one of the stream's limits, after every link before that point.
    pub fn next_link(&mut self) -> Result<Option<String>, Error> {
        if let Some(url) = self.driver.parse.sink.filter.pop() {
            return Ok(Some(url));
        }
        let result = self.driver.run_all();
        let may_go_on = result.is_ok() && !self.driver.is_finished();
        let hrefs = &mut self.driver.parse.sink.filter;
        hrefs.base.is_awaited &= may_go_on;
        hrefs.pop().map_or(result.map(|_| None), |url| Ok(Some(url)))
    }
}

impl Hrefs {
    fn sink(options: &UrlOptions) -> StreamSink<Self> {
        let base = StreamBase::new(options.clone());
        StreamSink::new(Self { base, queue: VecDeque::new(), queued: 0 })
    }

    fn pop(&mut self) -> Option<String> {
        let (url, offset) = (!self.base.is_awaited).then(|| self.queue.pop_front())??;
        Some(self.base.resolve(&url, Some(offset)).unwrap_or(url))
    }
}

impl Filter for Hrefs {
    #[inline(always)]
    fn start(&mut self, element: Element<'_>) -> u8 {
        self.base.start(&element);
        if let Some(tag) = element.start_tag()
            && let Some(url) = link(Token::StartTag(tag))
        {
            self.queued += size_of::<(String, u64)>() + url.len();
            self.base.note_waiting(self.queued);
            self.queue.push_back((url.into_owned(), tag.span().start));
        }
        0
    }

    #[inline(always)]
    fn end(&mut self, records: &Records, slot: Slot) {
        self.base.end(&Element::new(records, Excerpt::of_text(""), slot));
    }

    #[inline(always)]
    fn ignores_text(&self) -> bool {
        true
    }
}

fed_through!(
    Links,
    driver,
    fn note_encoding(&mut self, detection: crate::encoding::Detection) {
        self.driver.parse.sink.filter.base.options.charset = Some(detection.charset());
    }
);
