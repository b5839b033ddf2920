//! Feeding a tokenizer, holding and closing.

use tagstream::{Dialect, Options, Token, Tokenizer, Tokens, snapshot, tokenize};

fn fed(tokenizer: &mut Tokenizer, chunk: impl AsRef<[u8]>) -> String {
    tokenizer.feed(chunk).unwrap();
    snapshot(tokenizer)
}

#[test]
fn a_loop_left_early_resumes_even_after_a_feed() {
    let mut tokenizer = Tokenizer::new();
    tokenizer.feed("<a><b><title><c").unwrap();
    assert_eq!(tokenizer.tokens().next().unwrap().raw(), "<a>");
    assert_eq!(
        fed(&mut tokenizer, "></title>"),
        "StartTag b\nStartTag title\nData \"<c>\"\nEndTag title\n"
    );
}

#[test]
fn a_whole_document_goes_on_where_its_lent_tokens_stopped() {
    let html = "<p>tea</p>".repeat(500);
    let mut tokenizer = tokenize(&html);
    let mut starts = Vec::new();
    for _ in 0..500 {
        starts.extend(tokenizer.next().map(|token| token.span().start));
        starts.extend(Tokens::from(&mut tokenizer).take(2).map(|token| token.span().start));
    }
    assert_eq!(starts, Vec::from_iter(tokenize(&html).map(|token| token.span().start)));
    assert!(tokenizer.next().is_none());
}

#[test]
fn a_long_construct_comes_out_on_the_feed_that_completes_it() {
    for (open, close) in [
        ("<a b='", "'>"),
        ("<a ", ">"),
        ("<!--", "-->"),
        ("<![CDATA[", "]]>"),
        ("", "<p>"),
        ("<script>", "</script>"),
    ] {
        let mut tokenizer = Tokenizer::new();
        for chunk in [open, &"x".repeat(100_000), close].concat().as_bytes().chunks(7) {
            fed(&mut tokenizer, chunk);
        }
        assert_eq!(tokenizer.held(), "", "{open}");
    }
}

#[test]
fn big_values_and_scripts_come_through_whole() {
    let page = format!(
        "<img src='data:,{}'><script>{}</script>",
        "A".repeat(10 << 20),
        "a<b;".repeat(5 << 20)
    );
    let tokens = crate::common::promises::streamed(
        &Options::new().dialect(Dialect::Whatwg),
        page.as_bytes().chunks(1460),
    );
    let lengths: Vec<_> = tokens.iter().map(|token| token.as_token().raw().len()).collect();
    assert_eq!(lengths, [(10 << 20) + 18, 8, 20 << 20, 9]);
}

#[test]
fn past_the_hold_limit_feed_fails_and_loses_nothing() {
    let mut tokenizer = Tokenizer::with_options(Options::new().max_held(10));
    assert_eq!(fed(&mut tokenizer, "<p>many whole tokens</p><!--456").lines().count(), 3);
    assert_eq!(fed(&mut tokenizer, "890"), "");
    let error = tokenizer.feed("1").unwrap_err();
    assert_eq!((error.offset(), error.limit(), &**tokenizer.held()), (24, 10, &b"<!--456890"[..]));
    assert!(error.to_string().contains("max_held"));

    assert_eq!(tokenizer.feed("-->"), Err(error), "a later chunk would leave a gap");
    tokenizer.close();
    assert_eq!(snapshot(&mut tokenizer), "Comment \"456890\"\n");
    tokenizer.reset();
    assert_eq!(fed(&mut tokenizer, "<b>"), "StartTag b\n");
}

#[test]
fn the_hold_limit_covers_the_end_tag_of_an_empty_script() {
    let mut tokenizer = Tokenizer::with_options(Options::new().max_held(10));
    fed(&mut tokenizer, "<script>");
    assert_eq!(tokenizer.feed("</script and so on").unwrap_err().offset(), 8);
}

#[test]
fn text_past_the_hold_limit_comes_in_pieces() {
    let mut tokenizer = Tokenizer::with_options(Options::new().max_held(8));
    assert_eq!(fed(&mut tokenizer, "12345678"), "");
    assert_eq!(fed(&mut tokenizer, "9&am"), "Data \"123456789\"\n");
    assert_eq!(fed(&mut tokenizer, "p;<p>"), "Data \"&\"\nStartTag p\n");
}

#[test]
fn eager_text_stops_short_of_characters_references_and_crlf() {
    let mut tokenizer =
        Tokenizer::with_options(Options::new().eager_text(true).dialect(Dialect::Whatwg));
    let pieces =
        [&b"a\xC3"[..], b"\xA9\r", b"\n&no", b"tin;<"].map(|chunk| fed(&mut tokenizer, chunk));
    assert_eq!(pieces, ["Data \"a\"\n", "Data \"é\"\n", "Data \"\\n\"\n", "Data \"∉\"\n"]);
}

#[test]
fn feed_after_close_reopens_the_stream() {
    let mut tokenizer = Tokenizer::new();
    tokenizer.feed("<style>a").unwrap();
    tokenizer.close();
    assert_eq!(snapshot(&mut tokenizer), "StartTag style\nData \"a\"\n");
    tokenizer.feed("<b></style>c").unwrap();
    assert_eq!(tokenizer.tokens().map(|token| token.span()).collect::<Vec<_>>(), [8..11, 11..19]);
    assert_eq!(tokenizer.held(), "c");
}

#[test]
fn text_not_yet_taken_goes_on_after_a_reopening() {
    let mut tokenizer = Tokenizer::new();
    tokenizer.feed("<b>x").unwrap();
    tokenizer.close();
    assert_eq!(tokenizer.tokens().next().unwrap().raw(), "<b>");
    tokenizer.feed("y<i>").unwrap();
    assert_eq!(snapshot(&mut tokenizer), "Data \"xy\"\nStartTag i\n");
}

#[test]
fn spans_and_positions_are_right_past_4_gib() {
    let mut chunk = vec![b'x'; 1 << 16];
    chunk[0] = b'\n';
    let mut tokenizer = Tokenizer::with_options(Options::new().eager_text(true));
    let mut position = tagstream::Position::new();
    for _ in 0..=1 << 16 {
        tokenizer.feed(&chunk).unwrap();
        tokenizer.tokens().for_each(|token| position.advance(token.raw()));
    }
    tokenizer.feed("<a b=c>").unwrap();
    let Some(Token::StartTag(tag)) = tokenizer.tokens().next() else { panic!() };
    let start = (1 << 32) + (1 << 16);
    assert_eq!(
        (tag.span(), tag.attrs().next().unwrap().value_span()),
        (start..start + 7, Some(start + 5..start + 6))
    );
    assert_eq!((position.line(), position.column()), (65538, 65535));
}
