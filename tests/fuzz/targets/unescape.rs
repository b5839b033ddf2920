//! The text functions against each other, and against the tokenizer.

#![no_main]

use libfuzzer_sys::fuzz_target;

use tagstream::{
    Options, State, Token, escape, escape_text, unescape, unescape_attribute, unescape_into,
};

fuzz_target!(|text: &str| {
    let plain = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    assert_eq!(escape_text(text), plain);
    assert_eq!(escape(text), plain.replace('"', "&quot;").replace('\'', "&#x27;"));
    assert_eq!(unescape(&escape(text)), text);
    assert_eq!(unescape_attribute(&escape(text)), text);

    let mut appended = String::new();
    unescape_into(text, &mut appended);
    assert_eq!(appended, unescape(text));

    let split = Options::new().initial_state(State::Rcdata).convert_charrefs(false).tokenize(text);
    let pieces = split.map(|token| match token {
        Token::Data(data) => data.text(),
        Token::CharRef(reference) => reference.text(),
        other => panic!("{other}"),
    });
    assert_eq!(pieces.collect::<String>(), appended);
});
