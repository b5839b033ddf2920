//! The edits at a second `html` or `body` tag, as after an image in the head has started the body early.
//!
//! The element started long before, so only its attributes and its end are still within reach. A selector
//! such as `body` has matched at that start too, and what the caller did there is not done again.

use super::Error;
use super::plan::Plan;
use super::render;
use crate::edit::{Addition, Context, EditError, Edits, Form, Removal, Side};
use crate::encoding::Encoder;

/// The additions that an `html` or `body` element has had.
#[derive(Default)]
pub(super) struct Made(Vec<(Side, Form, String)>);

impl Made {
    pub(super) fn note<'e>(&mut self, all: impl IntoIterator<Item = Addition<'e>>) {
        self.0.extend(
            all.into_iter().map(|added| (added.side, added.form, added.content.to_owned())),
        );
    }

    /// If no selector is new, the caller's code has run again, and its content may differ as a nonce does.
    fn has(&self, added: Addition<'_>, has_new_selector: bool) -> bool {
        self.0.iter().any(|(side, form, content)| {
            (*side, *form) == (added.side, added.form)
                && (!has_new_selector || content == added.content)
        })
    }
}

/// Adds what is new in `edits` to the `plan` of the element called `name`, which stands in `outer`.
pub(super) fn extend(
    plan: &mut Plan,
    name: &str,
    outer: Context,
    edits: &Edits,
    has_new_selector: bool,
    encoder: Encoder,
) -> Result<(), Error> {
    let new = |is_inside| {
        edits.additions(is_inside).filter(|&added| !plan.made.has(added, has_new_selector))
    };
    let is_too_late = edits.drops_content
        || edits.removal != Removal::Nothing && edits.removal != plan.removal
        || edits.name().is_some_and(|name| plan.new_end_tag.as_deref() != Some(name))
        || new(false)
            .chain(new(true))
            .any(|added| matches!(added.side, Side::Before | Side::Start));
    if is_too_late {
        return Err(EditError::RepeatedTag { element: name.to_owned(), offset: None }.into());
    }
    let last = render::sides(new(true), plan.inner, encoder)?.closing;
    let after = render::sides(new(false), outer, encoder)?.closing;
    plan.inside.closing += &last;
    plan.outside.closing.insert_str(0, &after);
    let new = Vec::from_iter(new(false).chain(new(true)));
    plan.made.note(new);
    Ok(())
}
