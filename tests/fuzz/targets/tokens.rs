//! Both dialects under arbitrary splits: the four promises, and the vector paths against the states.

#![no_main]

#[allow(dead_code)]
#[path = "../../common/promises.rs"]
mod promises;
mod split;

use libfuzzer_sys::fuzz_target;
use split::split;
use tagstream::{State, Tokenizer};

const STATES: [State; 8] = [
    State::Data,
    State::Data,
    State::Data,
    State::Rcdata,
    State::RawText,
    State::ScriptData,
    State::Plaintext,
    State::CdataSection,
];

fuzz_target!(|data: &[u8]| {
    let [flags, first, second, input @ ..] = data else { return };
    let mut options = promises::options(*flags).initial_state(STATES[usize::from(flags >> 3) % 8]);
    if flags & 0x40 != 0 {
        options = options.last_start_tag("script");
    }
    let chunks = split(input, [*first, *second]);
    promises::check(&options, &chunks);

    // Under a small hold limit, whatever was taken is either yielded or still held.
    let mut tokenizer = Tokenizer::with_options(options.max_held(usize::from(*second)));
    let (mut fed, mut yielded) = (Vec::new(), Vec::new());
    for chunk in chunks {
        if tokenizer.feed(chunk).is_ok() {
            fed.extend_from_slice(chunk);
            // Past the limit, only a token that is ready may be in front.
            assert!(
                tokenizer.held().len() <= usize::from(*second)
                    || tokenizer.clone().tokens().next().is_some()
            );
        }
        tokenizer
            .tokens()
            .take(usize::from(first % 4) * 9)
            .for_each(|token| yielded.extend_from_slice(token.raw()));
    }
    assert_eq!([&yielded[..], tokenizer.held()].concat(), fed);
});
