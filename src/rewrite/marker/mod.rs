//! The filter that marks edit points during tree construction. It keeps nothing of an element that no
//! selector matches and that has both its tags.

mod place;
mod points;
mod spills;

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

pub(super) use self::points::{End, FormattingId, Kind, Point, Points};
pub(super) use self::spills::Extent;
use self::spills::Spills;
use crate::construct::{Constructor, CutOff, Driver, Note, Origin, Stop, Subject};
use crate::error::Error;
use crate::names::Name;
use crate::select::{Matcher, Matches};
use crate::stream::{DOCUMENT, Element, Filter, Records, Slot, StreamOptions, StreamSink};
use crate::token::{Characters, StartTag, Token};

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

/// Marking more.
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

    #[inline(never)]
    fn push_start(&mut self, slot: Slot, parent: Slot, name: Name, origin: Origin) -> u8 {
        // A parser makes such a copy from the end tag, so there is no place at which to edit it.
        if origin == Origin::Adopted {
            return 0;
        }
        // If more goes into the head, its end tag was an early one.
        if let Some((head, tag)) = self.held.head_end.take_if(|(head, _)| *head == parent) {
            let earlier = self.points.range(..self.token.first);
            let index = earlier.filter(|point| point.span.start < tag.start).count();
            self.points.queue.insert(index, Point::new(tag, head, Kind::EarlyEndTag));
            (self.token.first, self.token.is_due) = (self.token.first + 1, true);
        }
        // Whitespace can reopen formatting, and is no reason to end the body later.
        if origin == Origin::Written {
            self.token.is_due |= self.held.body_end.take().is_some();
        }
        self.has_body |= name == Name::BODY;
        // With the body, the rest can be passed on unread.
        let is_last = name == Name::BODY && self.matcher.is_about_head();
        if self.is_scaffold(name, origin) {
            (self.is_quiet, self.token.is_due) =
                (self.is_quiet && !is_last, self.token.is_due || is_last);
            return SCAFFOLD;
        }
        let is_match = !self.matcher.matched().is_empty();
        // The only `br` that is implied is the one for `</br>`.
        let has_tag = origin == Origin::Written || name == Name::BR;
        let span = if has_tag { self.token.span.clone() } else { 0..0 };
        let is_heard = name.skips_newline() || is_last;
        self.push(span, slot, Kind::Start { is_match }, is_match || origin.is_copy() || is_heard);
        match *self.matcher.matched() {
            [] => 0,
            [only] => self.open_match(slot, SmallVec::from_buf_and_len([only, 0], 1)),
            ref all => self.open_match(slot, all.into()),
        }
    }

    /// Returns the note for its record.
    #[inline(always)]
    fn open_match(&mut self, slot: Slot, selectors: SmallVec<[usize; 2]>) -> u8 {
        if self.matches.len() <= slot {
            self.matches.resize(slot + 1, Match::default());
        }
        self.matches[slot] = Match { selectors, ..Match::default() };
        self.open_matches += 1;
        MATCH
    }

    /// Whether the element that has just started is implied around a snippet, and no selector names it.
    #[inline]
    fn is_scaffold(&mut self, name: Name, origin: Origin) -> bool {
        let Some(snippet) = &mut self.snippet else { return false };
        match (name, origin) {
            (Name::HTML | Name::HEAD | Name::BODY, Origin::Implied) => {
                self.matcher.require_name(name);
                self.matcher.matched().is_empty()
            }
            (Name::BODY, _) => {
                self.snippet = None;
                false
            }
            (Name::TABLE | Name::COLGROUP | Name::TBODY | Name::TR, Origin::Implied)
                if snippet.start == self.token.span.start =>
            {
                snippet.table_part = Some(name);
                true
            }
            _ => false,
        }
    }

    #[cold]
    fn watch_start(&mut self, element: &Element<'_>) {
        if element.attr("src").is_some() {
            self.spills.add_content(&mut self.matches);
        }
    }

    #[inline(never)]
    fn push_text(&mut self, parent: Slot, text: &Characters<'_>) {
        if self.spills.is_watching() && !text.is_blank() {
            self.spills.add_content(&mut self.matches);
        }
        self.spills.end_child(parent);
        let span = text.trimmed_span();
        self.push(span.clone(), parent, Kind::Text(span, text.rules()), self.wanted.text);
    }

    #[inline(never)]
    fn push_end(&mut self, records: &Records, slot: Slot) {
        let record = &records[slot];
        let (is_match, has_edited_tag) = (record.note == MATCH, record.note == EDITED_TAG);
        self.spills.end_child(record.holder);
        if is_match {
            self.open_matches -= 1;
            self.matches[slot].extent.end();
        }
        let is_due = is_match || !record.ends_itself && record.name.is_formatting();
        let end = End { is_match, has_edited_tag, ..End::default() };
        self.push(0..0, slot, Kind::End(end), is_due);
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

impl Filter for Marker {
    #[inline(always)]
    fn begin(&mut self, span: Range<u64>) {
        (self.token.span, self.token.is_passed) = (span, false);
    }

    #[inline(always)]
    fn start(&mut self, element: Element<'_>) -> u8 {
        let (name, origin) = (element.name_id(), element.origin());
        let is_match = !self.matcher.start(element).is_empty();
        let is_notable = name.skips_newline() || name == Name::BODY;
        if self.is_quiet && !is_match && origin == Origin::Written && !is_notable {
            return 0;
        }
        if self.spills.is_watching() {
            // Lending a copy, here and for text, lets the original stay in registers.
            self.watch_start(&{ element });
        }
        self.push_start(element.slot(), element.parent_slot(), name, origin)
    }

    #[inline(always)]
    fn end(&mut self, records: &Records, slot: Slot) {
        if self.is_quiet & records[slot].ends_itself & (records[slot].note != MATCH) {
            // The head alone ends at a later token than its end tag, with no other end before it.
            self.token.is_passed = records[slot].name != Name::HEAD;
        } else {
            self.push_end(records, slot);
        }
    }

    #[inline(always)]
    fn text(&mut self, _: &Records, parent: Slot, text: &Characters<'_>, _: bool) {
        if !self.ignores_text() {
            self.push_text(parent, &{ *text });
        }
    }

    fn markup(&mut self, _: &Records, parent: Slot, token: &Token<'_>) {
        // What HTML takes for a comment can be the XML declaration.
        let is_comment = matches!(token, Token::Comment(_))
            && !(self.is_xhtml && token.raw().starts_with(b"<?"));
        if is_comment && (self.wanted.comments || !self.is_quiet) {
            self.push(token.span(), parent, Kind::Comment, self.wanted.comments);
        }
    }

    #[inline(always)]
    fn ignores_text(&self) -> bool {
        self.is_quiet & !self.wanted.text
    }

    #[inline(always)]
    fn keeps_slots(&self) -> bool {
        !self.points.is_empty()
    }

    fn foster(&mut self, records: &Records, from: Slot, parent: Slot) {
        if self.open_matches > 0 {
            self.spills.foster(records, from, parent);
            self.is_quiet = false;
        }
    }

    fn move_block(&mut self, records: &Records, from: Slot, parent: Slot) {
        if self.open_matches > 0 {
            self.spills.move_block(records, from, parent, &mut self.matches);
            self.is_quiet &= !self.spills.is_watching();
        }
    }

    fn early_end_tag(&mut self, records: &Records, slot: Slot) {
        let is_match = records[slot].note == MATCH;
        if is_match && records[slot].name == Name::HEAD {
            (self.held.head_end, self.is_quiet) = (Some((slot, self.token.span.clone())), false);
        } else {
            self.push(self.token.span.clone(), slot, Kind::EarlyEndTag, is_match);
        }
    }

    /// It matches as its element would if this were the only tag of that.
    #[cold]
    fn repeated_tag(&mut self, records: &mut Records, slot: Slot, tag: &StartTag<'_>) {
        let doctype = if records.is_quirks { "" } else { "<!DOCTYPE html>" };
        let mut matches =
            Matches::of_matcher(self.matcher.fresh(), StreamOptions::new().max_held(usize::MAX));
        let is_fed = matches.feed([doctype.as_bytes(), tag.raw()].concat()).is_ok();
        while is_fed && let Ok(Some(found)) = matches.next_match() {
            if found.element().is(&tag.name()) {
                if records[slot].note != MATCH {
                    records[slot].note = self.open_match(slot, SmallVec::new());
                }
                self.push(tag.span(), slot, Kind::RepeatedTag(found.selectors().into()), true);
            }
        }
    }

    fn note(&mut self, note: Note) {
        let tag @ Range { start, end } = self.token.span.clone();
        match (note, &mut self.held.body_end) {
            (Note::Snippet, _) => self.snippet = Some(Snippet { start, table_part: None }),
            (Note::SkippedNewline(span), _) => {
                self.push(span, DOCUMENT, Kind::SkippedNewline, true)
            }
            (Note::LeavesBody(Name::HTML), Some((body, html))) => {
                (body.end, *html, self.is_quiet) = (body.end.min(start), Some(tag), false)
            }
            (Note::LeavesBody(Name::BODY), held) if self.open_matches > 0 => {
                (*held, self.is_quiet) = (Some((tag, None)), false)
            }
            (Note::LeavesBody(_), _) => {}
            (Note::ReentersBody, held) => self.token.is_due |= held.take().is_some(),
            (Note::CutOff(CutOff::Tag), _) => {
                (self.held.cut_off, self.is_quiet, self.token.is_due) = (Some(tag), false, true)
            }
            (Note::CutOff(CutOff::Lacking(closer)), _) => {
                self.push(end..end, DOCUMENT, Kind::Closer(closer), true)
            }
        }
    }
}
