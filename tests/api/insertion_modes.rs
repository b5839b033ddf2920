//! Cases for each insertion mode, so that a run without the public suites reaches them all.
//!
//! Each is an input and its tree as HTML, which is also Chromium's.

use tagstream::stream::StreamOptions;
use tagstream::tree::{Namespace, Options, Parser};

use crate::common::{events, replica};

/// Checks each tree whole and a byte at a time, and the stream against it.
fn check(options: &Options, stream: &StreamOptions, cases: &[(&str, &str)]) {
    for &(html, expected) in cases {
        let document = options.parse(html).unwrap();
        assert_eq!(document.to_html(), expected, "{html:?}");

        let bytes: Vec<_> = html.as_bytes().chunks(1).collect();
        let mut parser = Parser::with_options(options.clone());
        bytes.iter().try_for_each(|byte| parser.feed(byte)).unwrap();
        assert_eq!(parser.finish().unwrap().to_html(), expected, "{html:?} in chunks");
        replica::check(options, html);
        events::check(stream, &document, &bytes);
    }
}

fn documents(cases: &[(&str, &str)]) {
    check(&Options::new(), &StreamOptions::new(), cases);
}

fn fragments(context: &str, cases: &[(&str, &str)]) {
    let stream = StreamOptions::new().context(Namespace::Html, context);
    check(&Options::new().context(Namespace::Html, context), &stream, cases);
}

#[test]
fn initial() {
    documents(&[
        (
            " \n<!--a--><!doctype html><!doctype x>",
            "<!--a--><!DOCTYPE html><html><head></head><body></body></html>",
        ),
        (
            "<!doctype html><p><table>",
            "<!DOCTYPE html><html><head></head><body><p></p><table></table></body></html>",
        ),
        ("<p><table>", "<html><head></head><body><p><table></table></p></body></html>"),
    ]);
}

#[test]
fn before_html() {
    documents(&[
        (
            "</p> <!--a--><html lang=en>",
            r#"<!--a--><html lang="en"><head></head><body></body></html>"#,
        ),
        ("</br>", "<html><head></head><body><br></body></html>"),
    ]);
}

#[test]
fn before_head() {
    documents(&[
        (
            "<html> </div><!--a--><html id=b><head id=c>",
            r#"<html id="b"><!--a--><head id="c"></head><body></body></html>"#,
        ),
        ("<html></head><!--a-->", "<html><head></head><!--a--><body></body></html>"),
    ]);
}

#[test]
fn in_head() {
    documents(&[
        (
            "<head> <base><link><meta><head id=a></p> b",
            "<html><head> <base><link><meta> </head><body>b</body></html>",
        ),
        (
            "<title><b>&amp;</title><noframes><b>&amp;</noframes>",
            "<html><head><title>&lt;b&gt;&amp;</title><noframes><b>&amp;</noframes></head><body></body></html>",
        ),
    ]);
}

#[test]
fn in_head_noscript() {
    documents(&[
        (
            "<noscript> <link><noscript></head><!--a--></noscript><meta>",
            "<html><head><noscript> <link><!--a--></noscript><meta></head><body></body></html>",
        ),
        (
            "<noscript><base><img>",
            "<html><head><noscript></noscript><base></head><body><img></body></html>",
        ),
    ]);
}

#[test]
fn after_head() {
    documents(&[
        (
            "</head> <style>a</style><head></p><body id=b>",
            r#"<html><head><style>a</style></head> <body id="b"></body></html>"#,
        ),
        ("</head><noscript>a", "<html><head></head><body><noscript>a</noscript></body></html>"),
    ]);
}

