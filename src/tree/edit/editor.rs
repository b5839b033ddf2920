//! Making the edits that an [`ElementEditor`] has noted, in the order that a stream does.

use super::splice::{New, Run, Target};
use crate::edit::{Addition, EditError, Edits, ElementEditor, Form, InTree, Lends, Removal, Side};
use crate::tree::{Attribute, Document, Element, NodeId};

impl Lends for InTree {
    type View<'e> = Element<'e>;
}

/// # In a tree
impl<'d> ElementEditor<'d, InTree> {
    /// The element as it is before these edits, with its content and relatives.
    pub fn element(&self) -> Element<'d> {
        self.view
    }
}

impl Document<'_> {
    /// Edits one element with the rewriter's verbs.
    ///
    /// # Errors
    ///
    /// Fails if `id` is not an element, or at the first edit that is refused. Those before it stay made.
    pub fn edit_element(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut ElementEditor<'_, InTree>),
    ) -> Result<(), EditError> {
        self.try_edit_element(id, |element| {
            edit(element);
            Ok(())
        })
    }

    pub(crate) fn try_edit_element<E: From<EditError>>(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut ElementEditor<'_, InTree>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (element, mut edits) = (self.element_to_edit(id)?, Edits::default());
        let (tag, offset) = (element.start_tag(), element.span().map(|span| span.start as u64));
        if tag.is_none() {
            edits.attributes = element.attrs().map(Attribute::into_pair).collect();
        }
        edit(&mut ElementEditor {
            view: element,
            name: element.name(),
            namespace: element.namespace(),
            tag,
            edits: &mut edits,
        })?;
        Ok(self.make(id, &edits).map_err(|error| error.at(offset))?)
    }

    fn make(&mut self, id: NodeId, edits: &Edits) -> Result<(), EditError> {
        edits.error.clone().map_or(Ok(()), Err)?;
        for (name, value) in edits.attributes.iter() {
            self.edit_attributes(id, |attributes| attributes.set(name, value))?;
        }
        for Addition { side, form, content } in edits.additions(false) {
            let target = if form == Form::Wrapper { Target::Itself } else { Target::At(side) };
            self.splice(id, target, new(form, content))?;
        }
        if let Some((form, content)) = edits.replacement() {
            return self.splice(id, Target::Itself, new(form, content));
        }
        if edits.drops_content {
            self.splice(id, Target::Content, New::Text(""))?;
        }
        edits.name().map_or(Ok(()), |name| self.rename(id, name))?;
        // An element that is unwrapped stays for now, to mark where its content starts.
        let end = if edits.removal == Removal::Tags { self.empty_out(id)? } else { None };
        for (index, Addition { side, form, content }) in edits.additions(true).enumerate() {
            let whole = match end {
                Some(end) => {
                    Run { parent: end.parent, first: self.arena[id].next, end: end.before }
                }
                None if self.holder(id).is_void() => break,
                None => Run { parent: id, first: self.arena[id].first_child, end: None },
            };
            let run = match (form, side) {
                (Form::Wrapper, _) => whole,
                (_, Side::Start) => Run { end: whole.first, ..whole },
                _ => Run { first: whole.end, ..whole },
            };
            self.splice_run(run, new(form, content), index == 0 && edits.drops_content)?;
        }
        if end.is_some() {
            self.arena.detach(id);
        }
        Ok(())
    }
}

fn new(form: Form, content: &str) -> New<'_> {
    match form {
        Form::Text | Form::Comment => New::Text(content),
        Form::Html | Form::UncheckedHtml => New::Html(content),
        Form::Wrapper => New::Wrapper(content),
    }
}
