//! Acting on edit points: passing them by, or making the caller's edits at them.

use super::finder::Finder;
use super::marker::{End, Extent, Kind, Point};
use super::open::OpenMatches;
use super::output::Output;
use super::plan::Plan;
use super::{Error, render, repeated, tag, xhtml};
use crate::construct::{Origin, Subject};
use crate::edit::{Context, EditError, Edits, Removal};
use crate::names::{Name, Namespace};
use crate::stream::{DOCUMENT, Element, Slot};
use crate::token::Excerpt;
use crate::unescape::Nul;

/// What it takes to act on one point.
pub(super) struct Editor<'e> {
    point: &'e Point,
    /// The point's element, or a leaf's parent.
    element: Element<'e>,
    input: Excerpt<'e>,
    finder: &'e Finder<'e>,
    open: &'e mut OpenMatches,
    out: &'e mut Output,
}

impl<'e> Editor<'e> {
    /// The editor of the point at the front.
    pub(super) fn new(
        finder: &'e Finder<'e>,
        open: &'e mut OpenMatches,
        out: &'e mut Output,
    ) -> Option<Self> {
        let point = finder.points().front()?;
        let (element, input) = (finder.element(point.slot), finder.input());
        Some(Self { point, element, input, finder, open, out })
    }

    /// The plan for the element in `slot`, if that is the innermost match.
    fn plan_of(&self, slot: Slot) -> Option<&Plan> {
        self.open.innermost().filter(|open| open.0 == slot).map(|open| open.1)
    }

    /// The inside of the element in `slot` as the output has it, at or beside the point.
    fn context(&self, slot: Slot) -> Context {
        let planned = self.plan_of(slot).map(|plan| plan.inside.context);
        let mut context = planned.unwrap_or_else(|| self.finder.context(slot, self.point));
        // An edit further out may have opened a `form` or a `noscript`.
        if let Some(around) = self.open.guarded().next() {
            context.is_in_form |= around.inside.context.is_in_form;
            context.is_in_noscript |= around.inside.context.is_in_noscript;
        }
        context
    }

    fn open_match(&mut self, plan: Option<Box<Plan>>) {
        self.open.push(self.point.slot, &self.finder.found(self.point.slot).selectors, plan);
    }

    /// Returns whether a selector matches the repeated tag that has not matched its element before.
    fn open_late(&mut self) -> bool {
        self.open.add_late(self.element, self.finder.selectors(self.point))
    }

    fn keep_point(&mut self) {
        self.out.keep_to(self.point.span.end, self.input);
    }

    fn skip_point(&mut self) {
        self.out.skip_to(self.point.span.end, self.input);
    }
}

