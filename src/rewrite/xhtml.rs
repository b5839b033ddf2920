//! Checking that the edits on a stream leave XHTML well-formed.

use std::iter;

use super::plan::Plan;
use crate::edit::{EditError, Edits, Removal, xml};
use crate::stream::{DOCUMENT, Element};

/// Whether `element` or one around it declares `prefix`.
fn declares(element: Option<Element<'_>>, prefix: &str) -> bool {
    let mut tags = iter::successors(element, Element::parent).filter_map(|it| it.attribute_tag());
    tags.any(|tag| xml::declared(tag).any(|own| own == prefix.as_bytes()))
}

/// The same inside `element`, once it has had `edits`.
fn declares_inside(element: Element<'_>, edits: &Edits, prefix: &str) -> bool {
    let is_new = |(name, value): (&str, Option<&str>)| {
        value.and(name.strip_prefix("xmlns:")) == Some(prefix)
    };
    match edits.removal {
        Removal::Nothing => edits.attributes.iter().any(is_new) || declares(Some(element), prefix),
        _ => declares(element.parent(), prefix),
    }
}

/// Checks the changes to an element's own tags.
pub(super) fn check_tags(element: Element<'_>, edits: &Edits) -> Result<(), EditError> {
    let inside = |prefix: &str| declares_inside(element, edits, prefix);
    for (name, value) in edits.attributes.iter() {
        value.map_or(Ok(()), |value| xml::check_attribute(name.into(), value, &inside))?;
    }
    edits.name().map_or(Ok(()), |name| xml::check_name(name.into(), &inside))?;
    let goes = |name: &str| match edits.removal {
        Removal::Nothing => edits.attributes.get(name) == Some(None),
        removal => removal == Removal::Tags,
    };
    xml::check_loses(element, goes, &|prefix| declares(element.parent(), prefix))
}

/// Checks what `plan` writes in and around an element, which may be the root of a whole document.
pub(super) fn check_plan(
    element: Element<'_>,
    edits: &Edits,
    plan: &Plan,
    is_root: bool,
) -> Result<(), EditError> {
    let inside = [&*plan.inside.opening, &plan.inside.closing].concat();
    xml::check(&inside, &|prefix| declares_inside(element, edits, prefix))?;
    let itself = match edits.removal {
        Removal::Nothing => "<a/>",
        // What the element holds is not known.
        Removal::Tags => "a",
        Removal::Everything => &inside,
    };
    let all = [&plan.outside.opening, itself, &plan.outside.closing].concat();
    let is_one = xml::check(&all, &|prefix| declares(element.parent(), prefix))?;
    if is_root && !is_one { Err(xml::no_single_root()) } else { Ok(()) }
}

/// Checks markup that is added to `parent`, which may be a whole document.
pub(super) fn check_added(
    parent: Element<'_>,
    markup: &str,
    is_beside_root: bool,
) -> Result<(), EditError> {
    let around = (parent.slot() != DOCUMENT).then_some(parent);
    let is_one = xml::check(&[markup, "<a/>"].concat(), &|prefix| declares(around, prefix))?;
    if is_beside_root && !is_one { Err(xml::no_single_root()) } else { Ok(()) }
}
