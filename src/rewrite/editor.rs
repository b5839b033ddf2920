//! Acting on edit points: passing them by, or making the caller's edits at them.

use std::ops::Range;

use smallvec::SmallVec;

use super::output::Output;
use super::plan::Plan;
use super::points::{End, Kind, Point};
use super::reader::Reader;
use super::{Error, render, tag};
use crate::construct::Origin;
use crate::edit::{Context, Edits, Removal};
use crate::names::{Name, Namespace};
use crate::stream::{Element, Slot};
use crate::token::Excerpt;
use crate::unescape::Nul;

pub(super) struct Editor {
    pub(super) out: Output,
    /// The matches that have not ended, outermost first.
    open: Vec<OpenMatch>,
    /// By selector, how many of them match it.
    open_counts: Vec<usize>,
    /// Which of them has its content left out.
    dropping: Option<usize>,
    /// Which of them have tags that a stray end tag could close.
    guarded: Vec<usize>,
}

/// What is left to do for a match whose start has been passed.
struct OpenMatch {
    slot: Slot,
    selectors: SmallVec<[usize; 2]>,
    /// Most edits are done with at the start tag, and have none.
    plan: Option<Box<Plan>>,
    has_edited_tag: bool,
}

/// What is open.
impl Editor {
    pub(super) fn new(out: Output) -> Self {
        Self { out, open: Vec::new(), open_counts: Vec::new(), dropping: None, guarded: Vec::new() }
    }

    #[inline]
    pub(super) fn is_dropping(&self) -> bool {
        self.dropping.is_some()
    }

    #[inline]
    pub(super) fn is_in_any_match(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn is_in_match(&self, selector: usize) -> bool {
        self.open_counts.get(selector).is_some_and(|&count| count > 0)
    }

    #[inline]
    pub(super) fn minds_stray_end_tags(&self) -> bool {
        !self.guarded.is_empty()
    }

    #[inline]
    pub(super) fn escapes_text(&self) -> bool {
        self.open.last().and_then(|open| open.plan.as_ref()).is_some_and(|plan| plan.escapes_text)
    }

    /// The plan for the element in `slot`, if that is the innermost match.
    fn plan_of(&self, slot: Slot) -> Option<&Plan> {
        self.open.last().filter(|open| open.slot == slot)?.plan.as_deref()
    }

    /// The inside of the element in `slot` as the output has it, at or beside `point`.
    fn context(&self, reader: &Reader<'_>, slot: Slot, point: &Point) -> Context {
        let own = self
            .plan_of(slot)
            .map_or_else(|| reader.context(slot, point), |plan| plan.inside.context);
        // An edit further out may have opened a `form` or a `noscript`.
        let Some(around) = self.guarded.last().and_then(|&index| self.open[index].plan.as_ref())
        else {
            return own;
        };
        let Context { is_in_form, is_in_noscript, .. } = around.inside.context;
        Context {
            is_in_form: own.is_in_form || is_in_form,
            is_in_noscript: own.is_in_noscript || is_in_noscript,
            ..own
        }
    }

    fn open_match(
        &mut self,
        reader: &Reader<'_>,
        slot: Slot,
        plan: Option<Box<Plan>>,
        has_edited_tag: bool,
    ) {
        let selectors = reader.finder().matches[slot].selectors.clone();
        for &selector in &selectors {
            self.open_counts.resize(self.open_counts.len().max(selector + 1), 0);
            self.open_counts[selector] += 1;
        }
        if plan.as_ref().is_some_and(|plan| plan.minds_stray_end_tags()) {
            self.guarded.push(self.open.len());
        }
        self.open.push(OpenMatch { slot, selectors, plan, has_edited_tag });
    }
}

/// Points that are not edited, though they may be in or at the end of what is.
impl Editor {
    /// Copies the source up to `offset`, unless it is being left out.
    #[inline]
    fn move_to(&mut self, offset: u64, input: Excerpt<'_>) {
        if self.is_dropping() {
            self.out.skip_to(offset, input)
        } else {
            self.out.keep_to(offset, input)
        }
    }

