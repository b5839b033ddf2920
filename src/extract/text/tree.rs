//! The visible text of a tree.

use super::TextOptions;
use super::lines::Lines;
use super::words::tidy;
use crate::construct::Subject;
use crate::extract::shown::walk::{Pruned, walk};
use crate::names::Name;
use crate::tree::{Document, Node};

impl Node<'_> {
    /// The text that a browser shows of this node, like the DOM's `innerText`, with a line for each
    /// block. [`extract::TextOptions`](TextOptions) has other forms.
    ///
    /// The node itself counts as shown, so a `title` or a `script` gives its text.
    ///
    /// ```
    /// let html = "<title>Menu</title><h1>Tea</h1><p>Green <span hidden>sold out</span> or black";
    /// assert_eq!(tagstream::tree::parse(html)?.root().visible_text(), "Tea\nGreen or black");
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn visible_text(&self) -> String {
        TextOptions::new().title(false).text_of_pruned(Pruned::whole(*self))
    }
}

impl Document<'_> {
    /// The text of the page's `title` on one line, or `None` if the title is missing or blank.
    pub fn title(&self) -> Option<String> {
        let title = self.root().elements_in_use().find(|element| element.is_html(Name::TITLE))?;
        tidy(&title.text())
    }
}

impl TextOptions {
    pub(crate) fn text_of_pruned(&self, part: Pruned<'_, '_>) -> String {
        let mut lines = Lines::new(self.paragraphs);
        walk(part, self.rules(part.top.scripting()), &mut lines);
        lines.out
    }
}
