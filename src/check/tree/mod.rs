//! The errors of tree construction.
//!
//! The standard raises one at every token that it has to mend, so a single mistake can raise many.
//! Here those are *faults*. The [`sink`] collects a token's faults, the [`judge`] decides which are
//! new mistakes, with the help of the [`debts`] that earlier ones left, and [`wording`] words them.

mod debts;
mod judge;
mod sink;
mod wording;

use std::collections::VecDeque;
use std::ops::Range;

use super::{Code, ParseError};
use crate::construct::{Constructor, Steerable};
use crate::stream::{Error, StreamOptions};
use crate::token::Token;
use judge::{Judge, Memory};
use sink::Elements;

#[derive(Clone)]
pub(super) struct TreeChecker {
    constructor: Constructor<Elements>,
    memory: Memory,
    errors: VecDeque<ParseError>,
    max_depth: usize,
    max_held: usize,
}

impl TreeChecker {
    pub(super) fn new(options: &StreamOptions) -> Self {
        Self {
            constructor: Constructor::new(options.settings, Elements::new()),
            memory: Memory::default(),
            errors: VecDeque::new(),
            max_depth: options.max_depth,
            max_held: options.max_held,
        }
    }

    pub(super) fn steer<'a>(&mut self, tokens: &mut impl Steerable<'a>) {
        self.constructor.steer(tokens);
    }

    pub(super) fn read<'a>(&mut self, tokens: &mut impl Steerable<'a>) -> Option<Token<'a>> {
        self.constructor.read(tokens)
    }

    pub(super) fn take(&mut self, token: &Token<'_>) -> Result<(), Error> {
        self.constructor.sink.begin_step(token.span());
        self.constructor.take(token);
        self.judge(Some(token));
        self.constructor.forget_closed_names();
        self.check_limits(token.span())
    }

    fn check_limits(&self, Range { start: offset, end }: Range<u64>) -> Result<(), Error> {
        let max_nodes = self.constructor.settings().max_nodes(end);
        if self.constructor.depth() > self.max_depth {
            Err(Error::DepthLimit { offset, limit: self.max_depth })
        } else if self.constructor.held() > self.max_held {
            Err(Error::HoldLimit { offset, limit: self.max_held })
        } else if self.constructor.nodes() > max_nodes {
            Err(Error::NodeBudget { offset, limit: max_nodes })
        } else {
            Ok(())
        }
    }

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

    pub(super) fn finish(&mut self, end_error: Option<ParseError>) {
        if let Some(error) = end_error {
            let error = self.hear(error);
            self.errors.push_back(error);
        }
        let end = self.constructor.sink.step.span.end;
        self.constructor.sink.begin_step(end..end);
        self.constructor.finish();
        self.judge(None);
    }

    fn judge(&mut self, token: Option<&Token<'_>>) {
        let Self { constructor, memory, errors, .. } = self;
        Judge { constructor, memory, errors, token }.judge();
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
    use crate::names::Namespace;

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

            let (mut checker, mut tokens) =
                (TreeChecker::new(&options), options.tokenizer().tokenize(&html));
            let has_fault =
                |checker: &TreeChecker| !checker.constructor.sink.step.faults.is_empty();
            while !has_fault(&checker) {
                assert!(!checker.has_error(), "{html} {options:?}");
                let Some(token) = checker.read(&mut tokens) else {
                    checker.finish(None);
                    break;
                };
                checker.take(&token).unwrap();
            }
            assert_eq!(checker.has_error(), has_fault(&checker), "{html} {options:?}");
            with_faults += usize::from(has_fault(&checker));
        }
        assert!((10_000..99_000).contains(&with_faults), "{with_faults}");
    }
}
