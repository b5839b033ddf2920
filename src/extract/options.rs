//! The settings for text.

/// Settings for the visible text of a stream or a node.
///
/// ```
/// use tagstream::extract::{Text, TextOptions};
/// use tagstream::{Dialect, Options};
///
/// let html = "<title>Menu</title><p>Prices</p><table><tr><td>Tea<td>3</table>";
/// let mut extractor = Text::with_options(TextOptions::new().paragraphs(true).title(false));
/// let mut text = String::new();
/// for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
///     extractor.push(token, &mut text);
/// }
/// assert_eq!(text, "Prices\n\nTea\t3");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextOptions {
    pub(super) paragraphs: bool,
    pub(super) title: bool,
    pub(super) scripting: bool,
}

impl TextOptions {
    /// The defaults: the title, and a line for each block.
    pub fn new() -> Self {
        Self { paragraphs: false, title: true, scripting: false }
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

    /// Whether the tokens or events are read with scripting on, so that `noscript` and the fallback
    /// in `canvas` are left out. Off by default. A node goes by how its document was parsed.
    pub fn scripting(mut self, scripting: bool) -> Self {
        self.scripting = scripting;
        self
    }
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::new()
    }
}
