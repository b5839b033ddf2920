//! Which URLs an attribute may hold.

use crate::names::urls::Syntax;
use crate::url::{is_among, is_relative, is_remote, split_scheme, starts_with_host, strip};

/// Among a rule's schemes, this stands for the `data:` URLs of images that can hold nothing else.
pub(super) const RASTER_DATA: &str = "data:image/";

const RASTER_TYPES: &[&str] =
    &["apng", "avif", "bmp", "gif", "jpeg", "jpg", "pjpeg", "png", "webp", "x-icon", "x-png"];

/// What becomes of images, and of media, that a browser would load from another address unasked.
///
/// A URL is remote if it names a host, or has a scheme other than `cid`, `data` and `blob`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemoteImages {
    /// Remote URLs are checked like any other URL.
    Keep,
    /// An attribute or CSS declaration with a remote URL is removed.
    Block,
    /// Each allowed URL is percent-encoded and put after this prefix, such as `/proxy?url=`. The
    /// prefix must end in `/`, `?` or `=`, and be an allowed URL itself.
    Proxy(String),
}

#[derive(Clone, Debug)]
pub(super) struct UrlRule {
    pub(super) syntax: Syntax,
    pub(super) schemes: Vec<String>,
    pub(super) relative: bool,
    pub(super) scheme_relative: bool,
    /// Whether a browser loads the URL unasked.
    pub(super) is_loaded: bool,
    /// Whether a URL on the page's own site may come from the author, and not only from the caller.
    pub(super) authored_relative: bool,
    /// What becomes of it if it is remote.
    pub(super) remote: RemoteImages,
}

impl UrlRule {
    /// Whether every URL in the decoded `value` is allowed.
    pub(super) fn allows(&self, value: &str) -> bool {
        let all_pass = |syntax: Syntax| syntax.urls(value).all(|url| self.allows_one(&value[url]));
        match self.syntax {
            Syntax::One => self.allows_one(value),
            // Readers differ on whether a comma separates, so both readings must pass.
            Syntax::List | Syntax::Archive => all_pass(Syntax::List) && all_pass(Syntax::Archive),
            Syntax::Srcset => all_pass(Syntax::Srcset),
        }
    }

    pub(super) fn allows_one(&self, url: &str) -> bool {
        let url = strip(url);
        let is_allowed = match split_scheme(&url) {
            None if starts_with_host(&url) => self.scheme_relative,
            None => self.relative,
            Some((scheme, _)) => {
                (is_among(scheme, &self.schemes)
                    || is_raster_data(&url) && is_among(RASTER_DATA, &self.schemes))
                    && (self.relative || !is_relative(&url))
            }
        };
        is_allowed && !(self.remote == RemoteImages::Block && is_remote(&url))
    }
}

fn is_raster_data(url: &str) -> bool {
    url.split_at_checked(RASTER_DATA.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(RASTER_DATA)
            && rest.split_once([';', ',']).is_some_and(|(kind, _)| is_among(kind, RASTER_TYPES))
    })
}
