//! A policy's rules for URLs.

use std::sync::Arc;

use super::{Policy, lower_case};
use crate::sanitize::hooks::{Callback, CandidateUrl, Edit};
use crate::sanitize::table::ANY;
use crate::sanitize::url_rule::RemoteImages;

impl Policy {
    /// Replaces the schemes that absolute URLs may have, wherever [`url_schemes_for`](Self::url_schemes_for)
    /// gave no list. Leave out the colon.
    pub fn url_schemes(mut self, schemes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.schemes = Some(lower_case(schemes).collect());
        self
    }

    /// Replaces the schemes for one allowed attribute of one tag. This also marks an attribute of
    /// your own, such as `data-src`, as holding a URL.
    pub fn url_schemes_for(
        mut self,
        tag: &str,
        attribute: &str,
        schemes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let (tag, attribute) = (tag.to_ascii_lowercase(), attribute.to_ascii_lowercase());
        self.rules.schemes_for.insert(&tag, &attribute, lower_case(schemes).collect());
        self
    }

    /// Allows these schemes too, wherever [`url_schemes_for`](Self::url_schemes_for) gave no list.
    pub fn add_url_schemes(mut self, schemes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.added_schemes.entry(ANY, ANY).extend(lower_case(schemes));
        self
    }

    /// Allows these schemes too, in one allowed attribute of one tag.
    pub fn add_url_schemes_for(
        mut self,
        tag: &str,
        attribute: &str,
        schemes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let (tag, attribute) = (tag.to_ascii_lowercase(), attribute.to_ascii_lowercase());
        self.rules.added_schemes.entry(&tag, &attribute).extend(lower_case(schemes));
        self
    }

    /// Refuses these schemes everywhere, even if the preset allows them.
    pub fn remove_url_schemes(mut self, schemes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.removed_schemes.extend(lower_case(schemes));
        self
    }

    /// Whether URLs such as `/path`, `page.html` and `#top` stay. They do by default.
    pub fn relative_urls(mut self, allow: bool) -> Self {
        self.relative_urls = allow;
        self
    }

    /// Whether URLs such as `//host/path` stay. By default they do if relative URLs do.
    pub fn scheme_relative_urls(mut self, allow: bool) -> Self {
        self.scheme_relative_urls = Some(allow);
        self
    }

    /// Resolves relative URLs against `base`, a [`BaseUrl`](crate::extract::BaseUrl) or its string, before
    /// they are checked. Links such as `#top` are left alone if the policy keeps ids for them to point at.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::new().base_url("https://example.com/a/b").build()?;
    /// assert_eq!(plan.sanitize("<img src=../c.png>")?, r#"<img src="https://example.com/c.png">"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "url")]
    pub fn base_url(mut self, base: impl AsRef<str>) -> Self {
        self.base_url = Some(base.as_ref().to_owned());
        self
    }

    /// Keeps, blocks or proxies remote images, in attributes and in CSS. Only the
    /// [preset for mail](Self::email) blocks remote images by default.
    ///
    /// ```
    /// use tagstream::sanitize::{Policy, RemoteImages};
    ///
    /// let plan = Policy::new().remote_images(RemoteImages::Proxy("/proxy?url=".into())).build()?;
    /// let clean = plan.sanitize("<img src=http://example.com/a.png>")?;
    /// assert_eq!(clean, r#"<img src="/proxy?url=http%3A%2F%2Fexample.com%2Fa.png">"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remote_images(mut self, how: RemoteImages) -> Self {
        self.remote_images = how;
        self
    }

    /// Calls `edit` with each URL, those in `srcset` and CSS included, once the URL is resolved
    /// against any base. The result is checked afterwards. [`Edit::Drop`] removes the attribute or
    /// the CSS declaration. Several callbacks run in the order that they were added.
    ///
    /// ```
    /// use tagstream::sanitize::{Edit, Policy};
    ///
    /// let policy = Policy::new().edit_urls(|url| match url.as_str().strip_prefix("wiki:") {
    ///     Some(page) => Edit::Replace(format!("/wiki/{page}")),
    ///     None => Edit::Keep,
    /// });
    /// assert_eq!(policy.build()?.sanitize("<a href=wiki:Tea>")?, r#"<a href="/wiki/Tea"></a>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit_urls(
        mut self,
        edit: impl Fn(&CandidateUrl<'_>) -> Edit + Send + Sync + 'static,
    ) -> Self {
        self.url_hooks.push(Callback(Arc::new(edit)));
        self
    }

    /// Keeps an `iframe` whose `src` is an `https` URL on one of these hosts, with no port or
    /// credentials. `*.example.com` stands for the subdomains of that host.
    ///
    /// A kept frame has no content, and always has a `sandbox` attribute. Its value is empty, which forbids
    /// scripts, unless you [force](Self::force_attribute) another value.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::new()
    ///     .allow_frames(["video.example"])
    ///     .force_attribute("iframe", "sandbox", "allow-scripts")
    ///     .build()?;
    /// assert_eq!(
    ///     plan.sanitize("<iframe src=//video.example/1>a</iframe><iframe src=//other.example>")?,
    ///     r#"<iframe src="https://video.example/1" sandbox="allow-scripts"></iframe>"#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "url")]
    pub fn allow_frames(mut self, hosts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.preset.overlay(&crate::sanitize::frames::rules());
        self.rules.frame_hosts.extend(lower_case(hosts));
        self
    }
}
