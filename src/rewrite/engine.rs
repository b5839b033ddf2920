//! What stands between the reader, the caller and the editor.

use super::Error;
use super::editor::Editor;
use super::finder::Wanted;
use super::output::{Buffer, Output};
use super::points::{Kind, Point};
use super::reader::Reader;
use super::view::{Comment, Element, Node, Text, View};
use crate::edit::Edits;
use crate::error;
use crate::select::Matcher;
use crate::stream::{DOCUMENT, StreamOptions};

/// Which nodes the caller is offered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Elements,
    /// Also comments, and the text in matches.
    Nodes,
}

/// Whether the caller has been given the node at the front of the points.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    NotMade,
    Made(Mode),
    MadeWithContent,
}

pub(super) struct Engine<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) editor: Editor,
    /// The edits to the node that was offered.
    edits: Edits,
    offer: Offer,
    /// What goes at the end of the document.
    pub(super) appendix: Edits,
    pub(super) is_closed: bool,
    pub(super) is_finished: bool,
}

impl<'a> Engine<'a> {
    /// An engine over all of `html`, or else over what its driver is fed.
    #[inline(always)]
    pub(super) fn new(
        html: Option<&'a str>,
        matcher: Matcher,
        options: StreamOptions,
        buffer: Buffer,
    ) -> Self {
        Self {
            editor: Editor::new(Output::new(buffer)),
            is_closed: html.is_some(),
            edits: Edits::default(),
            offer: Offer::NotMade,
            appendix: Edits::default(),
            is_finished: false,
            reader: Reader::new(html, matcher, options),
        }
    }

    /// Makes the edits to the last node, and works until one to offer is at the front of the points.
    /// Returns `false` if the input ran out first, after writing all that no edit can touch any more.
    #[inline]
    pub(super) fn advance(&mut self, mode: Mode) -> Result<bool, Error> {
        if self.editor.out.is_in_input() {
            self.editor.out.copy_from_input(self.reader.input());
        }
        if !self.editor.out.is_passing() && self.find_node(mode)? {
            return Ok(true);
        }
        if self.editor.out.is_passing() {
            self.finish_passing()?;
        } else {
            let (settled, input) = (self.reader.settled(), self.reader.input());
            if self.editor.is_dropping() {
                self.editor.out.skip_to(settled, input);
            } else {
                self.editor.out.keep_last_to(settled, input);
            }
            self.check_held((self.reader.input().end() - self.editor.out.at) as usize)?;
        }
        Ok(false)
    }

