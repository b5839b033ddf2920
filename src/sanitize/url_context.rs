//! What one call knows about its URLs.

use std::sync::Arc;

use super::hooks::{Callback, CandidateUrl, Edit, UrlHook};
#[cfg(feature = "url")]
use {
    super::{PolicyError, PolicyErrorKind},
    crate::url::BaseUrl,
};

/// A base and callbacks for one call of [`Plan::sanitize_with`](super::Plan::sanitize_with), such
/// as for one mail message. The callbacks may borrow, and the plan is not compiled again.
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
    pub(super) base: Option<BaseUrl>,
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
    /// Fails unless `base` is a [`BaseUrl`], or a string that would make one.
    #[cfg(feature = "url")]
    pub fn base_url(self, base: impl AsRef<str>) -> Result<Self, PolicyError> {
        Ok(Self { base: Some(parse_base(base.as_ref())?), ..self })
    }

    /// Calls `edit` for each URL, after the [policy's callbacks](super::Policy::edit_urls). The
    /// result is checked afterwards.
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

#[cfg(feature = "url")]
pub(super) fn parse_base(base: &str) -> Result<BaseUrl, PolicyError> {
    BaseUrl::parse(base).map_err(|error| PolicyError {
        kind: PolicyErrorKind::InvalidUrl,
        rule: format!("{base:?}: {error}"),
    })
}
