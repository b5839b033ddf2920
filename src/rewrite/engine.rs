//! The rewriter's loop: find a point, offer its node to the caller, make the edits, and move on.
//!
//! A point is a tag, text or comment that an edit may touch. [`Finder`] queues the points, [`Editor`] acts on the
//! front one, and [`Output`] copies the source up to it, or skips that source while a match is being dropped.

use std::mem;

use super::editor::Editor;
use super::finder::Finder;
use super::marker::{Kind, Point, Wanted};
use super::open::OpenMatches;
use super::output::Output;
use super::view::{Element, Node, View};
use super::{Error, tag, xhtml};
use crate::edit::{Edits, Form, NodeEditor, Side};
use crate::encoding::Then;
use crate::select::Matcher;
use crate::stream::{self, StreamOptions};

/// How much may have been passed on unread. Past this it is read, so that memory stays constant.
const MAX_UNREAD: usize = 1024 * 1024;

/// Which nodes the caller is offered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Elements,
    /// Also comments, and the text in matches.
    Nodes,
}

enum Phase {
    Editing,
    /// Nothing more can match, so the source is passed on unread. It is read after all only if something
    /// is appended to the document, for the tags that must be closed first.
    Skimming,
    /// The source is passed on unedited, because of this error.
    PassingOn(Error),
    /// All the output has been made. The error is the one that it was passed on for, if any.
    Finished(Option<Error>),
    Failed(Error),
}

/// Whether the caller has been given the node at the front of the points.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    NotMade,
    Made(Mode),
    MadeWithContent,
}

pub(super) struct Engine<'a> {
    phase: Phase,
    finder: Finder<'a>,
    open: OpenMatches,
    out: Output,
    offer: Offer,
    /// The edits to the node that was offered.
    edits: Edits,
    /// What goes at the end of the document.
    appendix: Edits,
    is_closed: bool,
    passes_on_at_limit: bool,
    /// The selectors whose matches are offered only with their content.
    content_selectors: Vec<usize>,
}

/// Input and output.
impl<'a> Engine<'a> {
    /// An engine over all of `html`, or else over what it is fed.
    #[inline(always)]
    pub(super) fn new(
        html: Option<&'a str>,
        matcher: Matcher,
        options: StreamOptions,
        out: Output,
    ) -> Self {
        Self {
            phase: Phase::Editing,
            open: OpenMatches::default(),
            out,
            offer: Offer::NotMade,
            edits: Edits::default(),
            appendix: Edits::default(),
            is_closed: html.is_some(),
            passes_on_at_limit: false,
            content_selectors: Vec::new(),
            finder: Finder::new(html, matcher, options),
        }
    }

    /// Starts on another page.
    pub(super) fn reset(&mut self, options: StreamOptions, out: Output) {
        let fresh = Self::new(None, self.finder.marker().fresh_matcher(), options, out);
        let Self { passes_on_at_limit, content_selectors, .. } = mem::replace(self, fresh);
        (self.passes_on_at_limit, self.content_selectors) = (passes_on_at_limit, content_selectors);
    }

    /// Replaces the output, before any input.
    pub(super) fn write_to(&mut self, out: Output) {
        self.out = out;
    }

    pub(super) fn pass_on_at_limit(&mut self, passes_on: bool) {
        self.passes_on_at_limit = passes_on;
    }

    pub(super) fn hold_content(&mut self, selectors: Vec<usize>) {
        self.content_selectors = selectors;
    }

    pub(super) fn passed_on(&self) -> Option<&Error> {
        match &self.phase {
            Phase::PassingOn(error) | Phase::Finished(Some(error)) => Some(error),
            _ => None,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Finished(_))
    }

    pub(super) fn offset(&self) -> u64 {
        self.finder.settled()
    }

    pub(super) fn is_xhtml(&self) -> bool {
        self.finder.is_xhtml()
    }

    pub(super) fn check_open(&self) -> Result<(), Error> {
        if self.is_closed { Err(stream::Error::Closed.into()) } else { Ok(()) }
    }

