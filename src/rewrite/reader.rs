//! Reading on to the next token that has edit points, and giving each its place in the source.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::finder::{EDITED_TAG, Finder, Wanted};
use super::points::{Kind, Point, Points};
use crate::construct::{Constructor, Driver, Origin, QuirksMode, Stop, Subject};
use crate::edit::Context;
use crate::error::Error;
use crate::names::{Name, Namespace, Role};
use crate::select::Matcher;
use crate::stream::{DOCUMENT, Element, Records, Slot, StreamOptions, StreamSink};
use crate::token::{Excerpt, Token};
use crate::unescape::reference::Context as ReferenceContext;
use crate::unescape::{Nul, Rules};

/// More closed formatting elements than this at once are hostile, and noting them for each token would
/// be quadratic.
const MAX_CLOSED: usize = 16;

type Parse = Constructor<StreamSink<Finder>>;

pub(super) struct Reader<'a> {
    pub(super) driver: Driver<'a, StreamSink<Finder>>,
    /// The number of a point, and an ended element that only earlier points can name.
    retired: (usize, Slot),
}

impl<'a> Reader<'a> {
    /// A reader of all of `html`, or else of what its driver is fed.
    #[inline(always)]
    pub(super) fn new(html: Option<&'a str>, matcher: Matcher, mut options: StreamOptions) -> Self {
        options.settings.nests_noscript = true;
        let sink = StreamSink::new(Finder::new(matcher));
        Self {
            driver: options.eager_text(html.is_none()).driver(html, sink),
            retired: (0, DOCUMENT),
        }
    }

    #[inline]
    pub(super) fn finder(&self) -> &Finder {
        &self.driver.parse.sink.filter
    }

    #[inline]
    pub(super) fn points(&self) -> &Points {
        &self.finder().points
    }

    #[inline]
    pub(super) fn front(&self) -> Option<&Point> {
        self.points().queue.front()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Point> {
        self.driver.parse.sink.filter.points.pop()
    }

    #[inline]
    pub(super) fn input(&self) -> Excerpt<'_> {
        self.driver.input()
    }

