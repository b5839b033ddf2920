//! Selecting on a stream, with each match's content as a tree.

use std::ops::Range;

use super::capture::Capture;
use super::{Matcher, Selector, SelectorError};
use crate::fed::fed;
use crate::stream::{Error, Event, Stream, StreamOptions};
use crate::tree::{Assembler, Document, Element};

/// Finds the elements of a stream that match any of some selectors, each as a small tree once it has
/// ended. Its memory is bounded by the largest match.
///
/// Matches come in the order of their start tags, so an inner match waits for the outer match to end.
///
/// ```
/// use tagstream::select::{Selector, Subtrees};
///
/// let (mut rows, cells) = (Subtrees::new(&["tr".parse()?])?, Selector::parse("td:last-child")?);
/// rows.feed("<table><tr><td>Tea<td>3<tr><td>Cake<td>5")?;
/// rows.close();
/// let mut prices = Vec::new();
/// while let Some(row) = rows.next_subtree()? {
///     prices.extend(row.element().select(&cells).map(|cell| cell.node().visible_text()));
/// }
/// assert_eq!(prices, ["3", "5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Subtrees {
    stream: Stream,
    matcher: Matcher,
    capture: Capture,
}

impl Subtrees {
    /// Selects in a whole document, with the default options.
    ///
    /// # Errors
    ///
    /// Fails if a selector depends on what follows a start tag, as `:has()` and `:last-child` do.
    /// Such a test can be made on each subtree instead.
    pub fn new(selectors: &[Selector]) -> Result<Self, SelectorError> {
        Self::with_options(selectors, StreamOptions::new())
    }

    /// Like [`new`](Self::new), with these options. Their [`max_held`](StreamOptions::max_held) also
    /// limits the memory of one match.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_options(
        selectors: &[Selector],
        options: StreamOptions,
    ) -> Result<Self, SelectorError> {
        let matcher = Selector::matcher(selectors)?;
        let capture = Capture::new(&options);
        Ok(Self { stream: Stream::with_options(options.eager_text(true)), matcher, capture })
    }

    /// Takes a chunk of UTF-8, which may end anywhere.
    ///
    /// # Errors
    ///
    /// As for [`Stream::feed`].
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.capture.check_size()?;
        self.stream.feed(chunk)
    }

    /// Ends the input, and with it the matches that are open.
    pub fn close(&mut self) {
        self.stream.close();
    }

    /// Whether the input has been closed, and the last match taken.
    pub fn is_finished(&self) -> bool {
        self.stream.is_finished() && !self.capture.has_finished_match()
    }

    /// Drops all input and state, ready for a new document. The selectors and options stay.
    pub fn reset(&mut self) {
        self.stream.reset();
        self.matcher = self.matcher.fresh();
        self.capture.reset();
    }

    /// The next match, or `None` if more input is needed or there are no more matches.
    ///
    /// # Errors
    ///
    /// As for [`Stream::next_event`], and if a match outgrows the hold limit.
    pub fn next_subtree(&mut self) -> Result<Option<Subtree<'_>>, Error> {
        while !self.capture.has_finished_match() {
            self.capture.check_size()?;
            match self.stream.next_event()? {
                Some(Event::StartElement(element)) => {
                    self.capture.start(element, self.matcher.start(element));
                }
                Some(event) => self.capture.record(event),
                None => return Ok(None),
            }
        }
        Ok(self.capture.take())
    }
}

fed!(Subtrees, stream);

/// An element from [`Subtrees`] with all its content, and which selectors it matches.
#[derive(Clone, Debug)]
pub struct Subtree<'a> {
    pub(super) element: Element<'a>,
    pub(super) matched: &'a [usize],
    pub(super) span: Option<Range<u64>>,
}

impl<'a> Subtree<'a> {
    /// The element, with the whole API of a tree. Its nodes have no spans.
    ///
    /// The element's ancestors end at the outermost match around it. If that match is in a `pre`, it gets
    /// a `pre` with no attributes as its parent, so that visible text keeps its whitespace.
    pub fn element(&self) -> Element<'a> {
        self.element
    }

    /// A copy to keep: a fragment whose one child is the element, with no ancestor.
    pub fn to_document(&self) -> Document<'static> {
        Assembler::copy(self.element)
    }

    /// Where the element's start tag stands, in bytes from the start of the stream, unless the tag is implied.
    pub fn span(&self) -> Option<Range<u64>> {
        self.span.clone()
    }

    /// Whether it matches the selector that was given at `index`.
    pub fn is_match(&self, index: usize) -> bool {
        self.matched.binary_search(&index).is_ok()
    }

    /// The indices of all the selectors that it matches, in ascending order.
    pub fn selectors(&self) -> &'a [usize] {
        self.matched
    }
}
