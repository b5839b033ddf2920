//! Making nodes that have no parent yet.

use crate::arena::{Span, Spot};
use crate::edit::{EditError, check_element_name};
use crate::names::Name;
use crate::tree::content::{Content, ElementData};
use crate::tree::{Document, NodeId};

/// # Making nodes
///
/// A new node has no parent, until a method such as [`append_node`](Self::append_node) moves it in.
///
/// ```
/// let mut document = tagstream::tree::parse_fragment("", "ul")?;
/// let (list, item) = (document.root().id(), document.create_element("li")?);
/// document.set_text(item, "Tea")?;
/// let copy = document.clone_node(item)?;
/// document.append_node(list, item)?;
/// document.append_node(list, copy)?;
/// assert_eq!(document.to_html(), "<li>Tea</li><li>Tea</li>");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each fails if the document has no room for more nodes, or on a name or a comment that an edit would refuse.
impl Document<'_> {
    /// An empty HTML element, or an `svg` or `math`. For the elements inside SVG and MathML, use
    /// [`insert_html`](Self::insert_html).
    pub fn create_element(&mut self, name: &str) -> Result<NodeId, EditError> {
        check_element_name(name)?;
        let data = ElementData::made(Name::of(name).namespace_in_html(), Name::NONE);
        let id = self.create(Content::Element(data))?;
        self.rename(id, name).map(|()| id)
    }

    /// A text node.
    pub fn create_text(&mut self, text: &str) -> Result<NodeId, EditError> {
        let content = self.store_text(text.to_owned());
        self.create(content)
    }

    /// A comment.
    pub fn create_comment(&mut self, text: &str) -> Result<NodeId, EditError> {
        let id = self.create(Content::Comment)?;
        self.set_comment(id, text).map(|()| id)
    }

    /// A copy of the node, with all that is in it. The document's root cannot be copied.
    pub fn clone_node(&mut self, id: NodeId) -> Result<NodeId, EditError> {
        if id == NodeId::ROOT {
            return Err(EditError::WrongNode);
        }
        let edges = Vec::from_iter(self.node_to_edit(id)?.walk());
        self.check_room(0, edges.len() / 2)?;
        let copy = self.copy(None, edges, Spot::end_of(NodeId::ROOT), id);
        self.arena.detach(copy);
        Ok(copy)
    }

    fn create(&mut self, content: Content) -> Result<NodeId, EditError> {
        self.check_room(0, 1)?;
        let id = self.arena.add(Spot::end_of(NodeId::ROOT), content, Span::default());
        self.arena.detach(id);
        Ok(id)
    }
}