#[test]
fn in_body() {
    documents(&[(
        "<p>a<body id=b><body id=c class=d><html id=e>",
        r#"<html id="e"><head></head><body id="b" class="d"><p>a</p></body></html>"#,
    )]);
    fragments(
        "body",
        &[
            ("<li>a<div><li>b<ul><li>c", "<li>a<div></div></li><li>b<ul><li>c</li></ul></li>"),
            ("<dt>a<dd>b<h1>c<h2>d</h3>e", "<dt>a</dt><dd>b<h1>c</h1><h2>d</h2>e</dd>"),
            ("</p></br><image><td><frame>a", "<p></p><br><img>a"),
            (
                "<form id=a><form id=b><button>c<button>d",
                r#"<form id="a"><button>c</button><button>d</button></form>"#,
            ),
            ("<a>1<a>2<nobr>3<nobr>4", "<a>1</a><a>2<nobr>3</nobr><nobr>4</nobr></a>"),
            ("<b><i><p>1</b>2</p>3", "<b><i></i></b><i><p><b>1</b>2</p>3</i>"),
            ("<b><object></b>1</object>2", "<b><object>1</object>2</b>"),
            (
                "<ruby>a<rb>b<rtc>c<rt>d<rp>e",
                "<ruby>a<rb>b</rb><rtc>c<rt>d</rt><rp>e</rp></rtc></ruby>",
            ),
            (
                "<p>a<plaintext></plaintext>&amp;<b>",
                "<p>a</p><plaintext></plaintext>&amp;<b></plaintext>",
            ),
        ],
    );
}

#[test]
fn text() {
    fragments(
        "body",
        &[
            (
                "<textarea>\n<b></textarea><xmp><i></xmp>a",
                "<textarea>&lt;b&gt;</textarea><xmp><i></xmp>a",
            ),
            (
                "<script><!--<script></script>--></script>a",
                "<script><!--<script></script>--></script>a",
            ),
            ("<iframe>a</ifram", "<iframe>a</ifram</iframe>"),
        ],
    );
}

#[test]
fn in_table() {
    fragments(
        "body",
        &[
            (
                "<table><input type=hidden><input><form><style></style>",
                r#"<input><table><input type="hidden"><form></form><style></style></table>"#,
            ),
            ("<table></td></body><!--a--><table>", "<table><!--a--></table><table></table>"),
            (
                "<table><b>1<td>2</td>3",
                "<b>1</b><b>3</b><table><tbody><tr><td>2</td></tr></tbody></table>",
            ),
        ],
    );
}

#[test]
fn in_table_text() {
    fragments(
        "body",
        &[
            ("<table> \n</table>", "<table> \n</table>"),
            ("a<table> b\0 </table>", "a b <table></table>"),
        ],
    );
}

#[test]
fn in_caption() {
    fragments(
        "body",
        &[
            (
                "<table><caption><b>a</tr>b<td>c",
                "<table><caption><b>ab</b></caption><tbody><tr><td>c</td></tr></tbody></table>",
            ),
            ("<table><caption>a</table>b", "<table><caption>a</caption></table>b"),
        ],
    );
}

#[test]
fn in_column_group() {
    fragments(
        "body",
        &[(
            "<table><col> </col><col>a<col>",
            "a<table><colgroup><col> <col></colgroup><colgroup><col></colgroup></table>",
        )],
    );
    fragments("colgroup", &[("<p><col></colgroup><col>", "<col><col>")]);
}

#[test]
fn in_table_body() {
    fragments(
        "body",
        &[(
            "<table><thead></tbody><th><tfoot><caption>",
            "<table><thead><tr><th></th></tr></thead><tfoot></tfoot><caption></caption></table>",
        )],
    );
    fragments("tbody", &[("<td>a<tbody></table><tr>", "<tr><td>a</td></tr><tr></tr>")]);
}

#[test]
fn in_row() {
    fragments(
        "body",
        &[(
            "<table><tr></td></thead><tr></tbody><tr>",
            "<table><tbody><tr></tr><tr></tr></tbody><tbody><tr></tr></tbody></table>",
        )],
    );
    fragments("tr", &[("<td>a</tr><tr><th>b", "<td>a</td><th>b</th>")]);
}

#[test]
fn in_cell() {
    fragments(
        "body",
        &[
            (
                "<table><td><b>a</th>b<th>c</table>d",
                "<table><tbody><tr><td><b>ab</b></td><th>c</th></tr></tbody></table>d",
            ),
            (
                "<table><td><table></table>a</tr>b",
                "b<table><tbody><tr><td><table></table>a</td></tr></tbody></table>",
            ),
        ],
    );
    fragments("td", &[("a<td>b</tr>c", "abc")]);
}

#[test]
fn in_template() {
    fragments(
        "body",
        &[
            ("<template><td>a<tr><td>b</template>c", "<template><td>a</td><td>b</td></template>c"),
            ("<template><col><p></template>", "<template><col></template>"),
            (
                "<template></p><tr><template><b><td>a",
                "<template><tr><template><b>a</b></template></tr></template>",
            ),
        ],
    );
}

