//! The look that every token gets: the selectors see its elements, and it is told whether it matters.

use std::ops::Range;

use super::{Detail, State, Watch, missing_closer};
use crate::select::Matcher;
use crate::stream::{Element, Event, Structure};
use crate::token::{Excerpt, Token};

impl State {
    /// Shows the token's events to the selectors, and returns whether it is to make cues.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        token: Token<'_>,
        structure: &mut Structure,
        matcher: &mut Matcher,
        input: Excerpt<'_>,
        detail: Detail,
    ) -> bool {
        let mut is_cue = self.follows_pre || detail == Detail::Everything;
        let body_end = self.body_end.take();
        match token {
            Token::StartTag(_) => is_cue |= structure.is_repeated(),
            Token::EndTag(tag) => {
                is_cue |= structure.parse().end_tag_owner().is_some_and(|slot| self.is_match(slot));
                if !structure.has_event() && ends_body(input, tag.span()) {
                    self.is_after_body = true;
                    self.body_end =
                        body_end.or((self.open_matches > 0).then_some(tag.span().start));
                }
            }
            Token::Data(data) if data.discarded().is_some() && data.raw() != "</>" => {
                (self.body_end, self.cut_off) = (body_end, Some(data.span().start));
            }
            Token::Comment(comment) => self.comment_closer = missing_closer(comment.raw()),
            _ => {}
        }
        is_cue | (structure.has_event() && self.survey_events(structure, matcher, input, detail))
    }

    #[inline(always)]
    pub(super) fn survey_events(
        &mut self,
        structure: &mut Structure,
        matcher: &mut Matcher,
        input: Excerpt<'_>,
        detail: Detail,
    ) -> bool {
        let mut is_cue = false;
        while let Some(event) = structure.next_event(input) {
            is_cue |= match event {
                Event::StartElement(element) => {
                    let matched = matcher.start(element);
                    for &selector in matched.indices() {
                        self.matched.push((element.slot(), selector));
                    }
                    matched.any() || element.origin().is_copy() || element.id().skips_newline()
                }
                Event::EndElement(element) => self.survey_end(element),
                Event::Characters(_) => detail == Detail::Leaves && self.open_matches > 0,
                Event::Comment(_) => detail == Detail::Leaves,
                Event::Doctype(_) | Event::Pi(_) => false,
            };
        }
        is_cue
    }

    #[inline(always)]
    fn survey_end(&mut self, element: Element<'_>) -> bool {
        let may_be_dormant = element.end_tag_span().is_none() && element.id().is_formatting();
        match self.watches.get_mut(element.slot()) {
            Some(Watch::Match(_)) => true,
            Some(watch) if !may_be_dormant => {
                *watch = Watch::Nothing;
                false
            }
            _ => may_be_dormant,
        }
    }

    #[inline]
    pub(super) fn is_match(&self, slot: usize) -> bool {
        matches!(self.watches.get(slot), Some(Watch::Match(_)))
    }
}

#[cold]
fn ends_body(input: Excerpt<'_>, end_tag: Range<u64>) -> bool {
    let tag = input.markup(end_tag).end_tag();
    tag.is("body") || tag.is("html")
}
