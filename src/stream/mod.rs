//! A browser's structure on a stream: balanced events, in memory that grows with depth alone.
//!
//! Each element comes as the DOM has it at the moment it is inserted: with implied `html`, `head`,
//! `body` and `tbody`, with omitted end tags closed and stray tags ignored, and with SVG and MathML
//! followed exactly. [The manual](crate::manual::events#later-changes) lists the few
//! later changes that a stream cannot follow.
//!
//! ```
//! use tagstream::stream::{Event, Stream};
//!
//! let (mut stream, mut cells) = (Stream::new(), Vec::new());
//! for chunk in ["<table><tr><td>Tea<t", "d>3</table>"] {
//!     stream.feed(chunk)?;
//!     while let Some(event) = stream.next_event()? {
//!         if let Event::Characters(text) = event
//!             && text.ancestors().any(|element| element.is("tbody"))
//!         {
//!             cells.push(text.text().into_owned());
//!         }
//!     }
//! }
//! assert_eq!(cells, ["Tea", "3"]);
//! # Ok::<(), tagstream::stream::Error>(())
//! ```

mod element;
mod event;
mod options;
mod queue;
mod record;
mod sink;

pub use element::Element;
pub use event::{Event, TextRun};
pub use options::StreamOptions;
use queue::Queue;
pub(crate) use record::{DOCUMENT, Records, Slot};
pub(crate) use sink::{Filter, StreamSink};

pub use crate::construct::Attribute;
use crate::construct::Driver;
pub use crate::error::Error;
use crate::fed::fed;
pub use crate::names::Namespace;
use crate::token::Excerpt;

/// How many events are made at a time.
const BATCH: usize = 64;

/// Turns chunks of UTF-8 into balanced [`Event`]s, which are the same however the input is split.
///
/// It steers its tokenizer as a browser's tree builder does, so it is exact where
/// [self-steering](crate::Options::self_steering) has to guess. For bytes in any encoding, let a
/// reader feed it:
///
/// ```
/// # #[cfg(feature = "encoding")] {
/// use tagstream::io::Reader;
/// use tagstream::stream::{Event, Stream};
///
/// let (mut reader, mut stream) = (Reader::new(&b"<ul><li>Tea<li>Milk"[..]), Stream::new());
/// let mut items = 0;
/// while reader.feed(&mut stream)? {
///     while let Some(event) = stream.next_event()? {
///         if let Event::EndElement(element) = event && element.is("li") {
///             assert!(element.parent().unwrap().is("ul") && element.end_tag().is_none());
///             items += 1;
///         }
///     }
/// }
/// assert_eq!(items, 2);
/// # }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Stream {
    driver: Driver<'static, StreamSink<Queue>>,
}

impl Stream {
    /// A stream of a whole document, with the default options.
    pub fn new() -> Self {
        Self::with_options(StreamOptions::new())
    }

    /// A stream with these options.
    pub fn with_options(options: StreamOptions) -> Self {
        let sink = StreamSink::new(Queue::default());
        Self { driver: options.driver(None, sink) }
    }

    /// Copies `chunk` in. It may end anywhere, even inside a character. A byte order mark at the
    /// start of the stream is skipped.
    ///
    /// Take the events after each feed, or the stream keeps all the chunks.
    ///
    /// # Errors
    ///
    /// Fails if one unfinished construct would hold more than [`max_held`](StreamOptions::max_held)
    /// bytes, if the stream has failed before, or after [`close`](Self::close). The chunk is then not taken.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        let kept = if self.has_event() { self.driver.parse.sink.filter.start } else { u64::MAX };
        self.driver.feed_keeping(chunk.as_ref(), kept)
    }

    /// Ends the input, so that whatever is held comes out and every element ends.
    pub fn close(&mut self) {
        self.driver.close();
    }

    /// Whether the input has been closed, and the last event taken.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished() && !self.has_event()
    }

    /// Drops all input and state, ready for a new document. The options stay.
    pub fn reset(&mut self) {
        self.driver.reset(StreamSink::new(Queue::default()));
    }

    /// The next event, or `None` if more input is needed or there are no more events.
    ///
    /// # Errors
    ///
    /// Fails past one of the limits in [`StreamOptions`], after every event before that point. Each
    /// later call fails in the same way.
    #[inline(always)]
    pub fn next_event(&mut self) -> Result<Option<Event<'_>>, Error> {
        if !self.has_event() {
            self.refill()?;
        }
        let (input, StreamSink { records, filter }) = self.driver.input_and_sink();
        Ok(filter.next(records, input))
    }

    /// The offset from which events are still to come.
    pub(crate) fn offset(&self) -> u64 {
        self.driver.offset()
    }

    /// The source since the last feed, and the offset up to which it has been read.
    pub(crate) fn source_read(&self) -> (Excerpt<'_>, u64) {
        (self.driver.input(), self.driver.tokenizer().offset())
    }

    #[inline]
    fn has_event(&self) -> bool {
        self.driver.parse.sink.filter.has_event()
    }

    fn refill(&mut self) -> Result<(), Error> {
        let start = self.driver.tokenizer().offset();
        let StreamSink { records, filter } = &mut self.driver.parse.sink;
        filter.clear(records, start);
        let mut len = 0;
        let result = self.driver.run(|parse, _| {
            len = parse.sink.filter.len();
            len >= BATCH
        });
        if result.is_err() {
            // The token that passed the limit has no events. Those before it come first.
            self.driver.parse.sink.filter.truncate(len);
        }
        if self.has_event() { Ok(()) } else { result.map(drop) }
    }
}

fed!(Stream, driver);

impl Default for Stream {
    fn default() -> Self {
        Self::new()
    }
}
