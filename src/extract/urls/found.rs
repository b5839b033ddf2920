//! One URL, and where it was found.

use std::ops::Range;

use crate::token::Position;

/// What a [`FoundUrl`] is to its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UrlKind {
    /// A hyperlink, as [`link`](crate::extract::link) finds it.
    Link,
    /// Any other URL: an image's, a script's, a form's or a refresh's, say.
    Other,
    /// A place in the page that a fragment can lead to. Its URL is `#` and its name.
    Target,
}

/// A URL from [`Urls`](super::Urls).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundUrl {
    pub(super) kind: UrlKind,
    pub(super) written: String,
    pub(super) resolved: Option<String>,
    pub(super) element: String,
    pub(super) attribute: &'static str,
    pub(super) rel: Option<String>,
    pub(super) text: Option<String>,
    pub(super) span: Range<u64>,
    pub(super) position: Position,
}

impl FoundUrl {
    /// What the URLs of one value share.
    pub(super) fn at(
        element: String,
        attribute: &'static str,
        span: Range<u64>,
        position: Position,
    ) -> Self {
        Self {
            kind: UrlKind::Other,
            written: String::new(),
            resolved: None,
            element,
            attribute,
            rel: None,
            text: None,
            span,
            position,
        }
    }

    /// A link, a target or something else.
    pub fn kind(&self) -> UrlKind {
        self.kind
    }

    /// The URL, resolved if the options ask for that and it has a base. It is never empty, and is one line.
    pub fn url(&self) -> &str {
        self.resolved.as_ref().unwrap_or(&self.written)
    }

    /// The URL before it was resolved, cleaned as by [`link`](crate::extract::link).
    pub fn unresolved(&self) -> &str {
        &self.written
    }

    /// The element's name. For a URL in a list, such as a `srcset`, it is cut at 256 bytes.
    pub fn element(&self) -> &str {
        &self.element
    }

    /// The attribute's name, in lower case. It is empty for the text of a `style` element.
    pub fn attribute(&self) -> &str {
        self.attribute
    }

    /// The element's `rel`. For a URL in a list, it is cut at 256 bytes.
    pub fn rel(&self) -> Option<&str> {
        self.rel.as_deref()
    }

    /// A link's visible text on one line, or else the `alt` of its first image or of its `area`, cut at
    /// 1,024 bytes. Other kinds of URL have no text.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Where the URL stands, in bytes from the start of the stream. If character references hide the URL's
    /// edges within a list, the span is the attribute's whole value.
    pub fn span(&self) -> Range<u64> {
        self.span.clone()
    }

    /// The line and column where the [span](Self::span) starts.
    pub fn position(&self) -> Position {
        self.position
    }
}
