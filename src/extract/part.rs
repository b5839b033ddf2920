//! The one door to the content of a tree.

use std::{fmt, iter};

#[cfg(feature = "markdown")]
use super::markdown::{self, MarkdownOptions};
use super::shown::walk::Pruned;
use super::table::cells::{Table, tables_in};
use super::{TextOptions, html};
use crate::error::Error;
#[cfg(feature = "select")]
use crate::select::Selector;
use crate::tree::{Node, NodeId};
#[cfg(feature = "url")]
use {super::urls::resolver::Resolver, crate::url::BaseUrl};

/// A page, its [main content](super::main_content) or a selection from either, with the page's address.
/// It borrows the tree, and copies none of it.
///
/// ```
/// use tagstream::extract::Part;
///
/// let html = "<nav>Home</nav><article><h1>Tea</h1><p class=ad>Buy</p><a href=green>Green</a></article>";
/// let document = tagstream::tree::parse(html)?;
/// let part = Part::of(&document).select(&"article".parse()?).without(&".ad".parse()?);
/// assert_eq!(part.visible_text(), "Tea\nGreen");
/// assert_eq!(part.base_url("https://example.org/".parse()?).links(), ["https://example.org/green"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Part<'d> {
    /// The node that selectors search.
    #[cfg_attr(not(any(feature = "select", feature = "url")), expect(dead_code))]
    scope: Node<'d>,
    /// `scope`, or else what was selected, in document order. One may be inside another.
    chosen: Vec<Node<'d>>,
    /// As in [`Pruned`].
    removed: Vec<NodeId>,
    main: Option<Main<'d>>,
    #[cfg(feature = "url")]
    address: Option<BaseUrl>,
}

/// The verdict on a page's main content.
#[derive(Clone)]
pub(super) struct Main<'d> {
    /// The smallest node that holds it all.
    pub(super) holder: Node<'d>,
    /// As in [`Pruned`].
    pub(super) is_left_out: Vec<bool>,
    pub(super) revealed: Option<NodeId>,
    pub(super) confidence: f32,
}

impl<'d> Part<'d> {
    /// The whole of a document, an element or another node. `node` counts as shown, even if it is hidden.
    pub fn of(node: impl Into<Node<'d>>) -> Self {
        let scope = node.into();
        Self {
            scope,
            chosen: vec![scope],
            removed: Vec::new(),
            main: None,
            #[cfg(feature = "url")]
            address: None,
        }
    }

    pub(super) fn main(main: Main<'d>) -> Self {
        let page = Self::of(main.holder.document());
        Self { main: Some(main), ..page }
    }

    /// Keeps only the elements that match `selector`. A match inside another is not repeated.
    ///
    /// Like [`without`](Self::without), it looks into declarative shadow roots, since they are shown.
    #[cfg(feature = "select")]
    pub fn select(mut self, selector: &Selector) -> Self {
        let mut matches = Vec::from_iter(self.scope.select_shown(selector).map(|found| found.id()));
        matches.sort_unstable();
        self.chosen = self.nodes().filter(|it| matches.binary_search(&it.id()).is_ok()).collect();
        self
    }

    /// Leaves out the elements that match. The document does not change, so selectors still see them.
    #[cfg(feature = "select")]
    pub fn without(mut self, selector: &Selector) -> Self {
        let matches = outermost(self.scope.select_shown(selector).map(Node::from));
        self.removed.extend(matches.flat_map(subtree).map(|node| node.id()));
        self.removed.sort_unstable();
        self.chosen.retain(|node| self.removed.binary_search(&node.id()).is_err());
        self
    }

    /// Resolves the URLs in the part's links, Markdown and HTML against the page's `<base>` and `address`.
    #[cfg(feature = "url")]
    pub fn base_url(self, address: BaseUrl) -> Self {
        Self { address: Some(address), ..self }
    }

    /// Whether `select` or `without` has left no [root](Self::roots).
    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// How likely it is, from 0 to 1, that the [main content](super::main_content) is real content, or `None` for
    /// any other part. An empty shell, a login form or a bare menu usually gets less than 0.3.
    ///
    /// ```
    /// let document = tagstream::tree::parse("<div id=app>Loading…</div>")?;
    /// assert!(tagstream::extract::main_content(&document).confidence() < Some(0.3));
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn confidence(&self) -> Option<f32> {
        self.main.as_ref().map(|main| main.confidence)
    }

