//! The main content of a page.
//!
//! `outline` measures the page in one pass, and `judge` decides which of its regions are content. The
//! result is a mark on each node that is left out, which the writers of text, Markdown and HTML heed.

mod hints;
mod judge;
mod outline;

use super::part::{Main, Part};
use crate::arena::Edge;
use crate::construct::Subject;
use crate::names::Name;
use crate::tree::{Document, Node};

/// Finds what a page is about: its article, posts, products or documentation, without the navigation,
/// banners, sharing, related links and comments around them.
///
/// It is never empty for a page that shows text, and takes time in proportion to the page.
///
/// ```
/// let html = "<nav><a href=/>Home</a></nav>\
///     <article><h1>Tea</h1><p>Green tea is steamed soon after it is picked.</article>\
///     <footer>© The tea shop</footer>";
/// let document = tagstream::tree::parse(html)?;
/// let main = tagstream::extract::main_content(&document);
/// assert_eq!(main.visible_text(), "Tea\nGreen tea is steamed soon after it is picked.");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
pub fn main_content<'d>(document: &'d Document<'_>) -> Part<'d> {
    let root = document.root();
    let regions = outline::measure(root);
    let (is_kept, top) = judge::judge(document, &regions);
    let mut verdicts = vec![None; document.len()];
    for (region, is_kept) in regions.iter().zip(is_kept) {
        verdicts[region.node.index()] = Some(is_kept);
    }
    let holder = Node::new(document, regions[top].node);
    Part::main(Main { holder, is_left_out: marks(root, &verdicts) })
}

/// A node shares the verdict on the region that it is in, and stays anyway if it holds one that is kept.
fn marks(root: Node<'_>, verdicts: &[Option<bool>]) -> Vec<bool> {
    let mut is_left_out = vec![true; verdicts.len()];
    let mut open = Vec::new();
    for edge in root.walk() {
        match edge {
            Edge::Enter(id) => {
                let is_kept = verdicts[id.index()].or(open.last().copied()).unwrap_or(true);
                is_left_out[id.index()] = !is_kept;
                open.push(is_kept);
            }
            Edge::Leave(id) => {
                open.pop();
                let node = Node::new(root.document(), id);
                // What a slot shows stands elsewhere in the tree.
                is_left_out[id.index()] &=
                    !node.as_element().is_some_and(|it| it.is_html(Name::SLOT));
                if let Some(parent) = node.parent() {
                    is_left_out[parent.id().index()] &= is_left_out[id.index()];
                }
            }
        }
    }
    is_left_out
}
