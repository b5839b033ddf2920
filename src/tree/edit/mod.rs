//! Editing a document. Each edit is checked in full before anything changes.

mod create;
mod editor;
mod element;
mod markup;
mod splice;
mod verbs;

use std::iter;

pub(crate) use markup::{mend, wrapper_halves};

use super::{Document, Element, Node, NodeId};
use crate::arena::Edge;
use crate::edit::{Context, EditError};
use crate::names::Role;

impl Document<'_> {
    /// Every edit starts here.
    fn node_to_edit(&self, id: NodeId) -> Result<Node<'_>, EditError> {
        self.cache.clear();
        self.get(id).ok_or(EditError::WrongNode)
    }

    fn element_to_edit(&self, id: NodeId) -> Result<Element<'_>, EditError> {
        self.node_to_edit(id)?.as_element().ok_or(EditError::WrongNode)
    }

    /// The inside of `parent`.
    fn context(&self, parent: NodeId) -> Context {
        let top = Context::top(self.settings.context, self.settings.scripting, self.quirks_mode);
        let Some(element) = self.node(parent).as_element() else { return top };
        let around = iter::successors(element.parent_element(), Element::parent_element)
            .fold(top, Self::inside);
        Self::inside(around, element)
    }

    fn inside(outer: Context, element: Element<'_>) -> Context {
        let (namespace, name) = (element.namespace(), element.name_id());
        outer.child(namespace, name, Role::of(namespace, name, |name| element.attr(name)))
    }

    /// Fails unless offsets and ids stay within 32 bits after this many more `bytes` and `nodes`.
    fn check_room(&self, bytes: usize, nodes: usize) -> Result<(), EditError> {
        let fits = |len: usize, more| u32::try_from(len.saturating_add(more)).is_ok();
        let has_room = fits(self.source.len(), bytes) && fits(self.arena.len(), nodes + 2);
        has_room.then_some(()).ok_or(EditError::TooLarge)
    }

    /// Fails unless `levels` of nodes can go under `parent` within the depth limit.
    fn check_depth(&self, parent: NodeId, levels: usize) -> Result<(), EditError> {
        let limit = self.settings.deepest_parent().saturating_add(1);
        let fits = levels == 0
            || self.arena.len() + levels <= limit
            || self.node(parent).ancestors().count() + levels <= limit;
        fits.then_some(()).ok_or(EditError::TooDeep)
    }
}

/// How many levels `node` and all under it take.
fn levels(node: Node<'_>) -> usize {
    let depths = node.walk().scan(0, |depth, edge| {
        *depth = if matches!(edge, Edge::Enter(_)) { *depth + 1 } else { *depth - 1 };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
