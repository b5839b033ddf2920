//! Filling each `selectedcontent` with a copy of its select's chosen option.
//!
//! Browsers do this whenever an option closes. Only the last copy survives, so it is made once, at
//! the end of the parse.

use std::borrow::Cow;

use super::token::Tag;
use super::{Filter, Name, NodeId, TreeBuilder};
use crate::tree::arena::Place;
use crate::tree::walk::{Edge, Walk};

/// What is known about a `select` while its descendants are walked.
#[derive(Default)]
struct Select {
    is_multiple: bool,
    picks_first: bool,
    chosen: Option<NodeId>,
    targets: Vec<NodeId>,
    /// Whether each `optgroup` around this point is disabled.
    groups: Vec<bool>,
    /// How many elements around this point hide options and targets from the select.
    hiders: usize,
}

impl<'a, F: Filter> TreeBuilder<'a, '_, F> {
    pub(super) fn fill_selectedcontent(&mut self) {
        for select in self.selects() {
            let Some(option) = select.chosen.filter(|_| !select.is_multiple) else { continue };
            let walk = Walk::new(&self.document.arena, option);
            let inside: Vec<Edge> = walk
                .filter(|&edge| edge != Edge::Enter(option) && edge != Edge::Leave(option))
                .collect();
            for target in select.targets {
                if self.nodes > self.max_nodes {
                    return;
                }
                self.replace_children(target, &inside);
            }
        }
    }

    /// Every `select` that has a `selectedcontent`.
    fn selects(&self) -> Vec<Select> {
        let arena = &self.document.arena;
        let (mut open, mut finished) = (Vec::<Select>::new(), Vec::new());
        for edge in Walk::new(arena, NodeId::ROOT) {
            let (Edge::Enter(node) | Edge::Leave(node)) = edge;
            match (edge, arena.html_name(node), open.last_mut()) {
                (Edge::Enter(_), Name::SELECT, outer) => {
                    let size = self
                        .attribute(node, "size")
                        .and_then(|size| size.trim().parse::<u64>().ok());
                    // Inside an option it is hidden too, so no copy is ever made of a copy.
                    let hiders = outer.map_or(0, |outer| outer.hiders);
                    open.push(Select {
                        is_multiple: self.attribute(node, "multiple").is_some(),
                        picks_first: size.is_none_or(|size| size <= 1),
                        hiders,
                        ..Select::default()
                    });
                }
                (Edge::Leave(_), Name::SELECT, _) => {
                    finished.extend(open.pop().filter(|select| !select.targets.is_empty()))
                }
                (Edge::Enter(_), name, Some(select)) => self.visit(select, node, name),
                (Edge::Leave(_), Name::OPTGROUP, Some(select)) => drop(select.groups.pop()),
                (Edge::Leave(_), name, Some(select)) if hides(name) => select.hiders -= 1,
                _ => {}
            }
        }
        finished
    }

    fn visit(&self, select: &mut Select, node: NodeId, name: Name) {
        let has = |attribute| self.attribute(node, attribute).is_some();
        match name {
            Name::OPTGROUP => select.groups.push(has("disabled")),
            Name::SELECTEDCONTENT if select.hiders == 0 => select.targets.push(node),
            Name::OPTION if select.hiders == 0 && select.groups.len() < 2 => {
                let is_enabled = !has("disabled") && !select.groups.contains(&true);
                if has("selected") || select.picks_first && select.chosen.is_none() && is_enabled {
                    select.chosen = Some(node);
                }
            }
            _ => {}
        }
        select.hiders += usize::from(hides(name));
    }

    /// Reads from the source, since a filter may not have stored the attribute.
    fn attribute(&self, node: NodeId, name: &str) -> Option<Cow<'a, str>> {
        Tag { name: Name::NONE, span: self.document.arena[node].span }.view(self.source).attr(name)
    }

    fn replace_children(&mut self, target: NodeId, edges: &[Edge]) {
        while let Some(child) = self.document.arena[target].first_child {
            self.document.arena.detach(child);
        }
        let mut parent = target;
        for &edge in edges {
            let arena = &mut self.document.arena;
            match edge {
                Edge::Enter(original) => {
                    let span = arena[original].span;
                    let copy = arena.add(Place::end_of(parent), arena[original].content, span);
                    parent = copy;
                    self.nodes += 1;
                    self.mark_as_copy(copy, span);
                }
                Edge::Leave(_) => parent = arena[parent].parent.unwrap_or(target),
            }
        }
    }
}

fn hides(name: Name) -> bool {
    matches!(name, Name::OPTION | Name::DATALIST | Name::SELECTEDCONTENT | Name::TEMPLATE)
}
