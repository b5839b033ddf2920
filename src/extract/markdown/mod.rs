//! GitHub-flavoured Markdown of what a browser shows.
//!
//! `convert` walks the nodes. It collects each paragraph, heading or cell in an `inline` buffer, as
//! plain text with marks between its characters. Only when that is whole can `emphasis` choose
//! delimiters that will parse, and `escape` tell which characters would be taken for markup.
//! `blocks` then puts it inside the open quotes and lists.
//!
//! <https://github.github.com/gfm/>

mod bare_url;
mod blocks;
mod code;
mod content;
mod convert;
mod emphasis;
mod escape;
mod flanking;
mod inline;
mod line_start;
mod list;
mod table;
mod target;

use crate::tree::Node;
use crate::url::BaseUrl;

impl Node<'_> {
    /// The [visible](Self::visible_text) content of this node as GitHub-flavoured Markdown, with no
    /// newline at its end. [`extract::MarkdownOptions`](MarkdownOptions) has settings.
    ///
    /// ```
    /// let html = "<h1>Tea</h1><ul><li><b>Green </b>or <a href=/black>black</a><li>*none*</ul>";
    /// assert_eq!(
    ///     tagstream::tree::parse(html)?.root().to_markdown(),
    ///     "# Tea\n\n- **Green** or [black](/black)\n- \\*none*"
    /// );
    /// # Ok::<(), tagstream::tree::Error>(())
    /// ```
    pub fn to_markdown(&self) -> String {
        MarkdownOptions::new().markdown_of(*self)
    }
}

/// Settings for Markdown.
///
/// ```
/// use tagstream::extract::{BaseUrl, MarkdownOptions};
///
/// let options = MarkdownOptions::new().base_url(BaseUrl::parse("https://example.org/")?).images(false);
/// let document = tagstream::tree::parse("<a href=tea><img src=leaf.png> Tea</a>")?;
/// assert_eq!(options.markdown_of(document.root()), "[Tea](https://example.org/tea)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MarkdownOptions {
    base: Option<BaseUrl>,
    links: bool,
    images: bool,
}

impl MarkdownOptions {
    /// The defaults: links and images, with their URLs as the page has them.
    pub fn new() -> Self {
        Self { base: None, links: true, images: true }
    }

    /// Resolves URLs against the page's `<base>` and `address`.
    pub fn base_url(mut self, address: BaseUrl) -> Self {
        self.base = Some(address);
        self
    }

    /// Whether links are kept. If not, their text still is. On by default.
    pub fn links(mut self, links: bool) -> Self {
        self.links = links;
        self
    }

    /// Whether images are kept. On by default.
    pub fn images(mut self, images: bool) -> Self {
        self.images = images;
        self
    }

    /// Like [`Node::to_markdown`], with these options.
    pub fn markdown_of(&self, node: Node<'_>) -> String {
        convert::convert(node, self)
    }
}

impl Default for MarkdownOptions {
    fn default() -> Self {
        Self::new()
    }
}
