//! Frames from listed hosts.

use url::{Host, Url};

use super::rules::Rules;
use crate::names::Namespace;

/// What a frame may have. The compiler adds what it must have, which no rule can remove.
pub(super) fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.allow(Namespace::Html, "iframe", "allowfullscreen height loading src title width");
    rules
}

/// A listed host, spelled as a parsed URL spells it.
#[derive(Clone)]
pub(super) enum FrameHost {
    Exactly(String),
    /// With the dot before it.
    SubdomainOf(String),
}

impl FrameHost {
    pub(super) fn parse(entry: &str) -> Option<Self> {
        let host = |text: &str| Host::parse(text).ok().filter(|_| !text.contains('*'));
        match entry.strip_prefix("*.") {
            Some(domain) => Some(Self::SubdomainOf(format!(".{}", host(domain)?))),
            None => Some(Self::Exactly(host(entry)?.to_string())),
        }
    }

    fn matches(&self, host: &str) -> bool {
        match self {
            Self::Exactly(listed) => host == listed,
            Self::SubdomainOf(suffix) => host.ends_with(suffix),
        }
    }
}

/// `src` written afresh, so that no other parser can find another host in it, if its host is listed.
pub(super) fn source(src: &str, hosts: &[FrameHost]) -> Option<String> {
    let url =
        if src.starts_with("//") { Url::parse(&["https:", src].concat()) } else { src.parse() };
    let url = url.ok()?;
    let is_listed =
        hosts.iter().any(|listed| url.host_str().is_some_and(|host| listed.matches(host)));
    let is_plain = url.username().is_empty() && url.password().is_none() && url.port().is_none();
    (url.scheme() == "https" && is_listed && is_plain).then(|| url.into())
}