    /// Takes a chunk, and then more or none.
    pub(super) fn feed(&mut self, chunk: &[u8], then: Then) -> Result<(), Error> {
        self.check_open()?;
        self.out.stop_lending(self.finder.input());
        match self.phase {
            Phase::Editing => self.decode(chunk, then).unwrap_or_else(|error| self.fail(error)),
            Phase::Skimming => {
                // The driver keeps an error, which matters only if something is appended.
                let _ =
                    self.finder.catch_up(Some(MAX_UNREAD.min(self.finder.max_held() / 2) as u64));
                let _ = self.decode(chunk, then);
                self.out.note_passed_on(self.finder.input());
            }
            _ => self.out.keep_unread(chunk),
        }
        if matches!(then, Then::End) {
            self.is_closed = true;
            self.finder.close();
        }
        self.check_failed()
    }

    fn decode(&mut self, chunk: &[u8], then: Then) -> Result<(), Error> {
        let (kept, mut fed) = (self.out.offset(), Ok(()));
        let decoded = self.out.decode(chunk, then, |text| {
            fed = self.finder.feed(text, kept);
            fed.is_ok()
        });
        decoded.map_err(|encoding| Error::UnsupportedEncoding { encoding })?;
        Ok(fed?)
    }

    /// Adds to the end of the document.
    pub(super) fn append(&mut self, form: Form, content: &str) {
        if self.is_finished() {
            self.fail(Error::AppendedTooLate);
        }
        self.appendix.add(Side::End, form, content);
    }

    pub(super) fn take_output(&mut self) -> &[u8] {
        self.out.take(self.finder.input())
    }

    pub(super) fn put_back(&mut self, output: &[u8]) {
        self.out.put_back(output);
    }

    pub(super) fn into_unwritten(mut self) -> Vec<u8> {
        self.out.pass_on(self.finder.input());
        self.take_output().to_vec()
    }

    pub(super) fn take_text(&mut self) -> String {
        self.out.take_text()
    }

    #[cold]
    fn fail(&mut self, error: Error) {
        let is_limit = matches!(error, Error::Limit(_) | Error::UnsupportedEncoding { .. });
        self.phase = if is_limit && self.passes_on_at_limit {
            self.out.pass_on(self.finder.input());
            Phase::PassingOn(error)
        } else {
            Phase::Failed(error)
        };
    }

    fn check_failed(&self) -> Result<(), Error> {
        if let Phase::Failed(error) = &self.phase { Err(error.clone()) } else { Ok(()) }
    }
}

