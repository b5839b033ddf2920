//! Selecting start tags on a stream.

use std::fmt;

use super::{Matched, Matcher, Selector, SelectorError};
use crate::stream::{Element, Error, Stream, StreamOptions, Wanted};

/// Finds the elements of a stream that match any of some selectors, each at its start tag.
///
/// It keeps no content, so its memory grows with depth alone. [`Subtrees`](super::Subtrees) has the
/// content too.
///
/// ```
/// use tagstream::select::{Matches, Selector};
///
/// let mut matches = Matches::new(&[Selector::parse("nav a")?, Selector::parse("li + li img")?])?;
/// let mut urls = Vec::new();
/// for chunk in ["<nav><a href=/tea>Tea</a></nav><ul><li><img src=1.png><l", "i><img src=2.png>"] {
///     matches.feed(chunk)?;
///     while let Some(found) = matches.next_match()? {
///         let attribute = if found.is_match(0) { "href" } else { "src" };
///         urls.extend(found.element().attr(attribute).map(String::from));
///     }
/// }
/// assert_eq!(urls, ["/tea", "2.png"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Matches {
    stream: Stream,
    matcher: Matcher,
}

impl Matches {
    /// Selects in a whole document, with the default options.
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
        let matcher = Matcher::new(selectors)?;
        let options = StreamOptions { wanted: Wanted::Starts, eager_text: true, ..options };
        Ok(Self { stream: Stream::with_options(options), matcher })
    }

    /// Takes a chunk of UTF-8, which may end anywhere.
    ///
    /// # Errors
    ///
    /// As for [`Stream::feed`].
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.stream.feed(chunk)
    }

    /// Ends the input.
    pub fn close(&mut self) {
        self.stream.close();
    }

    /// The next match, or `None` if that needs more input or the last one has come.
    ///
    /// # Errors
    ///
    /// As for [`Stream::next_event`].
    pub fn next_match(&mut self) -> Result<Option<Match<'_>>, Error> {
        let element = self.stream.find_start(|element| self.matcher.start(element).any())?;
        Ok(element.map(|element| Match { element, matched: self.matcher.matched() }))
    }
}

impl fmt::Debug for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matches").field("stream", &self.stream).finish_non_exhaustive()
    }
}

#[cfg(feature = "encoding")]
impl crate::io::Feed for Matches {}

#[cfg(feature = "encoding")]
impl crate::io::Target for Matches {
    fn take_chunk(&mut self, chunk: &[u8]) -> std::io::Result<()> {
        Ok(self.feed(chunk)?)
    }

    fn take_end(&mut self) {
        self.close();
    }
}

/// An element from [`Matches`], and which selectors it matches.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    element: Element<'a>,
    matched: Matched<'a>,
}

impl<'a> Match<'a> {
    /// The element, with its attributes and ancestors.
    pub fn element(&self) -> Element<'a> {
        self.element
    }

    /// Whether it matches the selector that was given at `index`.
    pub fn is_match(&self, index: usize) -> bool {
        self.matched.is_match(index)
    }

    /// The indices of all the selectors that it matches, in ascending order.
    pub fn selectors(&self) -> &'a [usize] {
        self.matched.indices()
    }
}