    pub(super) fn source(&self, span: Range<u64>) -> Cow<'_, str> {
        self.input()
            .text(span.clone())
            .map_or_else(|| String::from_utf8_lossy(self.input().bytes(span)), Cow::Borrowed)
    }

    #[inline]
    pub(super) fn element(&self, slot: Slot) -> Element<'_> {
        Element::new(&self.driver.parse.sink.records, self.input(), slot)
    }

    /// The inside of the element in `slot` as the source has it, at or beside `point`.
    pub(super) fn context(&self, slot: Slot, point: &Point) -> Context {
        let (settings, element) = (self.driver.parse.settings(), self.element(slot));
        let quirks_mode =
            if element.is_quirks() { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        let top = Context::top(settings.context, settings.scripting, quirks_mode);
        let around =
            Context { is_in_form: point.is_in_form, is_in_noscript: point.is_in_noscript, ..top };
        if slot == DOCUMENT { around } else { inside(around, element) }
    }

    /// Where the content of the match at the front stands, once it has ended.
    pub(super) fn content_span(&self) -> Option<Range<u64>> {
        let Point { span, slot, kind, .. } = self.front()?;
        let end = match kind {
            Kind::Start { is_match: true } => self.finder().matches[*slot].end.as_ref()?.start,
            _ => span.end,
        };
        Some(span.end..end.max(span.end))
    }

    /// Whether an end may yet be placed before the point at the front.
    #[inline]
    pub(super) fn is_front_uncertain(&self) -> bool {
        self.finder()
            .undecided_from()
            .is_some_and(|from| self.front().is_some_and(|point| point.span.end > from))
    }

    /// Whether the run of text at the front has ended, and no end can yet be placed inside it.
    pub(super) fn has_whole_run(&self) -> bool {
        self.points().last_markup > self.points().popped && self.finder().undecided_from().is_none()
    }

    /// The offset before which no point waits or is still to come.
    pub(super) fn settled(&self) -> u64 {
        let waiting = [
            self.front().map(|point| point.span.start),
            self.finder().undecided_from(),
            self.finder().cut_off,
        ];
        waiting.into_iter().flatten().fold(self.driver.offset(), u64::min)
    }

    /// The only point, if that is a start tag of which nothing matters but its attributes.
    #[inline]
    pub(super) fn lone_start_tag(&self) -> Option<&Point> {
        let point = self.front().filter(|point| matches!(point.kind, Kind::Start { .. }))?;
        let record = &self.driver.parse.sink.records[point.slot];
        let is_plain = record.origin == Origin::Written && !record.name.skips_newline();
        let is_lone = self.points().queue.len() == 1 && self.finder().undecided_from().is_none();
        (is_plain && is_lone).then_some(point)
    }

    /// Takes the only point, which is a match's start, and makes no more of that than of any element.
    #[inline]
    pub(super) fn forget_match(&mut self, slot: Slot, has_edited_tag: bool) {
        let StreamSink { records, filter } = &mut self.driver.parse.sink;
        records[slot].note = if has_edited_tag { EDITED_TAG } else { 0 };
        filter.open_matches -= 1;
        filter.points.pop();
    }

    /// Reads until a token has made points, or decided one. Returns `false` if the input ran out first.
    #[inline]
    pub(super) fn read(&mut self, wanted: Wanted) -> Result<bool, Error> {
        self.recycle();
        let finder = &mut self.driver.parse.sink.filter;
        finder.points.decoded.take();
        (finder.wanted, finder.first) = (wanted, finder.points.queue.len());
        await_token(finder);
        let stop = self.driver.run(|parse, token| {
            let finder = &parse.sink.filter;
            let has_news =
                !finder.is_quiet || !finder.closed.is_empty() || parse.has_closed_formatting();
            has_news
                && (parse.sink.filter.is_due
                    || is_due_anyway(parse, matches!(token, Token::EndTag(_))))
        });
        let finder = &mut self.driver.parse.sink.filter;
        let stop = stop.inspect_err(|_| finder.points.queue.truncate(finder.first))?;
        if stop == Stop::Idle {
            return Ok(false);
        }
        let (is_in_form, is_in_noscript) =
            (self.driver.parse.is_in_form(), self.driver.parse.is_in_noscript());
        let finder = &mut self.driver.parse.sink.filter;
        // With the shorter set-up, this saves a third of a snippet's time.
        if stop == Stop::End && wanted.no_last_ends && finder.has_only_plain_ends() {
            finder.points.queue.clear();
            finder.push(finder.token.clone(), DOCUMENT, Kind::EndOfInput, true);
            return Ok(true);
        }
        let is_plain = stop == Stop::Asked
            && finder.points.queue.len() == 1
            && finder.first == 0
            && finder.closed.is_empty();
        let StreamSink { records, filter: finder } = &mut self.driver.parse.sink;
        match finder.points.queue.back_mut() {
            // A start tag alone is placed already. This saves a tenth of setting an attribute.
            Some(point @ Point { kind: Kind::Start { .. }, .. })
                if is_plain && !point.span.is_empty() && !is_in_noscript =>
            {
                point.is_in_form = is_in_form && records[point.slot].name != Name::FORM;
                note_closed(&mut self.driver.parse);
            }
            _ => self.place(stop, is_in_form, is_in_noscript),
        }
        Ok(true)
    }

    /// Frees the records that no point can name any more.
    #[inline]
    fn recycle(&mut self) {
        let StreamSink { records, filter } = &mut self.driver.parse.sink;
        if filter.points.queue.is_empty() {
            records.recycle();
            self.retired = (0, DOCUMENT);
        } else if filter.points.popped >= self.retired.0 && filter.undecided_from().is_none() {
            // Where each match asks for its content and is ended by the next, the queue never empties.
            records.recycle_through(self.retired.1);
            self.retired = (filter.points.next_number(), records.last_retired());
        }
    }

    #[inline(never)]
    fn place(&mut self, stop: Stop, is_in_form: bool, is_in_noscript: bool) {
        let closed_before = std::mem::take(&mut self.driver.parse.sink.filter.closed);
        if stop == Stop::Asked {
            note_closed(&mut self.driver.parse);
        }
        let (input, StreamSink { records, filter: finder }) = self.driver.input_and_sink();
        let queue = &mut finder.points.queue;
        // Text that reopens nothing may be a piece of a run, which no point may split.
        if let Some(index) = (finder.first..queue.len()).find(|&index| {
            !queue[index].is_in_run() && !matches!(queue[index].kind, Kind::Closer(_))
        }) {
            for (name, id) in closed_before.into_iter().rev() {
                queue.insert(
                    index,
                    Point {
                        span: 0..0,
                        slot: DOCUMENT,
                        kind: Kind::ClosedFormatting(name, id),
                        is_in_form,
                        is_in_noscript,
                    },
                );
            }
        }
        let end = if stop == Stop::Asked {
            None
        } else {
            Some(finder.cut_off.unwrap_or(finder.token.start))
        };
        place_points(finder, records, input, end);
        for point in finder.points.queue.range_mut(finder.first..) {
            // The parser's state is that after the token, which may be in what the token has opened.
            let opened = matches!(point.kind, Kind::Start { .. }).then(|| records[point.slot].name);
            point.is_in_form = is_in_form && opened != Some(Name::FORM);
            point.is_in_noscript = is_in_noscript && opened != Some(Name::NOSCRIPT);
        }
        // A tag that is cut off in a `noscript` counts as part of the end tag, so that nothing lands in it.
        if let Some(cut_off) =
            finder.cut_off.take_if(|&mut at| stop == Stop::Asked && at < finder.token.start)
        {
            finder
                .points
                .queue
                .range_mut(finder.first..)
                .for_each(|point| point.span.start = cut_off);
        }
        let moved =
            [end_head(finder), (stop == Stop::End).then(|| end_body(finder, records)).flatten()];
        let first = moved.into_iter().flatten().fold(finder.first, usize::min);
        if let (Stop::End, Some(end)) = (stop, end) {
            finder.push(end..end, DOCUMENT, Kind::EndOfInput, true);
        }
        for (index, point) in finder.points.queue.range(first..).enumerate() {
            if !point.is_in_run() {
                finder.points.last_markup = finder.points.popped + first + index;
            }
            if matches!(point.kind, Kind::End(end) if end.is_match) {
                finder.matches[point.slot].end = Some(point.span.clone());
            }
        }
        join_text(&mut finder.points, first);
    }
}

