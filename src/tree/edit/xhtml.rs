//! Checking that the edits to a document leave XHTML well-formed.

use std::iter;

use crate::edit::{EditError, xml};
use crate::tree::{Document, Node, NodeId, NodeKind};

impl Document<'_> {
    /// Runs `check` if the document is XHTML, with the prefixes that are declared in the node `id`.
    pub(super) fn check_xml<T>(
        &self,
        id: NodeId,
        check: impl FnOnce(xml::Declares<'_>) -> Result<T, EditError>,
    ) -> Result<(), EditError> {
        // A node with no parent is checked when it is moved in.
        let declares = |prefix: &str| {
            let name = format!("xmlns:{prefix}");
            iter::successors(Some(self.node(id)), Node::parent)
                .any(|it| it.attr(&name).is_some() || it.parent().is_none() && it != self.root())
        };
        if self.settings.xhtml { check(&declares).map(drop) } else { Ok(()) }
    }

    /// Checks that `element` can lose the attributes that `goes` names.
    pub(super) fn check_xml_loses(
        &self,
        element: Node<'_>,
        goes: impl Fn(&str) -> bool,
    ) -> Result<(), EditError> {
        let Some((element, parent)) = element.as_element().zip(element.parent()) else {
            return Ok(());
        };
        self.check_xml(parent.id(), |around| xml::check_loses(element, goes, around))
    }

    /// Whether the children of `parent` are the top of a whole XHTML document.
    pub(super) fn is_xml_top(&self, parent: Option<NodeId>) -> bool {
        self.settings.xhtml && self.settings.context.is_none() && parent == Some(NodeId::ROOT)
    }

    pub(super) fn check_single_root(&self) -> Result<(), EditError> {
        let is_text = |node: Node<'_>| {
            matches!(node.kind(), NodeKind::Text) && !node.text().trim_ascii().is_empty()
        };
        let roots = self.root().children().filter_map(|node| node.as_element()).count();
        let is_one = roots == 1 && !self.root().children().any(is_text);
        is_one.then_some(()).ok_or_else(xml::no_single_root)
    }
}
