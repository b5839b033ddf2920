//! The standard's "pending table character tokens".

use std::ops::Range;

use crate::scan::Window;
use crate::token::{Characters, Excerpt};
use crate::unescape::Rules;

/// Whitespace in a table, which stays there unless other text follows it.
#[derive(Clone, Default)]
pub(super) struct TableText {
    bytes: Vec<u8>,
    /// Each run's place in the stream. Their bytes follow one another.
    runs: Vec<(Range<u64>, Rules)>,
    /// Whether other text has come, so that nothing more need wait.
    pub(super) is_fostered: bool,
}

impl TableText {
    #[inline]
    pub(super) fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&*self.runs)
    }

    pub(super) fn start(&self) -> Option<u64> {
        self.runs.first().map(|(span, _)| span.start)
    }

    pub(super) fn push(&mut self, text: &Characters<'_>) {
        self.bytes.extend_from_slice(text.raw());
        self.runs.push((text.span(), text.rules()));
    }

    pub(super) fn drain(&mut self, mut take: impl FnMut(&Characters<'_>)) {
        let mut rest = &self.bytes[..];
        for (span, rules) in self.runs.drain(..) {
            let text = Excerpt::new(Window::Bytes(rest), span.start).characters(span, rules);
            rest = &rest[text.raw().len()..];
            take(&text);
        }
        self.bytes.clear();
    }
}
