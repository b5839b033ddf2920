//! From chunks to cues. Most tokens make none, and are only shown to the selectors.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use smallvec::SmallVec;

use super::cue::{Context, CueKind, Cues, End, FormattingId, Start};
use crate::construct::Origin;
use crate::names::{Name, Namespace};
use crate::select::Matcher;
use crate::stream::{Element, Error, Event, StreamOptions, Structure};
use crate::token::{Comment, Excerpt, Token};
use crate::tokenizer::Tokenizer;

/// Which tokens make cues, besides those that the editor always needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Matches,
    /// Also comments, and the text in matches.
    Leaves,
    Everything,
}

pub(super) struct Reader {
    tokenizer: Tokenizer,
    structure: Structure,
    matcher: Matcher,
    pub(super) cues: Cues,
    state: State,
    is_closed: bool,
    is_finished: bool,
}

#[derive(Default)]
struct State {
    scripting: bool,
    /// By slot, the number of the start cue of each match that has not ended.
    starts: Vec<Option<usize>>,
    open_matches: usize,
    /// What the elements that the current token starts match, as a slot and a selector.
    matched: Vec<(usize, usize)>,
    /// The formatting elements that were dormant before the current token.
    dormant: Vec<(Name, FormattingId)>,
    /// Where the last token that is done with ends.
    read_to: u64,
    follows_pre: bool,
    /// The cue for a matched head's `</head>`, until it is known that nothing more goes into the head.
    head_end: Option<usize>,
    /// Where `</body>` or `</html>` stands, while nothing has followed. What is open ends there.
    body_end: Option<u64>,
    is_after_body: bool,
    /// Where the tag starts that the input ended in.
    cut_off: Option<u64>,
    comment_closer: Option<&'static str>,
}

impl Reader {
    pub(super) fn new(matcher: Matcher, options: StreamOptions) -> Self {
        Self {
            structure: Structure::in_source_order(&options),
            state: State { scripting: options.settings.scripting, ..State::default() },
            tokenizer: Tokenizer::with_options(options.eager_text(true).tokenizer()),
            matcher,
            cues: Cues::default(),
            is_closed: false,
            is_finished: false,
        }
    }

    pub(super) fn feed(&mut self, text: &[u8]) -> Result<(), Error> {
        self.structure.outlast(self.tokenizer.excerpt());
        self.structure.steer(&mut self.tokenizer.unvalidated_tokens());
        Ok(self.tokenizer.feed(text)?)
    }

    pub(super) fn close(&mut self) {
        self.tokenizer.close();
        self.is_closed = true;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Whether the cue at the front may yet change.
    pub(super) fn is_front_uncertain(&self) -> bool {
        self.state.head_end == Some(self.cues.first_number())
    }

    /// The offset before which no cue waits or is still to come.
    pub(super) fn settled(&self) -> u64 {
        let State { read_to, body_end, cut_off, .. } = self.state;
        self.cues.front().map(|cue| cue.span.start).or(body_end).or(cut_off).unwrap_or(read_to)
    }

    /// Reads until a token has made cues, or changed one. Returns `false` if the input ran out first.
    pub(super) fn read(&mut self, detail: Detail) -> Result<bool, Error> {
        let Self { tokenizer, structure, matcher, cues, state, .. } = self;
        let (mut tokens, input) = tokenizer.unvalidated_tokens_and_excerpt();
        while let Some(token) = structure.read(&mut tokens) {
            state.note_dormant(structure);
            structure.take(&token)?;
            let is_cue = state.survey(&token, structure, matcher, input, detail);
            if is_cue {
                state.make_cues(Some(&token), structure, input, cues);
            }
            // Whitespace in a table becomes an event only at the next token.
            if structure.parse().held() == 0 {
                state.read_to = token.span().end;
            }
            if is_cue {
                return Ok(true);
            }
        }
        if !self.is_closed || mem::replace(&mut self.is_finished, true) {
            return Ok(false);
        }
        state.finish(structure, matcher, input, cues);
        Ok(true)
    }
}

impl State {
    /// More than this many at once are hostile, and noting them for each token would be quadratic.
    const MAX_DORMANT: usize = 16;

