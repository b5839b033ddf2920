//! The byte-wise states: where does the next token end, and what is it?
//!
//! They handle whatever the vector path leaves, and are its oracle in tests. They only find
//! boundaries, so states of the standard that differ in nothing else are merged.

mod markup;
mod piece;
mod raw_text;
mod reference;
mod tag;
mod text;
mod xhtml;

use super::{Options, State};
use crate::token::syntax::CDATA_OPEN;
use crate::token::{Form, Kind};

/// The next token.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) kind: Kind,
    pub(super) form: Form,
    /// Zero only for the empty content of an element such as `script`.
    pub(super) len: usize,
    /// Whether the data state follows, whichever state this token was in.
    pub(super) ends_state: bool,
}

impl Found {
    fn new(kind: Kind, len: usize) -> Self {
        Self { kind, form: Form::DataState, len, ends_state: false }
    }

    fn discarded(len: usize) -> Self {
        Self { form: Form::Discarded, ..Self::new(Kind::Data, len) }
    }
}

/// How far the search for an unfinished token's end has come, so that the next feed resumes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) scanned: usize,
    /// A length at which the token is known not to have ended.
    pub(super) unfinished: usize,
    tag: tag::TagState,
    /// The length at which a tail that cannot be resumed is scanned again.
    rescan_at: usize,
    escape: raw_text::ScriptEscape,
}

impl Progress {
    pub(super) fn is_fresh(&self) -> bool {
        self.scanned == 0 && self.rescan_at == 0
    }

    /// Whether this is in a script, after `<!--`.
    pub(super) fn is_escaped(&self) -> bool {
        self.escape != raw_text::ScriptEscape::None
    }

    /// The progress to start the token after `found` with. A script that comes in pieces keeps
    /// its escaped state.
    pub(super) fn after(self, found: Found) -> Self {
        let escape = if found.ends_state { Default::default() } else { self.escape };
        Self { escape, ..Self::default() }
    }
}

/// One attempt to find the next token.
pub(super) struct Attempt<'a> {
    /// The input from the token's start. It is not empty.
    pub(super) rest: &'a [u8],
    /// Whether the input ends with `rest`.
    pub(super) closed: bool,
    pub(super) options: &'a Options,
    pub(super) cdata_allowed: bool,
    pub(super) last_start_tag: &'a [u8],
    pub(super) progress: &'a mut Progress,
}

/// Whether something starts at a `<` or `&`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Yes,
    No,
    /// The input so far does not tell. At its end, that means no.
    Undecided,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl Attempt<'_> {
    /// The token at the start of `rest`, or `None` if it needs more input.
    pub(super) fn next_token(&mut self, state: State) -> Option<Found> {
        match state {
            State::Data if markup::starts(self.rest) == Verdict::Yes => self.markup(),
            State::CdataSection => {
                let section = self.cdata_section(0)?;
                Some(Found { form: Form::OpenCdata, ends_state: true, ..section })
            }
            _ if self.is_in_xml_text(state) && self.rest.starts_with(CDATA_OPEN) => {
                self.cdata_section(CDATA_OPEN.len())
            }
            _ => self.text(state),
        }
    }

    /// Whether a tail that must be read from its start is due for that: a long one has to double
    /// first, which keeps the total linear.
    fn may_rescan(&self) -> bool {
        let len = self.rest.len();
        self.closed || len >= self.progress.rescan_at || len > self.options.max_held
    }

    fn postpone_rescan(&mut self) {
        const LONG: usize = 256;
        if self.rest.len() > LONG {
            self.progress.rescan_at = self.rest.len().saturating_mul(2);
        }
    }
}
