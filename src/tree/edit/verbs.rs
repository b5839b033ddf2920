//! The editor's verbs, for one node by its id.

use super::splice::Run;
use crate::edit::{EditError, Form, Removal, Side};
use crate::tree::{Document, NodeId, NodeKind};

/// # Editing content
///
/// A method with `text` in its name takes text, which stays text wherever it lands. A method with `html`
/// parses markup as a browser would in that place. A method with `node` moves a node of this document.
///
/// A removed node keeps its id and its content, and can be moved back in.
///
/// ```
/// let mut document = tagstream::tree::parse("<nav>Home</nav><table><tr><td>Tea</table>")?;
/// let find = |name| document.root().descendants().find(|node| node.is(name)).unwrap().id();
/// let (nav, row) = (find("nav"), find("tr"));
/// document.remove(nav)?;
/// document.append_html(row, "<td>3 &euro;")?;
/// let written = document.to_html();
/// assert!(written.contains("<body><table><tbody><tr><td>Tea</td><td>3 €</td></tr>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each fails, and changes nothing, if the result could not be written as HTML or would not be a
/// tree. [`EditError`] lists the cases.
impl Document<'_> {
    /// Takes the node out of the tree, with all that is in it.
    pub fn remove(&mut self, id: NodeId) -> Result<(), EditError> {
        self.apply(id, |edits| edits.replace(Form::Text, ""))
    }

    /// Puts the element's content in the element's place.
    pub fn unwrap(&mut self, id: NodeId) -> Result<(), EditError> {
        self.apply(id, |edits| edits.removal = Removal::Tags)
    }

    /// Wraps the node in `html`. As in jQuery, the node goes at the end of the wrapper's innermost first
    /// element: the `p` in `<div><p></p><hr></div>`.
    pub fn wrap_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Before, Form::Wrapper, html))
    }

    /// Puts `html` around the element's content, as [`wrap_html`](Self::wrap_html) would.
    pub fn wrap_inner_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Start, Form::Wrapper, html))
    }

    /// Inserts `html` at a `side` of the node, and returns the top-level nodes that were inserted.
    pub fn insert_html(
        &mut self,
        id: NodeId,
        side: Side,
        html: &str,
    ) -> Result<Vec<NodeId>, EditError> {
        let run = Run::at(self.node_to_edit(id)?, side)?;
        let previous = self.arena.previous_at(run.spot());
        self.apply(id, |edits| edits.add(side, Form::Html, html))?;
        let first = previous.map_or(self.arena[run.parent].first_child, |id| self.arena[id].next);
        Ok(self.ids(Run { first, ..run }).collect())
    }

    /// Makes `text` the whole content of an element, or the text of a text node or a comment.
    pub fn set_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        match self.node_to_edit(id)?.kind() {
            NodeKind::Text => self.set_characters(id, text),
            NodeKind::Comment(_) => self.set_comment(id, text),
            _ => self.apply(id, |edits| edits.set_content(Form::Text, text)),
        }
    }

    /// Makes `html` the whole content of an element, like setting `innerHTML`.
    pub fn set_inner_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.set_content(Form::Html, html))
    }

    /// Puts `text` in the node's place.
    pub fn replace_with_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.replace(Form::Text, text))
    }

    /// Puts `html` in the node's place, like setting `outerHTML`.
    pub fn replace_with_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.replace(Form::Html, html))
    }

    /// Inserts `text` just before the node.
    pub fn before_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Before, Form::Text, text))
    }

    /// Inserts `html` just before the node.
    pub fn before_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Before, Form::Html, html))
    }

    /// Moves `node` to just before the node `id`.
    pub fn before_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.move_node(id, Side::Before, node)
    }

    /// Inserts `text` just after the node.
    pub fn after_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::After, Form::Text, text))
    }

    /// Inserts `html` just after the node.
    pub fn after_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::After, Form::Html, html))
    }

    /// Moves `node` to just after the node `id`.
    pub fn after_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.move_node(id, Side::After, node)
    }

    /// Inserts `text` at the start of the element's content.
    pub fn prepend_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Start, Form::Text, text))
    }

    /// Inserts `html` at the start of the element's content.
    pub fn prepend_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::Start, Form::Html, html))
    }

    /// Moves `node` to the start of the element `id`.
    pub fn prepend_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.move_node(id, Side::Start, node)
    }

    /// Inserts `text` at the end of the element's content.
    pub fn append_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::End, Form::Text, text))
    }

    /// Inserts `html` at the end of the element's content.
    pub fn append_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.apply(id, |edits| edits.add(Side::End, Form::Html, html))
    }

    /// Moves `node` to the end of the element `id`.
    pub fn append_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.move_node(id, Side::End, node)
    }
}