/// The loop.
impl Engine<'_> {
    /// Makes the edits to the last node, and moves on to the next element that matches.
    #[inline(always)]
    pub(super) fn next_element(&mut self) -> Result<Option<Element<'_>>, Error> {
        Ok(self.lend(Mode::Elements)?.map(|(view, edits)| NodeEditor::new(view, edits)))
    }

    /// Likewise to the next element, text or comment.
    pub(super) fn next_node(&mut self) -> Result<Option<Node<'_>>, Error> {
        Ok(self.lend(Mode::Nodes)?.map(|(view, edits)| view.into_node(edits)))
    }

    #[inline(always)]
    fn lend(&mut self, mode: Mode) -> Result<Option<(View<'_>, &mut Edits)>, Error> {
        if !self.advance(mode)? {
            return Ok(None);
        }
        let view = View::new(&self.finder, &self.open, self.offer == Offer::MadeWithContent);
        Ok(view.map(|view| (view, &mut self.edits)))
    }

    /// Works until a node to offer is at the front of the points. Returns `false` if the input ran out
    /// first, after writing all that no edit can touch any more.
    #[inline(never)]
    fn advance(&mut self, mode: Mode) -> Result<bool, Error> {
        if matches!(self.phase, Phase::Editing) {
            self.out.stop_lending(self.finder.input());
            match self.find_node(mode) {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(error) => self.fail(error),
            }
        }
        self.pause().map(|()| false)
    }

    /// Does all that the input so far allows, now that it has no more nodes to offer.
    fn pause(&mut self) -> Result<(), Error> {
        let paused = match self.phase {
            Phase::Editing => self.write_settled(),
            Phase::Skimming if self.is_closed => self.finish_skimming(),
            _ => Ok(()),
        };
        paused.unwrap_or_else(|error| self.fail(error));
        if let (Phase::PassingOn(error), true) = (&self.phase, self.is_closed) {
            self.phase = Phase::Finished(Some(error.clone()));
        }
        self.check_failed()
    }

    fn write_settled(&mut self) -> Result<(), Error> {
        let (settled, input) = (self.finder.settled(), self.finder.input());
        if self.open.is_dropping() {
            self.out.skip_to(settled, input);
        } else {
            self.out.keep_last_to(settled, input);
        }
        self.check_held((input.end() - self.out.offset()) as usize)
    }

    #[inline]
    fn find_node(&mut self, mode: Mode) -> Result<bool, Error> {
        if self.edits.wants_content {
            return self.offer_content();
        }
        if self.offer != Offer::NotMade
            && !self.make_edits().map_err(|error| error.at(self.finder.settled()))?
        {
            return Ok(false);
        }
        while self.read_until(|finder| finder.marker().is_front_certain())? {
            let Some(point) = self.finder.points().front() else {
                if self.starts_skimming(mode) || !self.finder.read(self.wanted(mode))? {
                    break;
                }
                continue;
            };
            let is_offered = match point.kind {
                Kind::EndOfInput => return self.finish().map(|()| false),
                Kind::End(end) if end.is_match => {
                    let editor = Editor::new(&self.finder, &mut self.open, &mut self.out);
                    editor.map_or(Ok(()), |editor| editor.check_end(end)).map(|()| false)?
                }
                _ if self.open.is_dropping() => false,
                Kind::Start { is_match: true } | Kind::RepeatedTag(_)
                    if self.holds_content(point) =>
                {
                    return self.offer_content();
                }
                Kind::Start { is_match } => is_match,
                Kind::RepeatedTag(_) => true,
                Kind::Comment => mode == Mode::Nodes,
                Kind::Text(..) if mode == Mode::Nodes && !self.open.is_empty() => {
                    if !self.read_until(|finder| finder.marker().has_whole_run())? {
                        break;
                    }
                    true
                }
                _ => false,
            };
            if is_offered {
                self.offer = Offer::Made(mode);
                return Ok(true);
            }
            self.pass_front();
        }
        Ok(false)
    }

    fn holds_content(&self, point: &Point) -> bool {
        self.content_selectors.iter().any(|index| self.finder.selectors(point).contains(index))
    }

    /// Offers the match at the front once it has ended. Returns `false` if the input ran out first.
    fn offer_content(&mut self) -> Result<bool, Error> {
        let has_ended = self.read_content()?;
        if has_ended {
            // If the caller's code runs again, it would otherwise insert everything twice.
            self.edits.clear();
            self.offer = Offer::MadeWithContent;
        }
        Ok(has_ended)
    }

    #[inline]
    fn wanted(&self, mode: Mode) -> Wanted {
        Wanted {
            text: mode == Mode::Nodes && !self.open.is_empty()
                || self.open.innermost().is_some_and(|(_, plan)| plan.escapes_text),
            comments: mode == Mode::Nodes,
            stray_end_tags: self.open.guarded().next().is_some(),
            everything: false,
            no_last_ends: self.appendix.is_empty() && self.out.is_unbroken(),
        }
    }

    #[inline(never)]
    fn pass_front(&mut self) {
        if let Some(mut editor) = Editor::new(&self.finder, &mut self.open, &mut self.out) {
            editor.pass();
        }
        self.finder.pop();
    }

    /// Makes the edits to the node that was offered. Returns `false` if they need more input.
    #[inline]
    fn make_edits(&mut self) -> Result<bool, Error> {
        self.edits.check()?;
        if !self.out.knows_encoding() && !self.edits.is_ascii() {
            return Ok(false);
        }
        if self.finder.is_xhtml()
            && let Some(point) = self.finder.points().front()
        {
            xhtml::check_tags(self.finder.element(point.slot), &self.edits)?;
        }
        let is_all =
            self.offer == Offer::Made(Mode::Elements) && self.edits.are_only_to_attributes();
        // This is the most common edit, and its element's end needs no point. That saves a third of its work.
        if is_all && let Some(&Point { ref span, slot, .. }) = self.finder.lone_start_tag() {
            tag::edit(span.clone(), &self.edits, self.finder.input(), &mut self.out)?;
            self.finder.forget_match(slot, !self.edits.attributes.is_empty());
        } else if !self.edit_node()? {
            return Ok(false);
        }
        self.edits.clear();
        self.offer = Offer::NotMade;
        Ok(true)
    }

    #[inline(never)]
    fn edit_node(&mut self) -> Result<bool, Error> {
        let points = self.finder.points();
        let (len, edits) = (points.run().count().max(1), &self.edits);
        let editor = Editor::new(&self.finder, &mut self.open, &mut self.out);
        let Some((point, mut editor)) = points.front().zip(editor) else { return Ok(true) };
        match point.kind {
            _ if edits.is_empty() => {
                (0..len).for_each(|_| self.pass_front());
                return Ok(true);
            }
            Kind::Start { .. } if editor.edit_element(edits)? => {}
            Kind::Start { .. } => return Ok(self.read_content()? && self.edit_node()?),
            Kind::RepeatedTag(_) => editor.edit_repeated_tag(edits)?,
            _ => editor.edit_leaf(len, edits)?,
        }
        (0..len).for_each(|_| self.finder.pop());
        Ok(true)
    }

    /// Reads ahead to the end of the match at the front. Returns `false` if the input ran out first.
    fn read_content(&mut self) -> Result<bool, Error> {
        self.read_until(|finder| finder.end_span().is_some())
    }

    /// Likewise until `is_enough`.
    #[inline]
    fn read_until(&mut self, is_enough: impl Fn(&Finder<'_>) -> bool) -> Result<bool, Error> {
        while !is_enough(&self.finder) {
            if !self.read_ahead()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let has_read = self.finder.read(Wanted::ALL)?;
        self.check_held(self.finder.points().len() * size_of::<Point>()).map(|()| has_read)
    }

    fn check_held(&self, bytes: usize) -> Result<(), Error> {
        let limit = self.finder.max_held();
        if bytes > limit {
            return Err(stream::Error::HoldLimit { offset: self.finder.settled(), limit }.into());
        }
        Ok(())
    }

    /// Acts on the last point.
    #[cold]
    fn finish(&mut self) -> Result<(), Error> {
        if let Some(mut editor) = Editor::new(&self.finder, &mut self.open, &mut self.out) {
            editor.finish(&self.appendix)?;
        }
        self.phase = Phase::Finished(None);
        Ok(())
    }

    #[inline]
    fn starts_skimming(&mut self, mode: Mode) -> bool {
        let is_done = self.finder.marker().is_done() && mode == Mode::Elements;
        if is_done && self.open.is_empty() && self.appendix.is_empty() {
            self.out.keep_to(self.finder.settled(), self.finder.input());
            if self.out.is_unbroken() {
                self.out.pass_on(self.finder.input());
                self.phase = Phase::Skimming;
                return true;
            }
        }
        false
    }

    fn finish_skimming(&mut self) -> Result<(), Error> {
        if !self.appendix.is_empty() {
            self.finder.catch_up(None)?;
            let (points, end) = (self.finder.points(), self.finder.input().end());
            if points.back().is_some_and(|last| last.span.start < end) {
                return Err(Error::AppendedTooLate);
            }
            (1..points.len()).for_each(|_| self.pass_front());
        }
        self.finish()
    }
}
