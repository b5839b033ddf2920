//! Giving `html` and `body` the attributes of their repeated start tags.

use std::collections::{BTreeMap, HashSet};

use super::{NodeId, Span};
use crate::token::Attribute;

/// Nothing reads these attributes during the parse, so one merge at the end will do.
#[derive(Default)]
pub(crate) struct RepeatedTags(BTreeMap<usize, (NodeId, Vec<Span>)>);

impl RepeatedTags {
    /// Notes another `tag` for `element`, whose own start tag is at `first`.
    pub(crate) fn push(&mut self, element: NodeId, first: Span, tag: Span) {
        self.0.entry(element.index()).or_insert_with(|| (element, vec![first])).1.push(tag);
    }

    /// Each element with all its attributes. Of those that share a name, the first counts.
    pub(crate) fn merge(
        self,
        source: &str,
    ) -> impl Iterator<Item = (NodeId, impl Iterator<Item = Attribute<'_>>)> {
        self.0.into_values().map(move |(element, tags)| {
            let mut seen = HashSet::new();
            let tags = tags.into_iter().filter(|tag| !tag.is_empty());
            let all = tags.flat_map(move |tag| tag.markup(source).start_tag().attrs());
            (element, all.filter(move |attr| seen.insert(attr.name())))
        })
    }
}
