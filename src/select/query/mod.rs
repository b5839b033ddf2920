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
use super::Selector;
use crate::edit::{ElementEditor, InTree};
use crate::tree::{Document, EditError, Element, Node};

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
    /// The selector sees the whole document, so `div p` also finds a `p` here whose `div` is outside.
    /// `:scope` stands for this node. A template's content is only searched from that template.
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
        let candidates = Candidates::new(&selector.program, *self);
        Select { candidates, query: Query::new(selector, *self) }
    }

    /// The first element that [`select`](Self::select) finds.
    pub fn select_first(&self, selector: &Selector) -> Option<Element<'d>> {
        self.select(selector).next()
    }

    /// Whether this is an element that matches.
    pub fn matches(&self, selector: &Selector) -> bool {
        self.as_element().is_some_and(|element| Query::new(selector, *self).matches(element))
    }

    /// The nearest element that matches, of this node and its ancestors.
    pub fn closest(&self, selector: &Selector) -> Option<Element<'d>> {
        let mut query = Query::new(selector, *self);
        let first = self.as_element().or_else(|| relatives::parent_of(*self));
        iter::successors(first, |&element| relatives::parent(element))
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

    /// [Removes](Self::remove) each element that matches. No selector matches in a template's content.
    ///
    /// # Errors
    ///
    /// As for `remove`.
    pub fn remove_all(&mut self, selector: &Selector) -> Result<(), EditError> {
        let ids = Vec::from_iter(self.select(selector).map(|element| element.id()));
        ids.into_iter().try_for_each(|id| self.remove(id))
    }

    /// Calls `edit` with each element that matches, as the rewriter does on a stream.
    ///
    /// The selector sees the document as it was before any of these edits. A match that an earlier
    /// edit has removed is not offered.
    ///
    /// ```
    /// let mut document = tagstream::tree::parse_fragment("<table></table>", "body")?;
    /// document.edit(&"table".parse()?, |table| table.wrap_html("<div class=scroll>"))?;
    /// assert_eq!(document.to_html(), r#"<div class="scroll"><table></table></div>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails at the first edit that is refused. Those before it stay made.
    pub fn edit(
        &mut self,
        selector: &Selector,
        mut edit: impl FnMut(&mut ElementEditor<'_, InTree>),
    ) -> Result<(), EditError> {
        self.try_edit(selector, |element| {
            edit(element);
            Ok(())
        })
    }

    /// Like [`edit`](Self::edit), for an edit that can fail with the caller's own error.
    ///
    /// # Errors
    ///
    /// As for `edit`, or with the first error from `edit`.
    pub fn try_edit<E: From<EditError>>(
        &mut self,
        selector: &Selector,
        mut edit: impl FnMut(&mut ElementEditor<'_, InTree>) -> Result<(), E>,
    ) -> Result<(), E> {
        for id in Vec::from_iter(self.select(selector).map(|element| element.id())) {
            if self.get(id).and_then(|node| node.ancestors().last()) == Some(self.root()) {
                self.try_edit_element(id, &mut edit)?;
            }
        }
        Ok(())
    }
}
