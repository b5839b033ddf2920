//! The markup of a part of a page.

use std::iter;

use super::shown::display::{Inherited, Rules, is_concealed, is_deferred};
use super::shown::formula::FormulaReader;
use super::shown::walk::Pruned;
use crate::arena::Edge;
use crate::construct::Subject;
use crate::names::{Name, Namespace};
use crate::tree::{Attribute, Element, Node, NodeKind};

/// Writes `part`, with any new value that `edit` has for an attribute. Of the main content, which `holder`
/// holds, it writes only what a reader sees.
pub(super) fn write<'d>(
    part: Pruned<'_, 'd>,
    holder: Option<Node<'d>>,
    edit: impl Fn(Element<'_>, &Attribute<'_>) -> Option<String>,
) -> String {
    let (document, is_main) = (part.top.document(), holder.is_some());
    let top = holder.filter(|_| part.top == document.root()).map_or(part.top, standalone);
    let (mut writer, mut walk) = (document.writer(), top.walk());
    while let Some(edge @ (Edge::Enter(id) | Edge::Leave(id))) = walk.next() {
        let (node, is_start) = (Node::new(document, id), edge == Edge::Enter(id));
        match node.as_element() {
            _ if is_start
                && (!part.has(node) || is_main && !is_seen(node) && part.revealed != Some(id)) =>
            {
                walk.skip_children(id);
                walk.next();
            }
            Some(it) if is_main && matches!(it.html_name(), Name::HTML | Name::BODY) => {}
            Some(element) if is_start => {
                // The script that would show it is gone.
                let is_revealed = part.revealed == Some(id)
                    || is_main && is_concealed(&element) && is_deferred(&element);
                let hides = |name: &str| is_revealed && matches!(name, "hidden" | "style");
                writer.open_tag(element.name());
                for attr in element.attrs().filter(|it| !hides(it.name())) {
                    let edited = edit(element, &attr);
                    writer.attribute(attr.name(), edited.as_deref().unwrap_or(attr.value()));
                }
                writer.close_tag(element.html_name());
            }
            _ => document.write(edge, &mut writer),
        }
    }
    writer.out
}

/// `node`, or the table or list that it cannot stand without.
fn standalone(node: Node<'_>) -> Node<'_> {
    let needs_parent = |node: &Node<'_>| {
        let name = node.as_element().map_or(Name::NONE, |element| element.html_name());
        name.is_table_part() || matches!(name, Name::DD | Name::DT | Name::LI)
    };
    iter::successors(Some(node), Node::parent).find(|it| !needs_parent(it)).unwrap_or(node)
}

/// Whether a reader would miss anything without the node.
fn is_seen(node: Node<'_>) -> bool {
    let Some(element) = node.as_element() else {
        return matches!(node.kind(), NodeKind::Text | NodeKind::Document);
    };
    let mut rules = Rules { scripting: node.scripting(), wants_deferred: true, ..Rules::default() };
    let mut parent = Inherited::FLOW;
    element.namespace() != Namespace::Html
        || !element.is_html(Name::HEAD) && rules.enter(&mut parent, &element).is_some()
        || FormulaReader::new(&element).is_some()
        || element.attr("shadowrootmode").is_some()
}
