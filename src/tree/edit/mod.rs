//! Editing a document. A refused edit changes nothing.

mod copy;
mod create;
mod editor;
mod element;
mod markup;
mod splice;
mod verbs;
mod xhtml;

use std::iter;

#[cfg(feature = "rewrite")]
pub(crate) use markup::{mend, wrapper_halves};

use super::{Document, Element, Node, NodeId};
use crate::arena::Edge;
use crate::edit::{Context, EditError};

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
        let top = Context::top(&self.settings, self.quirks_mode);
        let Some(element) = self.node(parent).as_element() else { return top };
        let outer = iter::successors(element.parent_element(), Element::parent_element);
        outer.fold(top, Context::inside).inside(element)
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

/// Where `node` starts in the input, for an error.
fn offset(node: Node<'_>) -> Option<u64> {
    node.span().map(|span| span.start as u64)
}

/// How many levels `node` and all under it take.
fn levels(node: Node<'_>) -> usize {
    let depths = node.walk().scan(0, |depth, edge| {
        *depth = if matches!(edge, Edge::Enter(_)) { *depth + 1 } else { *depth - 1 };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
