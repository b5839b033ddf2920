//! The errors on tokens against the html5lib tokenizer suite.

use serde_json::Value;
use tagstream::check::ParseError;
use tagstream::{Dialect, Options, State, Tokenizer};

use crate::data::{self, Superseded, Tally};
use crate::whatwg::state;

/// The input's UTF-16 units, in which the suite counts columns and spells lone surrogates.
fn units(case: &Value) -> Vec<u16> {
    let input = case["input"].as_str().unwrap();
    if case["doubleEscaped"] != true {
        return input.encode_utf16().collect();
    }
    let mut parts = input.split("\\u");
    let mut units: Vec<u16> = parts.next().unwrap().encode_utf16().collect();
    for part in parts {
        units.push(u16::from_str_radix(&part[..4], 16).unwrap());
        units.extend(part[4..].encode_utf16());
    }
    units
}

/// UTF-8, with a lone surrogate encoded like any other code point.
fn bytes(units: &[u16]) -> Vec<u8> {
    let encode = |decoded: Result<char, std::char::DecodeUtf16Error>| match decoded {
        Ok(character) => character.to_string().into_bytes(),
        Err(error) => {
            let unit = error.unpaired_surrogate();
            vec![0xED, 0x80 | (unit >> 6 & 0x3F) as u8, 0x80 | (unit & 0x3F) as u8]
        }
    };
    char::decode_utf16(units.iter().copied()).flat_map(encode).collect()
}

/// The byte at a line and column, both from 1. CR, LF and CRLF each end a line.
fn offset(units: &[u16], error: &Value) -> u64 {
    let [line, column] = ["line", "col"].map(|key| error[key].as_u64().unwrap() as usize);
    let ends_line =
        |&at: &usize| units[at] == 10 || units[at] == 13 && units.get(at + 1) != Some(&10);
    let mut starts = [0].into_iter().chain((0..units.len()).filter(ends_line).map(|at| at + 1));
    bytes(&units[..starts.nth(line - 1).unwrap() + column - 1]).len() as u64
}

fn whole(options: &Options, input: &[u8]) -> Vec<ParseError> {
    let mut tokenizer = options.tokenize(input);
    let mut errors = Vec::from_iter(tokenizer.by_ref().flat_map(|token| token.errors()));
    errors.extend(tokenizer.end_error());
    errors
}

fn byte_by_byte(options: &Options, input: &[u8]) -> Vec<ParseError> {
    let (mut tokenizer, mut errors) = (Tokenizer::with_options(options.clone()), Vec::new());
    for byte in input.chunks(1) {
        tokenizer.feed(byte).unwrap();
        errors.extend(tokenizer.tokens().flat_map(|token| token.errors()));
    }
    tokenizer.close();
    errors.extend(tokenizer.tokens().flat_map(|token| token.errors()));
    errors.extend(tokenizer.end_error());
    errors
}

/// A superseded case lists bare codes, with no places.
fn agrees(found: &ParseError, expected: &Value, units: &[u16]) -> bool {
    let span = found.span();
    *expected == found.code().name()
        || expected["code"] == found.code().name()
            && (span.start..=span.end).contains(&offset(units, expected))
}

#[test]
#[ignore = "needs the suites"]
fn html5lib_tokenizer_errors() {
    let superseded = Superseded::read();
    let (mut tally, mut outdated) = (Tally::default(), 0);
    for (file, suite) in data::files("suites/html5lib/tokenizer", "test") {
        let suite: Value = serde_json::from_slice(&suite).unwrap();
        for case in suite["tests"].as_array().unwrap() {
            let Some(current) = superseded.current(&file, case) else {
                outdated += 1;
                continue;
            };
            let expected = current["errors"].as_array().map_or(&[][..], Vec::as_slice);
            let states = case["initialStates"].as_array();
            let states = states.map_or(vec![State::Data], |all| all.iter().map(state).collect());
            let units = units(case);
            let input = bytes(&units);
            let passes = states.into_iter().all(|state| {
                let options = Options::new().dialect(Dialect::Whatwg).self_steering(false);
                let last_start_tag = case["lastStartTag"].as_str().unwrap_or_default();
                let options = options.initial_state(state).last_start_tag(last_start_tag);
                let found = whole(&options, &input);
                found.len() == expected.len()
                    && found.iter().zip(expected).all(|(found, one)| agrees(found, one, &units))
                    && byte_by_byte(&options, &input) == found
                    && byte_by_byte(&options.convert_charrefs(false), &input) == found
            });
            tally.record(passes, case.to_string());
        }
    }
    println!("skipped, since they predate processing instructions: {outdated}");
    tally.require_all("html5lib tokenizer errors");
}
