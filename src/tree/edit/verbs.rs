//! Edits to what stands in and around a node.

use super::splice::{New, Target};
use crate::serialize::edit::EditError;
use crate::tree::{Document, NodeId, NodeKind};

/// # Editing content
///
/// A method with `text` in its name takes text, which stays text wherever it lands. One with `html`
/// parses markup as a browser would in that place. One with `node` moves a node of this document.
///
/// A removed node keeps its id and its content, and can be moved back in. As in the DOM, an edit
/// beside a node that has no parent, or in its place, does nothing.
///
/// ```
/// use tagstream::{select::Selector, tree};
///
/// let mut document = tree::parse("<nav>Home</nav><table><tr><td>Tea</table>")?;
/// let find = |css| document.select_first(&Selector::parse(css).unwrap()).unwrap().node().id();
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
        self.splice(id, Target::Itself, New::Text(""))
    }

    /// Puts the element's content in the element's place.
    pub fn unwrap(&mut self, id: NodeId) -> Result<(), EditError> {
        self.element_to_edit(id)?;
        let Some(spot) = self.arena.before(id) else { return Ok(()) };
        while let Some(child) = self.arena[id].first_child {
            self.arena.move_to(spot, child);
        }
        self.arena.detach(id);
        Ok(())
    }

    /// Makes `text` the whole content of an element, or the text of a text node or a comment.
    pub fn set_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        match self.node_to_edit(id)?.kind() {
            NodeKind::Text => self.set_characters(id, text),
            NodeKind::Comment(_) => self.set_comment(id, text),
            _ => self.splice(id, Target::Content, New::Text(text)),
        }
    }

    /// Makes `html` the whole content of an element, like setting `innerHTML`.
    pub fn set_inner_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::Content, New::Html(html))
    }

    /// Puts `text` in the node's place.
    pub fn replace_with_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.splice(id, Target::Itself, New::Text(text))
    }

    /// Puts `html` in the node's place, like setting `outerHTML`.
    pub fn replace_with_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::Itself, New::Html(html))
    }

    /// Inserts `text` just before the node.
    pub fn before_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.splice(id, Target::Before, New::Text(text))
    }

    /// Inserts `html` just before the node.
    pub fn before_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::Before, New::Html(html))
    }

    /// Moves `node` to just before the node `id`.
    pub fn before_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.splice(id, Target::Before, New::Node(node))
    }

    /// Inserts `text` just after the node.
    pub fn after_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.splice(id, Target::After, New::Text(text))
    }

    /// Inserts `html` just after the node.
    pub fn after_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::After, New::Html(html))
    }

    /// Moves `node` to just after the node `id`.
    pub fn after_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.splice(id, Target::After, New::Node(node))
    }

    /// Inserts `text` at the start of the element's content.
    pub fn prepend_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.splice(id, Target::Start, New::Text(text))
    }

    /// Inserts `html` at the start of the element's content.
    pub fn prepend_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::Start, New::Html(html))
    }

    /// Moves `node` to the start of the element `id`.
    pub fn prepend_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.splice(id, Target::Start, New::Node(node))
    }

    /// Inserts `text` at the end of the element's content.
    pub fn append_text(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        self.splice(id, Target::End, New::Text(text))
    }

    /// Inserts `html` at the end of the element's content.
    pub fn append_html(&mut self, id: NodeId, html: &str) -> Result<(), EditError> {
        self.splice(id, Target::End, New::Html(html))
    }

    /// Moves `node` to the end of the element `id`.
    pub fn append_node(&mut self, id: NodeId, node: NodeId) -> Result<(), EditError> {
        self.splice(id, Target::End, New::Node(node))
    }
}
