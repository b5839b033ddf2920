//! The content of a paragraph, heading or cell: plain text, with marks between its characters.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Span {
    Emphasis,
    Strong,
    Strikethrough,
    Subscript,
    Superscript,
    Link,
    /// Always the innermost span.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Open(Span),
    Close(Span),
    /// An image, a formula, an autolink or `<br>`.
    Whole,
}

#[derive(Clone, Debug)]
pub(super) enum Spelling {
    /// For `emphasis` to choose, or for code, whose content decides.
    Undecided,
    Fixed(&'static str),
    /// A part of [`MarkedText::markup`].
    Stored(Range<usize>),
}

/// Markup before the byte of text `at`. It starts and ends with ASCII punctuation.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) at: usize,
    pub(super) role: Role,
    pub(super) spelling: Spelling,
}

#[derive(Default)]
pub(super) struct MarkedText {
    /// Not escaped, and with a newline for each hard break.
    pub(super) text: String,
    pub(super) marks: Vec<Mark>,
    pub(super) markup: String,
    /// If so, a dollar in the text could pair with one of its.
    pub(super) has_formula: bool,
    /// A bit for each kind of span that has been opened.
    spans: u8,
    /// How many hard breaks there are.
    pub(super) breaks: usize,
}

impl MarkedText {
    pub(super) fn with_capacity(len: usize) -> Self {
        let (text, markup) = (String::with_capacity(len), String::with_capacity(len));
        Self { text, markup, marks: Vec::with_capacity(len / 64), ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.marks.clear();
        self.markup.clear();
        (self.has_formula, self.spans, self.breaks) = (false, 0, 0);
    }

    /// False only if no mark opens `span`.
    pub(super) fn may_have(&self, span: Span) -> bool {
        self.spans & 1 << span as u8 != 0
    }

    pub(super) fn spell(&self, mark: &Mark) -> &str {
        match &mark.spelling {
            Spelling::Undecided => "",
            Spelling::Fixed(spelling) => spelling,
            Spelling::Stored(range) => &self.markup[range.clone()],
        }
    }

    #[inline(always)]
    pub(super) fn store<const N: usize>(&mut self, parts: [&str; N]) -> Spelling {
        let start = self.markup.len();
        for part in parts {
            self.markup.push_str(part);
        }
        Spelling::Stored(start..self.markup.len())
    }

    pub(super) fn mark(&mut self, role: Role, spelling: Spelling) {
        self.marks.push(Mark { at: self.text.len(), role, spelling });
    }

    pub(super) fn open(&mut self, span: Span) {
        self.spans |= 1 << span as u8;
        let reopens = |last: &Mark| last.role == Role::Close(span) && last.at == self.text.len();
        if span == Span::Link {
            self.mark(Role::Open(span), Spelling::Fixed("["));
        } else if self.marks.last().is_some_and(reopens) {
            self.marks.pop();
        } else {
            self.mark(Role::Open(span), Spelling::Undecided);
        }
    }

    /// Closes a span before any spaces that do not collapse, such as `&nbsp;`.
    pub(super) fn close(&mut self, span: Span, spelling: Spelling) {
        self.marks.push(Mark { at: self.end_of_words(), role: Role::Close(span), spelling });
    }

    /// Where the text ends, short of any spaces after the last mark.
    #[inline]
    pub(super) fn end_of_words(&self) -> usize {
        let start = self.marks.last().map_or(0, |last| last.at);
        match self.text.as_bytes().last() {
            Some(b'!'..=b'~') => self.text.len(),
            _ => start + self.text[start..].trim_end().len(),
        }
    }

    pub(super) fn close_link(&mut self, target: &str) {
        let is_own_url = |open: &mut Mark| {
            open.role == Role::Open(Span::Link)
                && self.text[open.at..] == *target
                && can_be_autolink(target)
        };
        if let Some(open) = self.marks.pop_if(is_own_url) {
            self.text.truncate(open.at);
            let spelling = self.store(["<", target, ">"]);
            self.mark(Role::Whole, spelling);
        } else {
            let spelling = self.store(["](", target, ")"]);
            self.close(Span::Link, spelling);
        }
    }
}

/// Whether a link whose text is its own `target` can be written as `<target>`.
fn can_be_autolink(target: &str) -> bool {
    let is_web =
        |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    target.split_once("://").is_some_and(|(scheme, _)| is_web(scheme))
        && !target.contains([' ', '<', '>', '\\', '`', ';'])
}
