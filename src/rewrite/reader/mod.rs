//! From chunks to cues. Most tokens make none, and are only shown to the selectors.

mod batch;
mod repeated;
mod survey;

use std::mem;

use self::batch::Source;
use super::cue::{CueKind, Cues, FormattingId};
use crate::names::Name;
use crate::select::{Matcher, Selector, SelectorError};
use crate::stream::{Error, StreamOptions, Structure, Wanted};
use crate::token::Excerpt;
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

/// What the editor must hear of an element's end.
#[derive(Clone, Copy, Default, PartialEq)]
enum Watch {
    #[default]
    Nothing,
    /// Everything, since it is a match. This is the number of its start cue.
    Match(usize),
    /// That its tag was edited, if it is left to be reopened.
    EditedTag,
}

#[derive(Default)]
struct State {
    selectors: Vec<Selector>,
    scripting: bool,
    /// By slot, for the elements that have not ended.
    watches: Vec<Watch>,
    open_matches: usize,
    /// What the elements that the current token starts match, as a slot and a selector.
    matched: Vec<(usize, usize)>,
    /// The formatting elements that were dormant before the current token.
    dormant: Vec<(Name, FormattingId)>,
    /// Those that are dormant after it.
    still_dormant: Vec<(Name, FormattingId)>,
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
    pub(super) fn new(
        selectors: &[Selector],
        options: StreamOptions,
    ) -> Result<Self, SelectorError> {
        let scripting = options.settings.scripting;
        Ok(Self {
            structure: Structure::in_source_order(&options),
            state: State { selectors: selectors.to_vec(), scripting, ..State::default() },
            tokenizer: Tokenizer::with_options(options.eager_text(true).tokenizer()),
            matcher: Matcher::new(selectors)?,
            cues: Cues::default(),
            is_closed: false,
            is_finished: false,
        })
    }

    pub(super) fn feed(&mut self, text: &[u8]) -> Result<(), Error> {
        self.structure.outlast(self.tokenizer.excerpt());
        self.structure.steer(&mut self.tokenizer.unvalidated_tokens());
        self.tokenizer.feed(text)
    }

    pub(super) fn close(&mut self) {
        self.tokenizer.close();
        self.is_closed = true;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Makes no more of the match in `slot` than of any element. Its end must not have been read.
    pub(super) fn unwatch(&mut self, slot: usize, has_edited_tag: bool) {
        self.state.watches[slot] = if has_edited_tag { Watch::EditedTag } else { Watch::Nothing };
        self.state.open_matches -= 1;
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
        let wants_leaves = detail != Detail::Matches || state.follows_pre;
        structure.want(if wants_leaves { Wanted::Everything } else { Wanted::Elements });
        let has_cues = loop {
            // Text tells that something follows `</body>`.
            if !wants_leaves && state.body_end.is_none() && structure.skip_text(&mut tokens) {
                state.dormant.clear();
            } else {
                note_dormant(structure, &mut state.dormant);
            }
            let Some(token) = structure.read(&mut tokens) else { break false };
            structure.take(&token)?;
            if state.survey(token, structure, matcher, input, detail) {
                state.make_cues(Source::of(token), structure, input, cues);
                break true;
            }
        };
        // Whitespace in a table becomes an event only at the next token.
        state.read_to = structure.parse().held_from().unwrap_or(tokens.offset());
        if has_cues {
            return Ok(true);
        }
        if !self.is_closed || mem::replace(&mut self.is_finished, true) {
            return Ok(false);
        }
        state.finish(structure, matcher, input, cues);
        Ok(true)
    }
}

impl State {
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
        note_dormant(structure, &mut self.dormant);
        structure.finish();
        self.survey_events(structure, matcher, input, Detail::Everything);
        self.read_to = self.body_end.take().unwrap_or(end);
        self.make_cues(Source::end_of_input(self.read_to), structure, input, cues);
        cues.push(end..end, CueKind::EndOfInput);
        self.read_to = input.end();
    }
}

/// Lists the formatting elements that the next text would reopen. There are seldom any.
#[inline(always)]
fn note_dormant(structure: &Structure, list: &mut Vec<(Name, FormattingId)>) {
    /// More than this many at once are hostile, and noting them for each token would be quadratic.
    const MAX_DORMANT: usize = 16;
    #[cold]
    fn fill(structure: &Structure, list: &mut Vec<(Name, FormattingId)>) {
        list.extend(structure.parse().dormant_formatting().take(MAX_DORMANT));
    }
    list.clear();
    if structure.parse().has_dormant_formatting() {
        fill(structure, list);
    }
}

/// What would close the `raw` comment if the input ended in it, and add nothing to its text.
pub(super) fn missing_closer(raw: &[u8]) -> Option<&'static str> {
    match raw.strip_prefix(b"<!--") {
        None => (!raw.ends_with(b">")).then_some(">"),
        Some(b">" | b"->" | [.., b'-', b'-', b'>'] | [.., b'-', b'-', b'!', b'>']) => None,
        Some([.., b'-', b'-'] | [.., b'-', b'-', b'!']) => Some(">"),
        Some([.., b'-']) => Some("->"),
        Some(_) => Some("-->"),
    }
}
