//! Collecting a block's text, and the marks between its characters.
//!
//! A span is marked only when text comes, and again in each block that it reaches into. That moves
//! spaces out of emphasis, drops empty spans, and turns a link around a heading inside out.

use super::content::{MarkedText, Role, Span, Spelling};
use super::target::{MAX_REPEATS, SHORT_LEN};
use crate::extract::text::words::{Piece, pieces};

/// Spans nested deeper are ignored, since every block repeats those around it.
const MAX_SPANS: usize = 8;

/// What separates the next word from the last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    HardBreak,
    /// A break in a table's cell, where a newline would end the row.
    HtmlBreak,
}

/// The span of an element that has started and not ended.
struct Active {
    span: Span,
    is_marked: bool,
    /// Whether it is one that switches off those of its kind around it.
    is_off: bool,
}

#[derive(Default)]
pub(super) struct Inline {
    content: MarkedText,
    /// Whether there is more than spaces.
    has_content: bool,
    gap: Gap,
    /// From the outermost inward, without code.
    spans: Vec<Active>,
    /// The destination and title of the innermost link, and how often it may still be marked.
    target: String,
    links_left: usize,
    /// How many code elements are open.
    code_depth: usize,
    is_code_marked: bool,
}

impl Inline {
    /// With room for a block of `len` bytes.
    pub(super) fn with_capacity(len: usize) -> Self {
        let target = String::with_capacity(len / 4);
        Self { content: MarkedText::with_capacity(len), target, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_content
    }

    pub(super) fn gap(&self) -> Gap {
        self.gap
    }

    pub(super) fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub(super) fn is_in(&self, span: Span) -> bool {
        self.spans.iter().rfind(|active| active.span == span).is_some_and(|active| !active.is_off)
    }

    pub(super) fn innermost(&self) -> Option<Span> {
        self.spans.last().filter(|active| !active.is_off).map(|active| active.span)
    }

    /// Starts a span other than a link. If this returns true, [`end`](Self::end) must follow.
    pub(super) fn start(&mut self, span: Span) -> bool {
        if span == Span::Code {
            self.code_depth += 1;
        } else if self.code_depth == 0 && self.spans.len() < MAX_SPANS {
            self.spans.push(Active { span, is_marked: false, is_off: false });
        } else {
            return false;
        }
        true
    }

    /// Like [`start`](Self::start), for a part that is without `span`.
    pub(super) fn start_without(&mut self, span: Span) -> bool {
        let is_started = self.is_in(span) && self.code_depth == 0 && self.spans.len() <= MAX_SPANS;
        if is_started {
            self.close_all(span);
            self.spans.push(Active { span, is_marked: false, is_off: true });
        }
        is_started
    }

    /// Like [`start`](Self::start) for a link. Links do not nest, so this ends any other.
    /// It takes the text of `target`.
    pub(super) fn start_link(&mut self, target: &mut String) -> bool {
        if self.spans.len() > MAX_SPANS {
            return false;
        }
        self.close_all(Span::Link);
        std::mem::swap(&mut self.target, target);
        self.links_left = if self.target.len() > SHORT_LEN { MAX_REPEATS } else { usize::MAX };
        self.spans.push(Active { span: Span::Link, is_marked: false, is_off: false });
        true
    }

    pub(super) fn end(&mut self, span: Span) {
        if span == Span::Code {
            self.code_depth -= 1;
            if self.code_depth == 0 {
                self.close_code();
            }
            return;
        }
        self.close_from(self.spans.len() - 1);
        if self.spans.pop().is_some_and(|active| active.is_off) {
            // The spans that go on must open again inside those that come back.
            self.close_all(span);
        }
        if span == Span::Link {
            self.links_left = 0;
        }
    }

    pub(super) fn text(&mut self, text: &str) {
        // Spaces at the edge of code are part of it, unless they only lay out the source.
        let keeps_spaces = self.code_depth > 0 && !text.contains('\n');
        for piece in pieces(text) {
            match piece {
                Piece::Words(words) => self.words(words),
                Piece::Space if !keeps_spaces => self.widen(Gap::Space),
                Piece::Space if self.is_code_marked && self.content.text.ends_with(' ') => {}
                Piece::Space => self.words(" "),
            }
        }
    }

    /// Adds finished markup, such as an image.
    pub(super) fn whole(&mut self, markup: &str) {
        let MarkedText { text, marks, .. } = &self.content;
        let last = marks.last().filter(|last| last.at == text.len());
        // Two formulas that touched would have `$$` between them.
        if markup.starts_with('$') && last.is_some_and(|it| self.content.spell(it).ends_with('$')) {
            self.widen(Gap::Space);
        }
        self.close_code();
        self.write_gap();
        self.open_spans();
        self.content.has_formula |= markup.starts_with('$');
        let spelling = self.content.store([markup]);
        self.content.mark(Role::Whole, spelling);
    }

    /// Starts the next block.
    pub(super) fn clear(&mut self) {
        (self.has_content, self.gap) = (false, Gap::None);
        self.content.clear();
    }

    /// Closes what is open, for the block to be written.
    pub(super) fn finish(&mut self) -> &mut MarkedText {
        self.close_from(0);
        self.content.text.truncate(self.content.end_of_words());
        &mut self.content
    }

    fn words(&mut self, words: &str) {
        // Only spaces that do not collapse, which are not ASCII, can be left at the start.
        let is_trimmed = self.code_depth > 0 || words.starts_with(|c: char| c.is_ascii());
        let visible = if is_trimmed { words } else { words.trim_start() };
        if self.gap > Gap::Space || self.is_code_marked && self.has_spans_to_open() {
            self.close_code();
        }
        self.write_gap();
        if visible.len() < words.len() {
            self.content.text.push_str(&words[..words.len() - visible.len()]);
        }
        if !visible.is_empty() {
            self.open_spans();
            if self.code_depth > 0 && !self.is_code_marked {
                self.content.open(Span::Code);
                self.is_code_marked = true;
            }
            self.content.text.push_str(visible);
        }
    }

    fn write_gap(&mut self) {
        match std::mem::take(&mut self.gap) {
            _ if self.content.text.is_empty() && self.content.marks.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.content.text.push(' '),
            Gap::HardBreak => {
                self.content.text.push('\n');
                self.content.breaks += 1;
            }
            Gap::HtmlBreak => self.content.mark(Role::Whole, Spelling::Fixed("<br>")),
        }
    }

    fn has_spans_to_open(&self) -> bool {
        (0..self.spans.len()).any(|index| self.is_due(index))
    }

    fn is_due(&self, index: usize) -> bool {
        let Active { span, is_marked, is_off } = self.spans[index];
        let overrides = |inner: &Active| inner.span == span && (inner.is_off || span == Span::Link);
        !is_marked
            && !is_off
            && (span != Span::Link || self.links_left > 0)
            && !self.spans[index + 1..].iter().any(overrides)
    }

    /// Opens the spans around the content that comes next.
    fn open_spans(&mut self) {
        self.has_content = true;
        for index in 0..self.spans.len() {
            if self.is_due(index) {
                let active = &mut self.spans[index];
                active.is_marked = true;
                self.links_left -= usize::from(active.span == Span::Link);
                self.content.open(active.span);
            }
        }
    }

    fn close_code(&mut self) {
        if std::mem::take(&mut self.is_code_marked) {
            self.content.mark(Role::Close(Span::Code), Spelling::Undecided);
        }
    }

    /// Closes the marks of the outermost `span`, and of all in it.
    fn close_all(&mut self, span: Span) {
        if let Some(outer) = self.spans.iter().position(|active| active.span == span) {
            self.close_from(outer);
        }
    }

    /// Closes the marks of `spans[first..]`, and of any code in them.
    fn close_from(&mut self, first: usize) {
        self.close_code();
        for active in self.spans[first..].iter_mut().rev() {
            match (std::mem::take(&mut active.is_marked), active.span) {
                (false, _) => {}
                (true, Span::Link) => self.content.close_link(&self.target),
                (true, span) => self.content.close(span, Spelling::Undecided),
            }
        }
    }
}
