//! The WHATWG dialect, steering itself and steered by hand.

use insta::assert_snapshot;
use tagstream::{Dialect, Options, State, Token, Tokenizer, snapshot};

fn whatwg() -> Options {
    Options::new().dialect(Dialect::Whatwg)
}

#[test]
fn scripts_have_escaped_states() {
    assert_snapshot!(snapshot(whatwg().tokenize("<script><!--<script></script>--></script><script><!--><script></script>")), @r#"
    StartTag script
    Data "<!--<script></script>-->"
    EndTag script
    StartTag script
    Data "<!--><script>"
    EndTag script
    "#);
}

#[test]
fn processing_instructions_need_a_valid_target() {
    assert_snapshot!(snapshot(whatwg().tokenize("<?a:b><?XML v?><?xmlx \0??><?end")), @r#"
    Comment "?a:b"
    Comment "?XML v?"
    Pi "xmlx �??"
    Data unfinished-pi "<?end"
    "#);
    let Some(Token::Pi(pi)) = whatwg().tokenize("<?Php \r\n a?b ??>").next() else { panic!() };
    assert_eq!((pi.target(), pi.data()), ("Php".into(), "a?b ?".into()));
}

/// Each prefix, and whether a `style` after it is the HTML element, which holds raw text.
fn steering_cases() -> Vec<(String, bool)> {
    let deep = "<g>".repeat(100);
    [
        ("<svg>", false),
        ("<svg/>", true),
        ("<svg><title/>", false),
        ("<svg><title>", true),
        ("<SVG><foreignObject><div></div>", true),
        ("<svg><foreignObject><p>a<p>b</p></foreignObject>", false),
        ("<svg><foreignObject><div></foreignObject>", true),
        ("<svg><svg></svg>", false),
        ("<svg><path/></path>", false),
        ("<svg><g><b>", true),
        ("<svg></p>", true),
        ("<svg><font>", false),
        ("<svg><font size=1>", true),
        ("<div><svg><use></div>", true),
        ("<table><td><svg><desc></td>", true),
        ("<math><title>", false),
        ("<math><mi>", true),
        ("<math><mi><mglyph>", false),
        ("<math><annotation-xml>", false),
        ("<math><annotation-xml encoding=TEXT/html>", true),
        ("<math><annotation-xml><svg><desc>", true),
        (&format!("<svg>{deep}"), false),
        (&format!("<svg>{deep}<desc>"), true),
        (&format!("<svg>{deep}{}", deep.replace('<', "</")), false),
        (&format!("<svg>{deep}</svg>"), true),
    ]
    .map(|(prefix, is_html)| (format!("{prefix}<style><g>"), is_html))
    .into()
}

#[test]
fn self_steering_follows_svg_and_mathml() {
    for (html, is_html) in steering_cases() {
        assert_eq!(
            matches!(whatwg().tokenize(&html).last(), Some(Token::Data(_))),
            is_html,
            "{html}"
        );
        #[cfg(feature = "tree")]
        assert_eq!(
            tagstream::tree::parse(&html).unwrap().root().text().ends_with("<g>"),
            is_html,
            "{html}"
        );
    }
}

#[test]
fn cdata_is_a_section_only_in_foreign_content() {
    assert_snapshot!(snapshot(whatwg().tokenize("<![CDATA[a]]><svg><![CDATA[b>]]>")), @r#"
    Comment "[CDATA[a]]"
    StartTag svg
    CData "b>"
    "#);
}

#[test]
fn a_stream_can_be_steered_between_tokens_and_feeds() {
    let mut tokenizer = Tokenizer::with_options(whatwg().self_steering(false));
    tokenizer.feed("<script><x-code>").unwrap();
    assert_eq!(snapshot(&mut tokenizer), "StartTag script\nStartTag x-code\n");
    tokenizer.feed("<b>&lt;</X-code><![CDATA[c]]>").unwrap();
    let mut tokens = tokenizer.tokens();
    tokens.set_state(State::Rcdata);
    tokens.set_allow_cdata(true);
    assert_eq!(snapshot(tokens), "Data \"<b><\"\nEndTag x-code\nCData \"c\"\n");
}
