//! What an element's edits write, worked out in full so that a refused one writes nothing.

use super::finder::Finder;
use super::marker::Point;
use super::render::{self, Sides};
use super::repeated::Made;
use super::{Error, tag, xhtml};
use crate::edit::{Context, EditError, Edits, Removal};
use crate::encoding::Encoder;
use crate::names::{Name, Role};
use crate::stream::Element;

/// The output is `outside.opening`, the start tag, `inside.opening`, the content, `inside.closing`, the
/// end tag and `outside.closing`. What replaces the element is its `inside.opening`.
pub(super) struct Plan {
    pub(super) outside: Sides,
    pub(super) inside: Sides,
    pub(super) removal: Removal,
    /// Whether the source's content is left out.
    pub(super) drops: bool,
    /// Whether its start tag is written otherwise than the source has it.
    pub(super) changes_tag: bool,
    /// The name for an end tag that is to be written in place of the source's.
    pub(super) new_end_tag: Option<String>,
    /// Whether the source closes it at once with `/>`, and it gains content.
    pub(super) must_open: bool,
    /// Whether its text was raw, or could be CDATA, and now stands where it would be read as markup.
    pub(super) escapes_text: bool,
    /// The inside of the element itself once it is edited, which a wrapper of its content may hide.
    pub(super) inner: Context,
    pub(super) made: Made,
}

impl Plan {
    /// The plan for the match at the front, which stands in `outer`. It is `None` if the edits can only be
    /// judged together with content that has not come yet.
    pub(super) fn new(
        finder: &Finder<'_>,
        point: &Point,
        outer: Context,
        edits: &Edits,
        encoder: Encoder,
    ) -> Result<Option<Self>, Error> {
        let element = finder.element(point.slot);
        let (namespace, old) = (element.namespace(), outer.inside(element));
        tag::check(edits, encoder)?;
        let outside = render::sides(edits.additions(false), outer, encoder)?;
        let inner = match (edits.removal, edits.name()) {
            (Removal::Nothing, Some(name)) => {
                renamed(old, outside.context.renamed(namespace, name)?)?
            }
            (Removal::Nothing, None) => outside.context.inside(element),
            _ => outside.context,
        };
        if outside.wraps && edits.removal == Removal::Nothing {
            outside.context.check_child(namespace, edits.name().unwrap_or(element.name()))?;
        }
        // In XHTML, only `/>` makes an element empty.
        let closes_at_once = element.ends_itself() && element.end_tag_span().is_none();
        let is_void = inner.html_name().is_void() && (closes_at_once || !inner.xhtml);
        // The first addition of content that is replaced may be a whole `body`.
        let mut additions = edits.additions(true).filter(|_| !is_void);
        let first = edits.drops_content.then(|| additions.next()).flatten();
        let first = edits.replacement().or(first.map(|first| (first.form, first.content)));
        let mut inside = render::sides(additions, inner, encoder)?;
        if let Some((form, content)) = first {
            inside.opening += &render::replacement(form, content, inner, encoder)?;
        }

        let gains_content = !inside.opening.is_empty() || !inside.closing.is_empty();
        let keeps_content = edits.removal != Removal::Everything && !edits.drops_content;
        let is_new_noscript = inside.context.is_in_noscript && !old.is_in_noscript;
        let is_raw = inner.holds_raw_text() && gains_content;
        if is_raw || is_new_noscript || keeps_content && !inside.context.reads_like(old) {
            let nothing = point.span.end..point.span.end;
            let kept = if keeps_content { finder.content_span() } else { Some(nothing) };
            let Some(kept) = kept else { return Ok(None) };
            if is_new_noscript {
                inside.context.check_source(&finder.source(point.span.start..kept.end))?;
            }
            if is_raw {
                let own = finder.points().text_in(kept.clone(), finder.input());
                inner.check_raw_text(&[&inside.opening, own, &inside.closing].concat())?;
            }
            check_children(finder, element, kept.end, inside.context)?;
        }

        let is_self_closed = closes_at_once && (old.xhtml || !old.html_name().is_void());
        let must_open = is_self_closed && gains_content && edits.removal == Removal::Nothing;
        let new_name = edits.name().filter(|_| !is_self_closed && !is_void || must_open);
        // XML minds the case of a name, and its prefix.
        let own_name = || match element.start_tag().filter(|_| old.xhtml) {
            Some(tag) => tag.raw_name().to_string(),
            None => element.name().to_owned(),
        };
        let new_end_tag = new_name.map(str::to_owned).or(must_open.then(own_name));
        let escapes_text = old.text_content().is_some() && inner.text_content().is_none()
            || old.role != Role::Html && inside.context.role == Role::Html && !old.xhtml;
        let mut plan = Self {
            outside,
            inside,
            removal: edits.removal,
            drops: !keeps_content,
            changes_tag: edits.removal == Removal::Nothing && (edits.changes_tag() || must_open),
            new_end_tag,
            must_open,
            escapes_text,
            inner,
            made: Made::default(),
        };
        if matches!(old.html_name(), Name::HTML | Name::BODY) {
            plan.made.note(edits.additions(false).chain(edits.additions(true)));
        }
        if old.xhtml && !edits.has_unchecked() {
            xhtml::check_plan(element, edits, &plan, finder.is_top(element.parent_slot()))?;
        }
        Ok(Some(plan))
    }

    /// Whether an end tag called `name`, which the source ignores, would now end something.
    pub(super) fn is_ended_by(&self, name: &str) -> bool {
        let end_tag = format!("</{name}>");
        let has_it = |sides: &Sides| sides.wraps && sides.closing.contains(&end_tag);
        has_it(&self.outside)
            || has_it(&self.inside)
            || self.new_end_tag.as_ref().is_some_and(|new| new.eq_ignore_ascii_case(name))
    }

    /// Whether the source's end tag is left out.
    pub(super) fn loses_end_tag(&self) -> bool {
        self.removal != Removal::Nothing || self.new_end_tag.is_some()
    }

    /// Whether it matters where the element ends.
    pub(super) fn acts_at_end(&self) -> bool {
        self.drops
            || self.loses_end_tag()
            || !self.inside.closing.is_empty()
            || !self.outside.closing.is_empty()
    }

    pub(super) fn minds_stray_end_tags(&self) -> bool {
        self.outside.wraps || self.inside.wraps || self.new_end_tag.is_some()
    }
}

/// On a stream the content is not known, so a new name must be able to hold whatever the old one could.
fn renamed(old: Context, new: Context) -> Result<Context, EditError> {
    let is_emptied = new.html_name().is_void() && !old.html_name().is_void();
    if is_emptied || new.text_content().is_some() && new.element != old.element {
        return Err(EditError::cannot_hold(new.html_name()));
    }
    Ok(new)
}

/// Checks that the elements in `parent`, which ends at `end`, read back in `context`.
fn check_children(
    finder: &Finder<'_>,
    parent: Element<'_>,
    end: u64,
    context: Context,
) -> Result<(), EditError> {
    let inside = finder.points().iter().skip(1).take_while(|point| point.span.start < end);
    let elements = inside.filter(|point| point.is_start()).map(|point| finder.element(point.slot));
    elements
        .filter(|child| child.parent_slot() == parent.slot())
        .try_for_each(|child| context.check_child(child.namespace(), child.name()))
}