#[test]
fn after_body() {
    documents(&[
        (
            "<p>a</body><!--b--><html id=c>",
            r#"<html id="c"><head></head><body><p>a</p></body><!--b--></html>"#,
        ),
        ("<p>a</body> b<!--c-->", "<html><head></head><body><p>a b<!--c--></p></body></html>"),
    ]);
}

#[test]
fn in_frameset() {
    documents(&[
        (
            "<frameset>a b<frameset><frame></frameset><p><frame><!--c-->",
            "<html><head></head><frameset> <frameset><frame></frameset><frame><!--c--></frameset></html>",
        ),
        (
            "<frameset><noframes><frame></noframes><script><frame>",
            "<html><head></head><frameset><noframes><frame></noframes><frame></frameset></html>",
        ),
        ("<p> <input type=hidden><frameset>", "<html><head></head><frameset></frameset></html>"),
        ("<p>a<frameset><frame>", "<html><head></head><body><p>a</p></body></html>"),
        ("<body><frameset>", "<html><head></head><body></body></html>"),
    ]);
    fragments("frameset", &[("</frameset><frame>", "<frame>")]);
}

#[test]
fn after_frameset() {
    documents(&[(
        "<frameset></frameset>a <frame><!--b--><noframes>c</noframes>",
        "<html><head></head><frameset></frameset> <!--b--><noframes>c</noframes></html>",
    )]);
}

#[test]
fn after_after_body() {
    documents(&[
        ("</html><!--a--><!doctype html>", "<html><head></head><body></body></html><!--a-->"),
        (
            "<p></html><!--a-->b<!--c-->",
            "<html><head></head><body><p>b<!--c--></p></body></html><!--a-->",
        ),
    ]);
}

#[test]
fn after_after_frameset() {
    documents(&[(
        "<frameset></frameset></html>a<p><!--b--><noframes>c</noframes>",
        "<html><head></head><frameset></frameset><noframes>c</noframes></html><!--b-->",
    )]);
}

#[test]
fn foreign_content() {
    fragments(
        "body",
        &[
            (
                "<svg viewbox=a><clippath/><![CDATA[<]]><p>b",
                r#"<svg viewBox="a"><clipPath></clipPath>&lt;</svg><p>b</p>"#,
            ),
            (
                "<svg><font></font><font size=1>",
                r#"<svg><font></font></svg><font size="1"></font>"#,
            ),
            (
                "<math><mi><b>a</b><mglyph/></mi><x/>b",
                "<math><mi><b>a</b><mglyph></mglyph></mi><x></x>b</math>",
            ),
            (
                "<math><annotation-xml encoding=text/html><p>",
                r#"<math><annotation-xml encoding="text/html"><p></p></annotation-xml></math>"#,
            ),
        ],
    );
}

#[test]
fn select() {
    fragments(
        "body",
        &[
            (
                "<select><optgroup><option>a<option><b>b</b><hr><input>",
                "<select><optgroup><option>a</option><option><b>b</b></option></optgroup><hr></select><input>",
            ),
            ("<select><div>a<select>b", "<select><div>a</div></select>b"),
        ],
    );
}

#[test]
fn selectedcontent() {
    fragments(
        "body",
        &[
            (
                "<select><selectedcontent></selectedcontent><option><b>a</b><option>b",
                "<select><selectedcontent><b>a</b></selectedcontent><option><b>a</b></option><option>b</option></select>",
            ),
            (
                "<select><selectedcontent></selectedcontent><option>a<option selected>b",
                r#"<select><selectedcontent>b</selectedcontent><option>a</option><option selected="">b</option></select>"#,
            ),
            (
                "<select><selectedcontent></selectedcontent><option disabled>a<option>b",
                r#"<select><selectedcontent>b</selectedcontent><option disabled="">a</option><option>b</option></select>"#,
            ),
            (
                "<select multiple><selectedcontent></selectedcontent><option selected>a",
                r#"<select multiple=""><selectedcontent></selectedcontent><option selected="">a</option></select>"#,
            ),
            (
                "<selectedcontent>a</selectedcontent><option>b",
                "<selectedcontent>a</selectedcontent><option>b</option>",
            ),
        ],
    );
}
