//! Recording a match on a stream, with all that it holds and the matches among that.
//!
//! Matches that nest share one tree, so nothing is copied twice.

use std::ops::Range;

use super::Subtree;
use crate::arena::{NodeId, Spot};
use crate::construct::Subject;
use crate::names::{Name, Namespace};
use crate::stream::{Element, Error, Event, StreamOptions};
use crate::tree::{Assembler, Content};

#[derive(Clone)]
pub(super) struct Capture {
    recorder: Assembler<'static>,
    max_size: usize,
    /// By slot, where the next child of each open element goes, if it is being recorded.
    spots: Vec<Option<Spot>>,
    /// The slots of the elements that have not ended, from the outermost match on.
    open: Vec<usize>,
    /// Where the outermost match starts in the stream.
    offset: u64,
    found: Vec<Found>,
    /// How many of those have been handed out.
    taken: usize,
    selectors: Vec<usize>,
}

#[derive(Clone)]
struct Found {
    node: NodeId,
    span: Option<Range<u64>>,
    /// Its part of `Capture::selectors`.
    selectors: Range<usize>,
}

impl Capture {
    pub(super) fn new(options: &StreamOptions) -> Self {
        Self {
            recorder: Assembler::for_recording(options.settings.scripting),
            max_size: options.settings.max_held.min(Assembler::MAX_SIZE),
            spots: Vec::new(),
            open: Vec::new(),
            offset: 0,
            found: Vec::new(),
            taken: 0,
            selectors: Vec::new(),
        }
    }

    pub(super) fn reset(&mut self) {
        self.forget_matches(false);
        self.spots.clear();
        self.open.clear();
    }

    fn forget_matches(&mut self, is_quirks: bool) {
        self.recorder.clear(is_quirks);
        self.found.clear();
        self.selectors.clear();
        self.taken = 0;
    }

    #[inline]
    pub(super) fn start(&mut self, element: Element<'_>, matched: &[usize]) {
        if !self.open.is_empty() {
            self.record_start(element, matched);
        } else if !matched.is_empty() {
            self.forget_matches(element.is_quirks());
            self.offset = element.span().map_or(self.offset, |span| span.start);
            self.record_start(element, matched);
        }
    }

    fn record_start(&mut self, element: Element<'_>, matched: &[usize]) {
        self.open.push(element.slot());
        // What a table moves out of a match is no part of it, but can be a match of its own.
        let spot = match self.spot_in(element.parent_slot()) {
            Some(spot) => spot,
            None if !matched.is_empty() => self.top_for(element),
            None => return,
        };
        let node = self.recorder.record_element(spot, element);
        self.spots.resize(self.spots.len().max(element.slot() + 1), None);
        self.spots[element.slot()] = Some(Spot::end_of(node));
        self.set_table(element, Some(node));
        if !matched.is_empty() {
            let first = self.selectors.len();
            self.selectors.extend(matched);
            let selectors = first..self.selectors.len();
            self.found.push(Found { node, span: element.span(), selectors });
        }
    }

    /// Where a match goes that is in no other.
    fn top_for(&mut self, element: Element<'_>) -> Spot {
        /// As far as visible text looks for a `pre`.
        const MAX_ANCESTORS: usize = 64;

        let top = Spot::end_of(NodeId::ROOT);
        let is_pre = |it: Element<'_>| it.html_name().is_preformatted();
        if !element.ancestors().take(MAX_ANCESTORS).any(is_pre) {
            return top;
        }
        let pre = self.recorder.element(top, (Namespace::Html, Name::PRE), Default::default(), &[]);
        Spot::end_of(pre)
    }

    /// Takes any event but an element's start.
    #[inline]
    pub(super) fn record(&mut self, event: Event<'_>) {
        let Some(&innermost) = self.open.last() else { return };
        match (event, self.spot_in(innermost)) {
            (Event::EndElement(element), spot) => {
                self.open.pop();
                if spot.is_some() {
                    self.spots[innermost] = None;
                    self.set_table(element, None);
                }
            }
            (Event::Characters(text), _) => {
                if let Some(spot) = text.parent().and_then(|parent| self.spot_in(parent.slot())) {
                    self.recorder.record_text(spot, &text.text());
                }
            }
            (Event::Comment(it), Some(spot)) => {
                self.recorder.record(spot, Content::Comment, it.raw())
            }
            (Event::Pi(it), Some(spot)) => self.recorder.record(spot, Content::Pi, it.raw()),
            _ => {}
        }
    }

    fn spot_in(&self, slot: usize) -> Option<Spot> {
        *self.spots.get(slot)?
    }

    /// While a table is open, whatever its parent gains has been moved out of it, and goes before it.
    fn set_table(&mut self, element: Element<'_>, table: Option<NodeId>) {
        if element.is_html(Name::TABLE)
            && let Some(Some(spot)) = self.spots.get_mut(element.parent_slot())
        {
            spot.before = table;
        }
    }

    /// Nothing is recorded once this fails, so it goes on failing.
    #[inline]
    pub(super) fn check_size(&self) -> Result<(), Error> {
        if self.recorder.size() + self.found.len() * size_of::<Found>() > self.max_size {
            return Err(Error::HoldLimit { offset: self.offset, limit: self.max_size });
        }
        Ok(())
    }

    #[inline]
    pub(super) fn has_finished_match(&self) -> bool {
        self.open.is_empty() && self.taken < self.found.len()
    }

    pub(super) fn take(&mut self) -> Option<Subtree<'_>> {
        let Found { node, span, selectors } = self.found.get(self.taken)?.clone();
        self.taken += 1;
        let element = self.recorder.document().get(node)?.as_element()?;
        Some(Subtree { element, matched: &self.selectors[selectors], span })
    }
}
