//! From the verdicts on blocks to a mark on each node.

use super::outline::{Outline, Place};
use super::sums::Sums;
use crate::arena::Edge;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::Node;

/// Whether each node is left out, by the index of its id. An element stays if it has a part in a kept block.
pub(super) fn marks(root: Node<'_>, outline: &Outline, is_kept: &[bool]) -> Vec<bool> {
    let kept = Sums::new(is_kept.iter().map(|&it| f32::from(u8::from(it))));
    let keeps = |block: u32| is_kept.get(block as usize) == Some(&true);
    let stays = |Place { first, end, .. }, name: Name| match first == end {
        false => kept.of(&(first as usize..end as usize)) > 0.0,
        // Such as a rule, which must stand between two kept blocks.
        true => keeps(first) && (!name.displays_as_block() || keeps(first.wrapping_sub(1))),
    };
    let mut is_left_out = vec![true; outline.places.len()];
    let (mut walk, mut is_text_kept) = (root.walk(), keeps(0));
    while let Some(edge @ (Edge::Enter(id) | Edge::Leave(id))) = walk.next() {
        let element = Node::new(root.document(), id).as_element();
        let name = element.map_or(Name::NONE, |element| element.html_name());
        // What a shadow root shows in a slot stands elsewhere in the tree.
        let is_shadow = matches!(name, Name::SLOT | Name::TEMPLATE);
        match (edge, outline.places[id.index()]) {
            (Edge::Enter(_), Some(place)) if stays(place, name) => {
                is_left_out[id.index()] = false;
                is_text_kept = keeps(place.first);
            }
            (Edge::Enter(_), None) if is_text_kept || is_shadow || id == root.id() => {
                is_left_out[id.index()] = false
            }
            (Edge::Enter(_), _) => walk.skip_children(id),
            (Edge::Leave(_), Some(place)) => is_text_kept = keeps(place.next),
            (Edge::Leave(_), None) => {
                is_text_kept |=
                    element.is_some_and(|it| is_shadow && it.attr("shadowrootmode").is_some())
            }
        }
    }
    // Outer tools come first this way, so no node is marked twice.
    for &tool in outline.tools.iter().rev() {
        let tool = Node::new(root.document(), tool);
        if !std::mem::replace(&mut is_left_out[tool.id().index()], true) {
            tool.descendants().for_each(|node| is_left_out[node.id().index()] = true);
        }
    }
    is_left_out
}
