//! Resolving URLs.

use std::borrow::Cow;
use std::str::FromStr;
use std::{error, fmt};

use ::url::{ParseError, Url};

use super::{Charset, plain, starts_with_host, strip};

// Every URL may repeat its base, so these two keep the output in proportion to the page.

/// The longest address. Few servers take a longer one.
const MAX_LEN: usize = 8 * 1024;

/// How much longer than the page's address its `<base>` may be.
const MAX_EXTRA_LEN: usize = 512;

/// The address of a page, against which its URLs are resolved.
///
/// ```
/// let base = tagstream::extract::BaseUrl::parse("https://example.org/menu/tea")?;
/// assert_eq!(base.resolve("../about us").as_deref(), Some("https://example.org/about%20us"));
/// # Ok::<(), tagstream::extract::BaseUrlError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUrl(Url);

impl BaseUrl {
    /// Reads an absolute URL.
    ///
    /// # Errors
    ///
    /// Fails if `address` is relative or malformed, is over 8 KiB long, or cannot be a base, like a `mailto:` URL.
    pub fn parse(address: &str) -> Result<Self, BaseUrlError> {
        match Url::parse(address) {
            Ok(url) if url.cannot_be_a_base() => Err(ParseError::RelativeUrlWithCannotBeABaseBase),
            Ok(url) if url.as_str().len() > MAX_LEN => Err(ParseError::Overflow),
            parsed => parsed.map(Self),
        }
        .map_err(BaseUrlError)
    }

    /// The address in its normal form.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// `url` as an absolute URL in its normal form, or `None` if `url` is malformed.
    pub fn resolve(&self, url: &str) -> Option<String> {
        self.resolve_in(None, url)
    }

    /// Like [`resolve`](Self::resolve), for a page that may not be in UTF-8.
    pub(crate) fn resolve_in(
        &self,
        charset: Option<&'static dyn Charset>,
        url: &str,
    ) -> Option<String> {
        plain::join(&self.0, url).or_else(|| join(Some(self), charset, url).map(String::from))
    }

    /// The base of the page at `address` whose first `<base>` has `href`. If that is too long to repeat,
    /// the page has no base: the address would lead its URLs elsewhere.
    ///
    /// <https://html.spec.whatwg.org/multipage/semantics.html#set-the-frozen-base-url>
    pub(crate) fn of_page(address: Option<&Self>, href: Option<&str>) -> Option<Self> {
        let Some(href) = href else { return address.cloned() };
        let max_len = address.map_or(0, |it| it.as_str().len()) + MAX_EXTRA_LEN;
        let is_usable =
            |url: &Url| !url.cannot_be_a_base() && !matches!(url.scheme(), "data" | "javascript");
        let url = join(address, None, Some(href).filter(|href| href.len() <= max_len)?);
        let base = url.filter(is_usable).map(Self).or_else(|| address.cloned());
        base.filter(|base| base.as_str().len() <= max_len)
    }
}

fn join(base: Option<&BaseUrl>, charset: Option<&'static dyn Charset>, url: &str) -> Option<Url> {
    let encode: &dyn Fn(&str) -> Cow<'_, [u8]> =
        &|query| charset.map_or(query.as_bytes().into(), |it| it.encode_query(query));
    let options = Url::options().base_url(base.map(|base| &base.0)).encoding_override(Some(encode));
    // After `//`, the standard skips any more slashes. The crate takes them for an empty host.
    let (url, is_on_web) =
        (strip(url), base.is_some_and(|base| base.0.is_special() && base.0.scheme() != "file"));
    if is_on_web && starts_with_host(&url) {
        return options.parse(&["//", url.trim_start_matches(['/', '\\'])].concat()).ok();
    }
    options.parse(&url).ok()
}

impl AsRef<str> for BaseUrl {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl FromStr for BaseUrl {
    type Err = BaseUrlError;

    fn from_str(address: &str) -> Result<Self, BaseUrlError> {
        Self::parse(address)
    }
}

/// Why an address cannot be a [`BaseUrl`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUrlError(ParseError);

impl fmt::Display for BaseUrlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == ParseError::Overflow {
            return f.write_str("an address cannot be over the limit of 8 KiB");
        }
        write!(f, "a base must be an absolute URL, such as https://example.org/ ({})", self.0)
    }
}

impl error::Error for BaseUrlError {}