    pub(super) fn pass(&mut self, point: &Point, reader: &Reader<'_>) {
        let (span, element, input) =
            (point.span.clone(), reader.element(point.slot), reader.input());
        self.move_to(span.start, input);
        if matches!(point.kind, Kind::Closer(_))
            || matches!(point.kind, Kind::End(_))
                && reader.context(point.slot, point).text_content().is_some()
        {
            self.out.note_literal();
        }
        match point.kind {
            Kind::Start { is_match } => {
                if is_match {
                    self.open_match(reader, point.slot, None, false);
                }
                if !self.is_dropping() {
                    self.pass_start(span, element, input);
                }
            }
            Kind::End(end) if end.is_match => self.end_match(span, element, end, input),
            Kind::End(end) => self.pass_end(span, element, end, input),
            Kind::EarlyEndTag => self.pass_early_end_tag(span, element, input),
            _ if self.is_dropping() => {}
            Kind::StrayEndTag => self.pass_stray_end_tag(span, input),
            Kind::Text(ref content, mut rules)
                if self.plan_of(point.slot).is_some_and(|plan| plan.escapes_text) =>
            {
                // A piece of only NULs has no point and so stays, and chunking must not show.
                if rules.nul == Nul::Drop {
                    rules.nul = Nul::Keep;
                }
                self.out.skip_to(span.end, input);
                let text = input.characters(content.clone(), rules).text();
                self.out.write(&render::text(&text, self.out.encoder()));
            }
            Kind::SkippedNewline => self.out.keep_skipped_newline(span.end, input),
            Kind::ClosedFormatting(name, id) => {
                self.out.imply_formatting_end(id, name.spelling().unwrap_or_default())
            }
            Kind::Closer(closer) if self.out.is_unbroken() => self.out.imply(&[closer]),
            Kind::Closer(_)
            | Kind::RepeatedTag(_)
            | Kind::Text(..)
            | Kind::Comment
            | Kind::EndOfInput => {}
        }
    }

    fn pass_start(&mut self, span: Range<u64>, element: Element<'_>, input: Excerpt<'_>) {
        match element.attribute_tag() {
            Some(tag) if element.origin().is_copy() => {
                self.out.imply_copy(tag.span().start, &String::from_utf8_lossy(tag.raw()))
            }
            _ if span.is_empty() => self.out.imply(&["<", element.name(), ">"]),
            _ if element.namespace() == Namespace::Html && element.name_id().skips_newline() => {
                self.out.keep_to(span.end, input);
                self.out.note_pre();
            }
            _ => {}
        }
    }

    fn pass_end(&mut self, span: Range<u64>, element: Element<'_>, end: End, input: Excerpt<'_>) {
        let id = element.attribute_tag_span().start;
        match end {
            End { reopens: true, .. } if self.is_dropping() => self.out.sever(id),
            _ if self.is_dropping() => {}
            End { reopens: true, .. } => {
                self.out.imply_formatting_end(id, element.name());
                if end.has_edited_tag {
                    self.out.flush();
                }
            }
            End { lacks_tag: true, .. } => self.out.imply(&["</", element.name(), ">"]),
            End { .. } => self.out.keep_to(span.end, input),
        }
    }

    /// If such a tag cannot stay, one is written where its element ends.
    fn pass_early_end_tag(&mut self, span: Range<u64>, element: Element<'_>, input: Excerpt<'_>) {
        let is_dropping = self.is_dropping();
        let open = self.open.iter_mut().rfind(|open| open.slot == element.slot());
        let Some(plan) = open.and_then(|open| open.plan.as_mut()) else { return };
        // What belongs in a head goes there even after its end tag.
        let gains_content = !plan.inside.closing.is_empty() && element.name_id() != Name::HEAD;
        if is_dropping
            || gains_content
            || plan.new_end_tag.is_some()
            || plan.removal != Removal::Nothing
        {
            plan.new_end_tag.get_or_insert_with(|| element.name().to_owned());
            self.out.flush();
            self.out.skip_to(span.end, input);
        }
    }

