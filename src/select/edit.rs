//! Editing a document's matches. The edits themselves are made in `tree::edit`, which knows no selectors.

use super::Selector;
use crate::edit::{ElementEditor, InTree};
use crate::tree::{Document, EditError};

/// # Editing by selector
impl Document<'_> {
    /// [Removes](Self::remove) each element that matches. It looks into declarative shadow roots, as all
    /// edits by selector do, but into no other template.
    ///
    /// # Errors
    ///
    /// As for [`remove`](Self::remove).
    pub fn remove_all(&mut self, selector: &Selector) -> Result<(), EditError> {
        let ids = Vec::from_iter(self.root().select_shown(selector).map(|element| element.id()));
        ids.into_iter().try_for_each(|id| self.remove(id))
    }

    /// Calls `edit` with each element that matches, as the rewriter does on a stream.
    ///
    /// The selector sees the document as it was before any of these edits. A match that an earlier
    /// edit has removed is skipped.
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
    /// Fails at the first element with an edit that is refused. None of that element's edits is made,
    /// and the edits to earlier elements stay.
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
    /// As for [`Document::edit`], or with the first error that the closure returns.
    pub fn try_edit<E: From<EditError>>(
        &mut self,
        selector: &Selector,
        mut edit: impl FnMut(&mut ElementEditor<'_, InTree>) -> Result<(), E>,
    ) -> Result<(), E> {
        for id in Vec::from_iter(self.root().select_shown(selector).map(|element| element.id())) {
            if self.get(id).and_then(|node| node.ancestors().last()) == Some(self.root()) {
                self.try_edit_match(id, &mut edit)?;
            }
        }
        Ok(())
    }
}
