//! Which base applies to which of a stream's URLs.

use super::{FoundUrl, UrlKind};
use crate::url::{BaseUrl, Charset};

/// Every URL would repeat a longer `<base>`, and a stream cannot know how many will come.
const MAX_BASE_LEN: usize = 2048;

#[derive(Clone)]
pub(super) struct Resolver {
    address: Option<BaseUrl>,
    /// The page's own base, and the offset from which it applies.
    base: Option<(Option<BaseUrl>, u64)>,
}

impl Resolver {
    pub(super) fn new(address: Option<BaseUrl>) -> Self {
        Self { address, base: None }
    }

    /// Only the first `<base>` counts.
    pub(super) fn note_base(&mut self, href: &str, from: u64) {
        let base = || BaseUrl::of_page(self.address.as_ref(), href);
        self.base.get_or_insert_with(|| ((href.len() <= MAX_BASE_LEN).then(base).flatten(), from));
    }

    pub(super) fn resolve(
        &self,
        found: &FoundUrl,
        charset: Option<&'static dyn Charset>,
    ) -> Option<String> {
        let is_about_page = found.kind == UrlKind::Target || found.element == "base";
        let base = match &self.base {
            Some((base, from)) if found.span.start >= *from && !is_about_page => base,
            _ => &self.address,
        };
        base.as_ref()?.resolve_in(charset, &found.written)
    }
}
