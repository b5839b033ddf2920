//! Making an element's edits at its start, and preparing those that wait for its end.

use std::borrow::Cow;
use std::ops::Range;

use super::end::Ending;
use super::{Editor, joined};
use crate::construct::Origin;
use crate::names::{Name, Namespace};
use crate::rewrite::cue::{self, Context, Cue, CueKind, Cues, Start};
use crate::rewrite::edits::{Edits, Removal, Side};
use crate::rewrite::{EditError, Error};
use crate::token::Excerpt;

/// What an element's edits write, worked out in full so that a refused one writes nothing.
struct Opening {
    /// The element that the content is in once the edits are made.
    inner: Context,
    before: Vec<u8>,
    /// What follows the start tag, or stands for the whole element.
    first: Vec<u8>,
    /// Whether the editor's splices apply.
    changes_tag: bool,
    /// The edited tag of an implied element, in case it must be written.
    spelled_out: Vec<u8>,
    ending: Option<Box<Ending>>,
}

impl Editor {
    /// Makes `edits` to the element at the front of `cues`.
    pub(super) fn edit_element(&mut self, cues: &mut Cues, edits: &Edits) -> Result<(), Error> {
        let Some(Cue { span, kind: CueKind::Start(start) }) = cues.front() else { return Ok(()) };
        let opening = self.plan(span, start, cues, edits)?;
        self.write_opening(span, start, &opening, edits);
        let is_dropping = edits.removal == Removal::Everything || edits.drops_content;
        self.dropping = is_dropping.then_some(self.open.len());
        self.open_match(start, opening.ending, opening.changes_tag);
        cues.pop();
        Ok(())
    }

    /// Makes `edits` that change only attributes to a start tag of the source, and keeps no record of
    /// its element. It is the most common edit, and takes half as long this way.
    pub(in crate::rewrite) fn edit_tag(
        &mut self,
        span: Range<u64>,
        edits: &Edits,
    ) -> Result<(), Error> {
        if edits.changes_tag() {
            let tag = self.out.page.text().markup(span.clone()).start_tag();
            self.splices.plan(tag, edits, false, self.renderer())?;
            if !self.out.is_unbroken() {
                self.out.keep_to(span.start);
            }
            self.splices
                .iter()
                .for_each(|(part, bytes)| self.out.splice(part.start, part.end, bytes));
        }
        Ok(())
    }

    /// Makes the changes to attributes. Any other edit was for the element, at its first tag.
    pub(super) fn edit_repeated_tag(
        &mut self,
        cues: &mut Cues,
        edits: &Edits,
    ) -> Result<(), Error> {
        let Some(Cue { span, .. }) = cues.front() else { return Ok(()) };
        let mut changes = Edits::default();
        edits.attributes().for_each(|(name, value)| changes.change_attribute(name, value));
        self.edit_tag(span.clone(), &changes)?;
        cues.pop();
        Ok(())
    }

    fn plan(
        &mut self,
        span: &Range<u64>,
        start: &Start,
        cues: &Cues,
        edits: &Edits,
    ) -> Result<Opening, Error> {
        let (renderer, is_removed) = (self.renderer(), edits.removal == Removal::Everything);
        let inner = inner_context(start, edits, self.scripting)?;
        let render = |side, context| renderer.content(edits.additions(side), context);
        let before = render(Side::Before, start.outer)?;
        let first = match is_removed {
            true => render(Side::Instead, start.outer)?,
            false => render(Side::First, inner)?,
        };

        let implied;
        let tag = match start.tag(span, self.out.page.text()) {
            Some(tag) => tag,
            None => {
                implied = format!("<{}>", start.name);
                Excerpt::of_text(&implied).whole().start_tag()
            }
        };
        // An element that the source closes at once must be given an end tag if it gains content.
        let is_self_closed = start.inner.namespace != Namespace::Html && tag.self_closing();
        let must_open = is_self_closed && edits.adds_inside();
        let mut ending = None;
        if edits.adds_content() || edits.removal != Removal::Nothing || edits.name().is_some() {
            let stays_empty = is_self_closed || inner.html_name().is_void();
            ending = Some(Box::new(Ending {
                removal: edits.removal,
                last: if is_removed { Vec::new() } else { render(Side::Last, inner)? },
                after: render(Side::After, start.outer)?,
                name: edits.name().map_or(start.name.clone(), |name| name.to_owned().into()),
                replaces_end_tag: must_open || edits.name().is_some() && !stays_empty,
                escapes_text: start.inner.text_content.is_some() && inner.text_content.is_none(),
                around_raw_text: self.around_raw_text(cues, edits, inner)?,
            }));
        }

        let changes_tag = edits.removal == Removal::Nothing && (edits.changes_tag() || must_open);
        let is_written = start.origin == Origin::Written;
        if changes_tag || !is_written {
            self.splices.plan(tag, edits, must_open, renderer)?;
        }
        let spelled_out = if is_written { Vec::new() } else { self.spell_out(tag.raw()) };
        Ok(Opening { inner, before, first, changes_tag, spelled_out, ending })
    }