/// Points that are not edited, though they may be in or at the end of what is.
impl Editor<'_> {
    pub(super) fn pass(&mut self) {
        let (point, is_dropping) = (self.point, self.open.is_dropping());
        if is_dropping {
            self.out.skip_to(point.span.start, self.input);
        } else {
            self.out.keep_to(point.span.start, self.input);
        }
        if matches!(point.kind, Kind::Closer(_))
            || matches!(point.kind, Kind::End(_))
                && self.finder.context(point.slot, point).text_content().is_some()
        {
            self.out.note_literal();
        }
        if matches!(point.kind, Kind::Start { is_match: true }) {
            self.open_match(None);
        }
        match point.kind {
            Kind::End(end) if end.is_match => self.end_match(end),
            Kind::End(end) => self.pass_end(end),
            Kind::RepeatedTag(_) => _ = self.open_late(),
            Kind::EarlyEndTag => self.pass_early_end_tag(),
            _ if is_dropping => {}
            Kind::Start { .. } => self.pass_start(),
            Kind::StrayEndTag => self.pass_stray_end_tag(),
            Kind::Text(ref content, mut rules)
                if self.plan_of(point.slot).is_some_and(|plan| plan.escapes_text) =>
            {
                // A piece of only NULs has no point and so stays, and chunking must not show.
                if rules.nul == Nul::Drop {
                    rules.nul = Nul::Keep;
                }
                self.skip_point();
                let text = self.input.characters(content.clone(), rules).text();
                self.out.write(&render::text(&text, self.context(point.slot), self.out.encoder()));
            }
            Kind::SkippedNewline => self.out.keep_skipped_newline(point.span.end, self.input),
            Kind::ClosedFormatting(name, id) => {
                self.out.imply_formatting_end(id, name.spelling().unwrap_or_default())
            }
            Kind::Closer(closer) if self.out.is_unbroken() => self.out.imply(&[closer]),
            _ => {}
        }
    }

    /// Checks what shows only at the `end` of an edited match.
    pub(super) fn check_end(&self, end: End) -> Result<(), EditError> {
        let Some(plan) = self.plan_of(self.point.slot) else { return Ok(()) };
        let (element, offset) =
            (self.element.name(), Some(self.element.attribute_tag_span().start));
        if plan.drops && self.finder.found(self.point.slot).extent == Extent::Spilled {
            return Err(EditError::Misnested { element: element.into(), offset });
        }
        if self.finder.is_xhtml() && end.lacks_tag && plan.acts_at_end() {
            let reason = format!("the page does not close this <{element}>, so edit it as HTML");
            return Err(EditError::not_xml(reason).at(offset));
        }
        Ok(())
    }

    fn pass_start(&mut self) {
        match self.element.attribute_tag() {
            Some(tag) if self.element.origin().is_copy() => {
                self.out.imply_copy(tag.span().start, &String::from_utf8_lossy(tag.raw()))
            }
            _ if self.point.span.is_empty() => self.out.imply(&["<", self.element.name(), ">"]),
            _ if self.element.html_name().skips_newline() => {
                self.keep_point();
                self.out.note_pre();
            }
            _ => {}
        }
    }

    fn pass_end(&mut self, end: End) {
        let (id, name) = (self.element.attribute_tag_span().start, self.element.name());
        match end {
            End { reopens: true, .. } if self.open.is_dropping() => self.out.sever(id),
            _ if self.open.is_dropping() => {}
            End { reopens: true, .. } => {
                self.out.imply_formatting_end(id, name);
                if end.has_edited_tag {
                    self.out.flush();
                }
            }
            End { lacks_tag: true, .. } if self.finder.is_xhtml() => {}
            End { lacks_tag: true, .. } => self.out.imply(&["</", name, ">"]),
            End { .. } => self.keep_point(),
        }
    }

    /// If such a tag cannot stay, one is written where its element ends.
    fn pass_early_end_tag(&mut self) {
        let is_dropping = self.open.is_dropping();
        let Some(Some(plan)) = self.open.plan_mut(self.point.slot) else { return };
        // What belongs in a head goes there even after its end tag.
        let gains_content = !plan.inside.closing.is_empty() && self.element.name_id() != Name::HEAD;
        if is_dropping || gains_content || plan.loses_end_tag() {
            plan.new_end_tag.get_or_insert_with(|| self.element.name().to_owned());
            self.out.flush();
            self.skip_point();
        }
    }

    /// Drops the tag if it would close a wrapper or a renamed element.
    fn pass_stray_end_tag(&mut self) {
        /// Looking further out than this would let nested edits take quadratic time.
        const NEAREST: usize = 64;
        let name = self.input.markup(self.point.span.clone()).end_tag().name();
        if self.open.guarded().take(NEAREST).any(|plan| plan.is_ended_by(&name)) {
            self.skip_point();
        }
    }

    fn end_match(&mut self, end: End) {
        let Some(plan) = self.open.pop() else {
            self.out.set_text_content(None);
            return self.pass_end(end);
        };
        if let (Some(tag_end), true) = (end.unfinished_tag, plan.drops) {
            self.out.skip_to(tag_end.get(), self.input);
        }
        let (last, after) = (&plan.inside.closing, &plan.outside.closing);
        let changes_end = plan.loses_end_tag() || !last.is_empty();
        if changes_end {
            self.out.flush();
        } else if !after.is_empty() {
            self.out.flush_formatting();
        }
        self.out.write(last);
        self.out.set_text_content(None);
        if plan.loses_end_tag() {
            self.skip_point();
            if let (Some(name), Removal::Nothing) = (&plan.new_end_tag, plan.removal) {
                self.out.imply(&["</", name, ">"]);
                self.out.flush();
            }
            if end.reopens {
                self.out.sever(self.element.attribute_tag_span().start);
            }
        } else {
            self.pass_end(End { has_edited_tag: plan.changes_tag, ..end });
            if !after.is_empty() {
                self.out.flush();
            }
        }
        self.out.write(after);
        // In `<td><svg><desc>a<td>`, the last tag ends the cell only because it is in the `desc`.
        if end.lacks_tag
            && self.element.namespace() != Namespace::Html
            && (changes_end || plan.drops || !after.is_empty())
        {
            self.out.flush_later();
        }
    }
}

