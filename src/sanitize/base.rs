//! Resolving URLs against a base.

use url::Url;

use super::{PolicyError, PolicyErrorKind};

/// A base is copied for each URL, and may come from the same author as they do.
const MAX_LEN: usize = 8 * 1024;

#[derive(Clone, Debug)]
pub(super) struct Base(Url);

impl Base {
    pub(super) fn parse(base: &str) -> Result<Self, PolicyError> {
        let rule = match Url::parse(base) {
            Ok(url) if url.as_str().len() > MAX_LEN => "the base is longer than 8 KiB".to_owned(),
            Ok(url) if url.cannot_be_a_base() => {
                format!("{base:?} cannot be a base: it has no path")
            }
            Ok(url) => return Ok(Self(url)),
            Err(error) => format!("{base:?} cannot be a base: {error}"),
        };
        Err(PolicyError { kind: PolicyErrorKind::InvalidUrl, rule })
    }

    pub(super) fn resolve(&self, url: &str) -> Option<String> {
        self.0.join(url).ok().map(String::from)
    }
}