    fn write_opening(
        &mut self,
        span: &Range<u64>,
        start: &Start,
        opening: &Opening,
        edits: &Edits,
    ) {
        let Opening { inner, before, first, changes_tag, spelled_out, .. } = opening;
        let (is_kept, is_written) =
            (edits.removal == Removal::Nothing, start.origin == Origin::Written);
        let is_spelled_out =
            !is_written && (*changes_tag || edits.drops_content || !first.is_empty());
        self.out.keep_to(span.start);
        // In each of these, what comes next is no longer the token that implied the owed tags.
        if !before.is_empty() || !is_kept || edits.name().is_some() || is_spelled_out {
            self.out.settle();
        } else if edits.adds_content() {
            self.out.settle_formatting();
        }
        self.out.write(before);
        if !is_kept {
            self.out.skip_to(span.end);
        } else if is_written {
            for (part, bytes) in self.splices.iter().filter(|_| *changes_tag) {
                self.out.splice(part.start, part.end, bytes);
            }
            self.out.splice(span.end, span.end, b"");
        } else if is_spelled_out {
            self.out.splice(span.start, span.end, spelled_out);
            start.original.iter().for_each(|original| self.out.rejoin(original.0));
        } else {
            self.pass_start(span, start);
        }
        if is_kept {
            self.out.text_content = inner.text_content;
            if inner.html_name().skips_newline() {
                self.out.note_pre();
            }
        }
        self.out.write(first);
    }

    /// A `tag` that is not in the page, with the planned splices made.
    fn spell_out(&self, tag: &[u8]) -> Vec<u8> {
        let (encoder, mut out, mut copied) = (self.out.page.encoder(), Vec::new(), 0);
        for (part, bytes) in self.splices.iter().chain([(tag.len() as u64..0, &[][..])]) {
            encoder.encode(&String::from_utf8_lossy(&tag[copied..part.start as usize]), &mut out);
            out.extend_from_slice(bytes);
            copied = part.end as usize;
        }
        out
    }

    /// Checks the whole text that a script or the like is to have, and returns what is added around its own.
    fn around_raw_text(
        &self,
        cues: &Cues,
        edits: &Edits,
        inner: Context,
    ) -> Result<[String; 2], EditError> {
        if !inner.holds_raw_text() || !edits.adds_inside() || edits.removal == Removal::Everything {
            return Ok(Default::default());
        }
        let around = [Side::First, Side::Last].map(|side| joined(edits, side));
        let own = cues.element().filter(|_| !edits.drops_content);
        let own = own.map_or(Cow::Borrowed(""), |own| cue::text_of(own, self.out.page.text()));
        self.renderer().check_raw_text(&[&around[0], &*own, &around[1]].concat(), inner)?;
        Ok(around)
    }
}

/// The element that the content of `start` is in once `edits` are made.
fn inner_context(start: &Start, edits: &Edits, scripting: bool) -> Result<Context, EditError> {
    let Some(name) = edits.name().filter(|_| edits.removal == Removal::Nothing) else {
        return Ok(if edits.removal == Removal::Nothing { start.inner } else { start.outer });
    };
    let (old, mut new) = (start.inner, Context { name: Name::of(name), ..start.inner });
    new.text_content = new.html_name().text_content(scripting);
    let namespace = match old.namespace {
        Namespace::Html => new.name.namespace_in_html(),
        foreign if start.outer.namespace == foreign && !new.name.always_breaks_out() => foreign,
        _ => new.name.namespace_in_html(),
    };
    if namespace != old.namespace {
        return Err(EditError::invalid_name(name));
    }
    let is_emptied = new.html_name().is_void() && !old.html_name().is_void();
    if is_emptied || new.text_content.is_some() && new.name != old.name {
        return Err(EditError::cannot_hold(new.name));
    }
    Ok(new)
}
