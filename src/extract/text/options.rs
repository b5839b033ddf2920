//! The settings for text.

use crate::extract::shown::display::Rules;
use crate::stream::StreamOptions;

/// Settings for the visible text of a stream or a node.
///
/// ```
/// let options = tagstream::extract::TextOptions::new().paragraphs(true).title(false);
/// let text = options.text("<title>Menu</title><p>Prices</p><table><tr><td>Tea<td>3</table>")?;
/// assert_eq!(text, "Prices\n\nTea\t3");
/// # Ok::<(), tagstream::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextOptions {
    pub(crate) paragraphs: bool,
    pub(crate) title: bool,
    pub(crate) stream: StreamOptions,
}

impl TextOptions {
    /// The defaults: the title, and a line for each block.
    pub fn new() -> Self {
        Self { paragraphs: false, title: true, stream: StreamOptions::new() }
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

    /// Whether the page is read with scripting on, so that `noscript` and the fallback
    /// in `canvas` are left out. Off by default. In a tree, the setting that it was parsed with counts instead.
    pub fn scripting(mut self, scripting: bool) -> Self {
        self.stream = self.stream.scripting(scripting);
        self
    }

    /// The settings and limits of the stream underneath, its [`scripting`](Self::scripting) included.
    pub fn stream(mut self, options: StreamOptions) -> Self {
        self.stream = options;
        self
    }

    pub(crate) fn rules(&self, scripting: bool) -> Rules {
        let (wants_title, wants_spans) = (self.title, self.paragraphs);
        Rules { scripting, wants_title, wants_spans, ..Rules::default() }
    }
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::new()
    }
}
