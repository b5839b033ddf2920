//! Tokens and their views.

use std::borrow::Cow;

use insta::assert_snapshot;
use tagstream::{Dialect, Options, StartTag, Token, snapshot, tokenize};

fn start_tag(dialect: Dialect, html: &str) -> StartTag<'_> {
    match Options::new().dialect(dialect).tokenize(html).last() {
        Some(Token::StartTag(tag)) => tag,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_token_gives_its_view_and_its_source() {
    let html = "<p class='a b'>é</p><!--c-->";
    let tokens: Vec<_> = tokenize(html).collect();
    assert!(tokens.iter().all(|token| matches!(token.source(), Cow::Borrowed(_))));
    assert_eq!(tokens.iter().map(Token::source).collect::<String>(), html);
    assert_eq!(tokenize(b"\xFF").next().unwrap().source(), "\u{FFFD}");
    let tag = tokens[0].as_start_tag().unwrap();
    assert!(tag.has_class("b") && !tag.has_class("a b") && tokens[2].as_start_tag().is_none());
    assert_eq!(tokens[3].as_comment().unwrap().text(), "c");
    assert_eq!(format!("{:?}", tokens[2]), r#"EndTag("</p>" at 17..21)"#);
}

#[test]
fn attributes_have_raw_forms_and_spans() {
    let html = "é<Input Checked value=\"\" title = 'a&amp;b'id=x/>";
    let tag = start_tag(Dialect::Python, html);
    let at = |span: std::ops::Range<u64>| &html[span.start as usize..span.end as usize];
    let parts: Vec<_> = tag
        .attrs()
        .map(|attr| (at(attr.span()), at(attr.name_span()), attr.value_span().map(at)))
        .collect();
    assert_eq!(
        parts,
        [
            ("Checked", "Checked", None),
            ("value=\"\"", "value", Some("")),
            ("title = 'a&amp;b'", "title", Some("a&amp;b")),
            ("id=x/", "id", Some("x/"))
        ]
    );
    assert!(tag.attrs().all(|attr| attr.raw() == at(attr.span())));
    assert_eq!(
        (tag.name(), tag.raw_name(), tag.self_closing()),
        ("input".into(), "Input".into(), false)
    );
    assert_eq!(
        ["CHECKED", "title", "name"].map(|name| tag.attr(name)),
        [Some("".into()), Some("a&b".into()), None]
    );
}

#[test]
fn names_compare_whole_and_in_any_case() {
    let tag = start_tag(Dialect::Python, "<Lin\u{212A} href>");
    assert!(
        tag.is("link") && tag.is("LINK") && !tag.is("lin") && !tag.is("") && !tag.is("link href")
    );
    assert!(!start_tag(Dialect::Whatwg, "<Lin\u{212A}>").is("link"));
}

#[test]
fn unknown_names_of_any_length_fold_whatever_follows() {
    for len in 1..40 {
        for after in ["", "Z", "é", "\0"] {
            let html = format!("<{}>{}", "X".repeat(len), after.repeat(40));
            for dialect in [Dialect::Python, Dialect::Whatwg] {
                let first = Options::new().dialect(dialect).tokenize(&html).next();
                let Some(Token::StartTag(tag)) = first else { panic!("{first:?}") };
                assert_eq!(tag.name(), "x".repeat(len));
            }
        }
    }
}

#[test]
fn clean_text_is_borrowed_from_text_and_from_bytes() {
    let html = "<x-é a=\"é\">";
    for token in tokenize(html).chain(tokenize(html.as_bytes())) {
        let Token::StartTag(tag) = token else { panic!() };
        assert!(matches!(
            (tag.name(), tag.attr("a")),
            (Cow::Borrowed("x-é"), Some(Cow::Borrowed("é")))
        ));
    }
}

#[test]
fn invalid_utf8_is_replaced() {
    assert_snapshot!(snapshot(tokenize(b"<a\xFF b\xC3=\xE2\x82>&amp;\xF0<!--\x80-->")), @r#"
    StartTag a� b�="�"
    Data "&�"
    Comment "�"
    "#);
}

#[test]
fn the_first_of_many_repeated_attributes_wins_in_a_browser() {
    let attributes: String =
        (0..300).map(|i| format!(" a{}A={i} \0{}={i}", i % 100, i % 2)).collect();
    let html = format!("<p{attributes} A7a \u{FFFD}1>");
    assert_eq!(start_tag(Dialect::Python, &html).attrs().count(), 602);
    let values: Vec<usize> = start_tag(Dialect::Whatwg, &html)
        .attrs()
        .map(|attr| attr.value().unwrap().parse().unwrap())
        .collect();
    assert_eq!(values, [0, 0, 1, 1].into_iter().chain(2..100).collect::<Vec<_>>());
}

#[test]
fn deliberate_differences_from_python() {
    let split = Options::new().convert_charrefs(false);
    assert_snapshot!(snapshot(split.tokenize("1 < 2&#39Ecole<a b = 'c>")), @r#"
    Data "1 < 2"
    CharRef #39 "'"
    Data "Ecole"
    Data unfinished-tag "<a b = 'c>"
    "#);
}

#[test]
fn python_starts_a_name_after_a_quote_if_the_value_never_closes() {
    assert_snapshot!(snapshot(tokenize("<a b\"='c>text")), @r#"
    StartTag a "b\"" "='c"
    Data "text"
    "#);
}

#[test]
fn element_lists_can_be_replaced() {
    let options = Options::new().raw_text_elements(["q"]).rcdata_elements(["My-Note"]);
    assert_snapshot!(snapshot(options.tokenize("<script><Q><b>&lt;</q><my-note><b>&lt;</MY-NOTE>")), @r#"
    StartTag script
    StartTag q
    Data "<b>&lt;"
    EndTag q
    StartTag my-note
    Data "<b><"
    EndTag my-note
    "#);
}

#[test]
#[cfg(all(feature = "encoding", feature = "sanitize"))]
fn public_types_cross_threads() {
    use tagstream::{encoding, extract, io, push, sanitize, tree};
    fn crosses<T: Send + Sync>() {}
    crosses::<(tagstream::Tokenizer, tagstream::Tokenizer<&[u8]>, tagstream::Tokens<'_>, Options)>(
    );
    crosses::<(Token<'_>, tagstream::OwnedToken, tagstream::Attributes<'_>, tagstream::Doctype<'_>)>(
    );
    crosses::<(push::Parser<()>, push::Context<'_>, extract::Text, io::Reader<&[u8]>)>();
    crosses::<(encoding::Decoder, encoding::Decoded<'_>, encoding::Options)>();
    crosses::<(tree::Document<'_>, tree::Node<'_>, tree::Events<'_>, tree::Event<'_>, tree::Options)>(
    );
    crosses::<(sanitize::Policy, sanitize::Plan, sanitize::PolicyError)>();
}

#[test]
fn cutting_every_repeat_of_an_attribute_leaves_none_live() {
    for dialect in [Dialect::Python, Dialect::Whatwg] {
        let html = "<a onclick=a() id=x ONCLICK=b() onclick>";
        let attrs: Vec<_> = start_tag(dialect, html).attrs_with_repeats().collect();
        let mut rest = html.to_owned();
        for span in attrs.iter().rev().filter(|attr| attr.is("onclick")).map(|attr| attr.span()) {
            rest.replace_range(span.start as usize..span.end as usize, "");
        }
        assert_eq!(rest, "<a  id=x  >");
    }
}
