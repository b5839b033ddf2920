//! The result of a filtered parse, as a string or as a tree.
//!
//! Removed elements stay in the arena, bare of attributes, because the adoption agency may move
//! nodes through them until the parse ends. The one walk that writes the result steps over them.

use smallvec::SmallVec;

use super::nesting::Surroundings;
use crate::tree::arena::{Arena, Content, NodeId, Place, Span};
use crate::tree::filter::Fate;
use crate::tree::walk::{Edge, Walk};
use crate::tree::writer::Writer;
use crate::tree::{Document, Node, QuirksMode};
use crate::unescape::{Nul, Rules};

/// How a tag that has become text is read: references in it stay as they were spelled.
const AS_SPELLED: Rules = Rules::whatwg(None, Nul::Replace);

enum Step {
    Enter(NodeId),
    Leave(NodeId),
    /// A node that is not an element.
    Leaf(NodeId),
    EscapedTag(Span),
}

pub(super) fn write(document: &Document<'_>) -> String {
    let mut writer = Writer::new(document);
    // Pages shrink by half, and short fragments hardly at all.
    writer.out = String::with_capacity(document.source.len() / 2 + 128);
    visit(document, |step| match step {
        Step::Enter(node) | Step::Leaf(node) => writer.edge(Edge::Enter(node)),
        Step::Leave(node) => writer.edge(Edge::Leave(node)),
        Step::EscapedTag(span) => writer.source_text(span, AS_SPELLED),
    });
    writer.out
}

/// An arena with only what stays.
pub(super) fn relink(document: &Document<'_>) -> Arena {
    let (old, source) = (&document.arena, &*document.source);
    let mut new = Arena::with_capacity(0);
    let mut parent = NodeId::ROOT;
    visit(document, |step| {
        let place = Place::end_of(parent);
        match step {
            Step::Leave(_) => parent = new[parent].parent.unwrap_or(NodeId::ROOT),
            Step::EscapedTag(span) => drop(new.insert_text(place, source, span, AS_SPELLED)),
            Step::Enter(node) | Step::Leaf(node) => match (old[node].content, old[node].span) {
                (Content::Text(rules), span) => drop(new.insert_text(place, source, span, rules)),

                (content, span) => {
                    let copy = new.add(place, content, span);
                    if let Step::Enter(_) = step {
                        parent = copy;
                    }
                }
            },
        }
    });
    new
}

/// Calls `emit` with what stays of `document`, in order.
#[inline(always)]
fn visit(document: &Document<'_>, mut emit: impl FnMut(Step)) {
    let is_quirks = document.quirks_mode() == QuirksMode::Quirks;
    // The innermost kept element, and those around it.
    let mut current = (NodeId::ROOT, Surroundings::TOP);
    let mut outer = SmallVec::<[_; 16]>::new();
    let mut walk = Walk::new(&document.arena, NodeId::ROOT);
    walk.next();
    while let Some(edge) = walk.next() {
        let (Edge::Enter(node) | Edge::Leave(node)) = edge;
        let step = match (edge, document.arena.element(node)) {
            (Edge::Enter(_), None) => {
                // Leaving it here saves a turn of the loop, with its unpredictable branches.
                walk.next();
                Some(Step::Leaf(node))
            }
            (Edge::Leave(_), None) => None,
            (Edge::Enter(_), Some(element)) => match element.fate {
                Fate::Keep if current.1.admits(element.name, is_quirks) => {
                    outer.push(current);
                    current = (node, current.1.inside(element.name));
                    Some(Step::Enter(node))
                }
                Fate::Keep | Fate::Unwrap => None,
                Fate::Escape => escaped(Node::new(document, node).span()),
                Fate::Drop => {
                    walk.skip_children(node);
                    None
                }
            },
            (Edge::Leave(_), Some(_)) if node == current.0 => {
                current = outer.pop().unwrap_or(current);
                Some(Step::Leave(node))
            }
            (Edge::Leave(_), Some(element)) if element.fate == Fate::Escape => escaped(
                Node::new(document, node).as_element().and_then(|element| element.end_tag_span()),
            ),
            (Edge::Leave(_), Some(_)) => None,
        };
        if let Some(step) = step {
            emit(step);
        }
    }
}

fn escaped(tag: Option<std::ops::Range<usize>>) -> Option<Step> {
    tag.map(|tag| Step::EscapedTag(Span { start: tag.start as u32, end: tag.end as u32 }))
}
