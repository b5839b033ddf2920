//! The text and attributes that a document keeps decoded, because no one span of the source has them.

use std::borrow::Cow;

use super::Document;
use super::content::{AttributeList, Content};
use crate::arena::{NodeId, Span};
use crate::edit::Attributes;
use crate::scan::Window;
use crate::token::Excerpt;
use crate::unescape::Rules;

impl Document<'_> {
    /// The characters of a text node. Other nodes have none.
    #[inline]
    pub(super) fn characters(&self, node: NodeId) -> Cow<'_, str> {
        match self.arena[node].content {
            Content::Text(rules) => {
                rules.apply_within(Window::Text(&self.source), self.arena[node].span.range())
            }
            Content::StoredText(index) => Cow::Borrowed(&self.texts[index as usize]),
            _ => Cow::Borrowed(""),
        }
    }

    #[inline]
    pub(super) fn is_indentation(&self, node: NodeId) -> bool {
        let (source, node) = (Excerpt::new(Window::Text(&self.source), 0), &self.arena[node]);
        let Content::Text(rules) = node.content else { return false };
        source.characters(node.span.start.into()..node.span.end.into(), rules).is_indentation()
    }

    pub(super) fn store_text(&mut self, text: String) -> Content {
        self.texts.push(text);
        Content::StoredText(self.texts.len() as u32 - 1)
    }

    /// Where in `texts` the characters of a text node are. They are moved there if need be.
    fn index_of_text(&mut self, node: NodeId) -> usize {
        if let Content::StoredText(index) = self.arena[node].content {
            return index as usize;
        }
        let characters = self.characters(node).into_owned();
        self.arena[node].content = self.store_text(characters);
        self.texts.len() - 1
    }

    /// Adds the text at `span` to a text node that has not been copied.
    pub(super) fn extend_text(&mut self, node: NodeId, span: Span, rules: Rules) {
        let index = self.index_of_text(node);
        rules.append(&self.source[span.range()], &mut self.texts[index]);
        self.arena[node].span = self.arena[node].span.join(span);
    }

    /// Adds `text` to a text node that has not been copied.
    #[cfg(any(feature = "sanitize", feature = "select"))]
    pub(super) fn push_text(&mut self, node: NodeId, text: &str) {
        let index = self.index_of_text(node);
        self.texts[index] += text;
    }

    /// Makes one node of each run of text nodes in `parent`.
    pub(super) fn join_texts(&mut self, parent: NodeId) {
        let mut child = self.arena[parent].first_child;
        while let Some(first) = child {
            let mut joined = None;
            while let Some(next) = self.arena[first].next
                && self.arena[first].content.is_text()
                && self.arena[next].content.is_text()
            {
                *joined.get_or_insert_with(|| self.characters(first).into_owned()) +=
                    &*self.characters(next);
                self.arena[first].span = self.arena[first].span.join(self.arena[next].span);
                self.arena.detach(next);
            }
            if let Some(text) = joined {
                self.arena[first].content = self.store_text(text);
            }
            child = self.arena[first].next;
        }
    }

    pub(super) fn store_attributes(&mut self, attributes: Attributes) -> AttributeList {
        self.attributes.push(attributes);
        AttributeList(self.attributes.len() as u32 - 1)
    }

    /// Gives the element `node` these attributes, in place of those of its start tag.
    pub(super) fn set_attributes(&mut self, node: NodeId, attributes: Attributes) {
        let list = self.store_attributes(attributes);
        self.arena.element_mut(node).into_iter().for_each(|element| element.attributes = list);
    }
}
