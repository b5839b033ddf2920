//! Acting on cues: passing them by, or making the caller's edits at them.

mod end;
mod start;

use std::ops::Range;

use smallvec::SmallVec;

use self::end::Ending;
use super::Error;
use super::cue::{Context, Cue, CueKind, Cues, End, Start};
use super::edits::{Addition, Edits, Side};
use super::output::Output;
use super::render::Renderer;
use super::tag::Splices;
use crate::encoding::InPlace;

pub(super) struct Editor {
    pub(super) out: Output,
    scripting: bool,
    /// The matches that have not ended, outermost first.
    open: Vec<OpenMatch>,
    /// By selector, how many of them match it.
    open_counts: Vec<usize>,
    /// Which of them has its content left out.
    dropping: Option<usize>,
    splices: Splices,
}

/// What is left to do for a match whose start has been passed.
#[derive(Default)]
struct OpenMatch {
    slot: usize,
    matched: SmallVec<[usize; 2]>,
    /// Most edits are done with at the start tag, and have none of this.
    ending: Option<Box<Ending>>,
    /// Whether copies of it must not be left to the parser, which would give them the edits too.
    has_edited_tag: bool,
}

impl Editor {
    pub(super) fn new(page: InPlace, selectors: usize, scripting: bool) -> Self {
        Self {
            out: Output::new(page),
            scripting,
            open: Vec::new(),
            open_counts: vec![0; selectors],
            dropping: None,
            splices: Splices::default(),
        }
    }

    pub(super) fn renderer(&self) -> Renderer {
        Renderer { encoder: self.out.page.encoder(), scripting: self.scripting }
    }

    pub(super) fn is_dropping(&self) -> bool {
        self.dropping.is_some()
    }

