//! Trees: navigation, spans, limits and the three forms.

use insta::assert_snapshot;
use tagstream::tree::{
    BuildError, Builder, Element, Error, Namespace, Options, QuirksMode, parse, parse_fragment,
    parse_into,
};

use crate::common::{replica, soup};

fn body(html: &str) -> String {
    parse_fragment(html, "body").unwrap().to_html()
}

#[test]
fn misnested_markup_is_mended_as_in_a_browser() {
    assert_eq!(body("<b>1<p>2</b>3"), "<b>1</b><p><b>2</b>3</p>");
    assert_eq!(
        body("<table>a<tr><td>b</table>"),
        "a<table><tbody><tr><td>b</td></tr></tbody></table>"
    );
    assert_eq!(body("<p><b x><b x><b x=''><b X><p>y").matches("<b ").count(), 7);
    assert_eq!(
        body("<pre>&#10;\r\n<a title='<&nbsp;\">'>"),
        "<pre>\n<a title=\"&lt;&nbsp;&quot;&gt;\"></a></pre>"
    );
    assert_eq!(
        body("<svg><desc><form><svg></form></desc>x"),
        "<svg><desc><form><svg></svg></form></desc>x</svg>"
    );
}

#[test]
fn events_are_balanced_and_adjusted() {
    let document = parse(
        "<!doctype html><?pi x?><svg viewbox=1 xlink:href=a><foreignobject><br>a&amp;<!--c-->",
    )
    .unwrap();
    assert_snapshot!(tagstream::snapshot(document.events()), @r#"
    Doctype "html" "" ""
    Pi pi "x"
    StartElement html
    StartElement head
    EndElement head
    StartElement body
    StartElement svg svg viewBox="1" xlink:href="a"
    StartElement svg foreignObject
    StartElement br
    EndElement br
    Characters "a&"
    Comment "c"
    EndElement svg foreignObject
    EndElement svg svg
    EndElement body
    EndElement html
    "#);
    let svg =
        document.root().descendants().find(|node| node.is("svg")).unwrap().as_element().unwrap();
    let link = svg.attrs().last().unwrap();
    assert_eq!(
        (link.local_name(), link.namespace(), svg.attr("viewBox")),
        ("href", Some(Namespace::XLink), Some("1".into()))
    );
}

#[test]
fn nodes_know_their_relatives_text_and_source() {
    let html = "\u{FEFF}<P id=a>é<b>x</P >y</z>z<template>t</template><body lang=en>";
    let document = parse(html).unwrap().into_owned();
    let find = |name| document.root().descendants().find(|node| node.is(name)).unwrap();
    let (p, body) = (find("p"), find("body"));
    assert_eq!(&html[p.span().unwrap()], "<P id=a>");
    assert_eq!(&html[p.as_element().unwrap().end_tag_span().unwrap()], "</P >");
    assert_eq!(
        (p.inner_html(), body.text(), find("template").text()),
        ("é<b>x</b>".into(), "éxyz".into(), "t".into())
    );

    let copy = p.next_sibling().unwrap();
    assert_eq!((copy.span(), body.span(), copy.ancestors().count()), (None, None, 3));
    assert_eq!(&html[copy.first_child().unwrap().span().unwrap()], "y</z>z");
    assert_eq!(
        (document.get(p.id()), body.as_element().unwrap().attr("lang")),
        (Some(p), Some("en".into()))
    );
}

#[test]
fn the_doctype_selects_the_mode() {
    let transitional = "<!DOCTYPE html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'";
    let modes =
        ["<!doctype html>", "", &format!("{transitional} ''>"), &format!("{transitional} 'x'>")];
    assert_eq!(
        modes.map(|html| parse(html).unwrap().quirks_mode()),
        [QuirksMode::NoQuirks, QuirksMode::Quirks, QuirksMode::Quirks, QuirksMode::LimitedQuirks]
    );
}

#[test]
fn nesting_past_the_depth_is_flattened() {
    let flat = Options::new()
        .context(Namespace::Html, "body")
        .max_depth(2)
        .parse("<p>1<b>2<i>3<u>4")
        .unwrap();
    assert_eq!(flat.to_html(), "<p>1<b>2</b><i>3</i><u>4</u></p>");
    let deep = "<div>".repeat(600);
    assert_eq!(
        parse(&deep).unwrap().root().descendants().map(|node| node.ancestors().count()).max(),
        Some(514)
    );
}

#[test]
fn flattening_leaves_what_hangs_from_a_chain_whole() {
    let content =
        "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table><p hidden=\"\"><i>c</i></p>";
    for depth in [380, 509, 512, 2000] {
        let html = format!("<font>{content}").repeat(depth);
        let document = parse(&html).unwrap();
        assert_eq!(document.to_html().matches(content).count(), depth);
        assert_eq!(document.root().visible_text(), vec!["a b"; depth].join("\n"));
    }
}

#[test]
fn nothing_recurses_over_a_deep_tree() {
    let html = "<span>".repeat(200_000) + "x";
    let document = Options::new().max_depth(usize::MAX).parse(&html).unwrap();
    assert_eq!(document.root().descendants().last().unwrap().ancestors().count(), 200_003);
    assert_eq!((document.root().text(), document.to_html().len()), ("x".into(), 200_000 * 13 + 40));
}

#[test]
fn the_node_budget_stops_output_that_explodes() {
    let many: String = (0..500).map(|i| format!("<b {i}>")).collect();
    for opening in [many, format!("<b title={}>", "x".repeat(10_000))] {
        let html = format!("<p>{opening}{}", "<p>x".repeat(500));
        let error = parse(&html).unwrap_err();
        assert!(
            matches!(error, Error::NodeBudget { limit, .. } if limit == 10_000 + html.len() as u64)
        );
        assert!(error.to_string().contains("node_budget"));
        assert!(Options::new().node_budget(200.0).parse(&html).is_ok());
    }
}

#[test]
fn a_builders_error_stops_the_walk() {
    struct UpTo(usize);
    impl UpTo {
        fn count(&mut self) -> Result<(), &'static str> {
            self.0 = self.0.checked_sub(1).expect("called after its error");
            if self.0 == 0 { Err("enough") } else { Ok(()) }
        }
    }
    impl Builder for UpTo {
        type Handle = ();
        type Error = &'static str;
        fn create_document(&mut self) -> Result<(), Self::Error> {
            self.count()
        }
        fn create_doctype(&mut self, _: &tagstream::Doctype<'_>) -> Result<(), Self::Error> {
            self.count()
        }
        fn create_element(&mut self, _: Element<'_>) -> Result<(), Self::Error> {
            self.count()
        }
        fn create_text(&mut self, _: &str) -> Result<(), Self::Error> {
            self.count()
        }
        fn create_comment(&mut self, _: &str) -> Result<(), Self::Error> {
            self.count()
        }
        fn create_pi(&mut self, _: &str, _: &str) -> Result<(), Self::Error> {
            self.count()
        }
        fn append(&mut self, _: &(), _: &()) -> Result<(), Self::Error> {
            self.count()
        }
    }
    for calls in 1..=15 {
        assert_eq!(
            parse_into("<!doctype html><?a?><!--b-->c", &mut UpTo(calls)),
            Err(BuildError::Builder("enough"))
        );
    }
}

#[test]
fn the_three_forms_agree_on_soup() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..4000 {
        let options = Options::new().scripting(rng.bool()).max_depth([3, 512][rng.usize(..2)]);
        let context = ["td", "table", "select", "template"].get(rng.usize(..8));
        replica::check(
            &context.iter().fold(options, |options, name| options.context(Namespace::Html, name)),
            &soup::text(&mut rng, 40),
        );
    }
}
