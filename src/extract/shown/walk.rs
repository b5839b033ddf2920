//! Walking what a browser shows of a node.

use super::display::{Inherited, Rules};
use super::steps::Steps;
use super::style::WhiteSpace;
use super::viewer::{Frame, Viewer};
use crate::construct::Subject;
use crate::tree::{Element, Node, NodeId, NodeKind};

/// A node, less some of the nodes under it.
#[derive(Clone, Copy)]
pub(crate) struct Pruned<'p, 'd> {
    pub(crate) top: Node<'d>,
    /// The nodes that count as taken out of the tree, with all that is under them, in the order of their ids.
    pub(crate) removed: &'p [NodeId],
    /// By the index of its id, whether a node is no main content. It still parts what stands around it.
    pub(crate) is_left_out: &'p [bool],
    /// As in [`Rules`].
    pub(crate) wants_deferred: bool,
    /// An element that is shown, whatever its attributes say.
    pub(crate) revealed: Option<NodeId>,
}

impl<'d> Pruned<'_, 'd> {
    pub(crate) fn whole(top: Node<'d>) -> Self {
        Self { top, removed: &[], is_left_out: &[], wants_deferred: false, revealed: None }
    }

    /// Whether `node`, which is `top` or under it, is neither removed nor left out.
    pub(crate) fn has(&self, node: Node<'_>) -> bool {
        !self.removes(node) && !self.leaves_out(node)
    }

    #[inline]
    fn removes(&self, node: Node<'_>) -> bool {
        self.removed.binary_search(&node.id()).is_ok()
    }

    #[inline]
    fn leaves_out(&self, node: Node<'_>) -> bool {
        self.is_left_out.get(node.id().index()) == Some(&true)
    }
}

/// What `node` inherits from its ancestors.
pub(crate) fn around(node: Node<'_>) -> Inherited {
    Inherited::inside(node.ancestors().filter_map(|up| up.as_element()))
}

/// Gives `out` the steps through `part`, whose top is taken to be shown.
pub(crate) fn walk<'d>(part: Pruned<'_, 'd>, rules: Rules, out: &mut impl Steps<Element<'d>>) {
    let rules = Rules { wants_deferred: part.wants_deferred, ..rules };
    let (top, mut viewer) = (part.top, Viewer::new(rules, usize::MAX));
    // By depth, each open element and the node that follows it.
    let (mut open, mut depth) = (vec![(Frame::outside(around(top)), None)], 0);
    match top.kind() {
        NodeKind::Element(element) => {
            open[0].0 = viewer.start_top(around(top), &element, element, out)
        }
        NodeKind::Text => viewer.text(&open[0].0, &top.text(), out),
        _ => {}
    }
    let mut next = top.first_child();
    loop {
        let [(frame, after), (inner, after_inner), ..] = &mut open[depth..] else {
            open.resize(depth + 32, (Frame::HIDDEN, None));
            continue;
        };
        let Some(node) = next.filter(|_| !frame.inside.is_hidden()) else {
            viewer.end(frame, out);
            let Some(outer) = depth.checked_sub(1) else { return };
            (depth, next) = (outer, after.map(|id| Node::new(top.document(), id)));
            continue;
        };
        next = node.next_sibling();
        let is_left_out = part.leaves_out(node);
        match node.as_element() {
            _ if part.removes(node) => {}
            Some(element) if !is_left_out || is_container(element) => {
                match part.revealed == Some(node.id()) {
                    true => *inner = viewer.start_top(frame.inside, &element, element, out),
                    false => viewer.start([frame, inner], &element, element, out),
                }
                *after_inner = next.map(|next| next.id());
                (depth, next) = (depth + 1, node.first_child().filter(|_| !is_left_out));
            }
            _ if is_left_out && frame.inside.white_space == WhiteSpace::Keep => {}
            _ if is_left_out => viewer.text(frame, " ", out),
            _ if !node.is_text() || !frame.inside.shows_text() => {}
            _ if viewer.skips_indentation(frame) && node.is_indentation() => out.space(),
            _ => viewer.text(frame, &node.characters(), out),
        }
    }
}

fn is_container(element: Element<'_>) -> bool {
    element.html_name().displays_as_block() && element.first_child().is_some()
}
