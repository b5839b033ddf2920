//! The settings for Markdown.

use crate::url::{BaseUrl, Charset};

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
    pub(super) base: Option<BaseUrl>,
    pub(super) charset: Option<&'static dyn Charset>,
    pub(super) links: bool,
    pub(super) images: bool,
}

impl MarkdownOptions {
    /// The defaults: links and images are kept. Their URLs stay as written, unless the page has an
    /// absolute `<base>`.
    pub fn new() -> Self {
        Self { base: None, charset: None, links: true, images: true }
    }

    /// Resolves URLs against the page's `<base>` and `address`, unless a part has an address of its own.
    pub fn base_url(mut self, address: BaseUrl) -> Self {
        self.base = Some(address);
        self
    }

    /// The encoding that the page came in, which a browser uses for a URL's query. A document that
    /// was parsed from bytes knows its encoding already.
    #[cfg(feature = "encoding")]
    pub fn encoding(mut self, detection: crate::encoding::Detection) -> Self {
        self.charset = Some(detection.charset());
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
}

impl Default for MarkdownOptions {
    fn default() -> Self {
        Self::new()
    }
}
