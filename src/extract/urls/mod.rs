//! Every URL of a page, from a stream.

mod attributes;
mod base;
mod collect;
#[cfg(feature = "css")]
mod css;
mod found;
pub(super) mod link;
mod link_text;
#[cfg(feature = "url")]
mod links;
mod options;
mod place;
#[cfg(all(feature = "tree", feature = "url"))]
pub(super) mod resolver;

use collect::Collector;
pub use found::{FoundUrl, UrlKind};
pub use link::link;
#[cfg(feature = "url")]
pub use links::Links;
pub use options::UrlOptions;

use crate::fed::fed;
use crate::stream::{Error, Stream};

/// Finds every URL of a page, from chunks of UTF-8 that may be split anywhere.
///
/// The URLs come in source order. A link waits for the end of its text, and under
/// `UrlOptions::resolve` the URLs of the head wait for any `<base>`.
///
/// ```
/// use tagstream::extract::Urls;
///
/// let mut urls = Urls::new();
/// urls.feed("<a href=/tea rel=next>Green <b>tea</b></a>\n<img srcset='s.png 1x, l.png 2x'>")?;
/// urls.close();
/// let link = urls.next_url()?.unwrap();
/// assert_eq!((link.url(), link.rel(), link.text()), ("/tea", Some("next"), Some("Green tea")));
/// let image = urls.next_url()?.unwrap();
/// assert_eq!((image.url(), image.attribute(), image.position().line()), ("s.png", "srcset", 2));
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone)]
pub struct Urls {
    stream: Stream,
    collector: Collector,
    options: UrlOptions,
}

impl Urls {
    /// A search of a whole document, with the default options.
    pub fn new() -> Self {
        Self::with_options(UrlOptions::new())
    }

    /// A search with these options.
    pub fn with_options(options: UrlOptions) -> Self {
        Self {
            stream: Stream::with_options(options.stream.clone().eager_text(true)),
            collector: Collector::new(options.clone()),
            options,
        }
    }

    /// Copies `chunk` in. Take the URLs after each feed, or they pile up.
    ///
    /// # Errors
    ///
    /// As for [`Stream::feed`].
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        // A feed discards the bytes that have been read, so their lines are counted first.
        while self.read_event()? {}
        let (source, offset) = self.stream.source_read();
        self.collector.count_lines(source, offset);
        self.stream.feed(chunk)
    }

    /// Ends the input, so that whatever waits comes out.
    pub fn close(&mut self) {
        self.stream.close();
    }

    /// Whether the input has been closed, and [`next_url`](Self::next_url) has run out.
    pub fn is_finished(&self) -> bool {
        self.stream.is_finished() && self.collector.is_empty()
    }

    /// Drops all input and state, ready for a new document. The options stay.
    pub fn reset(&mut self) {
        self.stream.reset();
        self.collector = Collector::new(self.options.clone());
    }

    /// The next URL, or `None` if more input is needed or there are no more URLs.
    ///
    /// # Errors
    ///
    /// Fails past one of the stream's limits, after every URL before that point.
    pub fn next_url(&mut self) -> Result<Option<FoundUrl>, Error> {
        loop {
            if let Some(found) = self.collector.pop() {
                return Ok(Some(found));
            }
            match self.read_event() {
                Ok(true) => {}
                Ok(false) if !self.stream.is_finished() => return Ok(None),
                end => {
                    self.collector.stop_waiting();
                    return self.collector.pop().map_or(end.map(|_| None), |found| Ok(Some(found)));
                }
            }
        }
    }

    /// Returns whether there was an event.
    fn read_event(&mut self) -> Result<bool, Error> {
        Ok(self.stream.next_event()?.map(|event| self.collector.push(&event)).is_some())
    }
}

impl Default for Urls {
    fn default() -> Self {
        Self::new()
    }
}

fed!(
    Urls,
    stream,
    fn note_encoding(&mut self, detection: crate::encoding::Detection) {
        self.collector.base.options.charset = Some(detection.charset());
    }
);
