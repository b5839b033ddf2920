//! Input that is a part of a page, and edits that must not drop what they were given.

use tagstream::rewrite::{EditError, Error, Rewriter, rewrite};
use tagstream::stream::StreamOptions;
use tagstream::tree;

use crate::common::rewriting::{VERBS, Verb, Verb::*, check_edit, utf_8};
use crate::common::soup;

/// Checks each case whole and one byte at a time.
#[track_caller]
fn check(cases: &[(&str, &str, Verb, &str)]) {
    for &(html, selector, verb, expected) in cases {
        let bytes = Vec::from_iter(html.as_bytes().chunks(1));
        let out = check_edit(&selector.parse().unwrap(), verb, html, &bytes);
        assert_eq!(out.as_deref(), Some(expected), "{verb:?} on {html:?}");
    }
}

#[test]
fn a_snippet_gains_only_the_tags_of_a_page_that_a_selector_names() {
    check(&[
        ("<div class=ad>x</div>\n<p>a</p>", ".ad", Remove, "\n<p>a</p>"),
        ("<hr><style></style>", "hr", Remove, "<style></style>"),
        ("<meta><!--a--><p>", "meta, p", Remove, "<!--a-->"),
        ("<title>a</title>b", "*", AddClass("x"), "<title class=\"x\">a</title>b"),
        ("<p>a</p>", ":not(b)", AppendText("!"), "<p>a!</p>"),
        ("<p>a</p>", "body > *", Unwrap, "a"),
        ("<p>a</p>", "body", AppendText("!"), "<p>a</p>!"),
        ("<p>a</p>", "body", AddClass("x"), "<body class=\"x\"><p>a</p>"),
        ("<p>a</p>", ":root", AddClass("x"), "<html class=\"x\"><p>a</p>"),
        ("<!DOCTYPE html><hr>\n<p>a", "hr", Remove, "<!DOCTYPE html><body>\n<p>a"),
    ]);
}

#[test]
fn no_edit_to_a_random_snippet_writes_a_tag_of_a_page() {
    let (mut rng, all) = (fastrand::Rng::with_seed(36), "*".parse().unwrap());
    let is_page = |html: &str| {
        ["doctype", "html", "head", "body", "frameset"]
            .iter()
            .any(|name| html.to_ascii_lowercase().contains(name))
    };
    for _ in 0..3000 {
        let (html, verb) = (soup::text(&mut rng, 8), VERBS[rng.usize(..VERBS.len())]);
        if !is_page(&html)
            && let Ok(out) = rewrite(&html, &all, |element| verb.on(element))
        {
            assert!(!is_page(&out.replace("tbody", "")), "{verb:?} on {html:?} gives {out:?}");
        }
    }
}

#[test]
fn rows_and_cells_are_edited_as_in_a_table() {
    check(&[
        ("<tr class=ad><td>1</td></tr><tr><td>2", ".ad", Remove, "<tr><td>2"),
        ("<!--a-->\n<TD>1<td>2", "*", SetText("x"), "<!--a-->\n<TD>x<td>x"),
        ("<td>1<tr><td>2", "tr", AppendHtml("<td>3"), "<td>1<tr><td>2</td><td>3</td>"),
        ("<tr><td>1</tr>", "tr", AfterHtml("<tr></tr>"), "<tr><td>1</tr><tr></tr>"),
        ("<col><thead><tr><th>1", "col, th", Remove, "<thead><tr>"),
        ("<td>1</td></tr></table><p>a", "p, table", Remove, "<td>1</td></tr></table>"),
    ]);
    let (mut rewriter, mut out) = (Rewriter::new(&[]).unwrap(), Vec::new());
    rewriter.append_html("<tr></tr>");
    rewriter.pipe(&b"<tr><td>1"[..], &mut out, |_| {}).unwrap();
    assert_eq!(out, b"<tr><td>1</td></tr><tr></tr>");
}

#[test]
fn a_table_is_implied_only_on_request_and_at_the_start() {
    let text = |implies, html| {
        tree::Options::new().implied_table(implies).parse(html).unwrap().root().visible_text()
    };
    assert_eq!(text(true, "<tr><td>12<td>34"), text(false, "<table><tr><td>12<td>34"));
    assert_eq!(text(true, "<td>1</td><p>Note"), "1\nNote");
    assert_eq!(text(false, "<tr><td>12<td>34"), "1234");
    assert_eq!(text(true, "<!DOCTYPE html><tr><td>12<td>34"), "1234");
}

