//! What one call knows about its URLs, and what a callback is told about each.

use std::sync::Arc;

use super::policy::Callback;
use super::{Edit, url};

pub(super) type UrlHook<'c> = Callback<dyn Fn(&CandidateUrl<'_>) -> Edit + Send + Sync + 'c>;

/// One URL in the input, for [`Policy::edit_urls`](super::Policy::edit_urls).
#[derive(Clone, Copy, Debug)]
pub struct CandidateUrl<'a> {
    pub(super) url: &'a str,
    pub(super) element: &'a str,
    pub(super) attribute: &'a str,
    pub(super) is_loaded: bool,
}

impl<'a> CandidateUrl<'a> {
    /// The URL as a browser takes it: decoded, with no space around it and no tabs or newlines in
    /// it. It has not been judged yet.
    pub fn as_str(&self) -> &'a str {
        self.url
    }

    /// The name of its element.
    pub fn element(&self) -> &'a str {
        self.element
    }

    /// The name of its attribute, which is `style` for a URL in CSS.
    pub fn attribute(&self) -> &'a str {
        self.attribute
    }

    /// Whether a browser loads it unasked, as it does an image or a frame but not a link.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether it names a host, or has a scheme other than `cid`, `data` and `blob`.
    pub fn is_remote(&self) -> bool {
        url::is_remote(self.url)
    }
}

/// A base and callbacks for one call of [`Plan::sanitize_with`](super::Plan::sanitize_with), such
/// as those of one message. It may borrow, and compiles nothing.
///
/// ```
/// use std::collections::HashMap;
/// use tagstream::sanitize::{Edit, Plan, UrlContext};
///
/// let parts = HashMap::from([("cid:logo", "/mail/7/parts/2")]);
/// let context = UrlContext::new().edit_urls(|url| match parts.get(url.as_str()) {
///     Some(&path) => Edit::Replace(path.into()),
///     None => Edit::Keep,
/// });
/// let clean = Plan::default().sanitize_with("<img src=cid:logo>", &context)?;
/// assert_eq!(clean, r#"<img src="/mail/7/parts/2">"#);
/// # Ok::<(), tagstream::sanitize::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct UrlContext<'c> {
    #[cfg(feature = "url")]
    pub(super) base: Option<super::base::Base>,
    pub(super) hooks: Vec<UrlHook<'c>>,
}

impl<'c> UrlContext<'c> {
    /// A context that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Resolves relative URLs against `base`, in place of the [policy's](super::Policy::base_url).
    ///
    /// # Errors
    ///
    /// Fails unless `base` is an absolute URL with a path, of at most 8 KiB.
    #[cfg(feature = "url")]
    pub fn base_url(self, base: &str) -> Result<Self, super::PolicyError> {
        Ok(Self { base: Some(super::base::Base::parse(base)?), ..self })
    }

    /// Calls `edit` for each URL, after the [policy's callbacks](super::Policy::edit_urls). The
    /// result is judged afterwards.
    pub fn edit_urls(
        mut self,
        edit: impl Fn(&CandidateUrl<'_>) -> Edit + Send + Sync + 'c,
    ) -> Self {
        self.hooks.push(Callback(Arc::new(edit)));
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        #[cfg(feature = "url")]
        if self.base.is_some() {
            return false;
        }
        self.hooks.is_empty()
    }
}