    /// The element that is to be offered.
    #[inline(always)]
    pub(super) fn element(&mut self) -> Option<Element<'_>> {
        let (reader, edits) = (&self.reader, &mut self.edits);
        let point = reader.front()?;
        let element = reader.element(point.slot);
        let tag = match point.kind {
            Kind::Start { .. } => element.attribute_tag(),
            _ => Some(reader.input().markup(point.span.clone()).start_tag()),
        };
        let view = View { reader, point, has_content: self.offer == Offer::MadeWithContent };
        Some(Element { view, name: element.name(), namespace: element.namespace(), tag, edits })
    }

    /// The node that is to be offered.
    pub(super) fn node(&mut self) -> Option<Node<'_>> {
        if !matches!(self.reader.front()?.kind, Kind::Text(..) | Kind::Comment) {
            return self.element().map(Node::Element);
        }
        let (reader, editor, edits) = (&self.reader, &self.editor, &mut self.edits);
        let point = reader.front()?;
        Some(match point.kind {
            Kind::Comment => Node::Comment(Comment {
                token: reader.input().markup(point.span.clone()).comment(),
                editor,
                edits,
            }),
            _ => Node::Text(Text { reader, point, editor, edits }),
        })
    }

    #[inline]
    fn find_node(&mut self, mode: Mode) -> Result<bool, Error> {
        if self.edits.wants_content {
            let has_ended = self.read_until(|reader| reader.content_span().is_some())?;
            if has_ended {
                // The caller's code runs again, and would otherwise insert everything twice.
                self.edits.clear();
                self.offer = Offer::MadeWithContent;
            }
            return Ok(has_ended);
        }
        if self.offer != Offer::NotMade
            && !self.make_edits().map_err(|error| error.at(self.reader.settled()))?
        {
            return Ok(false);
        }
        loop {
            if !self.read_until(|reader| !reader.is_front_uncertain())? {
                return Ok(false);
            }
            let Some(point) = self.reader.front() else {
                let is_passing = self.reader.finder().matcher.is_about_head()
                    && mode == Mode::Elements
                    && self.try_passing();
                if !is_passing && self.reader.read(self.wanted(mode))? {
                    continue;
                } else {
                    return Ok(false);
                }
            };
            let is_offered = match point.kind {
                Kind::EndOfInput => return self.finish().map(|()| false),
                _ if self.editor.is_dropping() => false,
                Kind::Start { is_match } => is_match,
                Kind::RepeatedTag(_) => true,
                Kind::Comment => mode == Mode::Nodes,
                Kind::Text(..) if mode == Mode::Nodes && self.editor.is_in_any_match() => {
                    if !self.read_until(|reader| reader.has_whole_run())? {
                        return Ok(false);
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
    }

    #[inline]
    fn wanted(&self, mode: Mode) -> Wanted {
        Wanted {
            text: mode == Mode::Nodes && self.editor.is_in_any_match()
                || self.editor.escapes_text(),
            comments: mode == Mode::Nodes,
            stray_end_tags: self.editor.minds_stray_end_tags(),
            everything: false,
            no_last_ends: self.appendix.is_empty() && self.editor.out.is_unbroken(),
        }
    }

    fn pass_front(&mut self) {
        if let Some(point) = self.reader.pop() {
            self.editor.pass(&point, &self.reader);
        }
    }

    /// Makes the edits to the node that was offered. Returns `false` if they need more input.
    #[inline]
    fn make_edits(&mut self) -> Result<bool, Error> {
        if let Some(error) = &self.edits.error {
            return Err(error.clone().into());
        }
        if !self.editor.out.knows_encoding() && !self.edits.is_ascii() {
            return Ok(false);
        }
        let is_all =
            self.offer == Offer::Made(Mode::Elements) && self.edits.are_only_to_attributes();
        // This is the most common edit, and its element's end needs no point.
        if is_all && let Some(&Point { ref span, slot, .. }) = self.reader.lone_start_tag() {
            self.editor.edit_tag(span.clone(), &self.edits, self.reader.input())?;
            self.reader.forget_match(slot, !self.edits.attributes.is_empty());
        } else if !self.edit_node()? {
            return Ok(false);
        }
        self.edits.clear();
        self.offer = Offer::NotMade;
        Ok(true)
    }

    #[inline(never)]
    fn edit_node(&mut self) -> Result<bool, Error> {
        let Some(point) = self.reader.front() else { return Ok(true) };
        let len = if point.is_in_run() { self.reader.points().run().count() } else { 1 };
        match point.kind {
            _ if self.edits.is_empty() => {
                (0..len).for_each(|_| self.pass_front());
                return Ok(true);
            }
            Kind::Start { .. } if self.editor.edit_element(point, &self.edits, &self.reader)? => {}
            Kind::Start { .. } => {
                return Ok(self.read_until(|reader| reader.content_span().is_some())?
                    && self.edit_node()?);
            }
            // Any other edit was for the element, at its first tag.
            Kind::RepeatedTag(_) => {
                let mut changes = Edits::default();
                changes.attributes = self.edits.attributes.clone();
                self.editor.edit_tag(point.span.clone(), &changes, self.reader.input())?;
            }
            _ => self.editor.edit_leaf(len, &self.edits, &self.reader)?,
        }
        (0..len).for_each(|_| _ = self.reader.pop());
        Ok(true)
    }

    /// Reads ahead until `is_enough`. Returns `false` if the input ran out first.
    #[inline]
    fn read_until(&mut self, is_enough: impl Fn(&Reader<'_>) -> bool) -> Result<bool, Error> {
        while !is_enough(&self.reader) {
            if !self.read_ahead()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn read_ahead(&mut self) -> Result<bool, Error> {
        let has_read = self.reader.read(Wanted {
            text: true,
            comments: true,
            stray_end_tags: true,
            everything: true,
            no_last_ends: false,
        })?;
        self.check_held(self.reader.points().queue.len() * size_of::<Point>()).map(|()| has_read)
    }

    fn check_held(&self, bytes: usize) -> Result<(), Error> {
        let limit = self.reader.driver.parse.settings().max_held;
        if bytes > limit {
            Err(error::Error::HoldLimit { offset: self.reader.settled(), limit }.into())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn finish(&mut self) -> Result<(), Error> {
        let Some(point) = self.reader.pop() else { return Ok(()) };
        self.editor.pass(&point, &self.reader);
        if !self.appendix.is_empty() {
            self.editor.append(&self.appendix, self.reader.context(DOCUMENT, &point))?;
        }
        self.editor.out.pass(self.reader.input());
        self.is_finished = true;
        Ok(())
    }
}

/// Once nothing can match, the source is passed on unread. It is read after all only if something is
/// appended to the document, for the tags that must be closed first.
impl Engine<'_> {
    fn try_passing(&mut self) -> bool {
        if !self.reader.finder().has_body
            || self.editor.is_in_any_match()
            || !self.appendix.is_empty()
        {
            return false;
        }
        let (out, input) = (&mut self.editor.out, self.reader.input());
        out.keep_to(self.reader.settled(), input);
        if out.is_unbroken() {
            if out.at < input.end() {
                out.note_tail(input.bytes(out.at..input.end()));
            }
            out.pass(input);
        }
        out.is_passing()
    }

    /// Reads what has been passed on, up to the points at the end of the input.
    pub(super) fn catch_up(&mut self) -> Result<(), error::Error> {
        while self.reader.read(Wanted::default())? && !self.reader.driver.is_finished() {
            // Only what closes the last token still matters.
            let finder = &mut self.reader.driver.parse.sink.filter;
            finder
                .points
                .queue
                .retain(|point| matches!(point.kind, Kind::Closer(_)) && !point.is_in_noscript);
        }
        Ok(())
    }

    fn finish_passing(&mut self) -> Result<(), Error> {
        if self.is_finished || !self.is_closed || self.appendix.is_empty() {
            self.is_finished = self.is_closed;
            return Ok(());
        }
        self.catch_up()?;
        let end = self.reader.input().end();
        if self.reader.points().queue.back().is_some_and(|last| last.span.start < end) {
            return Err(Error::AppendedTooLate);
        }
        while self.reader.points().queue.len() > 1 {
            self.pass_front();
        }
        self.finish()
    }
}
