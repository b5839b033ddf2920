//! What tree construction tells whoever builds on it.

use std::ops::Range;

use super::{ParseError, QuirksMode};
use crate::names::{Name, Namespace};
use crate::token::{Characters, EndTag, Excerpt, StartTag, Token};

/// Takes the standard's steps on nodes. What it is lent lasts only for the call.
pub(crate) trait Sink {
    /// Stands for an element, or for the document.
    type Node: Copy;

    /// The document, which is also the `html` root of a fragment.
    const DOCUMENT: Self::Node;

    /// If false, tree construction is compiled with no trace of [`error`](Self::error).
    const HEARS_ERRORS: bool = false;

    /// Whether it keeps closed elements, and so the numbers of their names.
    const KEEPS_NODES: bool = false;

    /// Whether it decodes much of what it is lent, which pays for validating that ahead.
    const DECODES: bool = false;

    /// The token at `span` comes next. The end of input has an empty one.
    fn begin(&mut self, _span: Range<u64>) {}

    /// A chunk comes, after which `input` may be gone.
    fn outlast(&mut self, _input: Excerpt<'_>) {}

    /// How many elements it remembers as ancestors, which can be more than are open.
    fn depth(&self) -> usize {
        0
    }

    /// Whether text need not be inserted, if it would only go into an [innermost](Self::is_innermost) node.
    fn ignores_text(&self) -> bool {
        false
    }

    fn is_innermost(&self, _node: Self::Node) -> bool {
        false
    }

    fn insert_element(&mut self, place: Place<Self::Node>, element: NewElement<'_>) -> Self::Node;

    /// Returns whether that took a new node, which counts against the budget.
    fn insert_text(&mut self, _place: Place<Self::Node>, _text: &Characters<'_>) -> bool {
        false
    }

    /// Inserts a comment, a processing instruction or the doctype. Returns as `insert_text` does.
    fn insert_markup(&mut self, _place: Place<Self::Node>, _token: &Token<'_>) -> bool {
        false
    }

    /// The element is no longer open, and will be named again only for its end tag or its form.
    /// Every element is closed once. Its descendants may stay open: see `</form>`.
    fn close(&mut self, _element: Self::Node) {}

    /// The element is about to be closed by its own markup: its end tag, or for a void one its start tag.
    fn will_end(&mut self, _element: Self::Node) {}

    fn note(&mut self, _note: Note) {}

    /// The tag that has just been processed was this element's own.
    fn note_end_tag(&mut self, _element: Self::Node, _tag: &EndTag<'_>) {}

    /// The `input` that has just been inserted belongs to `form`. Both may be closed.
    fn associate(&mut self, _input: Self::Node, _form: Self::Node) {}

    /// This comes before the first element of a document.
    fn set_quirks_mode(&mut self, _mode: QuirksMode) {}

    /// The adoption agency moves a block, with all that is in it.
    fn move_to(&mut self, _place: Place<Self::Node>, _block: Self::Node) {}

    /// The adoption agency moves the other children of `block` into `last`, its last child.
    fn gather_children(&mut self, _block: Self::Node, _last: Self::Node) {}

    /// A frameset replaces the body.
    fn remove(&mut self, _body: Self::Node) {}

    /// A second `html` or `body` tag gives the element the attributes that it lacks.
    fn merge_attributes(&mut self, _element: Self::Node, _tag: &StartTag<'_>) {}

    /// The token that is being processed is a parse error. One token can be several.
    fn error(&mut self, _error: ParseError<Self::Node>) {}
}

/// What the token does that shows in no node, and that an edit of the source must mind.
#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
pub(crate) enum Note {
    /// The input starts with content, and with nothing that only a whole page has.
    Snippet,
    /// The newline after `<pre>` is dropped.
    SkippedNewline(Range<u64>),
    /// It is the end tag of `body` or `html`, and closes nothing.
    LeavesBody(Name),
    /// It is the first since then to take the parser back into the body.
    ReentersBody,
    CutOff(CutOff),
}

/// What the input has ended in.
#[derive(Clone, Copy)]
pub(crate) enum CutOff {
    /// A tag, which is dropped.
    Tag,
    /// A comment or the like, which this would close without adding to its text.
    #[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
    Lacking(&'static str),
}

impl CutOff {
    pub(super) fn of(token: Token<'_>) -> Option<Self> {
        let raw: &[u8] = token.raw();
        let closer = match (token, raw.strip_prefix(b"<!--")) {
            (Token::Data(_), _) => return (raw != b"</>").then_some(Self::Tag),
            (Token::CData(_), _) => (!raw.ends_with(b"]]>")).then_some("]]>"),
            (_, None) => (!raw.ends_with(b">")).then_some(">"),
            (_, Some(b">" | b"->" | [.., b'-', b'-', b'>'] | [.., b'-', b'-', b'!', b'>'])) => None,
            (_, Some([.., b'-', b'-'] | [.., b'-', b'-', b'!'])) => Some(">"),
            (_, Some([.., b'-'])) => Some("->"),
            (_, Some(_)) => Some("-->"),
        };
        closer.map(Self::Lacking)
    }
}

/// Where a node goes.
#[derive(Clone, Copy)]
pub(crate) enum Place<N> {
    /// At the end of this node.
    In(N),
    /// Just before this table, by foster parenting.
    BeforeTable(N),
}

/// An element that is being inserted.
#[derive(Clone, Copy)]
pub(crate) struct NewElement<'t> {
    pub(crate) name: Name,
    pub(crate) namespace: Namespace,
    pub(crate) origin: Origin,
    /// The tag that has its attributes, unless it is implied.
    pub(crate) tag: Option<&'t StartTag<'t>>,
    /// Whether a formatting element is active, whose end tag could make the adoption agency run.
    #[cfg_attr(not(any(test, feature = "sanitize")), expect(dead_code))]
    pub(crate) follows_formatting: bool,
}

/// Why an element exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The token that is being processed is its start tag.
    Written,
    /// The author left out a tag that the token needs around it.
    Implied,
    /// It is a copy of a formatting element that was closed along with something else.
    Reconstructed,
    /// It is a copy that the adoption agency puts around nodes that already exist.
    Adopted,
}

impl Origin {
    pub(crate) fn is_copy(self) -> bool {
        matches!(self, Self::Reconstructed | Self::Adopted)
    }
}
