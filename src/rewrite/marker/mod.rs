//! The filter that marks edit points during tree construction. It keeps nothing of an element that no
//! selector matches and that has both its tags.

mod filter;
mod place;
mod points;
mod spills;

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

pub(super) use self::points::{End, FormattingId, Kind, Point, Points};
pub(super) use self::spills::Extent;
use self::spills::Spills;
use crate::construct::{Constructor, Driver, Stop};
use crate::error::Error;
use crate::names::Name;
use crate::select::Matcher;
use crate::stream::{DOCUMENT, Records, Slot, StreamSink};
use crate::token::Token;

/// A record's note for a match, whose end the editor must hear of.
const MATCH: u8 = 1;
/// The note for a match that is done with, and whose start tag was edited.
const EDITED_TAG: u8 = 2;
/// The note for an element that the parser implies around a snippet. Its tags are never written.
const SCAFFOLD: u8 = 3;

/// Which nodes are to have points, besides those that the editor always needs.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    pub(super) text: bool,
    pub(super) comments: bool,
    pub(super) stray_end_tags: bool,
    pub(super) everything: bool,
    /// Whether nothing will be written after the source, so that what is open at its end needs none.
    pub(super) no_last_ends: bool,
}

impl Wanted {
    pub(super) const ALL: Self = Self {
        text: true,
        comments: true,
        stray_end_tags: true,
        everything: true,
        no_last_ends: false,
    };
}

/// What is known of a match.
#[derive(Clone, Default)]
pub(super) struct Match {
    pub(super) selectors: SmallVec<[usize; 2]>,
    /// The span of its end, once that has come.
    pub(super) end: Option<Range<u64>>,
    pub(super) extent: Extent,
}

type Parse = Constructor<StreamSink<Marker>>;

pub(super) struct Marker {
    matcher: Matcher,
    /// By slot.
    matches: Vec<Match>,
    open_matches: usize,
    has_body: bool,
    points: Points,
    /// The number of a point, and an ended element that only earlier points can name.
    retired: (usize, Slot),
    wanted: Wanted,
    /// Whether a plain start or end can go without a point.
    is_quiet: bool,
    token: Current,
    /// The formatting elements that were left to be reopened before the token.
    closed: Vec<(Name, FormattingId)>,
    held: Held,
    spills: Spills,
    is_xhtml: bool,
    snippet: Option<Snippet>,
}

/// Input that has had no doctype, and no `html`, `head` or `body` tag.
#[derive(Clone, Copy)]
struct Snippet {
    /// Where its first token starts.
    start: u64,
    /// The innermost part of a table that was implied around that token.
    table_part: Option<Name>,
}

/// The token that is being processed.
#[derive(Default)]
struct Current {
    span: Range<u64>,
    /// Whether an end has gone without a point, so that later ones stand after the token.
    is_passed: bool,
    /// The index of its first point.
    first: usize,
    /// Whether its points are to be kept. Implied tags alone matter to no edit.
    is_due: bool,
}

/// Earlier tags, before which an element may yet turn out to end.
#[derive(Default)]
struct Held {
    /// A matched head and its `</head>`, at which it ends unless more goes into it later.
    head_end: Option<(Slot, Range<u64>)>,
    /// Likewise `</body>` and `</html>`. The first is empty where only the second was written.
    body_end: Option<(Range<u64>, Option<Range<u64>>)>,
    /// The tag that the input has ended in.
    cut_off: Option<Range<u64>>,
}

impl Held {
    fn undecided_from(&self) -> Option<u64> {
        let head = self.head_end.as_ref().map(|(_, tag)| tag.start);
        head.or(self.body_end.as_ref().map(|(tag, _)| tag.start))
    }
}

/// What has been marked.
impl Marker {
    pub(super) fn points(&self) -> &Points {
        &self.points
    }

    pub(super) fn found(&self, slot: Slot) -> &Match {
        &self.matches[slot]
    }

    pub(super) fn fresh_matcher(&self) -> Matcher {
        self.matcher.fresh()
    }

    pub(super) fn is_snippet(&self) -> bool {
        self.snippet.is_some()
    }

    /// What a snippet of rows or cells stands in.
    pub(super) fn implied_table_part(&self) -> Option<Name> {
        self.snippet?.table_part
    }

    /// Whether nothing more can match.
    pub(super) fn is_done(&self) -> bool {
        self.matcher.is_about_head() && self.has_body
    }

    /// Whether no end can yet be placed before the point at the front.
    pub(super) fn is_front_certain(&self) -> bool {
        let front = self.points.front();
        self.held.undecided_from().is_none_or(|from| front.is_none_or(|it| it.span.end <= from))
    }

    /// Whether the run of text at the front has ended, and no end can yet be placed inside it.
    pub(super) fn has_whole_run(&self) -> bool {
        self.points.last_markup > self.points.popped && self.held.undecided_from().is_none()
    }

