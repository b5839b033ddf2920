//! The tokenizer's answers to the vector path.

use super::Options;
use super::states::{Attempt, Found, Progress, Verdict};
use super::steering::WATCHLIST;
use crate::entities;
use crate::scan::{Fallback, Kind};
use crate::token::Form;
use crate::token::syntax::CDATA_OPEN;

impl Fallback for Options {
    #[inline]
    fn is_watched(&self, head: [u8; 4]) -> bool {
        WATCHLIST.matches(head)
    }

    fn markup(&self, rest: &[u8]) -> Option<(Kind, usize)> {
        // `set_allow_cdata` may yet change what that is.
        if rest.starts_with(CDATA_OPEN) {
            return None;
        }
        let Found { kind, form, len, .. } =
            open_attempt(self, rest, &mut Progress::default()).markup()?;
        (form == Form::DataState).then_some((kind, len))
    }

    #[inline]
    fn reference_len(&self, rest: &[u8]) -> Option<usize> {
        // Both dialects read a common name with its `;` alike. This doubles the speed of dense references.
        entities::common(rest, 1).map(|(len, _)| len).or_else(|| any_reference_len(self, rest))
    }
}

fn any_reference_len(options: &Options, rest: &[u8]) -> Option<usize> {
    let progress = &mut Progress::default();
    let mut attempt = open_attempt(options, rest, progress);
    match attempt.starts_reference(rest) {
        Verdict::Yes => Some(attempt.reference()?.len),
        Verdict::No => Some(0),
        Verdict::Undecided => None,
    }
}

/// A batch sees only so far, so the states are never told that the input has ended.
fn open_attempt<'a>(
    options: &'a Options,
    rest: &'a [u8],
    progress: &'a mut Progress,
) -> Attempt<'a> {
    Attempt { rest, closed: false, options, cdata_allowed: false, last_start_tag: &[], progress }
}
