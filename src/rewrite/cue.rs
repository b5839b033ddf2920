//! What the reader tells the editor: the points of the page at which an edit may have to act.
//!
//! Cues own their data, so any number can wait while an element's content or a run of text comes in.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use crate::construct::Origin;
use crate::names::{Name, Namespace, TextContent};
use crate::token::{Excerpt, StartTag};
use crate::unescape::Rules;

pub(super) struct Cue {
    /// The bytes that it stands for. It is empty for what the parser implied, at the point where
    /// that would have to be written.
    pub(super) span: Range<u64>,
    pub(super) kind: CueKind,
}

pub(super) enum CueKind {
    Start(Start),
    End(End),
    /// A second `html` or `body` tag that matches. It has no content, and is its own end.
    RepeatedTag(Start),
    /// The end tag of the match in this slot, which goes on after it: see `</form>`.
    EarlyEndTag(usize),
    /// Text, and the part of the span that has it, which is less for a CDATA section.
    Text(Range<u64>, Rules, Context),
    Comment(Context),
    /// The newline after `<pre>`, which is not content.
    SkippedNewline,
    /// A formatting element that has been closed, and that the next text would reopen.
    Dormant(Name, FormattingId),
    /// What the comment that the input ended in lacks.
    CommentCloser(&'static str),
    EndOfInput,
}

/// Tells a formatting element and its copies from others. It is where its start tag stands.
pub(super) type FormattingId = u64;

pub(super) struct Start {
    pub(super) name: Cow<'static, str>,
    pub(super) origin: Origin,
    pub(super) slot: usize,
    /// The element itself, and its parent.
    pub(super) inner: Context,
    pub(super) outer: Context,
    /// For a copy, the start tag of the original.
    pub(super) original: Option<Box<(FormattingId, String)>>,
    /// The selectors that it matches.
    pub(super) matched: SmallVec<[usize; 2]>,
    /// For a match, the number of its end cue once that has come.
    pub(super) end: Option<usize>,
}

impl Start {
    /// The tag that has its attributes. `page` must have `span`.
    pub(super) fn tag<'a>(&'a self, span: &Range<u64>, page: Excerpt<'a>) -> Option<StartTag<'a>> {
        match self.original.as_deref() {
            Some((_, tag)) => Some(Excerpt::of_text(tag).whole().start_tag()),
            None => (self.origin == Origin::Written).then(|| page.markup(span.clone()).start_tag()),
        }
    }
}

#[derive(Default)]
pub(super) struct End {
    /// The name, if an end tag would have to be written to end the element here.
    pub(super) missing_tag: Option<Cow<'static, str>>,
    /// For a formatting element that is now dormant.
    pub(super) formatting: Option<FormattingId>,
    pub(super) is_match: bool,
    /// Whether its copies must not be left to the parser, which would give them its edits too.
    pub(super) has_edited_tag: bool,
    /// Whether a comment here would land outside the body, as after `</body>`.
    pub(super) is_after_body: bool,
}

/// An element, as far as it decides how its content is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Context {
    pub(super) name: Name,
    pub(super) namespace: Namespace,
    pub(super) text_content: Option<TextContent>,
    pub(super) is_in_noscript: bool,
}

impl Context {
    pub(super) const BODY: Self = Self {
        name: Name::BODY,
        namespace: Namespace::Html,
        text_content: None,
        is_in_noscript: false,
    };

    /// The name if this is an HTML element.
    pub(super) fn html_name(self) -> Name {
        if self.namespace == Namespace::Html { self.name } else { Name::NONE }
    }

    /// Whether nothing can be escaped here.
    pub(super) fn holds_raw_text(self) -> bool {
        self.text_content.is_some_and(|content| content != TextContent::Rcdata)
    }
}

/// The cues that the editor has not acted on. Each has a number, which counts from the start.
#[derive(Default)]
pub(super) struct Cues {
    queue: VecDeque<Cue>,
    popped: usize,
    /// The number of the last that is not text.
    last_markup: usize,
}

impl Cues {
    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    /// The number of the cue at the front.
    pub(super) fn first_number(&self) -> usize {
        self.popped
    }

    pub(super) fn next_number(&self) -> usize {
        self.popped + self.queue.len()
    }

    pub(super) fn front(&self) -> Option<&Cue> {
        self.queue.front()
    }

    pub(super) fn get_mut(&mut self, number: usize) -> Option<&mut Cue> {
        self.queue.get_mut(number.checked_sub(self.popped)?)
    }

    /// Pieces of text are joined, so that small chunks take no more room than large ones.
    pub(super) fn push(&mut self, span: Range<u64>, kind: CueKind) {
        match (&kind, self.queue.back_mut()) {
            (
                CueKind::Text(more, rules, context),
                Some(Cue { span: last, kind: CueKind::Text(content, last_rules, last_context) }),
            ) if (content.end, *last_rules, *last_context) == (more.start, *rules, *context) => {
                (last.end, content.end) = (span.end, more.end);
                return;
            }
            (CueKind::Text(..), _) => {}
            _ => self.last_markup = self.next_number(),
        }
        self.queue.push_back(Cue { span, kind });
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Cue> {
        self.queue.pop_front().inspect(|_| self.popped += 1)
    }

    /// The cues from the front one's on, up to and with its end, if it is a match that has ended.
    pub(super) fn element(&self) -> Option<impl DoubleEndedIterator<Item = &Cue> + Clone> {
        let (CueKind::Start(start) | CueKind::RepeatedTag(start)) = &self.front()?.kind else {
            return None;
        };
        Some(self.queue.range(..=start.end? - self.popped))
    }

    /// Whether the run of text at the front has ended.
    pub(super) fn has_whole_text_run(&self) -> bool {
        self.last_markup > self.popped
    }

    /// The run of text at the front.
    pub(super) fn text_run(&self) -> impl Iterator<Item = &Cue> + Clone {
        self.queue.iter().take_while(|cue| matches!(cue.kind, CueKind::Text(..)))
    }
}

/// The decoded text of some cues.
pub(super) fn text_of<'a>(cues: impl Iterator<Item = &'a Cue>, page: Excerpt<'a>) -> Cow<'a, str> {
    let mut text = Cow::Borrowed("");
    for cue in cues {
        if let CueKind::Text(content, rules, _) = &cue.kind {
            text += page.characters(content.clone(), *rules).text();
        }
    }
    text
}
