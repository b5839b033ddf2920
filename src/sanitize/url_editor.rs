//! The steps that each URL goes through: the base, callbacks, judgement, the proxy, the id prefix.

use std::borrow::Cow;

use super::url_rule::UrlRule;
use super::{CandidateUrl, Edit, Plan, RemoteImages, UrlContext, ids};
use crate::names::urls::Syntax;
use crate::url;

/// Where a URL stands, and the rule for it there.
#[derive(Clone, Copy)]
pub(super) struct Site<'p> {
    pub(super) tag: &'p str,
    pub(super) attribute: &'p str,
    pub(super) id_prefix: &'p str,
    pub(super) rule: &'p UrlRule,
}

/// Edits and judges the URLs of one call.
pub(super) struct UrlEditor<'p> {
    plan: &'p Plan,
    context: &'p UrlContext<'p>,
    /// If not, there is only judging to do.
    can_edit: bool,
    /// How many more bytes edits may add. One `srcset` can ask for a great many copies of a base.
    allowance: Option<usize>,
}

impl<'p> UrlEditor<'p> {
    pub(super) fn new(plan: &'p Plan, context: &'p UrlContext<'p>, allowance: usize) -> Self {
        let can_edit = plan.edits_urls || !context.is_empty();
        Self { plan, context, can_edit, allowance: Some(allowance) }
    }

    pub(super) fn is_over_budget(&self) -> bool {
        self.allowance.is_none()
    }

    /// The value of an attribute that holds URLs, if they are all allowed.
    #[inline]
    pub(super) fn attribute<'v>(
        &mut self,
        site: Site<'_>,
        value: Cow<'v, str>,
    ) -> Option<Cow<'v, str>> {
        if !self.can_edit {
            return site.rule.allows(&value).then_some(value);
        }
        let edited = match site.rule.syntax {
            Syntax::One => self.url(site, &value)?,
            _ => self.list(site, &value)?,
        };
        Some(if edited == value { value } else { Cow::Owned(edited.into_owned()) })
    }

    /// `value` with each of its URLs edited in its place.
    fn list<'v>(&mut self, site: Site<'_>, value: &'v str) -> Option<Cow<'v, str>> {
        let (mut out, mut copied) = (String::with_capacity(value.len()), 0);
        for url in site.rule.syntax.urls(value) {
            let edited = self.url(site, &value[url.clone()]).filter(|edited| !edited.is_empty())?;
            out.push_str(&value[copied..url.start]);
            copied = url.end;
            // An edit must not make two URLs of one.
            let comma_separates = |at: usize| match site.rule.syntax {
                Syntax::Srcset => at == 0 || at + 1 == edited.len(),
                syntax => syntax == Syntax::Archive,
            };
            out += &url::percent_encoded(&edited, |at, c| {
                c.is_ascii_whitespace() || c == ',' && comma_separates(at)
            });
        }
        out.push_str(&value[copied..]);
        site.rule.allows(&out).then_some(out.into())
    }

    /// One URL as it is to be written, if it is allowed.
    pub(super) fn url<'v>(&mut self, site: Site<'_>, spelled: &'v str) -> Option<Cow<'v, str>> {
        let allowance = self.allowance?;
        let mut url = url::strip(spelled);
        let proxy = match &site.rule.remote {
            RemoteImages::Proxy(prefix) => Some(prefix),
            _ => None,
        };
        let is_proxied = |url: &str| proxy.is_some_and(|prefix| is_proxied(prefix, url));
        #[cfg(feature = "url")]
        if let Some(base) = self.context.base.as_ref().or(self.plan.urls.base.as_ref())
            && url::is_relative(&url)
            && !(url.starts_with('#')
                && (self.plan.keeps_ids || matches!(site.attribute, "style" | "usemap")))
            && !is_proxied(&url)
        {
            url = base.resolve(&url)?.into();
        }
        let mut is_authored = true;
        for hook in self.plan.urls.hooks.iter().chain(&self.context.hooks) {
            let Site { tag, attribute, rule, .. } = site;
            let is_loaded = rule.is_loaded;
            match hook.0(&CandidateUrl { url: &url, element: tag, attribute, is_loaded }) {
                Edit::Keep => {}
                Edit::Replace(new) => {
                    (url, is_authored) = (url::strip(&new).into_owned().into(), false)
                }
                Edit::Drop => return None,
            }
        }
        let loads_own_site =
            !site.rule.authored_relative && url::is_on_site(&url) && !is_proxied(&url);
        if is_authored && loads_own_site || !site.rule.allows_one(&url) {
            return None;
        }
        if let Some(prefix) = proxy
            && url::is_remote(&url)
            && !is_proxied(&url)
        {
            url = Some(proxied(prefix, &url)).filter(|url| site.rule.allows_one(url))?.into();
        }
        // With no such id, `#top` leads to the top of the page.
        if !(site.attribute == "href" && url.eq_ignore_ascii_case("#top")) {
            url = ids::prefix_fragment(site.id_prefix, url);
        }
        self.allowance = allowance.checked_sub(url.len().saturating_sub(spelled.len()));
        Some(url)
    }
}

fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'~')
}

fn proxied(prefix: &str, url: &str) -> String {
    // The proxy has no page to take a scheme from.
    let scheme = if url.starts_with(['/', '\\']) { "https:" } else { "" };
    let encoded = url::percent_encoded(&[scheme, url].concat(), |_, c| {
        !u8::try_from(c).is_ok_and(is_unreserved)
    });
    [prefix, &encoded].concat()
}

/// Whether `url` is what [`proxied`] makes, which a second cleaning must leave alone.
fn is_proxied(prefix: &str, url: &str) -> bool {
    url.strip_prefix(prefix).is_some_and(|rest| {
        rest.contains("%3A") && rest.bytes().all(|byte| is_unreserved(byte) || byte == b'%')
    })
}
