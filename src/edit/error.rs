//! Why an edit is refused.

use std::fmt;

use crate::names::Name;

/// Why an edit was refused.
///
/// An `offset` says where the edited element starts in the input, in bytes of UTF-8.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The name of an element, attribute or class is not valid there: a parser would read something else.
    #[non_exhaustive]
    InvalidName {
        /// The name as it was given.
        name: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The text would move the end of a script, style or other element in which nothing can be escaped.
    #[non_exhaustive]
    TextEndsElement {
        /// The element's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The text would end its comment early.
    TextEndsComment,
    /// The element holds nothing, like `img`, or only text, like `title`.
    #[non_exhaustive]
    CannotHold {
        /// The element's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// An element would be read in another namespace than its own, like an SVG `style` taken out of its
    /// `svg`. That can turn text into markup.
    #[non_exhaustive]
    WrongNamespace {
        /// The element's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The markup is nothing but end tags, which would be dropped. `wrap_html` wraps an element.
    #[non_exhaustive]
    OnlyEndTags {
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The markup has an `html`, `head` or `body` tag that would be dropped with its attributes.
    #[non_exhaustive]
    LostAttributes {
        /// The tag's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// A parser would drop a part of the markup in that place: a start tag such as `<tr>` outside a table, an
    /// end tag that closes nothing in the markup, an unfinished tag, a doctype, or text in a `colgroup`.
    #[non_exhaustive]
    DroppedMarkup {
        /// The part that would be dropped.
        markup: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// On a stream, the match is a second `html` or `body` tag, and the edit would change earlier output.
    #[non_exhaustive]
    RepeatedTag {
        /// The tag's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// A wrapper's markup makes no element.
    #[non_exhaustive]
    NoWrapper {
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The edit would leave XHTML that is not well-formed XML, or needs the end of an element that the page
    /// does not close.
    #[non_exhaustive]
    NotWellFormed {
        /// What XML does not allow.
        reason: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// A browser moves content out from between the element's tags, like the text in `<table>a<tr>`, and a
    /// stream would drop the moved content too. This error comes only at the element's end.
    #[non_exhaustive]
    Misnested {
        /// The element's name.
        element: String,
        /// Where the edit was.
        offset: Option<u64>,
    },
    /// The edit is not for this kind of node, like setting an attribute on text.
    WrongNode,
    /// The edit would replace a node that has no parent, or insert beside such a node.
    NoParent,
    /// The move would put a node inside itself.
    Cycle,
    /// The new markup exceeds the node budget, or the document would reach 4 GiB.
    TooLarge,
    /// The document would nest past its `max_depth`.
    TooDeep,
}

impl EditError {
    /// Where the edited element starts in the input, if the error is about an element of the input.
    pub fn offset(&self) -> Option<u64> {
        self.clone().offset_mut().and_then(|offset| *offset)
    }

    pub(crate) fn at(mut self, offset: Option<u64>) -> Self {
        if let Some(own) = self.offset_mut() {
            *own = offset;
        }
        self
    }

    fn offset_mut(&mut self) -> Option<&mut Option<u64>> {
        match self {
            Self::InvalidName { offset, .. }
            | Self::TextEndsElement { offset, .. }
            | Self::CannotHold { offset, .. }
            | Self::WrongNamespace { offset, .. }
            | Self::OnlyEndTags { offset }
            | Self::LostAttributes { offset, .. }
            | Self::NotWellFormed { offset, .. }
            | Self::DroppedMarkup { offset, .. }
            | Self::RepeatedTag { offset, .. }
            | Self::Misnested { offset, .. }
            | Self::NoWrapper { offset } => Some(offset),
            _ => None,
        }
    }

    pub(crate) fn invalid_name(name: &str) -> Self {
        Self::InvalidName { name: name.to_owned(), offset: None }
    }

    pub(crate) fn not_xml(reason: String) -> Self {
        Self::NotWellFormed { reason, offset: None }
    }

    /// For a void element or one that holds text, all of which have known names.
    pub(crate) fn cannot_hold(element: Name) -> Self {
        Self::CannotHold { element: element.spelling().unwrap_or_default().into(), offset: None }
    }

    pub(crate) fn text_ends(element: Name) -> Self {
        let element = element.spelling().unwrap_or_default().into();
        Self::TextEndsElement { element, offset: None }
    }

    pub(super) fn wrong_namespace(element: &str) -> Self {
        Self::WrongNamespace { element: element.to_owned(), offset: None }
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset() {
            write!(f, "cannot edit at byte {offset}: ")?;
        }
        match self {
            Self::InvalidName { name, .. } => write!(f, "{name:?} is not a valid name here"),
            Self::TextEndsElement { element, .. } => write!(
                f,
                "the text would move the end of its <{element}>, in which nothing can be escaped"
            ),
            Self::TextEndsComment => f.write_str("the text would end its comment early"),
            Self::CannotHold { element, .. } => write!(f, "<{element}> cannot hold this content"),
            Self::WrongNamespace { element, .. } => write!(
                f,
                "<{}> would cross between HTML and SVG or MathML, and be read as another element",
                element.escape_debug()
            ),
            Self::OnlyEndTags { .. } => f.write_str(
                "the markup has only end tags, which close nothing; to wrap, use wrap_html or wrap_inner_html",
            ),
            Self::LostAttributes { element, .. } => write!(
                f,
                "the markup's <{element}> tag would be dropped with its attributes; use set_attr on the page's own"
            ),
            Self::DroppedMarkup { markup, .. } => {
                write!(f, "{markup:?} would be dropped here; {}", advice_for_dropped(markup))
            }
            Self::RepeatedTag { element, .. } => write!(
                f,
                "this is a second <{element}> tag, where only attributes and the element's end can be \
                 edited; for other edits, select `{element}` alone"
            ),
            Self::NoParent => f.write_str("the node has no parent; move it into one first"),
            Self::NoWrapper { .. } => f.write_str("the wrapper's markup makes no element here"),
            Self::NotWellFormed { reason, .. } => write!(f, "the XHTML would not be well-formed: {reason}"),
            Self::Misnested { element, .. } => write!(
                f,
                "this <{}> is misnested, and content that a browser shows outside it would go too; \
                 edit a Document, or first mend the page with `tagstream tree --format html`",
                element.escape_debug()
            ),
            Self::WrongNode => f.write_str("the edit does not apply to this kind of node"),
            Self::Cycle => f.write_str("the move would put a node inside itself"),
            Self::TooLarge => f.write_str(
                "the new markup exceeds the node budget, or the document would reach 4 GiB",
            ),
            Self::TooDeep => f.write_str("the edit would nest elements too deep; max_depth raises the limit"),
        }
    }
}

fn advice_for_dropped(markup: &str) -> &'static str {
    let name = markup.trim_start_matches('<').split(|it: char| !it.is_alphanumeric()).next();
    match Name::of(name.unwrap_or_default()) {
        _ if !markup.starts_with('<') => "put the text in an element that can hold it",
        _ if !markup.ends_with('>') => "finish the tag, or insert it as text",
        _ if markup.starts_with("</") => {
            "to put markup around an element, use wrap_html or wrap_inner_html"
        }
        name if name.is_table_part() => "put it in a <table>, or edit an element of one",
        _ => "leave it out, or edit an element in which it can stand",
    }
}

impl std::error::Error for EditError {}
