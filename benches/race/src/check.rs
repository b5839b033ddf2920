//! The rows for parse errors.

use std::convert::Infallible;
use std::hint::black_box;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use tagstream::check::{Code, ParseError};
use tagstream::{Dialect, Options};

use crate::job::Job;
use crate::ours;

pub fn jobs() -> Vec<Job> {
    vec![Job::new("decoded, with errors", "html5gum", tokens, html5gum).bar(1.0)]
}

/// Decodes every token, as html5gum must, and counts errors. html5gum's fastest emitter reads
/// `noscript` as text, and does not look for repeated attributes; we find those but do not count them.
fn tokens(html: &str, _: bool) -> usize {
    let mut errors = 0;
    let is_shared = |error: &ParseError| black_box(error).code() != Code::DuplicateAttribute;
    let tokens = Options::new().dialect(Dialect::Whatwg).scripting(true).tokenize(html);
    black_box(ours::decode(
        tokens.inspect(|token| errors += token.errors().filter(is_shared).count()),
    ));
    errors
}

fn html5gum(html: &str, _: bool) -> usize {
    let mut errors = 0;
    let mut emitter = CallbackEmitter::new(
        |event: CallbackEvent<'_>, _: html5gum::Span<()>| -> Option<Infallible> {
            errors += usize::from(matches!(black_box(event), CallbackEvent::Error(_)));
            None
        },
    );
    emitter.naively_switch_states(true);
    let Ok(()) = html5gum::Tokenizer::new_with_emitter(html, emitter).finish();
    errors
}
