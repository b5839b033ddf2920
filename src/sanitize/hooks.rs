//! The caller's callbacks, what they are told, and what they answer.

use std::fmt;
use std::sync::Arc;

use crate::token::StartTag;
use crate::url;

/// What a callback decides about an [attribute](super::Policy::edit_attributes) or a [URL](super::Policy::edit_urls).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Leave the value as it is.
    Keep,
    /// Use this value, given as plain text.
    Replace(String),
    /// Remove the attribute.
    Drop,
}

pub(super) type AttributeHook = Callback<dyn Fn(&str, &str, &str) -> Edit + Send + Sync>;
pub(super) type Test = Callback<dyn Fn(&StartTag<'_>) -> bool + Send + Sync>;

pub(super) struct Callback<F: ?Sized>(pub(super) Arc<F>);

impl<F: ?Sized> Clone for Callback<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> fmt::Debug for Callback<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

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
    /// it. The policy has not checked the URL yet.
    pub fn as_str(&self) -> &'a str {
        self.url
    }

    /// The name of the element that has the URL.
    pub fn element(&self) -> &'a str {
        self.element
    }

    /// The name of the attribute that has the URL, which is `style` for a URL in CSS.
    pub fn attribute(&self) -> &'a str {
        self.attribute
    }

    /// Whether a browser loads the URL unasked, as it does for an image or a frame but not for a link.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether the URL names a host, or has a scheme other than `cid`, `data` and `blob`.
    pub fn is_remote(&self) -> bool {
        url::is_remote(self.url)
    }
}
