//! The verbs that edit any node.

use std::fmt;

use super::{Edits, Form, Side};

/// What a [`NodeEditor`] shows of its node. Nothing outside the crate can name this. With a lifetime in
/// the type of the view itself, the compiler could not show that an async closure over an editor is `Send`.
pub trait Lends {
    type View<'e>: fmt::Debug;
}

/// A node that is being edited: an [element](super::ElementEditor), or on a stream also text or a comment.
///
/// The edits are made once the caller is done with the node, and a refused edit is an error then. A method
/// that takes text escapes the text. A method with `html` in its name takes markup, and reads it as a
/// fragment in that place: what the markup leaves open is closed.
pub struct NodeEditor<'e, K: Lends> {
    pub(crate) view: K::View<'e>,
    pub(crate) edits: &'e mut Edits,
}

/// # Any node
///
/// Matches inside a node that is removed or replaced are skipped.
impl<'e, K: Lends> NodeEditor<'e, K> {
    #[inline(always)]
    pub(crate) fn new(view: K::View<'e>, edits: &'e mut Edits) -> Self {
        Self { view, edits }
    }

    /// Removes the node with its content.
    pub fn remove(&mut self) {
        self.edits.replace(Form::Text, "");
    }

    /// Puts `text` in the node's place.
    pub fn replace_with_text(&mut self, text: &str) {
        self.edits.replace(Form::Text, text);
    }

    /// Puts `html` in the node's place, like setting `outerHTML`.
    pub fn replace_with_html(&mut self, html: &str) {
        self.edits.replace(Form::Html, html);
    }

    /// Inserts `text` just before the node.
    pub fn before_text(&mut self, text: &str) {
        self.edits.add(Side::Before, Form::Text, text);
    }

    /// Inserts `html` just before the node.
    pub fn before_html(&mut self, html: &str) {
        self.edits.add(Side::Before, Form::Html, html);
    }

    /// Inserts `text` just after the node.
    pub fn after_text(&mut self, text: &str) {
        self.edits.add(Side::After, Form::Text, text);
    }

    /// Inserts `html` just after the node.
    pub fn after_html(&mut self, html: &str) {
        self.edits.add(Side::After, Form::Html, html);
    }
}

impl<K: Lends> fmt::Debug for NodeEditor<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view.fmt(f)
    }
}
