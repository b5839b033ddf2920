//! Every event of a stream, with the selectors that its element matches.

use super::{Matcher, Selector, SelectorError};
use crate::fed::fed_through;
use crate::stream::{Error, Event, Stream, StreamOptions};

/// A [`Stream`] whose events are marked with the selectors that match, for a job that needs both a
/// page's text and its selectors, and no tree.
///
/// ```
/// use tagstream::{select::MarkedStream, stream::Event};
///
/// let mut stream = MarkedStream::new(&["main".parse()?, "nav, [data-ignore]".parse()?])?;
/// stream.feed("<nav>Home</nav><main>Green <b data-ignore>cheap </b>tea</main>")?;
/// let mut indexed = String::new();
/// while let Some(marked) = stream.next_event()? {
///     if let Event::Characters(text) = marked.event()
///         && marked.is_within(0)
///         && !marked.is_within(1)
///     {
///         indexed += &text.text();
///     }
/// }
/// assert_eq!(indexed, "Green tea");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct MarkedStream {
    stream: Stream,
    matcher: Matcher,
    open: OpenMatches,
}

/// What the elements that have started and not ended match.
#[derive(Clone, Default)]
struct OpenMatches {
    /// The indices of selectors, element after element.
    selectors: Vec<usize>,
    /// Where each element's indices start.
    starts: Vec<usize>,
    /// How many elements match each selector.
    counts: Vec<usize>,
    /// Whether the last element has ended. It stays for the length of its end event.
    has_ended: bool,
}

impl OpenMatches {
    fn new(selectors: usize) -> Self {
        Self { counts: vec![0; selectors], ..Self::default() }
    }

    fn push(&mut self, matched: &[usize]) {
        self.starts.push(self.selectors.len());
        self.selectors.extend_from_slice(matched);
        matched.iter().for_each(|&selector| self.counts[selector] += 1);
    }

    fn pop(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        self.selectors.drain(start..).for_each(|selector| self.counts[selector] -= 1);
    }

    fn innermost(&self) -> &[usize] {
        &self.selectors[self.starts.last().copied().unwrap_or(0)..]
    }
}

impl MarkedStream {
    /// A stream of a whole document, with the default options.
    ///
    /// # Errors
    ///
    /// Fails if a selector depends on what follows a start tag, as `:has()` and `:last-child` do.
    pub fn new(selectors: &[Selector]) -> Result<Self, SelectorError> {
        Self::with_options(selectors, StreamOptions::new())
    }

    /// Like [`new`](Self::new), with these options.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_options(
        selectors: &[Selector],
        options: StreamOptions,
    ) -> Result<Self, SelectorError> {
        let (matcher, open) = (Selector::matcher(selectors)?, OpenMatches::new(selectors.len()));
        Ok(Self { stream: Stream::with_options(options), matcher, open })
    }

    /// Whether the input has been closed, and the last event taken.
    pub fn is_finished(&self) -> bool {
        self.stream.is_finished()
    }

    /// Drops all input and state, ready for a new document. The selectors and options stay.
    pub fn reset(&mut self) {
        self.stream.reset();
        (self.matcher, self.open) =
            (self.matcher.fresh(), OpenMatches::new(self.open.counts.len()));
    }

    /// The next event, or `None` if more input is needed or there are no more events.
    ///
    /// # Errors
    ///
    /// As for [`Stream::next_event`].
    pub fn next_event(&mut self) -> Result<Option<MarkedEvent<'_>>, Error> {
        if std::mem::take(&mut self.open.has_ended) {
            self.open.pop();
        }
        let Some(event) = self.stream.next_event()? else { return Ok(None) };
        let matched = match event {
            Event::StartElement(element) => {
                self.open.push(self.matcher.start(element));
                self.open.innermost()
            }
            Event::EndElement(_) => {
                self.open.has_ended = true;
                self.open.innermost()
            }
            _ => &[],
        };
        Ok(Some(MarkedEvent { event, matched, counts: &self.open.counts }))
    }
}

fed_through!(MarkedStream, stream);

/// An event from a [`MarkedStream`], and which selectors match there.
#[derive(Clone, Copy, Debug)]
pub struct MarkedEvent<'a> {
    event: Event<'a>,
    matched: &'a [usize],
    counts: &'a [usize],
}

impl<'a> MarkedEvent<'a> {
    /// The event.
    pub fn event(&self) -> Event<'a> {
        self.event
    }

    /// Whether this is the start or the end of an element that matches the selector given at `index`.
    pub fn is_match(&self, index: usize) -> bool {
        self.matched.binary_search(&index).is_ok()
    }

    /// The indices of the selectors that the event's element matches, in ascending order. Other events have none.
    pub fn selectors(&self) -> &'a [usize] {
        self.matched
    }

    /// Whether the event is the start or the end of a match of the selector at `index`, or comes between them.
    pub fn is_within(&self, index: usize) -> bool {
        self.counts.get(index).is_some_and(|&count| count > 0)
    }
}
