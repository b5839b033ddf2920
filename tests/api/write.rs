//! Writing tokens back as HTML.

use tagstream::write::{EditError, Tag, TokenWriter};
use tagstream::{Dialect, Options, Token, snapshot};

use crate::common::soup;

type Written = Result<(), EditError>;
type Call = fn(&mut TokenWriter) -> Written;

fn whatwg() -> Options {
    Options::new().dialect(Dialect::Whatwg)
}

fn filtered(
    html: &str,
    filter: impl Fn(Token<'_>, &mut TokenWriter) -> Written,
) -> Result<String, EditError> {
    let mut writer = TokenWriter::new(&whatwg());
    whatwg().tokenize(html).try_for_each(|token| filter(token, &mut writer))?;
    Ok(writer.take_output())
}

fn without(name: &str, html: &str) -> Result<String, EditError> {
    filtered(html, |token, writer| match token {
        Token::StartTag(tag) if tag.is(name) => Ok(()),
        Token::EndTag(tag) if tag.is(name) => Ok(()),
        _ => writer.token(token),
    })
}

#[test]
fn text_stays_text_when_the_tags_around_it_go() {
    for (name, html, expected) in [
        ("script", "<script><img> &amp;</script>", "&lt;img&gt; &amp;amp;"),
        ("title", "<title><b>&amp;</title>", "&lt;b&gt;&amp;"),
        ("i", "<<i>img>", "<&#105;mg>"),
        ("i", "&l<i>t;", "&l&#116;;"),
        ("i", "a\r<i>\nb", "a\r&#10;b"),
        ("svg", "<svg><![CDATA[><img>]]></svg>", "&gt;&lt;img&gt;"),
        ("svg", "<svg><style>a&gt;b</style></svg>", "<style>a>b</style>"),
    ] {
        assert_eq!(without(name, html).unwrap(), expected);
    }
}

#[test]
fn what_cannot_stand_in_an_element_is_refused() {
    let error = |html| without("svg", html).unwrap_err();
    assert!(matches!(error("<svg><style>&lt;/style>"), EditError::TextEndsElement { .. }));
    assert!(matches!(error("<svg><style><!--</style><img>-->"), EditError::CannotHold { .. }));
    let calls: [(&str, Call); 9] = [
        ("<script>", |writer| writer.text("</script>")),
        ("<script>", |writer| writer.text("<!--<script>")),
        ("<script></scr", |writer| writer.text("ipt>")),
        ("<title>", |writer| writer.start_tag(&Tag::new("b"))),
        ("<title>", |writer| writer.end_tag("b")),
        ("<noscript>", |writer| writer.comment("</noscript>")),
        ("", |writer| writer.comment("-->")),
        ("", |writer| writer.start_tag(Tag::new("a").set_attr("b onclick", ""))),
        ("", |writer| writer.end_tag("a><img")),
    ];
    for (before, call) in calls {
        let mut writer = TokenWriter::new(&whatwg());
        writer.html(before).unwrap();
        let error = call(&mut writer).unwrap_err();
        assert_eq!((writer.text("a"), writer.take_output()), (Err(error), before.to_owned()));
    }
}

#[test]
fn markup_that_is_cut_off_takes_in_nothing() {
    for (html, expected) in
        [("<!-- a", "<!-- a-->"), ("<a b='", ""), ("<!x", "<!x>"), ("a</", "a&lt;/"), ("<", "<")]
    {
        let mut writer = TokenWriter::new(&whatwg());
        writer.html(html).and_then(|()| writer.start_tag(&Tag::new("hr"))).unwrap();
        assert_eq!(writer.take_output(), format!("{expected}<hr>"));
    }
}

#[test]
fn a_changed_tag_keeps_its_other_attributes() {
    let edited =
        filtered("<SVG viewBox='0 \"' on=1 ON=2 id=a class='x y' hidden />", |token, writer| {
            let mut tag = Tag::from(token.as_start_tag().unwrap());
            writer.start_tag(
                tag.remove_attr("on").set_attr("ID", "<").remove_class("x").set_attr("new", "&"),
            )
        });
    let expected = r#"<SVG viewBox="0 &quot;" id="&lt;" class="y" hidden="" new="&amp;"/>"#;
    assert_eq!(edited.unwrap(), expected);
}

#[test]
fn untouched_tokens_are_written_as_they_were_spelled() {
    let mut rng = fastrand::Rng::with_seed(21);
    for _ in 0..2000 {
        let html = String::from_utf8_lossy(&soup::bytes(&mut rng, 12)).into_owned() + "'\"]]>-->";
        let dialect = [Dialect::Python, Dialect::Whatwg][rng.usize(..2)];
        let options = Options::new().dialect(dialect).convert_charrefs(rng.bool());
        let mut writer = TokenWriter::new(&options);
        options.tokenize(&html).try_for_each(|token| writer.token(token)).unwrap();
        let is_cut_off = options
            .tokenize(&html)
            .last()
            .is_some_and(|last| last.to_string().contains("unfinished-"));
        assert!(is_cut_off || writer.take_output() == html, "{dialect:?} {html:?}");
    }
}

#[test]
fn dropping_tokens_never_makes_markup() {
    let mut rng = fastrand::Rng::with_seed(22);
    let is_tag = |token: &Token<'_>| matches!(token, Token::StartTag(_) | Token::EndTag(_));
    for _ in 0..2000 {
        let html = soup::bytes(&mut rng, 12);
        let (mut writer, kept) =
            (TokenWriter::new(&whatwg()), whatwg().tokenize(&html).filter(|_| rng.bool()));
        let written: Vec<_> =
            kept.take_while(|&token| writer.token(token).is_ok()).filter(is_tag).collect();
        let out = writer.take_output();
        assert_eq!(snapshot(whatwg().tokenize(&out).filter(is_tag)), snapshot(written), "{out:?}");
    }
}
