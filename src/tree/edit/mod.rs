//! Editing a document. Each edit is checked in full before anything changes.

mod attributes;
mod element;
mod markup;
mod splice;
mod verbs;

pub(super) use attributes::EditedAttributes;

use super::{Document, Element, Node, NodeId};
use crate::serialize::edit::EditError;

impl Document<'_> {
    /// Every edit starts here.
    fn node_to_edit(&self, id: NodeId) -> Result<Node<'_>, EditError> {
        self.cache.clear();
        self.get(id).ok_or(EditError::WrongNode)
    }

    fn element_to_edit(&self, id: NodeId) -> Result<Element<'_>, EditError> {
        self.node_to_edit(id)?.as_element().ok_or(EditError::WrongNode)
    }
}
