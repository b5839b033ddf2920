//! The main content of a page.
//!
//! `outline` measures the page in one pass, and `judge` decides which of its regions are content. The
//! result is a mark on each node that is left out, which the writers of text, Markdown and HTML heed.

mod hints;
mod judge;
mod outline;

use std::fmt;

use super::TextOptions;
use super::table::cells::{Table, tables_in};
use crate::arena::Edge;
use crate::construct::Subject;
use crate::error::Error;
use crate::extract::shown::display::{Inherited, Rules, is_streamed};
use crate::extract::shown::formula;
use crate::extract::shown::walk::Pruned;
use crate::names::{Name, Namespace};
use crate::tree::{Document, Element, Node, NodeKind};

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
pub fn main_content<'d>(document: &'d Document<'_>) -> MainContent<'d> {
    let root = document.root();
    let regions = outline::measure(root);
    let (is_kept, top) = judge::judge(document, &regions);
    let mut verdicts = vec![None; document.len()];
    for (region, is_kept) in regions.iter().zip(is_kept) {
        verdicts[region.node.index()] = Some(is_kept);
    }
    MainContent { top: Node::new(document, regions[top].node), is_left_out: marks(root, &verdicts) }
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

/// The parts of a [`Document`] that [`main_content`] has found. It borrows the tree, and copies none of it.
#[derive(Clone)]
pub struct MainContent<'d> {
    top: Node<'d>,
    is_left_out: Vec<bool>,
}

impl<'d> MainContent<'d> {
    /// Its text, as from [`Node::visible_text`]. [`TextOptions::text_of_main`] has other forms.
    pub fn visible_text(&self) -> String {
        TextOptions::new().text_of_main(self)
    }

    /// Its markup: a fragment with the smallest element that holds it all, or the content of the body.
    /// Scripts, styles, comments and hidden elements are left out, but it is not sanitized.
    pub fn to_html(&self) -> String {
        let is_part = |node: &Node<'_>| {
            let name = node.as_element().map_or(Name::NONE, |element| element.html_name());
            name.is_table_part() || matches!(name, Name::DD | Name::DT | Name::LI)
        };
        let top = std::iter::successors(Some(self.top), Node::parent).find(|node| !is_part(node));
        let is_wanted = |node: Node<'_>| {
            self.contains(node)
                && match node.kind() {
                    NodeKind::Element(element) => !is_unseen(element),
                    kind => matches!(kind, NodeKind::Text | NodeKind::Document),
                }
        };
        // The script that would show a streamed part is gone.
        top.unwrap_or(self.top).to_html_where(is_wanted, |element| is_streamed(&element))
    }

    /// Its tables of data, as from [`tables`](super::tables).
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn tables(&self) -> Result<Vec<Table>, Error> {
        tables_in([self.part()])
    }

    /// Whether `node`, of the same document, is a part of the content or holds one.
    ///
    /// ```
    /// let html = "<nav><a href=/>Home</a></nav><p>Green tea is best made with <a href=/soft>soft water</a>.";
    /// let document = tagstream::tree::parse(html)?;
    /// let main = tagstream::extract::main_content(&document);
    /// let nodes = document.root().descendants().filter(|&node| main.contains(node));
    /// assert_eq!(Vec::from_iter(nodes.filter_map(|node| node.attr("href"))), ["/soft"]);
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn contains(&self, node: Node<'_>) -> bool {
        self.is_left_out.get(node.id().index()) == Some(&false)
    }

    pub(super) fn part(&self) -> Pruned<'_, 'd> {
        Pruned {
            top: self.top.document().root(),
            is_left_out: &self.is_left_out,
            wants_streamed: true,
        }
    }
}

/// Whether a reader would miss nothing without the element.
fn is_unseen(element: Element<'_>) -> bool {
    let mut rules =
        Rules { scripting: element.scripting(), wants_streamed: true, ..Rules::default() };
    let mut parent = Inherited::FLOW;
    element.namespace() == Namespace::Html
        && (element.is_html(Name::HEAD) || rules.enter(&mut parent, &element).is_none())
        && formula::Reader::new(&element).is_none()
        && element.attr("shadowrootmode").is_none()
}

impl TextOptions {
    /// Like [`MainContent::visible_text`], with these options. The page's title is no part of it.
    pub fn text_of_main(&self, main: &MainContent<'_>) -> String {
        self.clone().title(false).text_of_part(main.part())
    }
}

impl fmt::Debug for MainContent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MainContent").field(&self.visible_text()).finish()
    }
}
