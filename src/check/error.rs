//! One mistake, and where it is.

use std::fmt;
use std::ops::Range;

use super::Code;

/// A mistake in the markup. It prints as a message for a person. The message has no control characters,
/// and its wording may change.
///
/// ```
/// use tagstream::{Dialect, Options, check::Code};
///
/// let tag = Options::new().dialect(Dialect::Whatwg).tokenize("<a id=1 ID=2>").next().unwrap();
/// let error = tag.errors().next().unwrap();
/// assert_eq!(error.code(), Code::DuplicateAttribute);
/// assert_eq!((error.span(), error.related_span()), (8..10, Some(3..5)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(super) code: Code,
    pub(super) span: Range<u64>,
    pub(super) related_span: Option<Range<u64>>,
    pub(super) detail: Option<Box<Detail>>,
}

/// What an error in tree construction has to say beyond its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Detail {
    pub(super) message: String,
    pub(super) element: Option<String>,
    pub(super) related_element: Option<String>,
    pub(super) related_message: Option<&'static str>,
}

impl ParseError {
    pub(super) fn new(code: Code, span: Range<u64>) -> Self {
        Self { code, span, related_span: None, detail: None }
    }

    /// The kind of mistake.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Where the mistake is, in bytes from the start of the input. The span is empty if there is only
    /// the end of the input to point at.
    pub fn span(&self) -> Range<u64> {
        self.span.clone()
    }

    /// A second place that the mistake involves, if any, such as the first of two attributes with one name.
    pub fn related_span(&self) -> Option<Range<u64>> {
        self.related_span.clone()
    }

    /// A few words on what happens at [`related_span`](Self::related_span).
    pub fn related_message(&self) -> Option<&str> {
        match self.code {
            Code::DuplicateAttribute => Some("this one counts"),
            Code::NestedComment => Some("a comment is open from here"),
            _ => self.detail.as_ref()?.related_message,
        }
    }

    /// For an error in tree construction, the name of the tag at [`span`](Self::span), if one is there.
    pub fn element(&self) -> Option<&str> {
        self.detail.as_ref()?.element.as_deref()
    }

    /// The name of the tag at [`related_span`](Self::related_span), if a tag is there.
    pub fn related_element(&self) -> Option<&str> {
        self.detail.as_ref()?.related_element.as_deref()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.detail.as_ref().map_or(self.code.meaning(), |detail| &detail.message))
    }
}

impl std::error::Error for ParseError {}
