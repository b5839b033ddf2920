//! Giving a token's points their places in the source, once tree construction has made all of them.

use std::collections::HashSet;
use std::mem;
use std::num::NonZeroU64;
use std::ops::Range;

use super::points::{End, FormattingId, Kind, Point};
use super::{Current, Marker, Parse, SCAFFOLD};
use crate::construct::{Driver, Stop, Subject};
use crate::names::{Name, Namespace};
use crate::stream::{DOCUMENT, Element, Records, Slot, StreamSink};
use crate::token::{Excerpt, Token};
use crate::unescape::reference::Context;
use crate::unescape::{Nul, Rules};

/// More closed formatting elements than this at once are hostile, and noting them for each token would
/// be quadratic.
const MAX_CLOSED: usize = 16;

/// Notes the formatting elements that the next text would reopen.
#[inline(always)]
pub(super) fn note_closed(parse: &mut Parse) {
    parse.sink.filter.closed.clear();
    if parse.has_closed_formatting() {
        parse.sink.filter.closed = parse.closed_formatting().take(MAX_CLOSED).collect();
    }
}

/// The parser's state after a token, which may be in what the token has opened.
#[derive(Clone, Copy)]
struct Around {
    is_in_form: bool,
    is_in_noscript: bool,
}

impl Around {
    #[inline(always)]
    fn describe(self, point: &mut Point, records: &Records) {
        let opened = point.is_start().then(|| records[point.slot].name);
        point.is_in_form = self.is_in_form && opened != Some(Name::FORM);
        point.is_in_noscript = self.is_in_noscript && opened != Some(Name::NOSCRIPT);
    }
}

impl Marker {
    /// Places the points of the token at which `driver` has stopped.
    #[inline(always)]
    pub(super) fn place(driver: &mut Driver<'_, StreamSink<Self>>, stop: Stop) {
        let parse = &mut driver.parse;
        let around =
            Around { is_in_form: parse.is_in_form(), is_in_noscript: parse.is_in_noscript() };
        let StreamSink { records, filter: marker } = &mut parse.sink;
        let is_alone = (marker.token.first, marker.points.len(), marker.closed.len()) == (0, 1, 0);
        let is_plain = is_alone && stop == Stop::Asked && !around.is_in_noscript;
        match marker.points.queue.front_mut().filter(|_| is_plain) {
            // A start tag alone has its place already. This saves 6% of setting an attribute.
            Some(point) if point.is_start() && !point.span.is_empty() => {
                around.describe(point, records);
                note_closed(parse);
            }
            _ => {
                let closed_before = mem::take(&mut marker.closed);
                if stop == Stop::Asked {
                    note_closed(parse);
                }
                let (input, StreamSink { records, filter }) = driver.input_and_sink();
                filter.place_all(stop, &closed_before, records, input, around);
            }
        }
    }

    #[inline(never)]
    fn place_all(
        &mut self,
        stop: Stop,
        closed_before: &[(Name, FormattingId)],
        records: &Records,
        input: Excerpt<'_>,
        around: Around,
    ) {
        let (first, token) = (self.token.first, self.token.span.start);
        let cut_off = self.held.cut_off.clone();
        let end = (stop != Stop::Asked).then(|| cut_off.as_ref().map_or(token, |tag| tag.start));
        let is_plain = |point: &Point| {
            matches!(point.kind, Kind::End(End { is_match: false, has_edited_tag: false, .. }))
        };
        let queue = &mut self.points.queue;
        // This saves 8% of a snippet's instructions.
        if stop == Stop::End
            && self.wanted.no_last_ends
            && first == 0
            && self.held.undecided_from().is_none()
            && queue.iter().all(is_plain)
        {
            queue.clear();
            return self.push(token..token, DOCUMENT, Kind::EndOfInput, true);
        }
        // Text that reopens nothing may be a piece of a run, which no point may split.
        let is_markup =
            |point: &Point| !point.is_in_run() && !matches!(point.kind, Kind::Closer(_));
        if let Some(index) = queue.range(first..).position(is_markup) {
            for &(name, id) in closed_before.iter().rev() {
                let kind = Kind::ClosedFormatting(name, id);
                queue.insert(first + index, Point::new(0..0, DOCUMENT, kind));
            }
        }
        self.give_spans(records, input, end);
        self.points.queue.range_mut(first..).for_each(|point| around.describe(point, records));
        // A tag that is cut off in a `noscript` counts as part of the end tag, so that nothing lands in it.
        if let Some(tag) = self.held.cut_off.take_if(|tag| end.is_none() && tag.start < token) {
            self.points.queue.range_mut(first..).for_each(|point| point.span.start = tag.start);
        }
        let mut first = self.end_head().map_or(first, |moved| moved.min(first));
        if let (Stop::End, Some(end)) = (stop, end) {
            first = self.end_body(records).map_or(first, |moved| moved.min(first));
            self.push(end..end, DOCUMENT, Kind::EndOfInput, true);
        }
        for (point, index) in self.points.queue.range_mut(first..).zip(first..) {
            if !point.is_in_run() {
                self.points.last_markup = self.points.popped + index;
            }
            if let Kind::End(end @ End { is_match: true, .. }) = &mut point.kind {
                let tag = cut_off.as_ref().filter(|tag| tag.start == point.span.start);
                end.unfinished_tag = tag.and_then(|tag| NonZeroU64::new(tag.end));
                self.matches[point.slot].end = Some(point.span.clone());
            }
        }
        self.join_text(first);
    }