    /// The part's top nodes, in order: a selection's outermost matches, or else the node that the part was made
    /// from. For the main content, that node is the document's root.
    pub fn roots(&self) -> impl Iterator<Item = Node<'d>> {
        outermost(self.chosen.iter().copied())
    }

    /// Each node of the part once, in document order. The main content includes its ancestors.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'d>> {
        self.tops().flat_map(|part| subtree(part.top).filter(move |&node| part.has(node)))
    }

    /// The part's text, as from [`Node::visible_text`]. [`TextOptions::text_of`] has other forms.
    pub fn visible_text(&self) -> String {
        TextOptions::new().title(false).text_of(self)
    }

    /// The part's Markdown, as from [`Node::to_markdown`]. [`MarkdownOptions::markdown_of`] has settings.
    #[cfg(feature = "markdown")]
    pub fn to_markdown(&self) -> String {
        MarkdownOptions::new().markdown_of(self)
    }

    /// The part's markup, with a newline between the matches of a selection. The markup is not sanitized.
    ///
    /// The main content is a fragment: the smallest element that holds it all, or the content of the
    /// body, without scripts, styles, comments and hidden elements.
    pub fn to_html(&self) -> String {
        let holder = self.main.as_ref().map(|main| main.holder);
        #[cfg(feature = "url")]
        if let Some(urls) = self.address.is_some().then(|| self.resolver()) {
            let write = |top| html::write(top, holder, |it, attr| urls.portable(it, attr));
            return join(self.tops().map(write), "\n");
        }
        join(self.tops().map(|top| html::write(top, holder, |_, _| None)), "\n")
    }

    /// The URL of each [hyperlink](super::link), shown or not, in order and [resolved](Resolver).
    #[cfg(feature = "url")]
    pub fn links(&self) -> Vec<String> {
        self.resolver().links_among(self.nodes()).collect()
    }

    /// The part's tables of data, and any table that was selected itself. Tables with no text are left out.
    ///
    /// # Errors
    ///
    /// As for [`tables`](super::tables).
    pub fn tables(&self) -> Result<Vec<Table>, Error> {
        tables_in(self.chosen.iter().map(|&top| self.pruned(top)))
    }

    #[cfg(feature = "url")]
    fn resolver(&self) -> Resolver {
        Resolver::new(self.scope.document(), self.address.as_ref())
    }

    fn tops(&self) -> impl Iterator<Item = Pruned<'_, 'd>> {
        self.roots().map(|top| self.pruned(top))
    }

    fn pruned(&self, top: Node<'d>) -> Pruned<'_, 'd> {
        Pruned {
            top,
            removed: &self.removed,
            is_left_out: self.main.as_ref().map_or(&[], |main| &main.is_left_out),
            wants_deferred: self.main.is_some(),
            revealed: self.main.as_ref().and_then(|main| main.revealed),
        }
    }
}

impl TextOptions {
    /// The visible text of a [`Part`], a document or a node, with these options. The page's title is
    /// never a part of the main content.
    pub fn text_of<'d>(&self, part: impl Into<Part<'d>>) -> String {
        let part = part.into();
        let options = self.clone().title(self.title && part.main.is_none());
        let separator = if self.paragraphs { "\n\n" } else { "\n" };
        join(part.tops().map(|top| options.text_of_pruned(top)), separator)
    }
}

#[cfg(feature = "markdown")]
impl MarkdownOptions {
    /// The Markdown of a [`Part`], a document or a node, with these options.
    pub fn markdown_of<'d>(&self, part: impl Into<Part<'d>>) -> String {
        let part = part.into();
        let options = part.address.iter().cloned().fold(self.clone(), Self::base_url);
        join(part.tops().map(|top| markdown::convert(top, &options)), "\n\n")
    }
}

impl<'d, T: Into<Node<'d>>> From<T> for Part<'d> {
    fn from(node: T) -> Self {
        Self::of(node)
    }
}

impl From<&Self> for Part<'_> {
    fn from(part: &Self) -> Self {
        part.clone()
    }
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Part").field(&self.visible_text()).finish()
    }
}

fn subtree(top: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    iter::once(top).chain(top.descendants())
}

/// Those of `nodes`, which are in document order, that are in no other. Looking down from each, and
/// not up, keeps this linear at any depth.
fn outermost<'d>(nodes: impl Iterator<Item = Node<'d>>) -> impl Iterator<Item = Node<'d>> {
    let mut nodes = nodes.peekable();
    iter::from_fn(move || {
        let top = nodes.next()?;
        if nodes.peek().is_some() {
            top.descendants().for_each(|inner| _ = nodes.next_if_eq(&inner));
        }
        Some(top)
    })
}

fn join(pieces: impl Iterator<Item = String>, separator: &str) -> String {
    let joined = pieces.filter(|piece| !piece.is_empty()).reduce(|mut all, piece| {
        all.truncate(all.strip_suffix('\n').unwrap_or(&all).len());
        all + separator + &piece
    });
    joined.unwrap_or_default()
}
