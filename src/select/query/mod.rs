//! Selecting on a tree.

mod candidates;
mod checked;
mod contains;
mod descendants;
mod matching;
mod memo;
mod relatives;

use std::fmt;
use std::iter::{self, FusedIterator};

use self::candidates::Candidates;
use self::matching::Query;
use self::relatives::Reach;
use super::Selector;
use crate::tree::{Document, Element, Node};

/// The elements that match a selector, in document order. They are found as they are asked for.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Select<'d, 's> {
    candidates: Candidates<'d, 's>,
    query: Query<'d, 's>,
}

impl<'d> Iterator for Select<'d, '_> {
    type Item = Element<'d>;

    fn next(&mut self) -> Option<Element<'d>> {
        self.candidates.find(|element| self.query.matches(element))
    }
}

impl FusedIterator for Select<'_, '_> {}

impl fmt::Debug for Select<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Select").finish_non_exhaustive()
    }
}

impl<'d> Node<'d> {
    /// The elements under this node that match, as from `querySelectorAll`.
    ///
    /// The selector sees the whole document, so `div p` also finds a `p` whose `div` is outside this node.
    /// `:scope` stands for this node. To search a template's content, call this on the template.
    ///
    /// ```
    /// use tagstream::{select::Selector, tree};
    ///
    /// let (lists, items) = (Selector::parse("#menu")?, Selector::parse(":scope > li")?);
    /// let document = tree::parse("<ul id=menu><li>Tea<ul><li>Green</ul><li>Cake</ul>")?;
    /// let menu = document.root().select_first(&lists).unwrap();
    /// assert_eq!(menu.select(&items).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select<'s>(&self, selector: &'s Selector) -> Select<'d, 's> {
        self.search(selector, Reach::Standard)
    }

    /// Like [`select`](Self::select), but a declarative shadow root is an element like any other.
    pub(crate) fn select_shown<'s>(&self, selector: &'s Selector) -> Select<'d, 's> {
        self.search(selector, Reach::Shown)
    }

    fn search<'s>(&self, selector: &'s Selector, reach: Reach) -> Select<'d, 's> {
        let candidates = Candidates::new(&selector.program, *self, reach);
        Select { candidates, query: Query::new(selector, *self, reach) }
    }

    /// The first element that [`select`](Self::select) finds.
    pub fn select_first(&self, selector: &Selector) -> Option<Element<'d>> {
        self.select(selector).next()
    }

    /// Whether this is an element that matches.
    pub fn matches(&self, selector: &Selector) -> bool {
        self.as_element()
            .is_some_and(|element| Query::new(selector, *self, Reach::Standard).matches(element))
    }

    /// The nearest element that matches, of this node and its ancestors.
    pub fn closest(&self, selector: &Selector) -> Option<Element<'d>> {
        let mut query = Query::new(selector, *self, Reach::Standard);
        let first = self.as_element().or_else(|| Reach::Standard.parent(*self));
        iter::successors(first, |&element| Reach::Standard.parent(element))
            .find(|&element| query.matches(element))
    }
}

impl Document<'_> {
    /// The elements that match; see [`Node::select`].
    pub fn select<'s>(&self, selector: &'s Selector) -> Select<'_, 's> {
        self.root().select(selector)
    }

    /// The first element that matches.
    pub fn select_first(&self, selector: &Selector) -> Option<Element<'_>> {
        self.root().select_first(selector)
    }
}
