//! Edit points: the places in a page at which an edit may have to act.
//!
//! With the selector `div`, the page `<p>a<div>b</div>` has these:
//!
//! ```text
//! End(p)      4..4     implied by the next tag, so `</p>` is written if an edit takes that away
//! Start(div)  4..9
//! End(div)    10..16
//! ```
//!
//! The `<p>` and the texts have none. Most tokens are like that, and are only copied out in bulk.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::num::NonZeroU64;
use std::ops::{Deref, Range};
use std::sync::OnceLock;

use crate::names::Name;
use crate::stream::Slot;
use crate::token::Excerpt;
use crate::unescape::Rules;

pub(crate) struct Point {
    /// The bytes that it stands for. It is empty for what the parser implied, at the place where
    /// that would have to be written.
    pub(crate) span: Range<u64>,
    /// The element, or a leaf's parent.
    pub(crate) slot: Slot,
    pub(crate) kind: Kind,
    pub(crate) is_in_form: bool,
    pub(crate) is_in_noscript: bool,
}

pub(crate) enum Kind {
    Start {
        is_match: bool,
    },
    End(End),
    /// A second `html` or `body` tag, with the selectors that it matches.
    RepeatedTag(Box<[usize]>),
    /// The end tag of a match that goes on after it, as a `form` can.
    EarlyEndTag,
    /// An end tag that the parser ignored.
    StrayEndTag,
    /// The part of the span that has the text, which is less for a CDATA section.
    Text(Range<u64>, Rules),
    Comment,
    /// The newline after `<pre>`, which is not content.
    SkippedNewline,
    /// A formatting element that has been closed, and that the next text would reopen.
    ClosedFormatting(Name, FormattingId),
    /// What would close the comment that the input ended in.
    Closer(&'static str),
    EndOfInput,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct End {
    pub(crate) is_match: bool,
    /// Whether an end tag would have to be written to end the element here.
    pub(crate) lacks_tag: bool,
    /// Whether it is a formatting element that is left to be reopened.
    pub(crate) reopens: bool,
    /// If so, copies of it must not be left to the parser, which would give them the edits too.
    pub(crate) has_edited_tag: bool,
    /// Where a tag ends that was cut off at the end of its content.
    pub(crate) unfinished_tag: Option<NonZeroU64>,
}

/// Tells a formatting element and its copies from others. It is where its start tag stands.
pub(crate) type FormattingId = u64;

impl Point {
    pub(super) fn new(span: Range<u64>, slot: Slot, kind: Kind) -> Self {
        Self { span, slot, kind, is_in_form: false, is_in_noscript: false }
    }

    pub(crate) fn is_start(&self) -> bool {
        matches!(self.kind, Kind::Start { .. })
    }

    /// Whether a run of text goes on through it.
    pub(crate) fn is_in_run(&self) -> bool {
        matches!(self.kind, Kind::Text(..) | Kind::StrayEndTag)
    }

    pub(crate) fn text<'a>(&self, input: Excerpt<'a>) -> Cow<'a, str> {
        match &self.kind {
            Kind::Text(content, rules) => input.characters(content.clone(), *rules).text(),
            _ => Cow::Borrowed(""),
        }
    }
}

/// The points that have not been acted on, in the order of the source.
#[derive(Default)]
pub(crate) struct Points {
    pub(super) queue: VecDeque<Point>,
    /// How many have been taken from the front.
    pub(super) popped: usize,
    /// The number of the last point that ends a run of text, counted from the first of all.
    pub(super) last_markup: usize,
    /// The text of all the points, and where each piece starts in the source and in that text. So nested
    /// elements do not each decode it again.
    pub(super) decoded: OnceLock<(String, Vec<(u64, usize)>)>,
}

impl Deref for Points {
    type Target = VecDeque<Point>;

    fn deref(&self) -> &VecDeque<Point> {
        &self.queue
    }
}

impl Points {
    /// The run of text at the front.
    pub(crate) fn run(&self) -> impl Iterator<Item = &Point> {
        self.queue.iter().take_while(|point| point.is_in_run())
    }

    /// The text of the points within `span`.
    pub(crate) fn text_in(&self, span: Range<u64>, input: Excerpt<'_>) -> &str {
        let (text, starts) = self.decoded.get_or_init(|| {
            let (mut text, mut starts) = (String::new(), Vec::new());
            for point in self.queue.iter().filter(|point| matches!(point.kind, Kind::Text(..))) {
                starts.push((point.span.start, text.len()));
                text += &point.text(input);
            }
            (text, starts)
        });
        let at = |offset| {
            starts
                .get(starts.partition_point(|start| start.0 < offset))
                .map_or(text.len(), |start| start.1)
        };
        &text[at(span.start)..at(span.end)]
    }
}
