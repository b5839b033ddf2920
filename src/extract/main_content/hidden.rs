//! Finding an article that stays hidden until the page's scripts have run.

use super::hints::{self, Hint, Hints};
use super::page::SURROUNDINGS;
use crate::arena::Edge;
use crate::construct::Subject;
use crate::extract::shown::display::is_concealed;
use crate::names::Name;
use crate::tree::{Element, Node, NodeKind};

/// An element that its attributes hide.
pub(super) struct Hidden<'d> {
    pub(super) element: Element<'d>,
    /// How much text it has outside links.
    pub(super) len: usize,
    pub(super) h1: Option<Element<'d>>,
    /// Whether it has an `h1`, a `main` or an `article`.
    pub(super) is_marked: bool,
}

/// The hidden element with the most text, of those that are no dialog, menu or the like.
pub(super) fn largest(root: Node<'_>) -> Option<Hidden<'_>> {
    let unwanted = SURROUNDINGS.or(Hints::of(&[Hint::Landmark, Hint::SmallPrint, Hint::Form]));
    let (mut walk, mut reader) = (root.walk(), hints::Reader::new());
    let (mut largest, mut open) = (None::<Hidden<'_>>, None::<Hidden<'_>>);
    while let Some(edge @ (Edge::Enter(id) | Edge::Leave(id))) = walk.next() {
        let node = Node::new(root.document(), id);
        match (edge, node.kind()) {
            (Edge::Leave(_), _) => {
                let closed = open.take_if(|it| it.element.id() == id);
                largest = largest.into_iter().chain(closed).max_by_key(|it| it.len);
            }
            (_, NodeKind::Text) => {
                open.iter_mut().for_each(|it| it.len += node.text().trim().len())
            }
            (_, NodeKind::Element(element)) => {
                let name = element.html_name();
                let starts_hiding = open.is_none() && is_concealed(&element);
                if name.hides_content()
                    || matches!(name, Name::A | Name::NONE | Name::TEXTAREA)
                    || (starts_hiding || open.is_some())
                        && reader.read(element).hints.has_any(unwanted)
                {
                    walk.skip_children(id);
                } else if starts_hiding || open.is_some() {
                    let hidden =
                        open.get_or_insert(Hidden { element, len: 0, h1: None, is_marked: false });
                    hidden.h1 = hidden.h1.or((name == Name::H1).then_some(element));
                    hidden.is_marked |= matches!(name, Name::ARTICLE | Name::H1 | Name::MAIN);
                }
            }
            _ => {}
        }
    }
    largest
}
