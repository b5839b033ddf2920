//! Copying nodes, from the same document or from a fragment.

use crate::arena::{Edge, NodeId, Span, Spot};
use crate::names::KNOWN;
use crate::tree::content::{Content, ElementData};
use crate::tree::{Document, Node};

impl Document<'_> {
    /// Adds `markup` to the source, and returns where it starts.
    pub(in crate::tree) fn keep_markup(&mut self, markup: &str) -> u32 {
        let start = self.source.len() as u32;
        self.source.to_mut().push_str(markup);
        start
    }

    /// Puts a copy at `top` of each node that `edges` enter. Those are nodes of `fragment`, whose markup is
    /// added to the source, or else of this document. Returns the copy of `followed`.
    pub(in crate::tree) fn copy(
        &mut self,
        fragment: Option<&Document<'_>>,
        edges: impl IntoIterator<Item = Edge>,
        top: Spot,
        followed: NodeId,
    ) -> NodeId {
        let offset = fragment.map_or(0, |fragment| self.keep_markup(&fragment.source));
        let (mut parent, mut found) = (top.parent, top.parent);
        for edge in edges {
            let Edge::Enter(id) = edge else {
                parent = self.arena[parent].parent.unwrap_or(top.parent);
                continue;
            };
            let Span { start, end } = fragment.map_or(&self.arena, |it| &it.arena)[id].span;
            let content = self.copy_content(fragment, id);
            let spot = if parent == top.parent { top } else { Spot::end_of(parent) };
            parent =
                self.arena.add(spot, content, Span { start: start + offset, end: end + offset });
            found = if id == followed { parent } else { found };
        }
        found
    }

    /// Content that shares nothing with that of `id` which an edit could change.
    fn copy_content(&mut self, fragment: Option<&Document<'_>>, id: NodeId) -> Content {
        let node: Node<'_> = fragment.map_or_else(|| self.node(id), |fragment| fragment.node(id));
        let Some(element) = node.as_element() else {
            return match node.data().content {
                Content::StoredText(_) => self.store_text(node.text().into_owned()),
                content => content,
            };
        };
        let mut data = ElementData { end_tag: 0, is_written: false, ..*element.data };
        if let Some(stored) = element.stored().cloned() {
            data.attributes = self.store_attributes(stored);
        }
        if let Some(element) = fragment.and_then(|fragment| fragment.node(id).as_element())
            && data.name.index() >= KNOWN
        {
            data.name = self.names.intern(element.name());
        }
        Content::Element(data)
    }
}