/// The inside of `element`, which stands in `outer`.
pub(super) fn inside(outer: Context, element: Element<'_>) -> Context {
    let (namespace, name) = (element.namespace(), element.name_id());
    outer.child(namespace, name, Role::of(namespace, name, |name| element.attr(name)))
}

#[inline]
fn await_token(finder: &mut Finder) {
    finder.is_due = finder.cut_off.is_some();
    finder.is_quiet = !(finder.wanted.everything
        || finder.wanted.stray_end_tags
        || finder.is_due
        || finder.undecided_from().is_some());
}

/// Whether to stop at a token for which no hook has asked that. If not, its points are dropped.
#[inline(never)]
fn is_due_anyway(parse: &mut Parse, is_end_tag: bool) -> bool {
    let StreamSink { records, filter: finder } = &mut parse.sink;
    let Wanted { everything, stray_end_tags, .. } = finder.wanted;
    let is_ignored = || {
        finder.points.queue.range(finder.first..).all(Point::is_in_run)
            && finder.closed.is_empty()
            && finder.undecided_from().is_none()
    };
    if is_end_tag && (everything || stray_end_tags) && is_ignored() {
        finder.push(finder.token.clone(), DOCUMENT, Kind::StrayEndTag, true);
    }
    if everything || finder.is_due {
        return true;
    }
    finder.points.queue.truncate(finder.first);
    records.recycle();
    await_token(finder);
    note_closed(parse);
    false
}

#[inline(always)]
fn note_closed(parse: &mut Parse) {
    parse.sink.filter.closed.clear();
    if parse.has_closed_formatting() {
        parse.sink.filter.closed = parse.closed_formatting().take(MAX_CLOSED).collect();
    }
}

/// Gives each of the token's points a span. At the `end` of the input or of a fragment, there is no token.
fn place_points(finder: &mut Finder, records: &Records, input: Excerpt<'_>, end: Option<u64>) {
    let Finder { points: Points { queue, .. }, token, first, closed, .. } = finder;
    let mut at = end.unwrap_or_else(|| {
        if finder.is_token_passed { token.end } else { past_space(token.clone(), input) }
    });
    let mut first_floating = *first;
    for index in *first..queue.len() {
        let element = Element::new(records, input, queue[index].slot);
        let id = element.attribute_tag_span().start;
        let is_copy_of_it = |point: &Point| {
            matches!(point.kind, Kind::Start { .. })
                && Element::new(records, input, point.slot).attribute_tag_span().start == id
        };
        let reopens = element.name_id().is_formatting()
            && element.namespace() == Namespace::Html
            && !element.ends_itself()
            && (closed.iter().any(|one| one.1 == id)
                || queue.range(index + 1..).rev().take(MAX_CLOSED).any(is_copy_of_it));
        let point = &mut queue[index];
        match &mut point.kind {
            Kind::End(end)
                if element.is_html(Name::SELECT) && is_select_tag(input.bytes(token.clone())) =>
            {
                (end.lacks_tag, point.span) = (false, token.clone());
            }
            Kind::End(end) => {
                (end.lacks_tag, end.reopens) = (!element.ends_itself(), reopens);
                point.span = element.end_tag_span().filter(|tag| tag == token).unwrap_or(0..0);
            }
            Kind::Text(content, _)
                if content.start > token.start
                    && input.bytes(token.clone()).starts_with(b"<![CDATA[") =>
            {
                point.span = token.clone();
            }
            _ => {}
        }
        // A copy is made for what comes next, and so stands wherever that does.
        let floats = match point.kind {
            Kind::Start { .. } => element.origin().is_copy(),
            Kind::ClosedFormatting(..) => true,
            _ => false,
        };
        if point.span == (0..0) {
            point.span = at..at;
        }
        if !floats {
            let Range { start, end } = point.span;
            queue.range_mut(first_floating..index).for_each(|point| point.span = start..start);
            (at, first_floating) = (at.max(end), index + 1);
        }
    }
}

