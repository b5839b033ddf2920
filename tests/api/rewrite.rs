//! The streaming rewriter.

use tagstream::edit::Side;
use tagstream::rewrite::{EditError, Element, Error, Node, Rewriter, rewrite, rewrite_with};
use tagstream::select::Selector;
use tagstream::stream::{self, StreamOptions};
use tagstream::{encoding, tree};

use crate::common::rewriting::{self, Verb, Verb::*, streamed, utf_8};
use crate::common::soup;

fn selector(source: &str) -> Selector {
    source.parse().unwrap()
}

fn edited(html: &str, source: &str, edit: impl FnMut(&mut Element<'_>)) -> String {
    rewrite(html, &selector(source), edit).unwrap()
}

/// Checks each case whole and one byte at a time.
#[track_caller]
fn check(cases: &[(&str, &str, Verb, &str)]) {
    for &(html, source, verb, expected) in cases {
        let bytes: Vec<_> = html.as_bytes().chunks(1).collect();
        let out = rewriting::check_edit(&selector(source), verb, html, &bytes);
        assert_eq!(out.as_deref(), Some(expected), "{verb:?} on {html:?}");
    }
}

#[test]
fn a_tag_keeps_all_that_an_edit_does_not_touch() {
    check(&[
        ("<A  x='1'\nREL = a y>", "a", SetAttr("rel", "\"&"), "<A  x='1'\nREL=\"&quot;&amp;\" y>"),
        ("<a on=1 b on=2>", "a", SetAttr("on", "3"), "<a on=\"3\" b>"),
        ("<a on=1 b ON=2>", "a", RemoveAttr("On"), "<a b>"),
        ("<a b c='1'd>", "a", RemoveAttr("c"), "<a b d>"),
        ("<a b c=1 =d>", "a", RemoveAttr("c"), "<a b / =d>"),
        ("<svg x=1 b/>", "svg", RemoveAttr("b"), "<svg x=1 />"),
        ("<svg x='1' />", "svg", SetAttr("viewBox", "0"), "<svg x='1' viewBox=\"0\" />"),
        ("<a b=>", "a", SetAttr("c", ""), "<a b=\"\" c=\"\">"),
        ("<p class='a b'>", "p", AddClass("a"), "<p class='a b'>"),
        ("<p class='a b'>", "p", RemoveClass("a"), "<p class=\"b\">"),
        ("<B x=1>a</B >", "b", Rename("strong"), "<strong x=1>a</strong>"),
    ]);
}

#[test]
fn tags_that_an_edit_leaves_unimplied_are_written_out() {
    check(&[
        ("<p>a<div>x</div>b", "div", Remove, "<p>a</p>b"),
        ("<p>a<div>x</div>b", "div", Unwrap, "<p>a</p>xb"),
        ("<li>a<li>b", "li", Rename("div"), "<div>a</div><div>b</div>"),
        // A page gains a `head` or `body` tag only if nothing that is left implies it.
        ("<html><script></script><hr><p>a", "script, hr", Remove, "<html><p>a"),
        ("<html><hr>é", "hr", Remove, "<html>é"),
        ("<html><hr>\n<p>a", "hr", Remove, "<html><body>\n<p>a"),
        ("<html><hr><style></style>", "hr", Remove, "<html><body><style></style>"),
        ("<html><meta><!--a--><link>", "meta", Remove, "<html><head><!--a--><link>"),
        ("<li>a<li>b", "li", AfterText("!"), "<li>a</li>!<li>b</li>!"),
        ("<li><i>a<li>b", "li:first-child", AppendText("!"), "<li><i>a</i>!<li><i>b"),
        (" \na", "body", SetAttr("id", "x"), " \n<body id=\"x\">a"),
        (
            "<table><tr><td>a</table>",
            "tbody",
            AddClass("x"),
            "<table><tbody class=\"x\"><tr><td>a</table>",
        ),
        ("<form><div>a</form></div>z", "form", AppendText("!"), "<form><div>a</div>!</form>z"),
        ("<table><td><svg><desc>d<td>", "desc", Remove, "<table><td><svg></svg></td><td>"),
        ("a</br>b", "br", Remove, "ab"),
        ("<svg><g/>a", "g", AppendText("b"), "<svg><g>b</g>a"),
        ("<p><form><div></form>a</div>b", "form", Rename("x"), "<p></p><x><div>a</div></x>b"),
    ]);
}

#[test]
fn formatting_is_reopened_where_the_source_reopens_it_and_nowhere_else() {
    check(&[
        ("<body><p><b>a</p><p>b", "p:first-child", Remove, "<body><p><b>b"),
        ("<p><b>a</p><hr>b", "hr", BeforeText("!"), "<p><b>a</p></b>!<hr><b>b"),
        ("<p><a>a<p>b", "p:first-child a", SetAttr("x", ""), "<p><a x=\"\">a</a><p><a>b"),
        ("<a href=1><i>1<a href=2>2", "a > i", BeforeText("!"), "<a href=1>!<i>1<a href=2>2"),
        (
            "<a href=1><i>1<a href=2>2",
            "body > i",
            BeforeText("!"),
            "<a href=1><i>1</i></a>!<i><a href=2>2",
        ),
        ("<p><a>a<p>b", "p + p a", SetAttr("x", ""), "<p><a>a<p></a><a x=\"\">b"),
    ]);
}

#[test]
fn the_head_and_body_end_where_the_dom_has_them_end() {
    check(&[
        ("<head></head>\n<body>", "head", AppendHtml("<meta>"), "<head><meta></head>\n<body>"),
        ("<head></head><link><p>", "head", AppendHtml("<meta>"), "<head></head><link><meta><p>"),
        ("<p>a</body></html>", "body", AppendText("!"), "<p>a</p>!</body></html>"),
        ("a</body>\n", "body", AppendHtml("<!--c-->"), "a<!--c--></body>\n"),
        ("a</body> <!--b--></html>\n", "body", AppendText("!"), "a!</body> <!--b--></html>\n"),
        (
            "<p><b>a</p></body>\n</html>",
            "body",
            AppendText("!"),
            "<p><b>a</p></b>!</body>\n</html>",
        ),
        ("a</body>b</html>", "body", AppendText("!"), "a</body>b!</html>"),
        ("a</body></html>", "body", AfterHtml("<!--c-->"), "a</body><!--c--></html>"),
        ("a</html>", "body", AfterHtml("<!--c-->"), "a</body><!--c--></html>"),
        ("a</body></html>", "html", AfterHtml("<!--c-->"), "a</body></html><!--c-->"),
        ("<head></head></html>", "head", AppendHtml("<!--c-->"), "<head><!--c--></head></html>"),
        ("<table>\n</body>", "table", AfterText("!"), "<table>\n</body></table>!"),
        (
            "<body>a</body>",
            "body",
            ReplaceWithHtml("<body class=b>c"),
            "<html><head></head><body class=\"b\">c</body>",
        ),
        ("<head><!a", "body", AppendText("!"), "<head><!a></head><body>!"),
        ("<p><b></p><!--a", "body", AppendText("!"), "<p><b></p><!--a--></b>!"),
        ("a<!--b-", "body", AppendText("!"), "a<!--b-->!"),
        ("a<b c='", "body", AppendText("!"), "a!<b c='"),
    ]);
}

#[test]
fn text_stays_text_across_a_cut() {
    check(&[
        ("a<<b></b>script>", "b", Remove, "a<</>script>"),
        ("&am<b>p;</b>", "b", Unwrap, "&am</>p;"),
        ("<title></title", "title", AppendText(" "), "<title></title&#32;"),
        ("<body><xmp><b>&</xmp>", "xmp", Unwrap, "<body>&lt;b&gt;&amp;"),
        ("a</", "body", AppendHtml("<hr>"), "a</>&lt;/<hr>"),
        ("<body><style></", "body", AppendHtml("<hr>"), "<body><style></</style><hr>"),
        ("<pre>\r</pre>", "pre", AppendText("\n"), "<pre>\r</>\n</pre>"),
        ("<body><svg><![CDATA[><img>]]></svg>", "svg", Unwrap, "<body>&gt;&lt;img&gt;"),
        ("<svg><![CDATA[a", "svg", AppendHtml("<g/>"), "<svg><![CDATA[a]]><g/>"),
        ("<pre><b></b>\na", "b", Remove, "<pre>\n\na"),
        ("<pre>\na", "pre", PrependText("\nb"), "<pre>\n\nba"),
        ("<body><pre>\na", "pre", Unwrap, "<body>a"),
        ("<script>a</script>", "script", AppendText("<&"), "<script>a<&</script>"),
        ("<svg><style>a", "style", AppendText("<&"), "<svg><style>a&lt;&amp;"),
    ]);
}

#[test]
fn markup_cannot_reach_outside_itself() {
    check(&[
        ("<div>a</div>", "div", PrependHtml("<A HREF='x'>b</A>"), "<div><A HREF='x'>b</A>a</div>"),
        ("<p>amp;", "p", PrependHtml("<br>&"), "<p><br>&amp;amp;"),
        ("<div>a</div>", "div", PrependHtml("<b>b<!--"), "<div><b>b<!----></b>a</div>"),
        (
            "<table></table>",
            "table",
            SetInnerHtml("<td>a"),
            "<table><tbody><tr><td>a</td></tr></tbody></table>",
        ),
    ]);
}

#[test]
fn a_noscript_ends_where_a_browser_that_runs_scripts_ends_it() {
    let pixel = "<head><noscript><img></noscript><title></title></head>";
    check(&[
        (
            pixel,
            "head",
            AppendHtml("<meta>"),
            "<head><noscript><img></noscript><title></title><meta></head>",
        ),
        (pixel, "noscript", Remove, "<head><title></title></head>"),
        (
            pixel,
            "head > noscript > img",
            Remove,
            "<head><noscript></noscript><title></title></head>",
        ),
        (
            "<p><noscript><div>a</NOSCRIPT>b",
            "div",
            AfterText("!"),
            "<p><noscript><div>a</div>!</NOSCRIPT>b",
        ),
        ("<p><noscript><!--</noscript><b>-->", "b", Unwrap, "<p><noscript><!--</noscript>-->"),
        ("<noscript><!--</noscript>", "noscript", AppendText("!"), "<noscript><!---->!</noscript>"),
        (
            "<noscript><a b='</noscript>",
            "noscript",
            AppendText("!"),
            "<noscript>!<a b='</noscript>",
        ),
        (
            "<noscript><noscript>a</noscript>",
            "noscript",
            AppendText("!"),
            "<noscript><noscript>a!</noscript>",
        ),
        ("<body><img>", "img", WrapHtml("<noscript>"), "<body><noscript><img></noscript>"),
    ]);
}

#[test]
fn an_element_or_its_content_is_wrapped() {
    check(&[
        (
            "<li>a<li>b",
            "li + li",
            WrapHtml("<ul><li><ol></ol>x</ul>y"),
            "<li>a</li><ul><li><ol><li>b</li></ol>x</li></ul>y",
        ),
        (
            "<p>a</div>b</p></div>",
            "p",
            WrapInnerHtml("<span>"),
            "<p><span>a</div>b</span></p></div>",
        ),
        ("<body>a</div>b</body>", "body", WrapInnerHtml("<div>"), "<body><div>ab</div></body>"),
        ("<body><img>", "img", WrapInnerHtml("<b>"), "<body><img>"),
        ("<body><img>", "img", SetText("a"), "<body><img>"),
    ]);
}

#[test]
fn an_element_tells_where_it_stands() {
    let mut seen = Vec::new();
    edited("<div id=a><table><TR b c>x</tr>", "tbody, tr", |element| {
        element.remove_attr("b");
        element.set_attr("d", "");
        let Some(content) = element.content() else { return };
        let around = element.ancestors().find_map(|outer| outer.attr("id")).unwrap();
        let names = String::from_iter(element.attrs().map(|attr| attr.name().to_owned()));
        let tag = element.start_tag().map(|tag| tag.raw_name().to_string());
        seen.push(format!(
            "{around} {names} {tag:?} {:?} {}",
            element.span(),
            content.outer_html()
        ));
    });
    assert_eq!(
        seen,
        ["a d None None <TR b c>x</tr>", "a cd Some(\"TR\") Some(17..25) <TR b c>x</tr>"]
    );
    let error = rewrite("<p><b>", &selector("b"), |b| b.rename("1")).unwrap_err();
    assert_eq!(error.to_string(), "cannot edit at byte 3: \"1\" is not a valid name here");
}

#[test]
fn text_and_comments_take_content_beside_them() {
    let out =
        streamed(
            &selector("p"),
            &utf_8(),
            "<p>a<!--b-->".as_bytes().chunks(1),
            |node| match node {
                Node::Text(mut text) => {
                    text.before_html("<hr hidden>");
                    text.after_text("<");
                }
                Node::Comment(mut comment) => {
                    comment.before_text("1");
                    comment.replace_with_html("<b>2");
                    comment.after_text("3");
                }
                _ => {}
            },
        );
    assert_eq!(out.unwrap(), b"<p><hr hidden>a&lt;1<b>2</b>3");
    let unchecked =
        edited("<body><p>a</p>", "p", |p| p.insert_unchecked_html(Side::After, "</div>{% end %}"));
    assert_eq!(unchecked, "<body><p>a</p></div>{% end %}");
}

#[test]
fn a_name_can_be_declared_self_closing() {
    let html =
        "<head><esi:include src=a /><title></title></head><table><ESI:include/><tr></table>b";
    let options = StreamOptions::new().self_closing(["esi:include"]);
    let out = rewrite_with(html, &[selector(r"esi\:include")], options, |include| {
        include.replace_with_html(if include.attr("src").is_some() { "<meta>" } else { "<!---->" });
        Ok::<(), Error>(())
    });
    assert_eq!(out.unwrap(), "<head><meta><title></title></head><table><!----><tr></table>b");
}

#[test]
fn a_documentation_host_can_frame_a_large_page_in_little_memory() {
    let content = "<p>Some <b>text</b></div>".repeat(350_000);
    let page = format!(
        "<!DOCTYPE html><head><title>T</title></head><body class=docs>{content}</body>\n</html>"
    );
    let options = StreamOptions::new().max_held(1 << 20);
    let mut rewriter =
        Rewriter::with_options(&["head", "body"].map(selector), options, utf_8()).unwrap();
    let mut out = Vec::new();
    let framed = rewriter.pipe(page.as_bytes(), &mut out, |element| {
        if element.is("head") {
            return element.append_html("<link href=host.css>");
        }
        let class = tagstream::escape(&element.attr("class").unwrap()).into_owned();
        element.wrap_inner_html(&format!("<div class='{class}'>"));
        element.prepend_html("<nav>Bar</nav>");
        element.set_attr("class", "host");
    });
    framed.unwrap();
    let expected = format!(
        "<!DOCTYPE html><head><title>T</title><link href=host.css></head><body class=\"host\">\
         <nav>Bar</nav><div class=\"docs\">{}</p></div></body>\n</html>",
        content.replace("</div>", "")
    );
    assert!(page.len() > 8 << 20 && out == expected.as_bytes());
}

#[test]
fn a_call_that_would_drop_something_fails() {
    let mut rewriter = Rewriter::new(&[selector("p")]).unwrap();
    rewriter.pipe(&b"<p>"[..], Vec::new(), |_| {}).unwrap();
    assert!(rewriter.pipe(&b"<p>"[..], Vec::new(), |_| {}).is_err());
    assert_eq!(rewriter.feed("<p>"), Err(Error::Limit(stream::Error::Closed)));
    assert_eq!(rewriter.next_node().unwrap_err(), Error::MixedCalls);
    rewriter.append_text("a");
    assert_eq!(rewriter.next_element().unwrap_err(), Error::AppendedTooLate);

    rewriter.reset();
    let mut room = [0; 4];
    assert!(rewriter.pipe(&b"<p>abc<i"[..], &mut room[..], |_| {}).is_err());
    assert_eq!([&room[..], &rewriter.into_unwritten()].concat(), b"<p>abc<i");
}

#[test]
fn a_reader_feeds_a_rewriter_the_bytes_as_they_are() {
    let known = encoding::Options::new().transport("koi8-r");
    let mut reader =
        tagstream::io::Reader::with_options(&b"<p>\xC4"[..], tagstream::Options::new(), known);
    let (mut rewriter, mut out) = (Rewriter::new(&[selector("p")]).unwrap(), Vec::new());
    while reader.feed(&mut rewriter).unwrap() {
        while let Some(mut p) = rewriter.next_element().unwrap() {
            p.append_text("а");
        }
        out.extend_from_slice(rewriter.take_output());
    }
    assert_eq!(out, b"<p>\xC4\xC1");
}

#[test]
fn after_the_head_a_late_appendix_still_closes_what_is_open() {
    for (len, end) in [(10, "<!--a"), (300_000, "<script>a"), (10, "<b c='")] {
        let page = format!("<title></title>{}{end}", "<p>Some text".repeat(len));
        let [early, late] = [true, false].map(|is_early| {
            let (mut rewriter, mut out) =
                (Rewriter::new(&[selector("head title")]).unwrap(), Vec::new());
            if is_early {
                rewriter.append_html("<hr>");
            }
            for chunk in page.as_bytes().chunks(5000) {
                rewriter.feed(chunk)?;
                while rewriter.next_element()?.is_some() {}
                out.extend_from_slice(rewriter.take_output());
            }
            rewriter.close();
            if !is_early {
                rewriter.append_html("<hr>");
            }
            assert!(rewriter.next_element()?.is_none() && rewriter.is_finished());
            Ok([&out, rewriter.take_output()].concat())
        });
        assert!(
            early.is_ok()
                && late == if end.starts_with("<b") { Err(Error::AppendedTooLate) } else { early }
        );
    }
}

#[cfg(feature = "futures")]
#[test]
fn a_body_is_edited_as_it_is_asked_for_and_can_pass_a_limit_on() {
    use futures_lite::{StreamExt, future, stream};

    let body = |passes_on| {
        let chunks =
            ["<p>a", "<i><i><i><i>", "<p>b"].map(|chunk| Ok::<_, std::io::Error>(Vec::from(chunk)));
        let rewriter =
            Rewriter::with_options(&[selector("p")], StreamOptions::new().max_depth(5), utf_8());
        rewriter.unwrap().pass_on_at_limit(passes_on).over(stream::iter(chunks), async |p| {
            p.add_class(future::ready("x").await);
            Ok(())
        })
    };
    let [passed, failed] = [true, false].map(body).map(|body| {
        let chunks =
            std::thread::spawn(|| future::block_on(body.map(Result::ok).collect::<Vec<_>>()));
        chunks.join().unwrap()
    });
    assert_eq!(
        passed,
        [r#"<p class="x">a"#, "<i><i><i><i>", "<p>b"].map(|chunk| Some(chunk.into()))
    );
    assert_eq!(failed, [passed[0].clone(), None]);
}

#[test]
fn edits_combine_as_in_the_dom() {
    let html = edited("<body><p>x</p>", "p", |p| {
        for text in ["1", "2"] {
            p.before_text(text);
            p.prepend_text(text);
            p.append_text(text);
            p.after_text(text);
            p.set_attr(&format!("a{text}"), text);
            p.add_class(text);
        }
        p.remove_attr("a1");
        assert!(p.attr("a1").is_none() && p.has_class("2"));
    });
    assert_eq!(html, "<body>12<p class=\"1 2\" a2=\"2\">21x12</p>21");
}

#[test]
fn what_cannot_be_written_is_refused() {
    for (html, source, verb) in [
        ("<p>", "p", SetAttr("a b", "")),
        ("<p>", "p", AddClass("a b")),
        ("<p>", "p", Rename("1")),
        ("<p>", "p", Rename("script")),
        ("<p>", "p", Rename("svg")),
        ("<p>", "p", AfterHtml("</div> </p>")),
        ("<p>", "p", SetInnerHtml("<body class=a>b")),
        ("<p>", "p", WrapHtml("a")),
        ("<p>", "p", WrapHtml("<br>")),
        ("<p>", "p", WrapHtml("<svg>")),
        ("<title>", "title", WrapInnerHtml("<b>")),
        ("<svg><style></style>", "svg", Unwrap),
        ("<svg><g>", "g", BeforeHtml("<p>")),
        ("<svg><g><style></style>", "g", Rename("desc")),
        ("<noscript></noscript>", "noscript", AppendHtml("<!--</noscript>-->")),
        ("<noscript><p></noscript>", "p", WrapHtml("<noscript>")),
        ("<p><!--</noscript>-->", "p", WrapHtml("<noscript>")),
        ("<script></script>", "script", SetText("</SCRIPT>")),
        ("<script></scr</script>", "script", AppendText("ipt>")),
        ("<script><script></script>", "script", PrependText("<!--")),
        ("<noscript><style></style>", "style", SetText("</noscript>")),
    ] {
        let result = rewrite(html, &selector(source), |element| verb.on(element));
        assert!(matches!(result, Err(Error::Edit(_))), "{verb:?} on {html}: {result:?}");
    }
    let result = streamed(&selector("p"), &utf_8(), [&b"<!--a-->"[..]], |node| {
        let Node::Comment(mut comment) = node else { panic!("{node:?}") };
        comment.set_text("-->");
    });
    assert_eq!(result, Err(Error::Edit(EditError::TextEndsComment)));
    assert!(matches!(Rewriter::new(&[selector("p:empty")]), Err(Error::Selector(_))));
}

#[test]
fn text_comes_whole_and_says_whether_it_is_prose() {
    let html = "no<div>a &amp;</x> é<style>b</style><svg><script>c</script><![CDATA[d]]>e</svg><!--f--></div><!--g-->";
    let mut seen = Vec::new();
    let out = streamed(&selector("div"), &utf_8(), html.as_bytes().chunks(1), |node| match node {
        Node::Text(mut text) => {
            seen.push((text.text().into_owned(), text.is_prose()));
            text.set_text("<");
        }
        Node::Comment(mut comment) if comment.is_in_match(0) => {
            comment.set_text(&comment.text().repeat(2))
        }
        _ => {}
    });
    assert_eq!(
        seen,
        [("a & é".into(), true), ("b".into(), false), ("c".into(), false), ("de".into(), true)]
    );
    assert_eq!(
        out.unwrap(),
        b"no<div>&lt;<style><</style><svg><script>&lt;</script>&lt;</svg><!--ff--></div><!--g-->"
    );
}

#[test]
fn attributes_are_also_edited_in_a_second_html_or_body_tag() {
    let cases: [(_, _, Verb, _); 7] = [
        ("<p>x<body onload=a() id=b>", "[onload]", RemoveAttr("onload"), "<p>x<body id=b>"),
        ("<body a=1><svg><body a=2 b>", "body", RemoveAttr("a"), "<body><svg><body b>"),
        ("<p><html class=A>", ".a", SetAttr("b", ""), "<p><html class=A b=\"\">"),
        ("<!DOCTYPE html><p><html class=A>", ".a", Remove, "<!DOCTYPE html><p><html class=A>"),
        ("<p><body a>", "html", RemoveAttr("a"), "<p><body a>"),
        ("<template><body a>", "[a]", RemoveAttr("a"), "<template><body a>"),
        ("<body>x<body a>y", "body", AppendText("!"), "<body>x<body a>y!"),
    ];
    for (html, source, verb, expected) in cases {
        assert_eq!(edited(html, source, |element| verb.on(element)), expected);
    }
    let mut contents = Vec::new();
    edited("<body>x<body a>y", "body", |body| {
        contents.extend(body.content().map(|it| it.text().len()))
    });
    assert_eq!(contents, [2, 0]);
}

#[test]
fn an_element_can_wait_for_its_content() {
    let mut seen = Vec::new();
    let html = edited("<body><div>a&amp;<div><B>b</div></div>", "div", |div| {
        div.append_text("!");
        let Some(content) = div.content() else { return div.add_class("early") };
        seen.push(format!("{} {}", content.text(), content.inner_html()));
        div.set_attr("len", &content.text().len().to_string());
    });
    assert_eq!(seen, ["a&b a&amp;<div><B>b</div>", "b <B>b"]);
    assert_eq!(html, r#"<body><div len="3">a&amp;<div len="1"><B>b</b>!</div>!</div>"#);
}

#[test]
fn an_element_tells_which_selectors_it_matches() {
    let mut rewriter = Rewriter::new(&["p", "b", ".a"].map(selector)).unwrap();
    let mut seen = Vec::new();
    let page = "<p class=a><b>".as_bytes();
    rewriter.pipe(page, Vec::new(), |element| seen.push(element.selectors().to_vec())).unwrap();
    assert_eq!(seen, [vec![0, 2], vec![1]]);
}

#[test]
fn the_document_can_be_appended_to() {
    for (html, expected) in [
        ("<p>a</p></html>\n", "<p>a</p></html>\n<hr>&lt;"),
        ("<p><script>", "<p><script></script></p><hr>&lt;"),
    ] {
        let (mut rewriter, mut out) = (Rewriter::new(&[]).unwrap(), Vec::new());
        rewriter.append_html("<hr>");
        rewriter.append_text("<");
        rewriter.pipe(html.as_bytes(), &mut out, |_| {}).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}

fn in_own_encoding(page: &[u8], source: &str, verb: Verb) -> Result<Vec<u8>, Error> {
    let [whole, split] = [page.len(), 1].map(|size| {
        streamed(&selector(source), &encoding::Options::new(), page.chunks(size), |node| {
            if let Node::Element(mut element) = node {
                verb.on(&mut element);
            }
        })
    });
    assert_eq!(whole, split);
    whole
}

#[test]
fn a_page_is_edited_in_its_own_encoding() {
    // The second bytes of these characters look like `\`, `]` and `A`, and 0x82 alone is malformed.
    let sjis = b"<meta charset=sjis><p title=\x83\x5C id=\x83\x5D>\x83\x41\x82<b>x</b>A";
    assert_eq!(
        in_own_encoding(sjis, "[title=ソ]", SetAttr("id", "ア¥é")).unwrap(),
        b"<meta charset=sjis><p title=\x83\x5C id=\"\x83\x41&#165;&#233;\">\x83\x41\x82<b>x</b>A"
    );
    assert!(in_own_encoding(sjis, "b", Remove).unwrap().ends_with(b"\x83\x41\x82</>A"));
    assert_eq!(
        in_own_encoding(b"\xEF\xBB\xBF<p>\xFF", "p", AppendText("é")).unwrap(),
        b"\xEF\xBB\xBF<p>\xFF\xC3\xA9"
    );
    // The edit waits for the declaration, and with none it keeps to ASCII.
    assert_eq!(
        in_own_encoding(b"<title></title><meta charset=koi8-r>", "title", SetText("да")).unwrap()
            [7..9],
        *b"\xC4\xC1"
    );
    assert_eq!(in_own_encoding(b"<p>", "p", AppendText("é")).unwrap(), b"<p>&#233;");
    for (source, verb) in
        [("script", SetText("é")), ("p", AppendHtml("<!--é-->")), ("p", SetAttr("é", ""))]
    {
        let error = in_own_encoding(b"<meta charset=koi8-r><p><script></script>", source, verb)
            .unwrap_err();
        assert!(matches!(error, Error::Unencodable { character: 'é', encoding: "KOI8-R", .. }));
    }
    let refused = in_own_encoding(b"<meta charset=iso-2022-jp>", "p", Remove);
    assert!(matches!(refused, Err(Error::UnsupportedEncoding { .. })));
}

#[test]
fn new_text_does_not_rely_on_a_guessed_encoding() {
    let edited = |verb| in_own_encoding("<p>né<script></script>".as_bytes(), "p", verb).unwrap();
    assert_eq!(edited(SetAttr("a", "é")), "<p a=\"&#233;\">né<script></script>".as_bytes());
    // No reference can stand in a comment.
    assert_eq!(edited(SetInnerHtml("é<!--é-->")), "<p>&#233;<!--é-->".as_bytes());
}

#[test]
fn utf_16_is_written_back_as_it_was() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let page = |before: &str, after: &str| {
            let units = before.encode_utf16().chain([0xD800]).chain(after.encode_utf16());
            Vec::from_iter(units.flat_map(bytes))
        };
        let edited =
            in_own_encoding(&page("\u{FEFF}😀", "<p>é<b>x</b>"), "b", ReplaceWithText("茶😀"));
        assert_eq!(edited.unwrap(), page("\u{FEFF}😀", "<p>é茶😀"));
    }
}

#[test]
fn output_is_ready_as_soon_as_it_is_decided_and_nothing_is_lost_past_a_limit() {
    let options = StreamOptions::new().max_held(1000);
    let mut rewriter = Rewriter::with_options(&[selector("div")], options, utf_8()).unwrap();
    rewriter.feed("<p>ab<di").unwrap();
    assert!(rewriter.next_element().unwrap().is_none());
    assert_eq!(rewriter.take_output(), b"<p>ab");

    let rest = format!("v>{}", "c".repeat(2000));
    rewriter.feed(&rest).unwrap();
    assert!(rewriter.next_element().unwrap().unwrap().content().is_none());
    assert!(matches!(rewriter.next_element(), Err(Error::Limit(stream::Error::HoldLimit { .. }))));
    assert!(rewriter.feed("d").is_err());
    assert_eq!(rewriter.into_unwritten(), format!("<di{rest}d").as_bytes());
}

#[test]
fn a_loop_that_awaits_with_an_element_in_hand_is_send() {
    fn is_send(_: impl Future + Send) {}
    is_send(async {
        let mut rewriter = Rewriter::new(&[]).unwrap();
        while let Some(mut element) = rewriter.next_element().unwrap() {
            element.set_text(std::future::ready("").await);
        }
    });
}

#[test]
fn with_no_edit_the_output_is_the_input() {
    let (mut rng, all) = (fastrand::Rng::with_seed(15), selector("*"));
    let labels = ["utf-8", "windows-1251", "shift_jis", "gb18030", "big5", "euc-kr", "euc-jp"];
    for _ in 0..3000 {
        let encoding = match labels.get(rng.usize(..9)) {
            Some(label) => encoding::Options::new().transport(label),
            None => encoding::Options::new(),
        };
        let page = soup::bytes(&mut rng, 30);
        rewriting::check_no_edit(&all, &encoding, &soup::split(&mut rng, &page));
    }
}

#[test]
fn an_edit_in_a_legacy_encoding_is_the_edit_of_its_text() {
    let (mut rng, all) = (fastrand::Rng::with_seed(16), selector("body > *, [href]"));
    for _ in 0..2000 {
        let encoding =
            [encoding_rs::SHIFT_JIS, encoding_rs::GB18030, encoding_rs::BIG5][rng.usize(..3)];
        let (page, verb) =
            (soup::bytes(&mut rng, 30), [Remove, Unwrap, RemoveAttr("href")][rng.usize(..3)]);
        let options = encoding::Options::new().encoding(encoding.name()).unwrap();
        let out = streamed(&all, &options, soup::split(&mut rng, &page), |node| {
            if let Node::Element(mut element) = node {
                verb.on(&mut element);
            }
        });
        let expected = rewrite(options.decode(&page).text(), &all, |element| verb.on(element));
        if expected.is_err() {
            assert_eq!(out.err(), expected.err());
            continue;
        }
        let [ours, expected] = [options.decode(&out.unwrap()).text(), &expected.unwrap()]
            .map(|html| tree::parse(html).unwrap().to_html());
        assert_eq!(ours, expected, "{verb:?} on {:?}", tagstream::BStr::new(&page));
    }
}

#[test]
fn a_nul_in_text_that_is_written_afresh_does_not_show_the_chunks() {
    check(&[("<math><mn>1\u{0}2", "mn", WrapInnerHtml("<b>"), "<math><mn><b>1\u{0}2</b>")]);
}

#[test]
fn a_cell_that_ended_an_svg_still_does_once_its_content_is_edited() {
    let html = "<table><td><svg><desc>a<td>b";
    for verb in [SetText("x"), AppendHtml("<g/>")] {
        let out = edited(html, "svg", |svg| verb.on(svg));
        assert!(tree::parse(&out).unwrap().to_html().contains("</svg></td><td>b</td>"), "{out}");
    }
}

#[test]
fn output_is_the_same_whenever_it_is_taken() {
    let html = "<p>Tea</p>".repeat(900) + "<a>x</a>" + &"<p>Milk</p>".repeat(900);
    let expected = html.replace("<a>", "<a b=\"c\">");
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50 {
        let mut rewriter =
            Rewriter::with_options(&[selector("a")], StreamOptions::new(), utf_8()).unwrap();
        let mut out = Vec::new();
        for chunk in html.as_bytes().chunks(random.usize(1000..6000)) {
            rewriter.feed(chunk).unwrap();
            for _ in 0..random.usize(1..3) {
                while let Some(mut a) = rewriter.next_element().unwrap() {
                    a.set_attr("b", "c");
                }
                for _ in 0..random.usize(..3) {
                    out.extend(rewriter.take_output());
                }
            }
        }
        out.extend(rewriter.into_unwritten());
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