#[test]
fn markup_that_a_parser_would_drop_is_refused_on_a_stream_and_in_a_tree() {
    for (html, selector, added, advice) in [
        ("<p>", "p", "<tr><td>a", "<table>"),
        ("<p>", "p", "<figcaption>a</figcaption></figure>", "wrap_html"),
        ("<p>", "p", "<div>a</div></div>", "wrap_html"),
        ("<div>", "div", "a</p>", "wrap_html"),
        ("<p>", "p", "a<img alt='b", "finish the tag"),
        ("<p>", "p", "<!DOCTYPE html>a", "leave it out"),
        ("<form><p>", "p", "<form>a", "leave it out"),
        ("<table><colgroup>", "colgroup", "a", "put the text"),
    ] {
        let selector = selector.parse().unwrap();
        let in_tree = tree::parse(html).unwrap().edit(&selector, |it| it.append_html(added));
        let error = in_tree.unwrap_err();
        assert!(matches!(error, EditError::DroppedMarkup { .. }), "{error}");
        assert!(error.to_string().contains(advice), "{error}");
        assert_eq!(rewrite(html, &selector, |it| it.append_html(added)), Err(Error::Edit(error)));
    }
    check(&[
        ("<p>", "p", AppendHtml("<b>x</i>"), "<p><b>x</b>"),
        ("<p>", "p", AppendHtml("<b><i>x</b></i><img></img>"), "<p><b><i>x</i></b><img>"),
    ]);
}

#[test]
fn content_for_a_void_element_is_passed_over_only_among_matches() {
    let mut document = tree::parse_fragment("<img><b></b>", "p").unwrap();
    document.edit(&"*".parse().unwrap(), |element| element.set_text("a")).unwrap();
    assert_eq!(document.to_html(), "<img><b>a</b>");
    let img = document.root().first_child().unwrap().id();
    let refused = document.edit_element(img, |img| img.set_text("a"));
    assert!(matches!(refused, Err(EditError::CannotHold { .. })));
    assert_eq!(document.set_text(img, "a"), refused);
}

#[test]
fn a_second_body_tag_takes_edits_at_the_end_of_the_body() {
    let page = "<html><head><img></head><body class=x><p>a</p></body></html>";
    let with = |end: &str| page.replace("</body>", end);
    check(&[
        (page, "body.x", AppendText("!"), &with("!</body>")),
        (page, "body", AppendText("!"), &with("!</body>")),
        (page, ".x", AfterHtml("<!--c-->"), &with("</body><!--c-->")),
        (
            "<div><p>a<body class=x>b",
            ".x, div",
            AppendText("!"),
            "<div><p>a<body class=x>b</p>!</div>!",
        ),
    ]);
    let selectors = ["body", "body.x"].map(|source| source.parse().unwrap());
    let both = tagstream::rewrite::rewrite_with(page, &selectors, StreamOptions::new(), |body| {
        body.selectors().iter().for_each(|index| body.append_text(&index.to_string()));
        Ok::<(), Error>(())
    });
    assert_eq!(both.unwrap(), with("01</body>"));
    for verb in [PrependText("!"), SetText("!"), Remove, Rename("div"), WrapInnerHtml("<b>")] {
        let result = rewrite(page, &selectors[1], |body| verb.on(body));
        assert!(matches!(result, Err(Error::Edit(EditError::RepeatedTag { .. }))), "{verb:?}");
    }
}

#[test]
fn dropped_content_takes_an_unfinished_tag_with_it() {
    check(&[
        ("a<div>b<img alt='c", "div", Remove, "a"),
        ("<p><b>b<img alt='c", "b", SetText("d"), "<p><b>d"),
        ("<p><b>b</b><img alt='c", "b", Remove, "<p><img alt='c"),
        ("<noscript><p><a b='</noscript>c", "p", Remove, "<noscript></noscript>c"),
        ("<noscript><a b='</noscript>c", "noscript", SetText("d"), "<noscript>d</noscript>c"),
    ]);
}

#[test]
fn content_that_is_asked_for_up_front_comes_at_the_first_visit() {
    let selectors = ["h2", "b"].map(|source| source.parse().unwrap());
    let mut rewriter = Rewriter::with_options(&selectors, StreamOptions::new(), utf_8())
        .unwrap()
        .with_content([0]);
    for _ in 0..2 {
        let chunks =
            crate::common::rewriting::Chunks(b"<h2>a<b>b</b></h2><h2>c".chunks(1).collect());
        let mut seen = Vec::new();
        let piped = rewriter.pipe(chunks, Vec::new(), |element| {
            seen.push(element.is("h2").then(|| element.content().unwrap().text().into_owned()));
        });
        piped.unwrap();
        assert_eq!(seen, [Some("ab".into()), None, Some("c".into())]);
        rewriter.reset();
    }
}

#[test]
fn a_character_that_needs_an_encoding_names_the_option_for_one() {
    let mut rewriter = Rewriter::new(&["script".parse().unwrap()]).unwrap();
    let result = rewriter.pipe(&b"<script></script>"[..], Vec::new(), |it| it.set_text("é"));
    assert!(result.unwrap_err().to_string().ends_with("--transport utf-8"));
}
