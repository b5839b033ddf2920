//! Acting on cues: passing them by, or making the caller's edits at them.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::cue::{self, Context, Cue, CueKind, Cues, End, Start};
use super::edits::{Addition, Edits, Removal, Side};
use super::output::Output;
use super::render::Renderer;
use super::tag::Splices;
use super::{EditError, Error};
use crate::construct::Origin;
use crate::encoding::InPlace;
use crate::names::{Name, Namespace};
use crate::token::Excerpt;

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

#[derive(Default)]
struct Ending {
    removal: Removal,
    last: Vec<u8>,
    after: Vec<u8>,
    /// The name, for an end tag that is to be written in place of the source's.
    name: Cow<'static, str>,
    replaces_end_tag: bool,
    /// Whether its text was read as raw or RCDATA, and now stands among markup.
    escapes_text: bool,
    /// For a script or the like, what is added before and after its text.
    around_raw_text: [String; 2],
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
            CueKind::Start(mut start) => {
                if !start.matched.is_empty() {
                    self.open_match(&mut start, None, false);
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
            | CueKind::Text(..)
            | CueKind::Comment(_)
            | CueKind::EndOfInput => {}
        }
    }

    fn pass_start(&mut self, span: &Range<u64>, start: &Start) {
        match &start.original {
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
    }

    fn open_match(&mut self, start: &mut Start, ending: Option<Box<Ending>>, has_edited_tag: bool) {
        let matched = std::mem::take(&mut start.matched);
        matched.iter().for_each(|&selector| self.open_counts[selector] += 1);
        self.open.push(OpenMatch { slot: start.slot, matched, ending, has_edited_tag });
    }

    /// Makes `edits` to the node at the front of `cues`. Nothing is written unless all can be made.
    pub(super) fn edit(&mut self, cues: &mut Cues, edits: &Edits) -> Result<(), Error> {
        match cues.front().map(|cue| &cue.kind) {
            Some(CueKind::Start(_)) if !edits.is_empty() => return self.edit_element(cues, edits),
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

    fn edit_element(&mut self, cues: &mut Cues, edits: &Edits) -> Result<(), Error> {
        let page = self.out.page.text();
        let Some(Cue { span, kind: CueKind::Start(start) }) = cues.front() else { return Ok(()) };
        let (renderer, is_removed) = (self.renderer(), edits.removal == Removal::Everything);
        let inner = inner_context(start, edits, self.scripting)?;
        let render = |side, context| renderer.content(edits.additions(side), context);
        let before = render(Side::Before, start.outer)?;
        let first = if is_removed {
            render(Side::Instead, start.outer)?
        } else {
            render(Side::First, inner)?
        };

        // An element that the source closes at once must be given an end tag if it gains content.
        let implied = if start.origin == Origin::Implied {
            format!("<{}>", start.name)
        } else {
            String::new()
        };
        let tag =
            start.tag(span, page).unwrap_or_else(|| Excerpt::of_text(&implied).whole().start_tag());
        let must_open =
            edits.adds_inside() && start.inner.namespace != Namespace::Html && tag.self_closing();
        let mut ending = None;
        if edits.adds_content() || edits.removal != Removal::Nothing || edits.name().is_some() {
            let name = edits.name().map_or(start.name.clone(), |name| name.to_owned().into());
            let stays_empty = inner.html_name().is_void()
                || inner.namespace != Namespace::Html && tag.self_closing();
            ending = Some(Box::new(Ending {
                removal: edits.removal,
                last: if is_removed { Vec::new() } else { render(Side::Last, inner)? },
                after: render(Side::After, start.outer)?,
                name,
                replaces_end_tag: must_open || edits.name().is_some() && !stays_empty,
                escapes_text: start.inner.text_content.is_some() && inner.text_content.is_none(),
                around_raw_text: self.around_raw_text(cues, edits, inner)?,
            }));
        }
        let changes_tag = edits.removal == Removal::Nothing && (edits.changes_tag() || must_open);
        let is_written = start.origin == Origin::Written;
        // The tag of an implied element, for an edit that needs it written.
        let mut spelled_out = Vec::new();
        if changes_tag || !is_written {
            self.splices.plan(tag, edits, must_open, renderer)?;
        }
        if !is_written {
            self.spell_out(tag.raw(), &mut spelled_out);
        }

        let Some(Cue { span, kind: CueKind::Start(mut start) }) = cues.pop() else { return Ok(()) };
        self.out.keep_to(span.start);
        let needs_tag = changes_tag || edits.drops_content || !first.is_empty();
        if !before.is_empty()
            || edits.removal != Removal::Nothing
            || edits.name().is_some()
            || needs_tag && !is_written
        {
            self.out.settle();
        } else if edits.adds_content() {
            self.out.settle_formatting();
        }
        self.out.write(&before);
        if edits.removal != Removal::Nothing {
            self.out.skip_to(span.end);
        } else if is_written {
            if changes_tag {
                self.splices
                    .iter()
                    .for_each(|(part, bytes)| self.out.splice(part.start, part.end, bytes));
            }
            self.out.splice(span.end, span.end, b"");
        } else if needs_tag {
            self.out.splice(span.start, span.end, &spelled_out);
            start.original.iter().for_each(|(id, _)| self.out.rejoin(*id));
        } else {
            self.pass_start(&span, &start);
        }
        if edits.removal == Removal::Nothing {
            self.out.text_content = inner.text_content;
            if inner.html_name().skips_newline() {
                self.out.note_pre();
            }
        }
        self.out.write(&first);
        self.dropping = (is_removed || edits.drops_content).then_some(self.open.len());
        self.open_match(&mut start, ending, changes_tag);
        Ok(())
    }

    /// Appends a `tag` that is not in the page, with the planned splices made.
    fn spell_out(&self, tag: &[u8], out: &mut Vec<u8>) {
        let (encoder, mut copied) = (self.out.page.encoder(), 0);
        for (part, bytes) in self.splices.iter().chain([(tag.len() as u64..0, &[][..])]) {
            encoder.encode(&String::from_utf8_lossy(&tag[copied..part.start as usize]), out);
            out.extend_from_slice(bytes);
            copied = part.end as usize;
        }
    }

    /// Checks the whole text that a script or the like is to have, and returns what is added around its own.
    fn around_raw_text(
        &self,
        cues: &Cues,
        edits: &Edits,
        inner: Context,
    ) -> Result<[String; 2], EditError> {
        if !inner.holds_raw_text() || !edits.adds_inside() || edits.removal == Removal::Everything {
            return Ok(Default::default());
        }
        let around = [Side::First, Side::Last].map(|side| joined(edits, side));
        let own = cues.element().filter(|_| !edits.drops_content);
        let own = own.map_or(Cow::Borrowed(""), |own| cue::text_of(own, self.out.page.text()));
        self.renderer().check_raw_text(&[&around[0], &*own, &around[1]].concat(), inner)?;
        Ok(around)
    }

    /// An end tag after which its element goes on. If it cannot stay, one is written where that ends.
    fn early_end_tag(&mut self, span: Range<u64>, slot: usize) {
        let is_dropping = self.is_dropping();
        let open = self.open.iter_mut().rfind(|open| open.slot == slot);
        if let Some(ending) = open.and_then(|open| open.ending.as_mut())
            && (is_dropping || ending.replaces_end_tag || ending.removal != Removal::Nothing)
        {
            ending.replaces_end_tag = true;
            self.out.settle();
            self.out.skip_to(span.end);
        }
    }

    fn end_match(&mut self, span: Range<u64>, end: End) {
        let open = self.open.pop().unwrap_or_default();
        open.matched.iter().for_each(|&selector| self.open_counts[selector] -= 1);
        self.dropping.take_if(|dropping| *dropping == self.open.len());
        let (formatting, is_after_body) = (end.formatting, end.is_after_body);
        let Some(ending) = open.ending else {
            self.out.text_content = None;
            self.pass_end(span, end);
            if open.has_edited_tag && formatting.is_some() {
                self.out.settle();
            }
            return;
        };
        let loses_tag = ending.removal != Removal::Nothing || ending.replaces_end_tag;
        if loses_tag || !ending.last.is_empty() {
            self.out.settle();
        } else if !ending.after.is_empty() {
            self.out.settle_formatting();
        }
        // A second `body` tag does nothing but take the parser back into the body.
        if is_after_body && ending.last.trim_ascii_start().starts_with(b"<!") {
            self.out.write(b"<body>");
        }
        self.out.write(&ending.last);
        self.out.text_content = None;
        if loses_tag {
            self.out.skip_to(span.end);
            if ending.removal == Removal::Nothing {
                self.out.owe(&["</", &ending.name, ">"]);
                self.out.settle();
            }
            formatting.into_iter().for_each(|id| self.out.sever(id));
        } else {
            self.pass_end(span, end);
            if !ending.after.is_empty() || open.has_edited_tag && formatting.is_some() {
                self.out.settle();
            }
        }
        self.out.write(&ending.after);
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

/// The element that the content of `start` is in once `edits` are made.
fn inner_context(start: &Start, edits: &Edits, scripting: bool) -> Result<Context, EditError> {
    let Some(name) = edits.name().filter(|_| edits.removal == Removal::Nothing) else {
        return Ok(if edits.removal == Removal::Nothing { start.inner } else { start.outer });
    };
    let (old, mut new) = (start.inner, Context { name: Name::of(name), ..start.inner });
    new.text_content = new.html_name().text_content(scripting);
    let namespace = match old.namespace {
        Namespace::Html => new.name.namespace_in_html(),
        foreign if start.outer.namespace == foreign && !new.name.always_breaks_out() => foreign,
        _ => new.name.namespace_in_html(),
    };
    if namespace != old.namespace {
        return Err(EditError::invalid_name(name));
    }
    let is_emptied = new.html_name().is_void() && !old.html_name().is_void();
    if is_emptied || new.text_content.is_some() && new.name != old.name {
        return Err(EditError::cannot_hold(new.name));
    }
    Ok(new)
}

/// All that goes at `side` in raw text, where markup is text too.
fn joined(edits: &Edits, side: Side) -> String {
    edits.additions(side).map(|(Addition::Text(text) | Addition::Html(text))| text).collect()
}
