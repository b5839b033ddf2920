//! The views through which text and comments are edited.

use std::borrow::Cow;
use std::fmt;

use super::cue::{self, Context, Cues};
use super::editor::Editor;
use super::edits::{Addition, Edits};
use crate::names::Name;
use crate::token;

/// A whole run of text in a match, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub struct Text<'r> {
    pub(super) cues: &'r Cues,
    pub(super) context: Context,
    pub(super) editor: &'r Editor,
    pub(super) edits: &'r mut Edits,
}

impl<'r> Text<'r> {
    /// The text that the source has, decoded.
    pub fn text(&self) -> Cow<'r, str> {
        cue::text_of(self.cues.text_run(), self.editor.out.page.text())
    }

    /// Whether it is for a person to read: not in a `script` or `style`, in HTML or in SVG, nor
    /// in other raw text such as an `iframe`'s.
    pub fn is_prose(&self) -> bool {
        !self.context.holds_raw_text() && !matches!(self.context.name, Name::SCRIPT | Name::STYLE)
    }

    /// Whether an element around it matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.editor.is_in_match(selector)
    }

    /// Puts `text` in its place.
    pub fn set_text(&mut self, text: &str) {
        self.edits.replace(Some(Addition::Text(text)));
    }

    /// Puts `html` in its place.
    pub fn replace_with_html(&mut self, html: &str) {
        self.edits.replace(Some(Addition::Html(html)));
    }

    /// Removes it.
    pub fn remove(&mut self) {
        self.edits.replace(None);
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Text").field(&self.text()).finish()
    }
}

/// A comment anywhere in the page, from [`Rewriter::next_node`](super::Rewriter::next_node).
pub struct Comment<'r> {
    pub(super) token: token::Comment<'r>,
    pub(super) editor: &'r Editor,
    pub(super) edits: &'r mut Edits,
}

impl<'r> Comment<'r> {
    /// The text that the source has between `<!--` and `-->`.
    pub fn text(&self) -> Cow<'r, str> {
        self.token.text()
    }

    /// Whether an element around it matches the selector with this index.
    pub fn is_in_match(&self, selector: usize) -> bool {
        self.editor.is_in_match(selector)
    }

    /// Gives it another text. One that would end it early is refused.
    pub fn set_text(&mut self, text: &str) {
        self.edits.replace(Some(Addition::Text(text)));
    }

    /// Removes it.
    pub fn remove(&mut self) {
        self.edits.replace(None);
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comment").field(&self.text()).finish()
    }
}