/// In a `select`, such a start tag acts as its end tag.
fn is_select_tag(token: &[u8]) -> bool {
    matches!(crate::tokenize(token).next(), Some(Token::StartTag(tag)) if tag.is("select"))
}

/// What text implies comes after its leading whitespace, and after a byte order mark.
fn past_space(token: Range<u64>, input: Excerpt<'_>) -> u64 {
    let text =
        input.characters(token.clone(), Rules::whatwg(Some(ReferenceContext::Text), Nul::Drop));
    let rest = text.after(if token.start == 0 { text.byte_order_mark_len() } else { 0 });
    rest.map_or(token.end, |rest| rest.span().start + rest.space_len() as u64)
}

/// Moves the head's end, if it has come, back to `</head>`. Returns the index of the first point that moved.
fn end_head(finder: &mut Finder) -> Option<usize> {
    let (head, tag) = finder.head_end.clone()?;
    let queue = &mut finder.points.queue;
    let is_its_end =
        |&index: &usize| matches!(queue[index].kind, Kind::End(_)) && queue[index].slot == head;
    let end = (finder.first..queue.len()).find(is_its_end).and_then(|index| queue.remove(index))?;
    let index = queue.partition_point(|point| point.span.end <= tag.start);
    queue.insert(index, Point { span: tag, ..end });
    finder.head_end = None;
    Some(index)
}

/// Likewise moves the ends at the end of input back to `</body>` and `</html>`.
fn end_body(finder: &mut Finder, records: &Records) -> Option<usize> {
    let (body, html) = finder.body_end.take()?;
    let queue = &mut finder.points.queue;
    let first = queue.partition_point(|point| point.span.end <= body.start);
    let mut tail = Vec::from(queue.split_off(first));
    // What the whitespace has reopened is no part of the page that an edit sees.
    let copies = HashSet::<Slot>::from_iter(
        tail.iter()
            .filter(|point| matches!(point.kind, Kind::Start { .. }))
            .map(|point| point.slot),
    );
    tail.retain(|point| {
        !matches!(point.kind, Kind::Start { .. } | Kind::End(_)) || !copies.contains(&point.slot)
    });
    for point in &mut tail {
        point.span = match (&point.kind, records[point.slot].name) {
            (Kind::End(_), Name::BODY) => body.clone(),
            (Kind::End(_), Name::HTML) if records[point.slot].holder == DOCUMENT => {
                html.clone().unwrap_or(point.span.clone())
            }
            (Kind::End(_) | Kind::ClosedFormatting(..), _) => body.start..body.start,
            _ => continue,
        };
        if let Kind::End(end) = &mut point.kind {
            end.lacks_tag &= point.span.is_empty();
        }
    }
    tail.sort_by_key(|point| point.span.start);
    queue.extend(tail);
    Some(first)
}

/// Joins the text at `index` to the text before it, so that small chunks take no more room than large ones.
fn join_text(points: &mut Points, index: usize) {
    if index + 1 != points.queue.len() {
        return;
    }
    let mut last = points.queue.iter_mut().rev();
    if let (Some(Point { span: more, slot, kind: Kind::Text(added, rules), .. }), Some(before)) =
        (last.next(), last.next())
        && let Kind::Text(content, own_rules) = &mut before.kind
        && (content.end, *own_rules, before.slot) == (added.start, *rules, *slot)
    {
        (before.span.end, content.end) = (more.end, added.end);
        points.queue.pop_back();
    }
}
