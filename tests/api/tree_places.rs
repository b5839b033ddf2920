//! Where a tree's nodes are: their depth, and their place in the source.

use tagstream::tree::{Namespace, Options, parse};
use tagstream::{LineIndex, Position};

use crate::common::soup;

fn deepest(options: &Options, html: &str) -> usize {
    let document = options.parse(html).unwrap();
    document.root().descendants().map(|node| node.ancestors().count()).max().unwrap_or(0)
}

#[test]
fn nothing_nests_past_the_depth_limit() {
    let copy = format!("<select><option>{0}a</option>{0}<selectedcontent>", "<span>".repeat(400));
    let shapes =
        ["<b><div></b>a", "<nobr><div>", "<form><div></form>", "<a><div>", "<a><table><a></table>"];
    for html in shapes.map(|shape| shape.repeat(2000)).iter().chain([&copy]) {
        assert!(deepest(&Options::new(), html) <= 514, "{:.40}", html);
    }
}

#[test]
fn flattening_keeps_text_in_order_and_in_whole_nodes() {
    let options = Options::new().context(Namespace::Html, "body").max_depth(3);
    let flat = options.parse("<form><div></form>1<form><div></form>2<br>3</div>4</div>5").unwrap();
    assert_eq!(flat.to_html(), "<form><div>1<form></form><div>2<br>3</div>4</div></form>5");

    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..3000 {
        let (depth, html) = (rng.usize(1..6), soup::text(&mut rng, 12).repeat(5));
        let options = Options::new().max_depth(depth);
        assert!(deepest(&options, &html) <= depth + 2, "{html:?}");
    }
}

#[test]
fn an_end_tag_belongs_to_the_written_element_that_it_closes() {
    for (html, name, expected) in [
        ("<h1>x</h2>", "h1", vec![Some("</h2>")]),
        ("<meta></head>", "head", vec![None]),
        ("<head></head>", "head", vec![Some("</head>")]),
        ("a</p>", "p", vec![None]),
        ("<table><td></tr></tbody>", "tr", vec![None]),
        ("<p><b><p>x</b>", "b", vec![None, None]),
        ("<b>1<p>2</B>", "b", vec![Some("</B>"), None]),
        ("<b><b></b>", "b", vec![None, Some("</b>")]),
        ("<a><svg><a></a>", "a", vec![None, Some("</a>")]),
        ("<table><td><svg><td><desc><i></td>", "td", vec![Some("</td>"), None]),
        ("<form><div></form>", "form", vec![Some("</form>")]),
    ] {
        let document = parse(html).unwrap();
        let elements = document.root().descendants().filter_map(|node| node.as_element());
        let found =
            elements.filter(|element| element.is(name)).map(|element| element.end_tag_span());
        assert_eq!(
            found.map(|span| span.map(|span| &html[span])).collect::<Vec<_>>(),
            expected,
            "{html}"
        );
    }
}

#[test]
fn an_outer_span_covers_the_tags_or_else_the_content() {
    let html = "<!--a--><table><td>b<br></table>c";
    let document = parse(html).unwrap();
    let outer = |name| {
        let node = document.root().descendants().find(|node| node.is(name)).unwrap();
        node.outer_span().map(|span| &html[span])
    };
    assert_eq!(
        ["head", "body", "table", "tr", "br"].map(outer),
        [None, Some(&html[8..]), Some("<table><td>b<br></table>"), Some("<td>b<br>"), Some("<br>")]
    );
}

#[test]
fn a_line_index_agrees_with_counting_from_the_start() {
    let text = "é日😀 line\n".repeat(40) + &"😀a".repeat(300);
    let (index, mut position) = (LineIndex::new(&text), Position::new());
    for (offset, character) in text.char_indices() {
        for inside in 0..character.len_utf8() {
            assert_eq!(index.position(offset + inside), Some(position));
        }
        position.advance(character.to_string().as_bytes());
    }
    assert_eq!([text.len(), text.len() + 1].map(|at| index.position(at)), [Some(position), None]);
}