    #[inline]
    fn note_dormant(&mut self, structure: &Structure) {
        self.dormant.clear();
        structure
            .parse()
            .dormant_formatting()
            .take(Self::MAX_DORMANT)
            .for_each(|one| self.dormant.push(one));
    }

    /// Shows the token's events to the selectors, and returns whether it is to make cues.
    #[inline(always)]
    fn survey(
        &mut self,
        token: &Token<'_>,
        structure: &mut Structure,
        matcher: &mut Matcher,
        input: Excerpt<'_>,
        detail: Detail,
    ) -> bool {
        let mut is_cue = self.follows_pre || detail == Detail::Everything;
        if structure.has_event() {
            self.body_end = None;
        } else {
            self.note_silent(token);
        }
        if let Token::EndTag(_) = token {
            is_cue |= structure.parse().end_tag_owner().is_some_and(|slot| self.is_match(slot));
        }
        is_cue | self.survey_events(structure, matcher, input, detail)
    }

    #[inline(always)]
    fn survey_events(
        &mut self,
        structure: &mut Structure,
        matcher: &mut Matcher,
        input: Excerpt<'_>,
        detail: Detail,
    ) -> bool {
        let mut is_cue = false;
        while let Some(event) = structure.next_event(input) {
            is_cue |= match event {
                Event::StartElement(element) => {
                    let matched = matcher.start(element);
                    for &selector in matched.indices() {
                        self.matched.push((element.slot(), selector));
                    }
                    matched.any() || element.origin().is_copy() || element.id().skips_newline()
                }
                Event::EndElement(element) => {
                    self.is_match(element.slot())
                        || element.id().is_formatting() && element.end_tag().is_none()
                }
                Event::Characters(_) => detail == Detail::Leaves && self.open_matches > 0,
                Event::Comment(comment) => {
                    self.comment_closer = missing_closer(comment);
                    detail == Detail::Leaves
                }
                Event::Doctype(_) | Event::Pi(_) => false,
            };
        }
        is_cue
    }

    /// Notes a token that has no events.
    #[cold]
    fn note_silent(&mut self, token: &Token<'_>) {
        match token {
            Token::EndTag(tag) if tag.is("body") || tag.is("html") => {
                self.is_after_body = true;
                self.body_end =
                    self.body_end.or((self.open_matches > 0).then_some(tag.span().start));
            }
            Token::Data(data) if data.discarded().is_some() && data.raw() != "</>" => {
                self.cut_off = Some(data.span().start);
            }
            _ => self.body_end = None,
        }
    }

    #[inline]
    fn is_match(&self, slot: usize) -> bool {
        self.starts.get(slot).is_some_and(Option::is_some)
    }

    fn finish(
        &mut self,
        structure: &mut Structure,
        matcher: &mut Matcher,
        input: Excerpt<'_>,
        cues: &mut Cues,
    ) {
        let end = self.cut_off.take().unwrap_or(input.end());
        if let Some(closer) = self.comment_closer {
            cues.push(end..end, CueKind::CommentCloser(closer));
        }
        self.note_dormant(structure);
        structure.finish();
        self.survey_events(structure, matcher, input, Detail::Everything);
        self.read_to = self.body_end.take().unwrap_or(end);
        self.make_cues(None, structure, input, cues);
        cues.push(end..end, CueKind::EndOfInput);
        self.read_to = input.end();
    }