    pub(super) fn is_in_any_match(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn is_in_match(&self, selector: usize) -> bool {
        self.open_counts.get(selector).is_some_and(|&count| count > 0)
    }

    fn innermost(&self) -> Option<&Ending> {
        self.open.last()?.ending.as_deref()
    }

    pub(super) fn escapes_text(&self) -> bool {
        self.innermost().is_some_and(|ending| ending.escapes_text)
    }

    /// Copies the source up to `offset`, unless it is being left out.
    pub(super) fn move_to(&mut self, offset: u64) {
        if self.is_dropping() { self.out.skip_to(offset) } else { self.out.keep_to(offset) }
    }

    /// Passes a cue that is not edited.
    pub(super) fn pass(&mut self, Cue { span, kind }: Cue) {
        self.move_to(span.start);
        match kind {
            CueKind::Start(start) => {
                if !start.matched.is_empty() {
                    self.open_match(&start, None, false);
                }
                if !self.is_dropping() {
                    self.pass_start(&span, &start);
                }
            }
            CueKind::End(end) if end.is_match => self.end_match(span, end),
            CueKind::End(end) => self.pass_end(span, end),
            CueKind::EarlyEndTag(slot) => self.early_end_tag(span, slot),
            _ if self.is_dropping() => {}
            CueKind::Text(content, rules, _) if self.escapes_text() => {
                let mut bytes = Vec::new();
                let text = self.out.page.text().characters(content, rules).text();
                self.renderer().text(&text, &mut bytes);
                self.out.skip_to(span.end);
                self.out.write(&bytes);
            }
            CueKind::SkippedNewline => self.out.skipped_newline(span.end),
            CueKind::Dormant(name, id) => {
                self.out.owe_formatting_end(id, name.spelling().unwrap_or_default())
            }
            CueKind::CommentCloser(closer) if self.out.is_unbroken() => self.out.owe(&[closer]),
            CueKind::CommentCloser(_)
            | CueKind::RepeatedTag(_)
            | CueKind::Text(..)
            | CueKind::Comment(_)
            | CueKind::EndOfInput => {}
        }
    }

    fn pass_start(&mut self, span: &Range<u64>, start: &Start) {
        match start.original.as_deref() {
            Some((id, tag)) => self.out.owe_copy(*id, tag),
            None if span.is_empty() => self.out.owe(&["<", &start.name, ">"]),
            None if start.inner.html_name().skips_newline() => {
                self.out.keep_to(span.end);
                self.out.note_pre();
            }
            None => {}
        }
    }

    fn pass_end(&mut self, span: Range<u64>, end: End) {
        match (end.formatting, end.missing_tag) {
            (Some(id), _) if self.is_dropping() => self.out.sever(id),
            _ if self.is_dropping() => {}
            (Some(id), Some(name)) => self.out.owe_formatting_end(id, &name),
            (None, Some(name)) => self.out.owe(&["</", &name, ">"]),
            (_, None) => self.out.keep_to(span.end),
        }
        if end.has_edited_tag && end.formatting.is_some() && !self.is_dropping() {
            self.out.settle();
        }
    }

    fn open_match(&mut self, start: &Start, ending: Option<Box<Ending>>, has_edited_tag: bool) {
        let matched = start.matched.clone();
        matched.iter().for_each(|&selector| self.open_counts[selector] += 1);
        self.open.push(OpenMatch { slot: start.slot, matched, ending, has_edited_tag });
    }

    /// Makes `edits` to the node at the front of `cues`. Nothing is written unless all can be made.
    pub(super) fn edit(&mut self, cues: &mut Cues, edits: &Edits) -> Result<(), Error> {
        match cues.front().map(|cue| &cue.kind) {
            Some(CueKind::Start(_)) if !edits.is_empty() => return self.edit_element(cues, edits),
            Some(CueKind::RepeatedTag(_)) => return self.edit_repeated_tag(cues, edits),
            Some(&CueKind::Text(.., context)) => return self.edit_text(cues, edits, context),
            Some(&CueKind::Comment(context)) if !edits.is_empty() => {
                let bytes = match edits.additions(Side::Instead).next() {
                    Some(Addition::Text(text) | Addition::Html(text)) => {
                        self.renderer().comment(text, context)?
                    }
                    None => Vec::new(),
                };
                cues.pop().into_iter().for_each(|cue| self.replace(cue.span, &bytes));
            }
            _ => cues.pop().into_iter().for_each(|cue| self.pass(cue)),
        }
        Ok(())
    }

    fn replace(&mut self, span: Range<u64>, bytes: &[u8]) {
        self.out.keep_to(span.start);
        self.out.settle();
        self.out.skip_to(span.end);
        self.out.write(bytes);
    }

    fn edit_text(
        &mut self,
        cues: &mut Cues,
        edits: &Edits,
        mut context: Context,
    ) -> Result<(), Error> {
        let len = cues.text_run().count();
        if edits.is_empty() {
            (0..len).filter_map(|_| cues.pop()).for_each(|cue| self.pass(cue));
            return Ok(());
        }
        if self.escapes_text() {
            context = Context::BODY;
        } else if context.holds_raw_text() {
            let [first, last] = self
                .innermost()
                .map_or(["", ""], |ending| ending.around_raw_text.each_ref().map(String::as_str));
            let whole = [first, &joined(edits, Side::Instead), last].concat();
            self.renderer().check_raw_text(&whole, context)?;
        }
        let bytes = self.renderer().content(edits.additions(Side::Instead), context)?;
        let spans = (0..len).filter_map(|_| cues.pop()).map(|cue| cue.span);
        spans
            .reduce(|first, last| first.start..last.end)
            .into_iter()
            .for_each(|span| self.replace(span, &bytes));
        Ok(())
    }

    /// Adds to the end of the document, once all cues have passed.
    pub(super) fn append(&mut self, edits: &Edits) -> Result<(), Error> {
        let bytes = self.renderer().content(edits.additions(Side::Last), Context::BODY)?;
        if !bytes.is_empty() {
            self.out.settle();
            self.out.write(&bytes);
        }
        Ok(())
    }
}

/// All that goes at `side` in raw text, where markup is text too.
fn joined(edits: &Edits, side: Side) -> String {
    edits.additions(side).map(|(Addition::Text(text) | Addition::Html(text))| text).collect()
}
