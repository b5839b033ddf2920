//! The filter that finds edit points. It matches during tree construction, and keeps nothing of an
//! element that no selector matches and that has both its tags.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::points::{End, FormattingId, Kind, Point, Points};
use crate::construct::{CutOff, Origin};
use crate::names::Name;
use crate::select::{Matcher, Matches};
use crate::stream::{DOCUMENT, Element, Filter, Records, Slot, StreamOptions};
use crate::token::{Characters, StartTag, Token};

/// A record's note for a match, whose end the editor must hear of.
pub(super) const MATCH: u8 = 1;
/// The note for a match that is done with, and whose start tag was edited.
pub(super) const EDITED_TAG: u8 = 2;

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

/// What is known of a match, by its slot.
#[derive(Clone, Default)]
pub(super) struct Match {
    pub(super) selectors: SmallVec<[usize; 2]>,
    /// The span of its end, once that has come.
    pub(super) end: Option<Range<u64>>,
}

pub(super) struct Finder {
    pub(super) matcher: Matcher,
    pub(super) points: Points,
    pub(super) matches: Vec<Match>,
    pub(super) open_matches: usize,
    pub(super) wanted: Wanted,
    /// Whether a plain start or end can go without a point.
    pub(super) is_quiet: bool,
    /// The token that is being processed.
    pub(super) token: Range<u64>,
    /// Whether an end has gone without a point, so that later ones stand after the token.
    pub(super) is_token_passed: bool,
    /// How many points the queue had before the token.
    pub(super) first: usize,
    /// Whether the token's points are to be kept. Implied tags alone matter to no edit.
    pub(super) is_due: bool,
    /// The formatting elements that were left to be reopened before the token.
    pub(super) closed: Vec<(Name, FormattingId)>,
    /// A matched head and its `</head>`, at which it ends unless more goes into it later.
    pub(super) head_end: Option<(Slot, Range<u64>)>,
    /// Likewise `</body>` and `</html>`. The first is empty where only the second was written.
    pub(super) body_end: Option<(Range<u64>, Option<Range<u64>>)>,
    /// Where the tag starts that the input has ended in.
    pub(super) cut_off: Option<u64>,
    pub(super) has_body: bool,
}

impl Finder {
    pub(super) fn new(matcher: Matcher) -> Self {
        Self {
            matcher,
            points: Points { queue: VecDeque::with_capacity(16), ..Points::default() },
            matches: Vec::new(),
            open_matches: 0,
            wanted: Wanted::default(),
            is_quiet: true,
            token: 0..0,
            is_token_passed: false,
            first: 0,
            is_due: false,
            closed: Vec::new(),
            head_end: None,
            body_end: None,
            cut_off: None,
            has_body: false,
        }
    }

    /// Where the input is held from, because an element may end there.
    #[inline]
    pub(super) fn undecided_from(&self) -> Option<u64> {
        self.head_end
            .as_ref()
            .map(|(_, tag)| tag.start)
            .or(self.body_end.as_ref().map(|(tag, _)| tag.start))
    }

    /// Whether every point is the token's, and only ends an element that no edit has touched.
    pub(super) fn has_only_plain_ends(&self) -> bool {
        let is_plain = |point: &Point| {
            matches!(point.kind, Kind::End(End { is_match: false, has_edited_tag: false, .. }))
        };
        self.first == 0 && self.undecided_from().is_none() && self.points.queue.iter().all(is_plain)
    }

    /// Adds a point. One with an empty span is placed once the token has been processed.
    #[inline]
    pub(super) fn push(&mut self, span: Range<u64>, slot: Slot, kind: Kind, is_due: bool) {
        self.points.queue.push_back(Point {
            span,
            slot,
            kind,
            is_in_form: false,
            is_in_noscript: false,
        });
        (self.is_quiet, self.is_due) = (false, self.is_due | is_due);
    }

    #[inline(never)]
    fn push_start(&mut self, slot: Slot, parent: Slot, name: Name, origin: Origin) -> u8 {
        // A parser makes such a copy from the end tag, so there is no place at which to edit it.
        if origin == Origin::Adopted {
            return 0;
        }
        if let Some((head, tag)) = self.head_end.take_if(|(head, _)| *head == parent) {
            self.resume_head(tag, head);
        }
        // Whitespace can reopen formatting, and is no reason to end the body later.
        if origin == Origin::Written {
            self.reenter_body();
        }
        let matched = self.matcher.matched();
        let is_match = matched.any();
        if is_match {
            if self.matches.len() <= slot {
                self.matches.resize(slot + 1, Match::default());
            }
            let selectors = match *matched.indices() {
                [only] => SmallVec::from_buf_and_len([only, 0], 1),
                ref all => all.into(),
            };
            self.matches[slot] = Match { selectors, end: None };
            self.open_matches += 1;
        }
        self.has_body |= name == Name::BODY;
        // The only `br` that is implied is the one for `</br>`.
        let span =
            if origin == Origin::Written || name == Name::BR { self.token.clone() } else { 0..0 };
        // With the body, the rest can be passed on unread.
        let is_heard = name.skips_newline() || name == Name::BODY && self.matcher.is_about_head();
        self.push(span, slot, Kind::Start { is_match }, is_match || origin.is_copy() || is_heard);
        if is_match { MATCH } else { 0 }
    }

