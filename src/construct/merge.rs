//! Giving `html` and `body` the attributes of their repeated start tags.

use std::collections::HashSet;
use std::mem;

use super::token::Tag;
use super::{Filter, TreeBuilder};

impl<F: Filter> TreeBuilder<'_, '_, F> {
    /// Nothing reads these attributes during the parse, so one merge at the end will do.
    pub(super) fn merge_repeated_tags(&mut self) {
        let source = self.source;
        let mut repeated = mem::take(&mut self.repeated_tags);
        repeated.sort_by_key(|(_, tag)| tag.name.index());
        for tags in repeated.chunk_by(|a, b| a.0 == b.0) {
            let (node, Tag { name, .. }) = tags[0];
            let first = Tag { name, span: self.document.arena[node].span };
            let mut seen = HashSet::new();
            let attributes = [first]
                .into_iter()
                .chain(tags.iter().map(|&(_, tag)| tag))
                .filter(|tag| !tag.span.is_empty())
                .flat_map(|tag| tag.view(source).attrs())
                .filter(|attr| seen.insert(attr.name()));
            let merged = self.store_attributes(name, attributes);
            if let Some(element) = self.document.arena.element_mut(node) {
                element.attributes = merged;
            }
        }
    }
}
