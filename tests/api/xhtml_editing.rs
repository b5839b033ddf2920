//! Edits leave well-formed XHTML so, or are refused. An XML parser is the judge.

use fastrand::Rng;
use tagstream::rewrite::{Node, Rewriter};
use tagstream::stream::StreamOptions;

use crate::common::rewriting::{Chunks, Verb::*, utf_8};
use crate::common::soup;
use crate::common::xhtml::{NAMES, OPEN, SELECTORS, on_document, on_stream, parse, pick, verb};

#[test]
fn a_stream_nests_and_escapes_as_xml_does() {
    for (content, selector, verb, expected) in [
        ("<table><tr><td/></tr></table>", "tr", Remove, "<table></table>"),
        ("<table></table>", "table", AppendHtml("<tr/>"), "<table><tr/></table>"),
        ("<p>a<div>b</div>c</p>d", "p", Remove, "d"),
        ("<p>a<div>b</div>c</p>", "p > div", Unwrap, "<p>abc</p>"),
        ("<p>a</p>", "p", SetText("\u{A0}<"), "<p>&#160;&lt;</p>"),
        ("<p/>", "p", SetInnerHtml("&nbsp;<br><i a=b>"), r#"<p>&#160;<br/><i a="b"></i></p>"#),
        ("<p/>", "p", SetAttr("myName", "\u{A0}\n"), r#"<p myName="&#160;&#10;"/>"#),
        ("<style/>", "style", SetText("<img/>&"), "<style>&lt;img/&gt;&amp;</style>"),
        ("<br/><br></br>", "br", Rename("hr"), "<hr/><hr></hr>"),
        ("<Item/>", "item", AppendText("a"), "<Item>a</Item>"),
        ("<pre>a</pre>", "pre", PrependText("\n"), "<pre>\na</pre>"),
        ("]]<b/>>", "b", Remove, "]]<!---->>"),
        ("<p><?x a></p>?></p>", "p", Remove, ""),
        (
            "<p/>",
            "p",
            BeforeHtml("<svg viewBox=0>"),
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0"></svg><p/>"#,
        ),
    ] {
        let page = |content| format!("{OPEN}<body>{content}</body></html>");
        assert_eq!(on_stream(&page(content), selector, &[verb]), Ok(page(expected)), "{verb:?}");
    }
}

#[test]
fn what_xml_cannot_hold_is_refused() {
    let page = format!(r#"{OPEN}<body><div xmlns:x="urn:x"><p x:a="">a</p></div></body></html>"#);
    for (selector, verb) in [
        ("p", SetText("\u{1}")),
        ("p", SetAttr("@click", "")),
        ("p", SetAttr("y:a", "")),
        ("p", AppendHtml("<y:a/>")),
        ("p", AppendHtml("<!-- -- -->")),
        ("div", AfterHtml("<x:a/>")),
        ("div", RemoveAttr("xmlns:x")),
        ("div", Unwrap),
        ("html", Remove),
        ("html", AfterText("a")),
        ("html", BeforeHtml("<p/>")),
    ] {
        assert!(on_stream(&page, selector, &[verb]).is_err(), "{verb:?}");
        assert!(on_document(&page, selector, &[verb]).is_err(), "{verb:?}");
    }
    assert!(on_stream(&page, "p", &[SetAttr("x:b", ""), AppendHtml("<x:a/>")]).is_ok());
    assert!(on_document(&page, "p", &[SetAttr("x:b", ""), AppendHtml("<x:a/>")]).is_ok());
    assert_eq!(on_stream("<p>a</p><hr/>", "p", &[Remove]).unwrap(), "<hr/>");
}

#[test]
fn an_element_that_is_not_closed_takes_only_edits_at_its_start() {
    let list = "<ul><li>a<br><li>b</ul>";
    assert_eq!(
        on_stream(list, "br", &[AddClass("x")]).unwrap(),
        r#"<ul><li>a<br class="x"><li>b</ul>"#
    );
    assert_eq!(on_stream(list, "ul", &[AppendText("c")]).unwrap(), "<ul><li>a<br><li>bc</ul>");
    let error = on_stream(list, "li", &[Remove]).unwrap_err().to_string();
    assert!(error.ends_with("does not close this <li>, so edit it as HTML"), "{error}");
}

#[test]
fn the_xml_declaration_is_no_comment_to_edit() {
    let page = format!("<?xml version='1.0'?><!--a-->{OPEN}</html>");
    let mut rewriter =
        Rewriter::with_options(&[], StreamOptions::new().xhtml(true), utf_8()).unwrap();
    rewriter.feed(&page).unwrap();
    rewriter.close();
    while let Some(Node::Comment(mut comment)) = rewriter.next_node().unwrap() {
        comment.remove();
    }
    assert_eq!(rewriter.take_output(), page.replace("<!--a-->", "").as_bytes());
}

#[test]
fn a_document_is_saved_as_xml() {
    let page = format!(
        "<?xml version='1.0' encoding='latin1'?>{OPEN}<head><script/></head><body>&#160;<br/></body></html>"
    );
    assert_eq!(
        on_document(&page, "script", &[SetText("a<b")]).unwrap(),
        format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{OPEN}<head><script>a&lt;b</script></head>\
             <body>&#160;<br/></body></html>"
        )
    );
}

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "a", " ", "\n", "\r", "&lt;", "&#160;", "]]&#62;", "é", "<!--c-->", "<![CDATA[</p><&]]>", "<?x <b> ?>",
];

fn page(rng: &mut Rng) -> String {
    let mut page = pick(rng, &["", "<?xml version='1.0'?>\n", "<!DOCTYPE html>"]).to_owned();
    page += &OPEN.replace('>', r#" xmlns:x="urn:x" xmlns:m="http://www.w3.org/1998/Math/MathML">"#);
    let mut open = vec!["html"];
    for _ in 0..rng.usize(..16) {
        let (name, attribute) = (pick(rng, NAMES), pick(rng, &["", " class='a'", " x:a = \"\" "]));
        match rng.u8(..8) {
            0..3 => {
                page += &format!("<{name}{attribute}>");
                open.push(name);
            }
            3 => page += &format!("<{name}{attribute}/>"),
            4 | 5 if open.len() > 1 => page += &format!("</{}>", open.pop().unwrap()),
            _ => page += pick(rng, LEAVES),
        }
    }
    open.iter().rev().fold(page, |page, name| page + "</" + name + ">")
}

#[test]
fn random_edits_to_random_xhtml_are_well_formed_or_refused() {
    let (mut rng, mut made) = (Rng::with_seed(35), [0; 2]);
    for _ in 0..4000 {
        let page = page(&mut rng);
        parse(&page).unwrap();
        let selector = pick(&mut rng, SELECTORS);
        let verbs = Vec::from_iter((0..rng.usize(1..3)).map(|_| verb(&mut rng)));
        let whole = on_stream(&page, selector, &verbs).ok();
        for (out, made) in
            [&whole, &on_document(&page, selector, &verbs).ok()].iter().zip(&mut made)
        {
            let Some(out) = out else { continue };
            let error = parse(out).err();
            assert!(
                error.is_none(),
                "{verbs:?} on {selector} in\n{page:?} gives\n{out:?}: {error:?}"
            );
            *made += 1;
        }

        let options = StreamOptions::new().xhtml(true);
        let mut rewriter =
            Rewriter::with_options(&[selector.parse().unwrap()], options, utf_8()).unwrap();
        let chunks = Chunks(soup::split(&mut rng, page.as_bytes()).into());
        let mut out = Vec::new();
        let piped = rewriter.pipe(chunks, &mut out, |it| verbs.iter().for_each(|verb| verb.on(it)));
        assert_eq!(piped.ok().and(String::from_utf8(out).ok()), whole, "{verbs:?} on {page:?}");
    }
    assert!(made.iter().all(|&made| made > 2500), "{made:?}");
}

#[test]
fn a_stream_removes_what_an_xml_parser_has_in_the_element() {
    let text = |xml: &str| {
        let document = parse(xml).unwrap();
        let kept = document
            .descendants()
            .filter(|node| !node.ancestors().any(|it| it.has_attribute("class")));
        String::from_iter(kept.filter(roxmltree::Node::is_text).filter_map(|node| node.text()))
    };
    let mut rng = Rng::with_seed(36);
    for _ in 0..1000 {
        // No selector reaches into a template, and a void element ends at the next start tag.
        let page = ["template", "img", "br"]
            .iter()
            .fold(page(&mut rng), |page, name| page.replace(name, "i"));
        // The XML parser leaves a carriage return before a reference as it is.
        let page = page.replace('\r', "");
        let out = on_stream(&page, ".a", &[Remove]).unwrap();
        assert!(!out.contains("class"), "{page:?}");
        assert_eq!(text(&out), text(&page), "{page:?}");
    }
}