    /// More goes into the head, so its end tag was an early one.
    #[cold]
    fn resume_head(&mut self, span: Range<u64>, slot: Slot) {
        let index = self
            .points
            .queue
            .range(..self.first)
            .filter(|point| point.span.start < span.start)
            .count();
        let point =
            Point { span, slot, kind: Kind::EarlyEndTag, is_in_form: false, is_in_noscript: false };
        self.points.queue.insert(index, point);
        (self.first, self.is_due) = (self.first + 1, true);
    }

    #[inline(never)]
    fn push_end(&mut self, records: &Records, slot: Slot) {
        let record = &records[slot];
        let end = End {
            is_match: record.note == MATCH,
            has_edited_tag: record.note == EDITED_TAG,
            ..End::default()
        };
        self.open_matches -= usize::from(end.is_match);
        self.push(
            0..0,
            slot,
            Kind::End(end),
            end.is_match || !record.ends_itself && record.name.is_formatting(),
        );
    }
}

/// Whether the editor may have to hear of such an element's start, even if it is no match.
#[inline(always)]
fn is_notable(name: Name) -> bool {
    name.skips_newline() || name == Name::BODY
}

impl Filter for Finder {
    #[inline(always)]
    fn begin(&mut self, span: Range<u64>) {
        (self.token, self.is_token_passed) = (span, false);
    }

    #[inline(always)]
    fn start(&mut self, element: Element<'_>) -> u8 {
        let (name, origin) = (element.name_id(), element.origin());
        let is_match = self.matcher.start(element).any();
        if self.is_quiet && !is_match && origin == Origin::Written && !is_notable(name) {
            return 0;
        }
        self.push_start(element.slot(), element.parent_slot(), name, origin)
    }

    #[inline(always)]
    fn end(&mut self, records: &Records, slot: Slot) {
        if self.is_quiet & records[slot].ends_itself & (records[slot].note != MATCH) {
            // The head alone ends at a later token than its end tag, with no other end before it.
            self.is_token_passed = records[slot].name != Name::HEAD;
        } else {
            self.push_end(records, slot);
        }
    }

    #[inline(always)]
    fn text(&mut self, _: &Records, parent: Slot, text: &Characters<'_>, _: bool) {
        if !self.ignores_text() {
            let span = text.trimmed_span();
            self.push(span.clone(), parent, Kind::Text(span, text.rules()), self.wanted.text);
        }
    }

    fn markup(&mut self, _: &Records, parent: Slot, token: &Token<'_>) {
        if matches!(token, Token::Comment(_)) && (self.wanted.comments || !self.is_quiet) {
            self.push(token.span(), parent, Kind::Comment, self.wanted.comments);
        }
    }

    #[inline(always)]
    fn ignores_text(&self) -> bool {
        self.is_quiet & !self.wanted.text
    }

    #[inline(always)]
    fn keeps_slots(&self) -> bool {
        !self.points.queue.is_empty()
    }

    fn early_end_tag(&mut self, records: &Records, slot: Slot) {
        let (tag, is_match) = (self.token.clone(), records[slot].note == MATCH);
        if is_match && records[slot].name == Name::HEAD {
            (self.head_end, self.is_quiet) = (Some((slot, tag)), false);
        } else {
            self.push(tag, slot, Kind::EarlyEndTag, is_match);
        }
    }

    /// It matches as its element would if this were the only tag of that.
    #[cold]
    fn repeated_tag(&mut self, records: &Records, slot: Slot, tag: &StartTag<'_>) {
        let doctype = if records.is_quirks { "" } else { "<!DOCTYPE html>" };
        let mut matches =
            Matches::of_matcher(self.matcher.fresh(), StreamOptions::new().max_held(usize::MAX));
        let is_fed = matches.feed([doctype.as_bytes(), tag.raw()].concat()).is_ok();
        while is_fed && let Ok(Some(found)) = matches.next_match() {
            if found.element().is(&tag.name()) {
                self.push(tag.span(), slot, Kind::RepeatedTag(found.selectors().into()), true);
            }
        }
    }

    fn skip_newline(&mut self, span: Range<u64>) {
        self.push(span, DOCUMENT, Kind::SkippedNewline, true);
    }

    fn leave_body(&mut self, name: Name) {
        let tag = self.token.clone();
        match (&mut self.body_end, name) {
            (Some((body, html)), Name::HTML) => {
                (body.end, *html) = (body.end.min(tag.start), Some(tag))
            }
            (_, Name::BODY) if self.open_matches > 0 => self.body_end = Some((tag, None)),
            _ => return,
        }
        self.is_quiet = false;
    }

    fn reenter_body(&mut self) {
        self.is_due |= self.body_end.take().is_some();
    }

    fn cut_off(&mut self, cut: CutOff) {
        match cut {
            CutOff::Tag => {
                (self.cut_off, self.is_quiet, self.is_due) = (Some(self.token.start), false, true)
            }
            CutOff::Lacking(closer) => {
                self.push(self.token.end..self.token.end, DOCUMENT, Kind::Closer(closer), true)
            }
        }
    }
}