    /// Drops the tag if it would close a wrapper or a renamed element.
    fn pass_stray_end_tag(&mut self, span: Range<u64>, input: Excerpt<'_>) {
        /// Looking further out than this would let nested edits take quadratic time.
        const NEAREST: usize = 64;
        let name = input.markup(span.clone()).end_tag().name();
        let mut plans = self
            .guarded
            .iter()
            .rev()
            .take(NEAREST)
            .filter_map(|&index| self.open[index].plan.as_ref());
        if plans.any(|plan| plan.is_ended_by(&name)) {
            self.out.skip_to(span.end, input);
        }
    }

    fn end_match(&mut self, span: Range<u64>, element: Element<'_>, end: End, input: Excerpt<'_>) {
        let Some(open) = self.open.pop() else { return };
        open.selectors.iter().for_each(|&selector| self.open_counts[selector] -= 1);
        let has_dropped = self.dropping.take_if(|dropping| *dropping == self.open.len()).is_some();
        self.guarded.pop_if(|guarded| *guarded == self.open.len());
        let end = End { has_edited_tag: open.has_edited_tag, ..end };
        let Some(plan) = open.plan else {
            self.out.text_content = None;
            return self.pass_end(span, element, end, input);
        };
        let (last, after) = (&plan.inside.closing, &plan.outside.closing);
        let loses_tag = plan.removal != Removal::Nothing || plan.new_end_tag.is_some();
        if loses_tag || !last.is_empty() {
            self.out.flush();
        } else if !after.is_empty() {
            self.out.flush_formatting();
        }
        self.out.write(last);
        self.out.text_content = None;
        if loses_tag {
            self.out.skip_to(span.end, input);
            if let Some(name) =
                plan.new_end_tag.as_ref().filter(|_| plan.removal == Removal::Nothing)
            {
                self.out.imply(&["</", name, ">"]);
                self.out.flush();
            }
            if end.reopens {
                self.out.sever(element.attribute_tag_span().start);
            }
        } else {
            self.pass_end(span, element, end, input);
            if !after.is_empty() {
                self.out.flush();
            }
        }
        self.out.write(after);
        // In `<td><svg><desc>a<td>`, the last tag ends the cell only because it is in the `desc`.
        if end.lacks_tag
            && element.namespace() != Namespace::Html
            && (loses_tag || has_dropped || !last.is_empty() || !after.is_empty())
        {
            self.out.flush_later();
        }
    }
}

/// Points that are edited. Nothing is written unless all of a node's edits can be made.
impl Editor {
    /// Makes the changes to attributes at a start tag of the source.
    #[inline(never)]
    pub(super) fn edit_tag(
        &mut self,
        span: Range<u64>,
        edits: &Edits,
        input: Excerpt<'_>,
    ) -> Result<(), Error> {
        if !edits.attributes.is_empty() {
            tag::check(edits, self.out.encoder())?;
            tag::write(input.markup(span).start_tag(), edits, false, input, &mut self.out);
        }
        Ok(())
    }

