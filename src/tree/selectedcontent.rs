//! Filling each `selectedcontent` with a copy of its select's chosen option.
//!
//! Browsers do this whenever an option closes. Only the last copy survives, so it is made once, at
//! the end of the parse.

use super::{Document, Error};
use crate::arena::{Edge, NodeId, Spot};
use crate::construct::copy_cost;
use crate::names::Name;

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

impl Document<'_> {
    /// `nodes` is what the parse has spent of the budget.
    pub(super) fn fill_selectedcontent(&mut self, mut nodes: u64) -> Result<(), Error> {
        let len = self.source.len() as u64;
        let limit = self.settings.max_nodes(len);
        for select in self.selects() {
            let Some(option) = select.chosen.filter(|_| !select.is_multiple) else { continue };
            let is_inside =
                |&edge: &Edge| edge != Edge::Enter(option) && edge != Edge::Leave(option);
            let inside: Vec<Edge> = self.arena.walk(option).filter(is_inside).collect();
            for target in select.targets {
                nodes += self.replace_children(target, &inside);
                if nodes > limit {
                    return Err(Error::NodeBudget { offset: len, limit });
                }
            }
        }
        Ok(())
    }

    /// Every `select` that has a `selectedcontent`.
    fn selects(&self) -> Vec<Select> {
        let arena = &self.arena;
        let (mut open, mut finished) = (Vec::<Select>::new(), Vec::new());
        for edge in arena.walk(NodeId::ROOT) {
            let (Edge::Enter(node) | Edge::Leave(node)) = edge;
            match (edge, arena.html_name(node), open.last_mut()) {
                (Edge::Enter(_), Name::SELECT, outer) => {
                    let size = self
                        .node(node)
                        .attr("size")
                        .and_then(|size| size.trim().parse::<u64>().ok());
                    // Inside an option it is hidden too, so no copy is ever made of a copy.
                    let hiders = outer.map_or(0, |outer| outer.hiders);
                    open.push(Select {
                        is_multiple: self.node(node).attr("multiple").is_some(),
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
        let has = |attribute| self.node(node).attr(attribute).is_some();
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

    /// Puts copies of the nodes of `edges` in `target`, and returns their cost.
    fn replace_children(&mut self, target: NodeId, edges: &[Edge]) -> u64 {
        while let Some(child) = self.arena[target].first_child {
            self.arena.detach(child);
        }
        self.copy(None, edges.iter().copied(), Spot::end_of(target), target);
        let cost = |edge: &Edge| match *edge {
            Edge::Enter(id) => 1 + copy_cost(self.arena[id].span.range().len()),
            Edge::Leave(_) => 0,
        };
        edges.iter().map(cost).sum()
    }
}

fn hides(name: Name) -> bool {
    matches!(name, Name::OPTION | Name::DATALIST | Name::SELECTEDCONTENT | Name::TEMPLATE)
}
