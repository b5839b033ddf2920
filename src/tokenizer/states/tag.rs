//! Where a tag ends. The dialects differ only over a quote that never closes.

use super::{Attempt, Found};
use crate::scan::find;
use crate::token::syntax::ends_name;
use crate::token::{Dialect, Kind};

/// <https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state> and the states after it.
#[derive(Clone, Copy, Default)]
pub(super) enum TagState {
    #[default]
    TagName,
    /// Also "after attribute value (quoted)" and "self-closing start tag".
    BeforeAttributeName,
    /// Also "after attribute name".
    AttributeName,
    BeforeAttributeValue,
    QuotedValue(u8),
    UnquotedValue,
}

impl Attempt<'_> {
    pub(super) fn tag(&mut self, kind: Kind) -> Option<Found> {
        use TagState::*;

        let rest = self.rest;
        let mut state = self.progress.tag;
        let mut at = self.progress.scanned.max(2);
        loop {
            if let TagName | AttributeName | UnquotedValue = state {
                at +=
                    rest[at..].iter().take_while(|&&byte| !ends_name(byte) && byte != b'=').count();
            }
            // Two steps in one, which makes a tag with a `>` in a value a sixth faster.
            if let (AttributeName, &[b'=', quote @ (b'"' | b'\''), ..]) = (state, &rest[at..]) {
                (at, state) = (at + 2, QuotedValue(quote));
            }
            if let QuotedValue(quote) = state {
                at = find::<32>(rest, at..rest.len(), [quote]);
                if at == rest.len()
                    && let Some(after) = self.python_retry(quote)
                {
                    (at, state) = (after, AttributeName);
                }
            }
            let Some(&byte) = rest.get(at) else { break };
            at += 1;
            let is_space = byte.is_ascii_whitespace();
            state = match (state, byte) {
                (QuotedValue(_), _) => BeforeAttributeName,
                (_, b'>') => return Some(Found::new(kind, at)),
                (TagName | BeforeAttributeName | AttributeName, b'/') => BeforeAttributeName,
                (TagName | BeforeAttributeName | UnquotedValue, _) if is_space => {
                    BeforeAttributeName
                }
                (BeforeAttributeName, _) => AttributeName,
                (AttributeName, b'=') => BeforeAttributeValue,
                (BeforeAttributeValue, b'"' | b'\'') => QuotedValue(byte),
                (BeforeAttributeValue, _) if !is_space => UnquotedValue,
                _ => state,
            };
        }
        self.progress.scanned = at;
        self.progress.tag = state;
        self.closed.then(|| Found::discarded(at))
    }

    /// Where to go on if `quote` never closes. In `<a b'="c>`, Python then takes `="c` for another
    /// name, because its pattern lets a name start after any quote. That quote was the last of its
    /// kind, so a stream is rescanned at most twice.
    #[cold]
    fn python_retry(&self, quote: u8) -> Option<usize> {
        if !self.closed || self.options.dialect != Dialect::Python {
            return None;
        }
        let opener = memchr::memrchr(quote, self.rest)?;
        matches!(self.rest[..opener], [.., b'"' | b'\'', b'=']).then_some(opener + 1)
    }
}
