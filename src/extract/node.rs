//! The visible text of a node.

use super::TextOptions;
use super::shown::Shown;
use crate::tree::Node;

impl Node<'_> {
    /// The text that a browser shows of this node, like the DOM's `innerText`, with a line for each
    /// block. [`extract::TextOptions`](TextOptions) has other forms.
    ///
    /// The node itself is taken to be shown, so a `title` or a `script` gives its text.
    ///
    /// ```
    /// let html = "<title>Menu</title><h1>Tea</h1><p>Green <span hidden>sold out</span> or black";
    /// assert_eq!(tagstream::tree::parse(html)?.root().visible_text(), "Tea\nGreen or black");
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn visible_text(&self) -> String {
        TextOptions::new().title(false).text_of(*self)
    }
}

impl TextOptions {
    /// Like [`Node::visible_text`], with these options.
    pub fn text_of(&self, node: Node<'_>) -> String {
        Shown::new(node, self.title).rest_as_text(self.paragraphs)
    }
}
