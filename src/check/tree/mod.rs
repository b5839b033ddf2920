//! The errors of tree construction.
//!
//! The standard raises one at every token that it has to mend, so a single mistake can raise many.
//! Here those are *faults*. The [`sink`] collects a token's faults, the [`judge`] decides which are
//! new mistakes, with the help of the tags that earlier ones make [`expected`], and [`wording`] words them.

mod expected;
mod judge;
mod sink;
mod wording;

use std::collections::VecDeque;

use super::{Code, ParseError};
use crate::construct::Constructor;
use crate::token::Token;
use judge::{Judge, Memory};
pub(super) use sink::Elements;

type Parse = Constructor<Elements>;

/// The errors that have been found and not taken, and what earlier ones have left behind.
#[derive(Clone, Default)]
pub(super) struct TreeErrors {
    memory: Memory,
    errors: VecDeque<ParseError>,
}

impl TreeErrors {
    /// Passes on a token's error. One that swallows the rest of the input explains all that is left open.
    pub(super) fn hear(&mut self, error: ParseError) -> ParseError {
        self.memory.is_cut_short |= matches!(
            error.code,
            Code::EofInCdata
                | Code::EofInComment
                | Code::EofInDoctype
                | Code::EofInProcessingInstruction
                | Code::EofInScriptHtmlCommentLikeText
                | Code::EofInTag
        );
        error
    }

    /// Judges the end of input, which has just been processed.
    pub(super) fn finish(&mut self, constructor: &mut Parse, end_error: Option<ParseError>) {
        let end_error = end_error.map(|error| self.hear(error));
        self.errors.extend(end_error);
        self.judge(constructor, None);
    }

    /// Judges the token that has just been processed.
    pub(super) fn judge(&mut self, constructor: &mut Parse, token: Option<&Token<'_>>) {
        Judge { constructor, memory: &mut self.memory, errors: &mut self.errors, token }.judge();
    }

    pub(super) fn has_error(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(super) fn next_error(&mut self) -> Option<ParseError> {
        self.errors.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::construct::{Driver, Stop};
    use crate::names::Namespace;
    use crate::stream::StreamOptions;

    /// Whatever is excused, the first fault never is.
    #[test]
    fn a_page_has_a_report_as_soon_as_it_has_a_fault() {
        const NAMES: &str = "a b nobr p div span li h1 h2 form button select option table caption \
            colgroup col tbody tr td template svg math mi desc html head body frameset noscript br ruby rt";
        let names = Vec::from_iter(NAMES.split_whitespace());
        let (mut rng, mut with_faults) = (fastrand::Rng::with_seed(17), 0);
        for _ in 0..100_000 {
            let (mut html, mut options) = (String::new(), StreamOptions::new());
            let name = |rng: &mut fastrand::Rng| names[rng.usize(..names.len())];
            match rng.u8(..8) {
                0..5 => html += "<!doctype html>",
                5 => options = options.context(Namespace::Svg, name(&mut rng)),
                _ => options = options.context(Namespace::Html, name(&mut rng)),
            }
            let few: [&str; 3] = std::array::from_fn(|_| name(&mut rng));
            for _ in 0..rng.usize(1..8) {
                let shapes = ["<?>", "<?>", "<?>", "</?>", "</?>", "<?/>", "?"];
                html += &shapes[rng.usize(..shapes.len())].replace('?', few[rng.usize(..3)]);
            }

            let mut driver = Driver::of_text(&html, options.settings, Elements::new());
            let mut errors = TreeErrors::default();
            let mut judge = |parse: &mut Parse, token: Option<&Token<'_>>| {
                errors.judge(parse, token);
                let has_fault = !parse.sink.step.faults.is_empty();
                assert_eq!(errors.has_error(), has_fault, "{html} {options:?}");
                has_fault
            };
            let stop = driver.run(|parse, token| judge(parse, Some(&token))).unwrap();
            with_faults += usize::from(stop == Stop::Asked || judge(&mut driver.parse, None));
        }
        assert!((10_000..99_000).contains(&with_faults), "{with_faults}");
    }
}
