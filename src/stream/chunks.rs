//! Events from chunks.

use std::{fmt, mem};

use super::{Error, Event, StreamOptions, Structure};
use crate::token::Excerpt;
use crate::tokenizer::Tokenizer;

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
    tokenizer: Tokenizer,
    structure: Structure,
    /// Chunks that came while events were waiting, whose bytes in the tokenizer a feed could move.
    backlog: Vec<u8>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    Closed,
    /// The end of input has been processed.
    Finished,
    Failed(Error),
}

impl Stream {
    /// A stream of a whole document, with the default options.
    pub fn new() -> Self {
        Self::with_options(StreamOptions::new())
    }

    /// A stream with these options.
    pub fn with_options(options: StreamOptions) -> Self {
        Self {
            tokenizer: Tokenizer::with_options(options.tokenizer()),
            structure: Structure::new(&options),
            backlog: Vec::new(),
            phase: Phase::Open,
        }
    }

    /// Copies `chunk` in. It may end anywhere, even inside a character. A byte order mark at the
    /// start of the stream is skipped, and a chunk after [`close`](Self::close) is ignored.
    ///
    /// Take the events after each feed, or the stream keeps all the chunks.
    ///
    /// # Errors
    ///
    /// Fails if one unfinished construct would hold more than [`max_held`](StreamOptions::max_held)
    /// bytes, or if the stream has failed before. The chunk is then not taken.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        match self.phase {
            Phase::Open if self.structure.has_event() || !self.backlog.is_empty() => {
                self.backlog.extend_from_slice(chunk.as_ref());
                Ok(())
            }
            Phase::Open => self.feed_tokenizer(chunk.as_ref()),
            Phase::Closed | Phase::Finished => Ok(()),
            Phase::Failed(error) => Err(error),
        }
    }

    /// Ends the input, so that whatever is held comes out and every element ends.
    pub fn close(&mut self) {
        if self.phase == Phase::Open {
            self.phase = Phase::Closed;
        }
    }

    /// The next event, or `None` if that needs more input or the last one has come.
    ///
    /// # Errors
    ///
    /// Fails past one of the limits in [`StreamOptions`], after every event before that point. Each
    /// later call fails in the same way.
    #[inline]
    pub fn next_event(&mut self) -> Result<Option<Event<'_>>, Error> {
        if !self.structure.has_event() {
            self.advance()?;
        }
        Ok(self.structure.next_event(self.tokenizer.excerpt()))
    }

    /// The source since the last feed, and the offset up to which it has been read.
    pub(crate) fn source_read(&self) -> (Excerpt<'_>, u64) {
        let source = self.tokenizer.excerpt();
        (source, source.end() - self.tokenizer.held().len() as u64)
    }

    /// Passes over events until an element starts that is `wanted`, which is asked about every one.
    #[cfg(feature = "select")]
    #[inline]
    pub(crate) fn find_start(
        &mut self,
        mut wanted: impl FnMut(super::Element<'_>) -> bool,
    ) -> Result<Option<super::Element<'_>>, Error> {
        // A borrow cannot be returned from within the loop, so the element is looked up again.
        let slot = loop {
            match self.next_event()? {
                Some(Event::StartElement(element)) if wanted(element) => break element.slot(),
                Some(_) => {}
                None => return Ok(None),
            }
        };
        Ok(Some(self.structure.element(self.tokenizer.excerpt(), slot)))
    }

    /// Processes tokens until there are events, or no token is left.
    fn advance(&mut self) -> Result<(), Error> {
        while !self.structure.has_event() {
            if let Phase::Failed(error) = self.phase {
                return Err(error);
            }
            if let Err(error) = self.structure.take_batch(self.tokenizer.unvalidated_tokens()) {
                self.phase = Phase::Failed(error);
            } else if !self.structure.has_event() && !self.refill()? {
                break;
            }
        }
        Ok(())
    }

    /// Hands on what has been waiting for the tokens to run out. Returns whether there may be more.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        if !self.backlog.is_empty() {
            let backlog = mem::take(&mut self.backlog);
            return self.feed_tokenizer(&backlog).map(|()| true);
        }
        if self.phase != Phase::Closed {
            return Ok(false);
        }
        self.tokenizer.close();
        if !self.tokenizer.held().is_empty() {
            return Ok(true);
        }
        self.structure.finish();
        self.phase = Phase::Finished;
        Ok(false)
    }

    fn feed_tokenizer(&mut self, chunk: &[u8]) -> Result<(), Error> {
        self.structure.outlast(self.tokenizer.excerpt());
        // The state that the last tag asked for decides whether what follows it is unfinished.
        self.structure.steer(&mut self.tokenizer.unvalidated_tokens());
        let fed = self.tokenizer.feed(chunk);
        fed.inspect_err(|&error| self.phase = Phase::Failed(error))
    }
}

impl Default for Stream {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("phase", &self.phase).finish_non_exhaustive()
    }
}

#[cfg(feature = "encoding")]
impl crate::io::Feed for Stream {}

#[cfg(feature = "encoding")]
impl crate::io::Target for Stream {
    fn take_chunk(&mut self, chunk: &[u8]) -> std::io::Result<()> {
        Ok(self.feed(chunk)?)
    }

    fn take_end(&mut self) {
        self.close();
    }
}