    /// Makes a cue of each event of `token`, or of the end of input.
    #[inline(never)]
    fn make_cues(
        &mut self,
        token: Option<&Token<'_>>,
        structure: &mut Structure,
        input: Excerpt<'_>,
        cues: &mut Cues,
    ) {
        let span = token.map_or(self.read_to..self.read_to, Token::span);
        let text = token.and_then(Token::characters);
        let mut batch = Batch {
            first_floating: cues.next_number(),
            at: span.start + text.map_or(0, |text| text.space_len() as u64),
            token: span.clone(),
            is_cdata: matches!(token, Some(Token::CData(_))),
            is_in_noscript: structure.parse().is_open(Name::NOSCRIPT),
            dormant: structure
                .parse()
                .dormant_formatting()
                .take(if token.is_some() { Self::MAX_DORMANT } else { 0 })
                .map(|one| one.1)
                .collect(),
            cues,
        };
        if mem::take(&mut self.follows_pre)
            && let Some(len @ 1..) = text.map(|text| text.newline_len())
        {
            batch.written(span.start..span.start + len as u64, CueKind::SkippedNewline);
        }
        let mut early = token
            .filter(|token| matches!(token, Token::EndTag(_)))
            .and(structure.parse().end_tag_owner());
        structure.rewind();
        while let Some(event) = structure.next_event(input) {
            // Text that reopens nothing may be a piece of a run, which no cue may split.
            if !matches!(event, Event::Characters(_)) {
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
                    let is_section = batch.is_cdata && text.span().start >= span.start;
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

    fn start(&mut self, element: Element<'_>, batch: &mut Batch<'_>) {
        let (slot, origin) = (element.slot(), element.origin());
        // A parser makes such a copy from the end tag, so there is no place at which to edit it.
        if origin == Origin::Adopted {
            return;
        }
        if element.parent().is_some_and(|parent| parent.id() == Name::HEAD)
            && let Some(cue) = self.head_end.take().and_then(|number| batch.cues.get_mut(number))
        {
            cue.kind = CueKind::EarlyEndTag(element.parent_slot());
        }
        let matched = self.matched.iter().filter(|one| one.0 == slot).map(|one| one.1);
        let original = element.attribute_tag().filter(|_| origin.is_copy());
        let start = Start {
            name: name_of(element),
            origin,
            slot,
            inner: self.context(Some(element), batch),
            outer: self.context(element.parent(), batch),
            original: original
                .map(|tag| (tag.span().start, String::from_utf8_lossy(tag.raw()).into())),
            matched: matched.collect(),
            end: None,
        };
        if !start.matched.is_empty() {
            self.starts.resize(self.starts.len().max(slot + 1), None);
            self.starts[slot] = Some(batch.cues.next_number());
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
        let start = self.starts.get_mut(element.slot()).and_then(Option::take);
        let head_end = self.head_end.take_if(|_| element.id() == Name::HEAD);
        if let Some(start) = start {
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
        let end_tag = element.end_tag().map(|tag| tag.span());
        let is_html = element.namespace() == Namespace::Html;
        let needs_tag = end_tag.is_none()
            && element.span().as_ref() != Some(&batch.token)
            && !(is_html && matches!(element.id(), Name::BR | Name::BODY | Name::HTML));
        let id = element.attribute_tag().map(|tag| tag.span().start);
        let end = CueKind::End(End {
            missing_tag: needs_tag.then(|| name_of(element)),
            formatting: id.filter(|id| batch.dormant.contains(id)),
            is_match: start.is_some(),
            is_after_body: self.is_after_body
                && batch.token.is_empty()
                && element.id() != Name::HTML,
        });
        match end_tag.filter(|tag| *tag == batch.token) {
            Some(tag) => batch.written(tag, end),
            None => batch.implied(end),
        }
    }

    /// A head nearly always ends at its end tag, so that is its end cue unless more goes into it.
    fn early_end_tag(&mut self, element: Element<'_>, batch: &mut Batch<'_>) {
        let mut kind = CueKind::EarlyEndTag(element.slot());
        if element.id() == Name::HEAD {
            self.head_end = Some(batch.cues.next_number());
            let (missing_tag, formatting) = (None, None);
            kind =
                CueKind::End(End { missing_tag, formatting, is_match: true, is_after_body: false });
        }
        batch.written(batch.token.clone(), kind);
    }
}

/// The cues of one token, as they are made.
struct Batch<'c> {
    cues: &'c mut Cues,
    token: Range<u64>,
    is_cdata: bool,
    is_in_noscript: bool,
    /// The formatting elements that are dormant after the token.
    dormant: SmallVec<[FormattingId; 4]>,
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

/// What would close a comment that the input ended in, and add nothing to its text.
pub(super) fn missing_closer(comment: Comment<'_>) -> Option<&'static str> {
    let raw: &[u8] = comment.raw();
    match raw.strip_prefix(b"<!--") {
        None => (!raw.ends_with(b">")).then_some(">"),
        Some(b">" | b"->" | [.., b'-', b'-', b'>'] | [.., b'-', b'-', b'!', b'>']) => None,
        Some([.., b'-', b'-'] | [.., b'-', b'-', b'!']) => Some(">"),
        Some([.., b'-']) => Some("->"),
        Some(_) => Some("-->"),
    }
}