    /// Returns `false` if that needs more of the element's content.
    pub(super) fn edit_element(
        &mut self,
        point: &Point,
        edits: &Edits,
        reader: &Reader<'_>,
    ) -> Result<bool, Error> {
        let (span, element, input) =
            (point.span.clone(), reader.element(point.slot), reader.input());
        let outer = self.context(reader, element.parent_slot(), point);
        let Some(plan) = Plan::new(reader, point, outer, edits, self.out.encoder())? else {
            return Ok(false);
        };
        let (is_kept, before, first) =
            (edits.removal == Removal::Nothing, &plan.outside.opening, &plan.inside.opening);
        let changes_tag = is_kept && (edits.changes_tag() || plan.must_open);
        let written = element.start_tag().filter(|_| element.origin() == Origin::Written);
        let is_spelled_out = written.is_none()
            && (changes_tag || edits.drops_content || !first.is_empty() || plan.outside.wraps);
        self.out.keep_to(span.start, input);
        // In each of these, what comes next is no longer the token that implied the pending tags.
        if !before.is_empty() || !is_kept || edits.name().is_some() || is_spelled_out {
            self.out.flush();
        } else if !edits.are_only_to_attributes() {
            self.out.flush_formatting();
        }
        self.out.write(before);
        match written {
            _ if !is_kept => self.out.skip_to(span.end, input),
            Some(tag) => {
                if changes_tag {
                    tag::write(tag, edits, plan.must_open, input, &mut self.out);
                }
                self.out.keep_into_tag(span.end, input);
            }
            None if is_spelled_out => {
                let original = element.attribute_tag();
                let tag = original.map_or_else(
                    || format!("<{}>", element.name()),
                    |tag| String::from_utf8_lossy(tag.raw()).into(),
                );
                self.out.skip_to(span.end, input);
                self.out.write(&tag::spell_out(&tag, edits, self.out.encoder()));
                original.into_iter().for_each(|tag| self.out.rejoin(tag.span().start));
            }
            None => self.pass_start(span, element, input),
        }
        if is_kept {
            self.out.text_content = plan.inner.text_content();
            if plan.inner.html_name().skips_newline() {
                self.out.note_pre();
            }
        }
        self.out.write(first);
        self.dropping = (edits.removal == Removal::Everything || edits.drops_content)
            .then_some(self.open.len());
        self.open_match(reader, point.slot, Some(Box::new(plan)), changes_tag);
        Ok(true)
    }

    /// Edits the comment or the run of text at the front, which is `len` points.
    pub(super) fn edit_leaf(
        &mut self,
        len: usize,
        edits: &Edits,
        reader: &Reader<'_>,
    ) -> Result<(), Error> {
        let (points, input, encoder) = (&reader.points().queue, reader.input(), self.out.encoder());
        let (first, span) = (&points[0], points[0].span.start..points[len - 1].span.end);
        let context = self.context(reader, first.slot, first).for_adding();
        let sides = render::sides(edits.additions(false), context, encoder)?;
        let instead = edits
            .replacement()
            .map(|(form, added)| render::content(form, added, context, encoder))
            .transpose()?;
        if context.holds_raw_text() {
            let (start, end) = self
                .plan_of(first.slot)
                .map_or(("", ""), |plan| (&plan.inside.opening, &plan.inside.closing));
            let own = instead.as_deref().unwrap_or(reader.points().text_in(span.clone(), input));
            context.check_raw_text(&[start, &sides.opening, own, &sides.closing, end].concat())?;
        }
        self.out.keep_to(span.start, input);
        self.out.flush();
        self.out.text_content = context.text_content();
        self.out.write(&sides.opening);
        match &instead {
            Some(instead) => {
                self.out.skip_to(span.end, input);
                self.out.write(instead);
            }
            None => {
                points.range(..len).for_each(|point| self.pass(point, reader));
                self.out.keep_to(span.end, input);
                if let Some(Point { kind: Kind::Closer(closer), .. }) =
                    points.get(len).filter(|_| !sides.closing.is_empty())
                {
                    self.out.note_literal();
                    self.out.push(closer);
                }
            }
        }
        self.out.write(&sides.closing);
        self.out.text_content = self.plan_of(first.slot).and_then(|plan| plan.inner.text_content());
        Ok(())
    }

    /// Adds to the end of the document, once all points have passed.
    pub(super) fn append(&mut self, edits: &Edits, context: Context) -> Result<(), Error> {
        let appended = render::sides(edits.additions(true), context, self.out.encoder())?.closing;
        if !appended.is_empty() {
            self.out.flush_at_end();
            self.out.write(&appended);
        }
        Ok(())
    }
}
