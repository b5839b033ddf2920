//! Selecting start tags on a stream.

use std::ops::Range;

use super::{Matcher, Selector, SelectorError};
use crate::construct::Driver;
use crate::fed::fed_through;
use crate::stream::{Element, Error, Filter, Slot, StreamOptions, StreamSink};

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
    driver: Driver<'static, StreamSink<Starts>>,
}

/// The filter that keeps the starts of matches. One token can make several.
#[derive(Clone)]
struct Starts {
    matcher: Matcher,
    /// Each match's slot, and its part of `selectors`.
    found: Vec<(Slot, Range<usize>)>,
    selectors: Vec<usize>,
    taken: usize,
}

impl Filter for Starts {
    #[inline(always)]
    fn start(&mut self, element: Element<'_>) -> u8 {
        if let matched @ [_, ..] = self.matcher.start(element) {
            let first = self.selectors.len();
            matched.iter().for_each(|&selector| self.selectors.push(selector));
            self.found.push((element.slot(), first..self.selectors.len()));
        }
        0
    }

    #[inline(always)]
    fn ignores_text(&self) -> bool {
        true
    }

    #[inline(always)]
    fn keeps_slots(&self) -> bool {
        !self.found.is_empty()
    }
}

impl Starts {
    fn new(matcher: Matcher) -> Self {
        Self { matcher, found: Vec::new(), selectors: Vec::new(), taken: 0 }
    }

    fn clear(&mut self) {
        self.found.clear();
        self.selectors.clear();
        self.taken = 0;
    }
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
        Ok(Self::of_matcher(Selector::matcher(selectors)?, options))
    }

    pub(crate) fn of_matcher(matcher: Matcher, options: StreamOptions) -> Self {
        let starts = Starts::new(matcher);
        Self { driver: options.eager_text(true).driver(None, StreamSink::new(starts)) }
    }

    /// Whether the input has been closed, and the last match taken.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished() && !self.has_match()
    }

    /// Drops all input and state, ready for a new document. The selectors and options stay.
    pub fn reset(&mut self) {
        let starts = Starts::new(self.driver.parse.sink.filter.matcher.fresh());
        self.driver.reset(StreamSink::new(starts));
    }

    /// The next match, or `None` if more input is needed or there are no more matches.
    ///
    /// # Errors
    ///
    /// As for [`Stream::next_event`](crate::stream::Stream::next_event).
    pub fn next_match(&mut self) -> Result<Option<Match<'_>>, Error> {
        if !self.has_match() {
            self.driver.parse.sink.filter.clear();
            self.driver.parse.sink.records.recycle();
            let result = self.driver.run(|parse, _| parse.sink.filter.keeps_slots());
            result.inspect_err(|_| self.driver.parse.sink.filter.clear())?;
        }
        let (input, StreamSink { records, filter }) = self.driver.input_and_sink();
        let Some((slot, selectors)) = filter.found.get(filter.taken).cloned() else {
            return Ok(None);
        };
        filter.taken += 1;
        let matched = &filter.selectors[selectors];
        Ok(Some(Match { element: Element::new(records, input, slot), matched }))
    }

    fn has_match(&self) -> bool {
        let starts = &self.driver.parse.sink.filter;
        starts.taken < starts.found.len()
    }
}

fed_through!(Matches, driver);

/// An element from [`Matches`], and which selectors it matches.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    element: Element<'a>,
    matched: &'a [usize],
}

impl<'a> Match<'a> {
    /// The element, with its attributes and ancestors.
    pub fn element(&self) -> Element<'a> {
        self.element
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
