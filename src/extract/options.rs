//! The settings for text.

/// Settings for the visible text of a stream or a node.
///
/// ```
/// let document = tagstream::tree::parse("<p>Prices</p><table><tr><td>Tea<td>3</table>")?;
/// let options = tagstream::extract::TextOptions::new().paragraphs(true);
/// assert_eq!(options.text_of(document.root()), "Prices\n\nTea\t3");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextOptions {
    pub(super) paragraphs: bool,
    pub(super) title: bool,
}

impl TextOptions {
    /// The defaults: the title, and a line for each block.
    pub fn new() -> Self {
        Self { paragraphs: false, title: true }
    }

    /// Whether a blank line stands around each `p` and for `<br><br>`, and a tab between the cells
    /// of a row. Off by default.
    pub fn paragraphs(mut self, paragraphs: bool) -> Self {
        self.paragraphs = paragraphs;
        self
    }

    /// Whether the page's `title` is a line of the text. On by default.
    pub fn title(mut self, title: bool) -> Self {
        self.title = title;
        self
    }
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::new()
    }
}
