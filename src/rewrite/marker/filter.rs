//! Making points of what tree construction tells the filter.

use std::ops::Range;

use smallvec::SmallVec;

use super::points::{End, Kind, Point};
use super::{EDITED_TAG, MATCH, Marker, Match, SCAFFOLD, Snippet};
use crate::construct::{CutOff, Note, Origin, Subject};
use crate::names::Name;
use crate::select::Matches;
use crate::stream::{DOCUMENT, Element, Filter, Records, Slot, StreamOptions};
use crate::token::{Characters, StartTag, Token};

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

impl Marker {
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
