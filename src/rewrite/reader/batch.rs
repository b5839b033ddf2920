//! Making the cues of a token that matters, each at its place in the source.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::{State, Watch, note_dormant, repeated};
use crate::construct::Origin;
use crate::names::{Name, Namespace};
use crate::rewrite::cue::{Context, CueKind, Cues, End, Start};
use crate::stream::{Element, Event, Structure};
use crate::token::{Excerpt, StartTag, Token};
use crate::unescape::Rules;

/// What the cues need to know of their token. Lending the token itself would keep every one in memory.
pub(super) struct Source {
    span: Range<u64>,
    kind: SourceKind,
}

#[derive(Clone, Copy, PartialEq)]
enum SourceKind {
    Text(Rules),
    CData,
    EndTag,
    OtherMarkup,
    EndOfInput,
}

impl Source {
    #[inline(always)]
    pub(super) fn of(token: Token<'_>) -> Self {
        let kind = match token {
            Token::EndTag(_) => SourceKind::EndTag,
            Token::CData(_) => SourceKind::CData,
            Token::Data(_) => token
                .characters()
                .map_or(SourceKind::OtherMarkup, |it| SourceKind::Text(it.rules())),
            _ => SourceKind::OtherMarkup,
        };
        Self { span: token.span(), kind }
    }

    pub(super) fn end_of_input(offset: u64) -> Self {
        Self { span: offset..offset, kind: SourceKind::EndOfInput }
    }
}

impl State {
    /// Makes a cue of each event of a token.
    #[inline(never)]
    pub(super) fn make_cues(
        &mut self,
        Source { span, kind }: Source,
        structure: &mut Structure,
        input: Excerpt<'_>,
        cues: &mut Cues,
    ) {
        note_dormant(structure, &mut self.still_dormant);
        if kind == SourceKind::EndOfInput {
            self.still_dormant.clear();
        }
        let mut batch = Batch {
            first_floating: cues.next_number(),
            at: span.start,
            token: span.clone(),
            is_in_noscript: structure.parse().is_open(Name::NOSCRIPT),
            cues,
        };
        let follows_pre = mem::take(&mut self.follows_pre);
        if let SourceKind::Text(rules) = kind {
            let text = input.characters(span.clone(), rules);
            batch.at += text.space_len() as u64;
            if follows_pre && let len @ 1.. = text.newline_len() {
                batch.written(span.start..span.start + len as u64, CueKind::SkippedNewline);
            }
        }
        let mut early = structure.parse().end_tag_owner().filter(|_| kind == SourceKind::EndTag);
        structure.rewind();
        while let Some(event) = structure.next_event(input) {
            // Text that reopens nothing may be a piece of a run, which no cue may split.
            if !self.dormant.is_empty() && !matches!(event, Event::Characters(_)) {
                self.dormant
                    .drain(..)
                    .for_each(|one| batch.floating(CueKind::Dormant(one.0, one.1)));
            }
            match event {
                Event::StartElement(element) => self.start(element, &mut batch),
                Event::EndElement(element) => {
                    early = early.filter(|&slot| slot != element.slot());
                    self.end(element, &mut batch);
                }
                Event::Characters(text) => {
                    let is_section = kind == SourceKind::CData && text.span().start >= span.start;
                    let content = text.trimmed_span();
                    let context = self.context(text.parent(), &batch);
                    let kind = CueKind::Text(content.clone(), text.rules(), context);
                    batch.written(if is_section { span.clone() } else { content }, kind);
                }
                Event::Comment(comment) => {
                    batch.written(comment.span(), CueKind::Comment(self.context(None, &batch)));
                }
                Event::Doctype(_) | Event::Pi(_) => {}
            }
        }
        if let Some(slot) = early.filter(|&slot| self.is_match(slot)) {
            self.early_end_tag(structure.element(input, slot), &mut batch);
        }
        if let Some(slot) = structure.take_repeated() {
            let tag = input.markup(span).start_tag();
            self.repeated_tag(structure.element(input, slot), tag, &mut batch);
        }
        self.matched.clear();
    }

    fn context(&self, element: Option<Element<'_>>, batch: &Batch<'_>) -> Context {
        let mut context = Context { is_in_noscript: batch.is_in_noscript, ..Context::BODY };
        if let Some(element) = element {
            (context.name, context.namespace) = (element.id(), element.namespace());
            context.text_content = context.html_name().text_content(self.scripting);
        }
        context
    }

    /// A start cue for `element` at a tag of its own, with no end yet.
    #[inline]
    fn start_cue(
        &self,
        element: Element<'_>,
        matched: SmallVec<[usize; 2]>,
        batch: &Batch<'_>,
    ) -> Start {
        Start {
            name: name_of(element),
            origin: Origin::Written,
            slot: element.slot(),
            inner: self.context(Some(element), batch),
            outer: self.context(element.parent(), batch),
            original: None,
            matched,
            end: None,
        }
    }