    /// The only point, unless another may yet be placed before it.
    pub(super) fn only_point(&self) -> Option<&Point> {
        let is_alone = self.points.len() == 1 && self.held.undecided_from().is_none();
        self.points.front().filter(|_| is_alone)
    }

    /// The first offset at which a point waits or may yet be placed.
    pub(super) fn waiting_from(&self) -> Option<u64> {
        let front = self.points.front().map(|point| point.span.start);
        let cut_off = self.held.cut_off.as_ref().map(|tag| tag.start);
        [front, self.held.undecided_from(), cut_off].into_iter().flatten().min()
    }
}

/// Reading on, and taking points away.
impl Marker {
    #[inline(always)]
    pub(super) fn new(matcher: Matcher, is_xhtml: bool) -> Self {
        let points = Points { queue: VecDeque::with_capacity(16), ..Points::default() };
        let (matches, open_matches, has_body, retired, wanted) = Default::default();
        let (is_quiet, token, closed, held, spills, snippet) = Default::default();
        Self {
            matcher,
            matches,
            open_matches,
            has_body,
            points,
            retired,
            wanted,
            is_quiet,
            token,
            closed,
            held,
            spills,
            is_xhtml,
            snippet,
        }
    }

    /// Runs `driver` until a token has made points, or decided one. Returns `false` if the input ran out first.
    #[inline(always)]
    pub(super) fn run(
        driver: &mut Driver<'_, StreamSink<Self>>,
        wanted: Wanted,
    ) -> Result<bool, Error> {
        let StreamSink { records, filter: marker } = &mut driver.parse.sink;
        marker.recycle(records);
        marker.points.decoded.take();
        (marker.wanted, marker.token.first) = (wanted, marker.points.len());
        marker.await_token();
        let stop = driver.run(|parse, token| {
            let marker = &parse.sink.filter;
            (!marker.is_quiet || !marker.closed.is_empty() || parse.has_closed_formatting())
                && (marker.token.is_due || is_due_anyway(parse, matches!(token, Token::EndTag(_))))
        });
        let marker = &mut driver.parse.sink.filter;
        let stop = stop.inspect_err(|_| marker.points.queue.truncate(marker.token.first))?;
        if stop != Stop::Idle {
            Self::place(driver, stop);
        }
        Ok(stop != Stop::Idle)
    }

    /// Takes the point at the front away.
    pub(super) fn pop(&mut self) {
        self.points.popped += usize::from(self.points.queue.pop_front().is_some());
    }

    /// Takes away all points but what would close the last token.
    pub(super) fn keep_closer(&mut self) {
        self.points.queue.retain(|it| matches!(it.kind, Kind::Closer(_)) && !it.is_in_noscript);
    }

    /// Takes the only point, which is a match's start, and makes no more of that than of any element.
    pub(super) fn forget_match(&mut self, records: &mut Records, slot: Slot, has_edited_tag: bool) {
        records[slot].note = if has_edited_tag { EDITED_TAG } else { 0 };
        self.open_matches -= 1;
        self.pop();
    }

    /// Frees the records that no point can name any more.
    #[inline]
    fn recycle(&mut self, records: &mut Records) {
        if self.points.is_empty() {
            records.recycle();
            self.retired = (0, DOCUMENT);
        } else if self.points.popped >= self.retired.0 && self.held.undecided_from().is_none() {
            // Where each match asks for its content and is ended by the next, the queue never empties.
            records.recycle_through(self.retired.1);
            self.retired = (self.points.popped + self.points.len(), records.last_retired());
        }
    }

    #[inline]
    fn await_token(&mut self) {
        self.token.is_due = self.held.cut_off.is_some();
        self.is_quiet =
            !(self.wanted.everything || self.wanted.stray_end_tags || self.token.is_due)
                && self.held.undecided_from().is_none()
                && !self.spills.is_watching();
    }

    /// Adds a point. One with the span `0..0` gets its own once the token has been processed.
    #[inline]
    fn push(&mut self, span: Range<u64>, slot: Slot, kind: Kind, is_due: bool) {
        self.points.queue.push_back(Point::new(span, slot, kind));
        (self.is_quiet, self.token.is_due) = (false, self.token.is_due | is_due);
    }
}

/// Whether to stop at a token for which no hook has asked that. If not, its points are dropped.
#[inline(never)]
fn is_due_anyway(parse: &mut Parse, is_end_tag: bool) -> bool {
    let StreamSink { records, filter: marker } = &mut parse.sink;
    let is_ignored = || {
        marker.points.range(marker.token.first..).all(Point::is_in_run)
            && marker.closed.is_empty()
            && marker.held.undecided_from().is_none()
    };
    if is_end_tag && marker.wanted.stray_end_tags && is_ignored() {
        marker.push(marker.token.span.clone(), DOCUMENT, Kind::StrayEndTag, true);
    }
    if marker.wanted.everything || marker.token.is_due {
        return true;
    }
    marker.points.queue.truncate(marker.token.first);
    records.recycle();
    marker.await_token();
    place::note_closed(parse);
    false
}