/// Points that are edited. Nothing is written unless all of a node's edits can be made.
impl Editor<'_> {
    /// Returns `false` if that needs more of the element's content.
    pub(super) fn edit_element(&mut self, edits: &Edits) -> Result<bool, Error> {
        let (element, outer) = (self.element, self.context(self.element.parent_slot()));
        let Some(plan) = Plan::new(self.finder, self.point, outer, edits, self.out.encoder())?
        else {
            return Ok(false);
        };
        let (is_kept, before, first) =
            (edits.removal == Removal::Nothing, &plan.outside.opening, &plan.inside.opening);
        let written = element.start_tag().filter(|_| element.origin() == Origin::Written);
        let is_spelled_out = written.is_none()
            && (plan.changes_tag || edits.drops_content || !first.is_empty() || plan.outside.wraps);
        self.out.keep_to(self.point.span.start, self.input);
        // In each of these, what comes next is no longer the token that implied the pending tags.
        if !before.is_empty() || !is_kept || edits.name().is_some() || is_spelled_out {
            self.out.flush();
        } else if !edits.are_only_to_attributes() {
            self.out.flush_formatting();
        }
        self.out.write(before);
        match written {
            _ if !is_kept => self.skip_point(),
            Some(tag) => {
                if plan.changes_tag {
                    tag::write(tag, edits, plan.must_open, self.input, self.out);
                }
                self.out.keep_into_tag(self.point.span.end, self.input);
            }
            None if is_spelled_out => {
                let original = element.attribute_tag();
                let tag = original.map_or_else(
                    || format!("<{}>", element.name()),
                    |tag| String::from_utf8_lossy(tag.raw()).into(),
                );
                self.skip_point();
                self.out.write(&tag::spell_out(&tag, edits, self.out.encoder()));
                original.into_iter().for_each(|tag| self.out.rejoin(tag.span().start));
            }
            None => self.pass_start(),
        }
        if is_kept {
            self.out.set_text_content(plan.inner.text_content());
            if plan.inner.html_name().skips_newline() {
                self.out.note_pre();
            }
        }
        self.out.write(first);
        self.open_match(Some(Box::new(plan)));
        Ok(true)
    }

    pub(super) fn edit_repeated_tag(&mut self, edits: &Edits) -> Result<(), Error> {
        let (has_new_selector, encoder) = (self.open_late(), self.out.encoder());
        tag::check(edits, encoder)?;
        let outer = self.finder.context(self.element.parent_slot(), self.point);
        if !edits.are_only_to_attributes()
            && let Some(plan) = self.open.plan_mut(self.point.slot)
        {
            if plan.is_none() {
                *plan = Plan::new(self.finder, self.point, outer, &Edits::default(), encoder)?
                    .map(Box::new);
            }
            if let Some(plan) = plan {
                let name = self.element.name();
                repeated::extend(plan, name, outer, edits, has_new_selector, encoder)?;
            }
        }
        let mut changes = Edits::default();
        changes.attributes = edits.attributes.clone();
        tag::edit(self.point.span.clone(), &changes, self.input, self.out)
    }

    /// Edits the comment or the run of text at the front, which is `len` points.
    pub(super) fn edit_leaf(&mut self, len: usize, edits: &Edits) -> Result<(), Error> {
        let (points, input, encoder) = (self.finder.points(), self.input, self.out.encoder());
        let (parent, span) = (self.point.slot, self.point.span.start..points[len - 1].span.end);
        let context = self.context(parent).for_adding();
        let sides = render::sides(edits.additions(false), context, encoder)?;
        let instead = edits
            .replacement()
            .map(|(form, added)| render::content(form, added, context, encoder))
            .transpose()?;
        if context.holds_raw_text() {
            let (start, end) = self
                .plan_of(parent)
                .map_or(("", ""), |plan| (&plan.inside.opening, &plan.inside.closing));
            let own = instead.as_deref().unwrap_or(points.text_in(span.clone(), input));
            context.check_raw_text(&[start, &sides.opening, own, &sides.closing, end].concat())?;
        }
        if context.xhtml {
            let added = [&sides.opening, instead.as_deref().unwrap_or_default(), &sides.closing];
            xhtml::check_added(self.element, &added.concat(), self.finder.is_top(parent))?;
        }
        self.out.keep_to(span.start, input);
        self.out.flush();
        self.out.set_text_content(context.text_content());
        self.out.write(&sides.opening);
        if let Some(instead) = &instead {
            self.out.skip_to(span.end, input);
            self.out.write(instead);
        } else {
            for point in points.range(..len) {
                self.point = point;
                self.pass();
            }
            self.keep_point();
            if let Some(Point { kind: Kind::Closer(closer), .. }) =
                points.get(len).filter(|_| !sides.closing.is_empty())
            {
                self.out.note_literal();
                self.out.push(closer);
            }
        }
        self.out.write(&sides.closing);
        self.out.set_text_content(self.plan_of(parent).and_then(|plan| plan.inner.text_content()));
        Ok(())
    }

    /// Passes the end of the input, and adds `edits` to the end of the document.
    pub(super) fn finish(&mut self, edits: &Edits) -> Result<(), Error> {
        self.pass();
        if !edits.is_empty() {
            let top = self.finder.context(DOCUMENT, self.point);
            let table = self.finder.marker().implied_table_part();
            let context = table.map_or(top, |name| top.named(Namespace::Html, name));
            let sides = render::sides(edits.additions(true), context, self.out.encoder())?;
            if context.xhtml {
                xhtml::check_added(self.element, &sides.closing, self.finder.is_top(DOCUMENT))?;
            }
            if !sides.closing.is_empty() {
                self.out.flush_at_end();
                self.out.write(&sides.closing);
            }
        }
        self.out.pass_on(self.input);
        Ok(())
    }
}
