//! Visible text and links.

use tagstream::{Dialect, Options, extract};

fn text(html: &str) -> String {
    extract::text(html).unwrap()
}

#[test]
fn blocks_keep_words_apart_and_inline_tags_do_not() {
    assert_eq!(
        text("<h1> A </h1><ul><li>b<li>c<br>d</ul><td>e<td>f <b>g</b>h"),
        "A\nb\nc\nd\ne f gh"
    );
    assert_eq!(text("a<pre>\n b\r\n  c</pre>d\x1B\0e"), "a\n b\n  c\nde");
}

#[test]
fn what_a_browser_hides_is_left_out() {
    let hidden = "<script/>1</script><style>2</style><template>3<template></template><p>4</template><iframe>5</iframe>\
        <svg><style>6<![CDATA[7]]></style><script/><template/></svg><!--8-->";
    assert_eq!(text(&format!("a{hidden}b<xmp><c></xmp>")), "ab\n<c>");
}

#[test]
fn links_are_one_line_each() {
    let html = "<a href=' /a\n b\x1Bc '><AREA HREF=?a&amp;b><a href=' '><a name=x><link href=c><script><a href=d></script>";
    let links: Vec<_> =
        Options::new().dialect(Dialect::Whatwg).tokenize(html).filter_map(extract::link).collect();
    assert_eq!(links, ["/a b%1Bc", "?a&b"]);
}

#[test]
fn svg_links_are_found() {
    let html = "<svg><a xlink:href=/a></a><a xlink:href=/x href=/b></a><use xlink:href=#x />";
    let links: Vec<_> =
        Options::new().dialect(Dialect::Whatwg).tokenize(html).filter_map(extract::link).collect();
    assert_eq!(links, ["/a", "/b"]);
}