    fn start(&mut self, element: Element<'_>, batch: &mut Batch<'_>) {
        let (slot, origin) = (element.slot(), element.origin());
        // A parser makes such a copy from the end tag, so there is no place at which to edit it.
        if origin == Origin::Adopted {
            return;
        }
        if self.head_end.is_some()
            && element.parent().is_some_and(|parent| parent.id() == Name::HEAD)
            && let Some(cue) = self.head_end.take().and_then(|number| batch.cues.get_mut(number))
        {
            cue.kind = CueKind::EarlyEndTag(element.parent_slot());
        }
        let mut matched = SmallVec::new();
        self.matched.iter().filter(|one| one.0 == slot).for_each(|one| matched.push(one.1));
        let original = origin.is_copy().then(|| element.attribute_tag()).flatten();
        let original = original
            .map(|tag| Box::new((tag.span().start, String::from_utf8_lossy(tag.raw()).into())));
        let start = Start { origin, original, ..self.start_cue(element, matched, batch) };
        if !start.matched.is_empty() {
            if self.watches.len() <= slot {
                self.watches.resize(slot + 1, Watch::Nothing);
            }
            self.watches[slot] = Watch::Match(batch.cues.next_number());
            self.open_matches += 1;
        }
        self.follows_pre = start.inner.html_name().skips_newline();
        // The only `br` that is implied is the one for `</br>`.
        if origin == Origin::Written || element.id() == Name::BR {
            batch.written(batch.token.clone(), CueKind::Start(start));
        } else if origin.is_copy() {
            batch.floating(CueKind::Start(start));
        } else {
            batch.implied(CueKind::Start(start));
        }
    }

    fn end(&mut self, element: Element<'_>, batch: &mut Batch<'_>) {
        let watch = self.watches.get_mut(element.slot()).map(mem::take).unwrap_or_default();
        let head_end = self.head_end.take_if(|_| element.id() == Name::HEAD);
        if let Watch::Match(start) = watch {
            self.open_matches -= 1;
            let end = head_end.unwrap_or(batch.cues.next_number());
            if let Some(CueKind::Start(start)) = batch.cues.get_mut(start).map(|cue| &mut cue.kind)
            {
                start.end = Some(end);
            }
        }
        if head_end.is_some() {
            return;
        }
        let end_tag = element.end_tag_span();
        let is_html = element.namespace() == Namespace::Html;
        let needs_tag = end_tag.is_none()
            && element.span().as_ref() != Some(&batch.token)
            && !(is_html && matches!(element.id(), Name::BR | Name::BODY | Name::HTML));
        let tag = element.attribute_tag_span();
        let is_dormant = !tag.is_empty() && self.still_dormant.iter().any(|one| one.1 == tag.start);
        let end = CueKind::End(End {
            missing_tag: needs_tag.then(|| name_of(element)),
            formatting: is_dormant.then_some(tag.start),
            is_match: matches!(watch, Watch::Match(_)),
            has_edited_tag: watch == Watch::EditedTag,
            is_after_body: self.is_after_body
                && batch.token.is_empty()
                && element.id() != Name::HTML,
        });
        match end_tag.filter(|tag| *tag == batch.token) {
            Some(tag) => batch.written(tag, end),
            None => batch.implied(end),
        }
    }

    fn repeated_tag(&self, element: Element<'_>, tag: StartTag<'_>, batch: &mut Batch<'_>) {
        let matched = repeated::matched_by(tag, element.id(), &self.selectors, element.is_quirks());
        if !matched.is_empty() {
            let end = Some(batch.cues.next_number());
            let start = Start { end, ..self.start_cue(element, matched, batch) };
            batch.written(tag.span(), CueKind::RepeatedTag(start));
        }
    }

    /// A head nearly always ends at its end tag, so that is its end cue unless more goes into it.
    fn early_end_tag(&mut self, element: Element<'_>, batch: &mut Batch<'_>) {
        let mut kind = CueKind::EarlyEndTag(element.slot());
        if element.id() == Name::HEAD {
            self.head_end = Some(batch.cues.next_number());
            kind = CueKind::End(End { is_match: true, ..End::default() });
        }
        batch.written(batch.token.clone(), kind);
    }
}

/// The cues of one token, as they are made.
struct Batch<'c> {
    cues: &'c mut Cues,
    token: Range<u64>,
    is_in_noscript: bool,
    /// Where the next implied cue stands. What text implies comes after its leading whitespace.
    at: u64,
    /// The number of the first cue that is to stand wherever the next one does.
    first_floating: usize,
}

impl Batch<'_> {
    fn floating(&mut self, kind: CueKind) {
        self.cues.push(self.at..self.at, kind);
    }

    fn implied(&mut self, kind: CueKind) {
        self.written(self.at..self.at, kind);
    }

    fn written(&mut self, span: Range<u64>, kind: CueKind) {
        for number in self.first_floating..self.cues.next_number() {
            if let Some(cue) = self.cues.get_mut(number) {
                cue.span = span.start..span.start;
            }
        }
        self.at = self.at.max(span.end);
        self.cues.push(span, kind);
        self.first_floating = self.cues.next_number();
    }
}

fn name_of(element: Element<'_>) -> Cow<'static, str> {
    let known = element.id().spelling_in(element.namespace()).filter(|name| !name.is_empty());
    known.map_or_else(|| element.name().to_owned().into(), Cow::Borrowed)
}
