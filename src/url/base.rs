//! Resolving URLs.

use std::str::FromStr;
use std::{error, fmt};

use ::url::{ParseError, Url};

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
    /// Fails if `address` is relative or malformed, or has no path, as `mailto:` URLs do not.
    pub fn parse(address: &str) -> Result<Self, BaseUrlError> {
        let url = Url::parse(address).map_err(BaseUrlError)?;
        if url.cannot_be_a_base() {
            return Err(BaseUrlError(ParseError::RelativeUrlWithCannotBeABaseBase));
        }
        Ok(Self(url))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_str().len()
    }

    /// `url` as an absolute URL in its normal form, unless it is malformed.
    pub fn resolve(&self, url: &str) -> Option<String> {
        self.0.join(url).ok().map(String::from)
    }

    /// The base of the page at `address` whose `<base>` has `href`.
    ///
    /// <https://html.spec.whatwg.org/multipage/semantics.html#set-the-frozen-base-url>
    pub(crate) fn of_page(address: Option<&Self>, href: &str) -> Option<Self> {
        let url = Url::options().base_url(address.map(|address| &address.0)).parse(href).ok();
        let is_usable =
            |url: &Url| !url.cannot_be_a_base() && !matches!(url.scheme(), "data" | "javascript");
        url.filter(is_usable).map(Self).or_else(|| address.cloned())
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
        write!(f, "a base must be an absolute URL, such as https://example.org/ ({})", self.0)
    }
}

impl error::Error for BaseUrlError {}
