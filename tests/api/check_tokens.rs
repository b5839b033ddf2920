//! The parse errors on tokens.

use fastrand::Rng;
use tagstream::check::{Code, ParseError};
use tagstream::{Dialect, Options, OwnedToken, Tokenizer};

use crate::common::{promises, soup};

fn whatwg() -> Options {
    Options::new().dialect(Dialect::Whatwg)
}

/// Each error's code, with the text of its span.
fn errors(html: &str) -> Vec<(Code, &str)> {
    let mut tokenizer = whatwg().tokenize(html);
    let mut all = Vec::from_iter(tokenizer.by_ref().flat_map(|token| token.errors()));
    all.extend(tokenizer.end_error());
    let text = |error: &ParseError| &html[error.span().start as usize..error.span().end as usize];
    all.iter().map(|error| (error.code(), text(error))).collect()
}

#[test]
fn spans_point_at_the_mistake() {
    use Code::*;
    let cases = [
        ("<p>1 < 2", InvalidFirstCharacterOfTagName, "<"),
        ("1 <<b>", InvalidFirstCharacterOfTagName, "<"),
        ("1 <", EofBeforeTagName, "<"),
        ("<a href=?a=1>", UnexpectedCharacterInUnquotedAttributeValue, "="),
        ("<a title='&nosuch;'>", UnknownNamedCharacterReference, "&nosuch;"),
        ("<title>&#0;<</title>", NullCharacterReference, "&#0;"),
        ("</p é=1>", EndTagWithAttributes, "é=1"),
        ("<p a\u{FFFD} A\u{FFFD}>", DuplicateAttribute, "A\u{FFFD}"),
        ("é<a href='>", EofInTag, "<a href='>"),
        ("<?xml version='1.0'?>", DisallowedProcessingInstructionTarget, "<?xml"),
        ("<?a:b?>", InvalidProcessingInstructionTarget, "<?a"),
        ("<?php \0", EofInProcessingInstruction, "<?php \0"),
        ("<svg><![CDATA[\0]]", EofInCdata, "<![CDATA[\0]]"),
        ("<script><!--<script></script>", EofInScriptHtmlCommentLikeText, ""),
    ];
    for (html, code, text) in cases {
        assert_eq!(errors(html), [(code, text)], "{html}");
    }
}

#[test]
fn what_only_looks_wrong_has_no_error() {
    for html in [
        "<a href='?a=1&copy=2&notx;' b=c/ d/>a & b &nosuch c",
        "<script><!-- a<b &#0; </script>",
        "<style><!--",
        "<!-- <!--><?a b?>",
    ] {
        assert_eq!(errors(html), [], "{html}");
    }
}

#[test]
fn every_control_and_noncharacter_is_found_and_nothing_else() {
    let all = String::from_iter(('\u{1}'..=char::MAX).filter(|c| !matches!(c, '<' | '&')));
    let expected = all.char_indices().filter_map(|(at, c)| {
        let is_noncharacter = matches!(c, '\u{FDD0}'..='\u{FDEF}') || c as u32 & 0xFFFE == 0xFFFE;
        let code = match c {
            _ if is_noncharacter => Code::NoncharacterInInputStream,
            _ if c.is_control() && !c.is_ascii_whitespace() => Code::ControlCharacterInInputStream,
            _ => return None,
        };
        Some((code, &all[at..at + c.len_utf8()]))
    });
    assert_eq!(errors(&all), Vec::from_iter(expected));
}

#[test]
fn a_repeat_is_found_among_any_number_of_attributes() {
    for count in [1, 8, 31, 32, 33, 500] {
        let html = format!("<p {}A0>", String::from_iter((0..count).map(|i| format!("a{i} "))));
        let found = Vec::from_iter(whatwg().tokenize(&html).flat_map(|token| token.errors()));
        assert_eq!(Vec::from_iter(found.iter().map(ParseError::related_span)), [Some(3..5)]);
    }
}

#[test]
fn errors_survive_chunking_and_copying_in_every_dialect() {
    let (mut rng, mut seen) = (Rng::with_seed(17), 0);
    for round in 0..8_000 {
        let (input, options) = (soup::bytes(&mut rng, 12), promises::options(round as u8));
        let expected = Vec::from_iter(options.tokenize(&input).flat_map(|token| token.errors()));
        assert!(expected.iter().all(|error| error.span().end <= input.len() as u64));
        seen += expected.len();

        let copies = promises::streamed(&options, soup::split(&mut rng, &input));
        let copied = copies.iter().map(OwnedToken::as_token).flat_map(|token| token.errors());
        assert_eq!(Vec::from_iter(copied), expected, "{:?}", tagstream::BStr::new(&input));
    }
    assert!(seen > 8_000, "{seen}");
}

#[test]
fn the_end_of_a_script_is_judged_even_if_its_text_has_all_been_taken() {
    let mut tokenizer = Tokenizer::with_options(whatwg().eager_text(true));
    tokenizer.feed("<script><!-- x").unwrap();
    assert_eq!(tokenizer.tokens().count(), 2);
    tokenizer.close();
    assert_eq!(tokenizer.end_error().map(|error| error.span()), Some(14..14));
}