    /// Gives each of the token's points a span. At the `end` of the input or of a fragment, there is no token.
    fn give_spans(&mut self, records: &Records, input: Excerpt<'_>, end: Option<u64>) {
        let Current { span: token, is_passed, first, .. } = &self.token;
        let (queue, closed) = (&mut self.points.queue, &self.closed);
        let mut at = end.unwrap_or_else(|| {
            if *is_passed { token.end } else { past_space(token.clone(), input) }
        });
        let mut first_floating = *first;
        for index in *first..queue.len() {
            let element = Element::new(records, input, queue[index].slot);
            let id = element.attribute_tag_span().start;
            let is_copy_of_it = |point: &Point| {
                point.is_start()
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
                    if element.is_html(Name::SELECT)
                        && is_select_tag(input.bytes(token.clone())) =>
                {
                    (end.lacks_tag, point.span) = (false, token.clone());
                }
                Kind::End(end) => {
                    let is_scaffold = records[point.slot].note == SCAFFOLD;
                    (end.lacks_tag, end.reopens) =
                        (!element.ends_itself() && !is_scaffold, reopens);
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

    /// Moves the head's end, if it has come, back to `</head>`. Returns the index of the first point that moved.
    fn end_head(&mut self) -> Option<usize> {
        let (head, tag) = self.held.head_end.clone()?;
        let queue = &mut self.points.queue;
        let is_its_end =
            |&index: &usize| matches!(queue[index].kind, Kind::End(_)) && queue[index].slot == head;
        let end = (self.token.first..queue.len())
            .find(is_its_end)
            .and_then(|index| queue.remove(index))?;
        let index = queue.partition_point(|point| point.span.end <= tag.start);
        queue.insert(index, Point { span: tag, ..end });
        self.held.head_end = None;
        Some(index)
    }

    /// Likewise moves the ends at the end of input back to `</body>` and `</html>`.
    fn end_body(&mut self, records: &Records) -> Option<usize> {
        let (body, html) = self.held.body_end.take()?;
        let queue = &mut self.points.queue;
        let first = queue.partition_point(|point| point.span.end <= body.start);
        let mut tail = Vec::from(queue.split_off(first));
        // What the whitespace has reopened is no part of the page that an edit sees.
        let copies = HashSet::<Slot>::from_iter(
            tail.iter().filter(|point| point.is_start()).map(|point| point.slot),
        );
        tail.retain(|point| {
            !matches!(point.kind, Kind::Start { .. } | Kind::End(_))
                || !copies.contains(&point.slot)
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
    fn join_text(&mut self, index: usize) {
        if index + 1 != self.points.queue.len() {
            return;
        }
        let mut last = self.points.queue.iter_mut().rev();
        if let (Some(Point { span: more, slot, kind: Kind::Text(added, rules), .. }), Some(before)) =
            (last.next(), last.next())
            && let Kind::Text(content, own_rules) = &mut before.kind
            && (content.end, *own_rules, before.slot) == (added.start, *rules, *slot)
        {
            (before.span.end, content.end) = (more.end, added.end);
            self.points.queue.pop_back();
        }
    }
}

/// In a `select`, such a start tag acts as its end tag.
fn is_select_tag(token: &[u8]) -> bool {
    matches!(crate::tokenize(token).next(), Some(Token::StartTag(tag)) if tag.is("select"))
}

/// What text implies comes after its leading whitespace, and after a byte order mark.
fn past_space(token: Range<u64>, input: Excerpt<'_>) -> u64 {
    let text = input.characters(token.clone(), Rules::whatwg(Some(Context::Text), Nul::Drop));
    let rest = text.after(if token.start == 0 { text.byte_order_mark_len() } else { 0 });
    rest.map_or(token.end, |rest| rest.span().start + rest.space_len() as u64)
}
