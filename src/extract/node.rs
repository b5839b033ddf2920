//! The visible text of a node.

use super::TextOptions;
use super::lines::Lines;
use super::shown::{Shown, Step};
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
        let (mut lines, mut out) = (Lines::new(self.paragraphs), String::new());
        let mut shown = Shown::new(node, self.title);
        while let Some(step) = shown.next() {
            match step {
                Step::Start(display) => lines.start(display, shown.is_preformatted(), &mut out),
                Step::End(display) => lines.end(display),
                Step::Text(text) => lines.text(&text, shown.is_preformatted(), &mut out),
            }
        }
        out
    }
}
