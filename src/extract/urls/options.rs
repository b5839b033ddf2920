//! The settings for URLs.

use crate::stream::StreamOptions;
#[cfg(feature = "url")]
use crate::url::BaseUrl;
use crate::url::Charset;

/// Settings for [`Urls`](super::Urls) and `Links`.
///
/// ```
/// use tagstream::extract::{UrlKind, UrlOptions, Urls};
///
/// let mut urls = Urls::with_options(UrlOptions::new().targets(true));
/// urls.feed("<h2 id=tea>Tea</h2>")?;
/// let target = urls.next_url()?.unwrap();
/// assert_eq!((target.kind(), target.url()), (UrlKind::Target, "#tea"));
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UrlOptions {
    pub(super) stream: StreamOptions,
    pub(super) targets: bool,
    pub(super) resolve: bool,
    pub(super) late_base: Option<usize>,
    #[cfg_attr(not(any(feature = "url", feature = "encoding")), expect(dead_code))]
    pub(super) charset: Option<&'static dyn Charset>,
    /// How many `srcdoc`s the page is in.
    pub(super) depth: usize,
    #[cfg(feature = "url")]
    pub(super) address: Option<BaseUrl>,
}

impl UrlOptions {
    /// The defaults: URLs as the page has them, and no targets.
    pub fn new() -> Self {
        Self::default()
    }

    /// The settings and limits of the stream underneath.
    pub fn stream(mut self, options: StreamOptions) -> Self {
        self.stream = options;
        self
    }

    /// Whether each `id` and `<a name>` comes too, as a [target](super::UrlKind::Target). Off by default.
    pub fn targets(mut self, targets: bool) -> Self {
        self.targets = targets;
        self
    }

    /// Whether URLs are resolved against the page's `<base>`. Off by default.
    ///
    /// A `<base>` in the body applies only to what follows it, but see [`late_base`](Self::late_base).
    /// A URL that is malformed, or has no absolute base, stays as it is.
    #[cfg(feature = "url")]
    pub fn resolve(mut self, resolve: bool) -> Self {
        self.resolve = resolve;
        self
    }

    /// Lets up to `bytes` of URLs, and at least 4 MiB, wait for a `<base>` in the body, which then applies to
    /// them too, as in a browser. For a page that is read whole anyway, pass `usize::MAX`.
    #[cfg(feature = "url")]
    pub fn late_base(mut self, bytes: usize) -> Self {
        self.late_base = Some(bytes);
        self
    }

    /// The encoding that the page came in, which a browser uses for a URL's query. A reader that feeds
    /// the page sets this by itself.
    #[cfg(all(feature = "url", feature = "encoding"))]
    pub fn encoding(mut self, detection: crate::encoding::Detection) -> Self {
        self.charset = Some(detection.charset());
        self
    }

    /// [Resolves](Self::resolve) URLs against the page's `<base>` and `address`.
    #[cfg(feature = "url")]
    pub fn base_url(mut self, address: BaseUrl) -> Self {
        self.address = Some(address);
        self.resolve(true)
    }
}
