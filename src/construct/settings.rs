//! What the caller chooses, and the node budget.

use crate::names::{Name, Namespace};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) scripting: bool,
    /// With scripting off, whether a `noscript` ends where it would with scripting on, and holds a fragment.
    pub(crate) nests_noscript: bool,
    pub(crate) xhtml: bool,
    /// Whether elements nest by their tags alone, as in XML.
    pub(crate) nests_as_xml: bool,
    pub(crate) implies_table: bool,
    pub(crate) context: Option<(Namespace, Name)>,
    /// How deep a sink that keeps its nodes may nest them, once it has all of them.
    pub(crate) flatten_past: usize,
    /// Nodes for each byte of input.
    pub(crate) node_budget: f64,
    /// The length of the input, if it is whole. Otherwise the budget grows as the input comes.
    pub(crate) known_len: u64,
    /// The most nodes that any budget can give.
    pub(crate) node_cap: u64,
    pub(crate) max_depth: usize,
    pub(crate) max_held: usize,
    pub(crate) eager_text: bool,
}

impl Settings {
    /// The nodes that any input may have.
    const FREE_NODES: u64 = 10_000;

    /// A whole document, with scripting off, nothing flattened, and no limit but the node budget.
    pub(crate) const fn new() -> Self {
        Self {
            scripting: false,
            nests_noscript: false,
            xhtml: false,
            nests_as_xml: false,
            implies_table: false,
            context: None,
            flatten_past: usize::MAX,
            node_budget: 1.0,
            known_len: 0,
            node_cap: u64::MAX,
            max_depth: usize::MAX,
            max_held: usize::MAX,
            eager_text: false,
        }
    }

    /// Whether a `noscript` ends at the first `</noscript`, whatever is in it.
    pub(super) fn bounds_noscript(&self) -> bool {
        self.scripting || self.nests_noscript
    }

    /// The name of a fragment's context, if that is an HTML element.
    pub(crate) fn html_context(&self) -> Name {
        match self.context {
            Some((Namespace::Html, name)) => name,
            _ => Name::NONE,
        }
    }

    /// How many ancestors, the document included, a flattened tree's deepest parent has.
    #[cfg(feature = "tree")]
    pub(crate) fn deepest_parent(&self) -> usize {
        match self.context {
            Some(_) => self.flatten_past.max(1),
            None => self.flatten_past.saturating_add(1).max(2),
        }
    }

    /// The budget once `len` bytes have been read.
    pub(crate) fn max_nodes(&self, len: u64) -> u64 {
        let earned = (len.max(self.known_len) as f64 * self.node_budget) as u64;
        earned.saturating_add(Self::FREE_NODES).min(self.node_cap)
    }
}

/// What a copy costs beyond its one node. Only copies can explode, so each counts triple. It also
/// counts by the length of its source, which whoever reads or writes it pays for again.
pub(crate) fn copy_cost(source_len: usize) -> u64 {
    2 + source_len as u64 / 32
}
