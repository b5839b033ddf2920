//! The errors of tree construction: one report for each mistake.

use fastrand::Rng;
use tagstream::check::{self, Checker, Code, ParseError, Report};
use tagstream::stream::{Error, StreamOptions};

use crate::common::soup;

/// Each error as its code, the text of its span, and that of its related span.
fn errors(html: &str, report: &Report<'_>) -> Vec<String> {
    let text = |span: std::ops::Range<u64>| &html[span.start as usize..span.end as usize];
    let line = |error: &ParseError| {
        let related = error.related_span().map(text).unwrap_or_default();
        format!("{} {} {related}", error.code(), text(error.span())).trim_end().to_owned()
    };
    report.errors().iter().map(line).collect()
}

fn in_document(html: &str) -> Vec<String> {
    errors(html, &check::document(html).unwrap())
}

fn after_doctype(html: &str) -> Vec<String> {
    in_document(&format!("<!DOCTYPE html>{html}"))
}

#[test]
fn end_tags_that_may_be_left_out_are_no_errors() {
    for html in [
        "",
        "<title>x</title><p>a<p>b<ul><li>c<li><p>d</ul><dl><dt>e<dd>f</dl>",
        "<html><head><body><table><caption>a<colgroup><col><thead><tr><th>b<tbody><tr><td>c<td>d</table>",
        "<select><optgroup><option>a<option>b<optgroup><option>c</select><ruby>a<rp>(<rt>b</ruby>",
        "<br/><img src=x /><svg><path/><foreignObject><p>x</p></foreignObject></svg><math><mi/></math>",
        "<template><tr><td>x</template><div><p>y</div></body>\n<!-- z --></html>\n",
    ] {
        assert_eq!(after_doctype(html), [""; 0], "{html}");
    }
}

#[test]
fn one_mistake_gives_one_report() {
    const SOLIDUS: &str = "non-void-html-element-start-tag-with-trailing-solidus";
    let cases = [
        ("<div><span>x</div>", "unclosed-element <span> </div>"),
        ("<div><span>x</div></span>", "unclosed-element <span> </div>"),
        ("<div>x", "unclosed-element <div>"),
        ("<div>x</body></div></html>", "unclosed-element <div> </body>"),
        ("<p><b>1<p>2<p>3</p></body></html>", "unclosed-element <b> <p>"),
        ("<p><a href=1>1</p><p><a href=2>2</a></p>", "unclosed-element <a href=1> </p>"),
        ("<p><span><div></div></span></p>", "unclosed-element <span> <div>"),
        ("<div><svg><g></g></div>", "unclosed-element <svg> </div>"),
        ("<p><svg></p>", "unclosed-element <svg> </p>"),
        ("<form><div></form>", "unclosed-element <div> </form>"),
        ("<div><textarea></div>", "unclosed-element <textarea>"),
        ("<div><a href='x>y</a></div>", "eof-in-tag <a href='x>y</a></div>"),
        ("<div><script><!--</div>", "eof-in-script-html-comment-like-text"),
        ("<b>1<p>2</b>3</p>", "misnested-formatting </b> <p>"),
        ("<b><i><span>x</b></i></span>", "misnested-formatting </b> <span>"),
        ("<h1>x</h2>", "mismatched-end-tag </h2> <h1>"),
        ("<div></div></div>", "stray-end-tag </div>"),
        ("<p><span>x</spna></p>", "stray-end-tag </spna>"),
        ("<input></input>", "stray-end-tag </input>"),
        ("<p><div><p>x</p></div></p>", "stray-end-tag </p> <div>"),
        ("<b><span><div>x</span></b>", "stray-end-tag </span> <div>"),
        ("<div><table><tr><td></td></tr></div><p>x</p></body>", "stray-end-tag </div> <table>"),
        ("<head><div></div><meta></head><body></body>", "stray-end-tag </head> <div>"),
        ("<head><noscript><img></noscript></head><body>", "misplaced-start-tag <img> <noscript>"),
        ("<head></head><link><meta></head><body>", "misplaced-start-tag <link>"),
        ("<div><div><table><tr><td></div></div>", "stray-end-tag </div> <table>"),
        ("<div></td></tr></table></div>", "stray-end-tag </td>"),
        ("<table><tr>x</td></tr></table>", "content-moved-out-of-table x <table>"),
        ("<nav><form></nav><form></form>", "unclosed-element <form> </nav>"),
        ("<a href=1>x<a>", "misplaced-start-tag <a> <a href=1>"),
        ("<a href=1><div><a>x</a></div></a>", "misplaced-start-tag <a> <a href=1>"),
        ("<form a><div><form></form></div></form>", "misplaced-start-tag <form> <form a>"),
        ("<div><tr><td>a</td><td>b</td></tr></table></div>", "misplaced-start-tag <tr>"),
        ("<table><form><tr><td></table></form>", "misplaced-start-tag <form>"),
        ("<table><td>a<td>b</table>", "misplaced-start-tag <td>"),
        ("<svg><div></div><path/></svg>", "misplaced-start-tag <div> <svg>"),
        (
            "<html a><body><div><html><head></head><body></body></html></div>x",
            "misplaced-start-tag <html> <html a>",
        ),
        (
            "</html><!doctype html><html><head></head><body>x</body></html>",
            "misplaced-doctype <!doctype html>",
        ),
        ("<frameset> a b <p></p></frameset>", "misplaced-text a b"),
        ("<table> x <b>y</b><div><tr></tr></div></table>", "content-moved-out-of-table x <table>"),
        ("</body><script></script><p>x</p></html>", "content-after-body <script>"),
        ("<div><span><div/></span></div>", &format!("{SOLIDUS} <div/>")),
        ("<div><script src=x /><p></div>", &format!("{SOLIDUS} <script src=x />")),
        ("a\0b", "unexpected-null-character \0"),
    ];
    for (html, expected) in cases {
        assert_eq!(after_doctype(html), [expected], "{html}");
    }
}

#[test]
fn the_doctype_is_one_mistake_at_most() {
    assert_eq!(
        in_document("\u{FEFF} Oops\n<!DOCTYPE html><html><head></head><body>"),
        ["missing-doctype Oops"]
    );
    assert_eq!(in_document(""), ["missing-doctype"]);
    assert_eq!(in_document("<!doctype svg>"), ["legacy-doctype <!doctype svg>"]);
    assert_eq!(in_document("\u{FEFF}<!doctype HTML system 'about:legacy-compat'>"), [""; 0]);
}

#[test]
fn separate_mistakes_each_get_a_report() {
    for (html, count) in [
        ("<div><span><em></div>", 2),
        ("<div></div></div></div>", 2),
        ("<p><span></p><p><span></p>", 2),
        ("<main><p><span></p></main></span>", 2),
        ("<section><div></section><div><span></div>", 2),
        ("<table>a<tr><td></td></tr>b</table>", 2),
        ("<a>1<a>2<a>3</a>", 2),
        ("<x-a/><x-a/>", 2),
        ("<head><noscript><img></noscript></head><body><div></body>", 2),
    ] {
        assert_eq!(after_doctype(html).len(), count, "{html}: {:?}", after_doctype(html));
    }
}

#[test]
fn messages_are_short_and_harmless_whatever_the_name() {
    let html = format!("<x\x1B\u{202E}{{}}{}>", "y".repeat(1000));
    let report = check::fragment(&html).unwrap().ignore(Code::ControlCharacterInInputStream);
    let [error] = report.errors() else { panic!("{report}") };
    assert_eq!(error.element(), Some(&html[1..html.len() - 1]));
    assert!(
        error.to_string().starts_with("`<x\\u{1b}\\u{202e}{}yy") && error.to_string().len() < 120
    );
}

#[test]
#[should_panic = "2:3 stray-end-tag: `</b>` has no open element to end"]
fn the_assertion_lists_the_errors() {
    check::fragment("<p>\r\néé</b>").unwrap().assert_no_errors();
}

fn streamed<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<ParseError> {
    let (mut checker, mut errors) =
        (Checker::with_options(StreamOptions::new().eager_text(true)), Vec::new());
    for chunk in chunks {
        checker.feed(chunk).unwrap();
        // One at a time, so that feeds also come while errors wait.
        errors.extend(checker.next_error().unwrap());
    }
    checker.close();
    errors.extend(std::iter::from_fn(|| checker.next_error().unwrap()));
    errors
}

#[test]
fn chunking_never_shows() {
    let mut rng = Rng::with_seed(17);
    for _ in 0..5_000 {
        let input = soup::bytes(&mut rng, 25);
        let errors = streamed([&input[..]]);
        let shown = tagstream::BStr::new(&input);
        assert_eq!(streamed(soup::split(&mut rng, &input)), errors, "{shown:?}");
        for error in errors {
            assert_eq!(error.related_span().is_some(), error.related_message().is_some());
            let mut spans = [error.span()].into_iter().chain(error.related_span());
            assert!(spans.all(|span| span.start <= span.end && span.end <= input.len() as u64));
        }
    }
}

#[test]
fn limits_end_the_check_after_the_errors_before_them() {
    let mut checker = Checker::with_options(StreamOptions::new().max_depth(8));
    checker.feed("<div>".repeat(20)).unwrap();
    assert_eq!(checker.next_error().unwrap().map(|error| error.code()), Some(Code::MissingDoctype));
    assert!(matches!(checker.next_error(), Err(Error::DepthLimit { limit: 8, .. })));
    assert!(checker.feed("x").is_err() && checker.next_error().is_err());

    let copies = String::from_iter((0..200).map(|i| format!("<b {i}>"))) + &"<p>x".repeat(200);
    assert!(matches!(check::fragment(&format!("<p>{copies}")), Err(Error::NodeBudget { .. })));
    let held = Report::new("<!-- never closed", StreamOptions::new().max_held(4));
    assert!(matches!(held, Err(Error::HoldLimit { .. })));
}

#[test]
fn the_manual_has_a_true_example_of_every_code() {
    let manual = include_str!("../../docs/checking.md");
    for code in Code::all() {
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{code}` |")));
        let example = row.unwrap_or_else(|| panic!("{code} has no row")).split('`').nth(3).unwrap();
        let stand_ins = [
            ("␀", &b"\0"[..]),
            ("␛", b"\x1B"),
            ("{U+FFFF}", b"\xEF\xBF\xBF"),
            ("{U+D800}", b"\xED\xA0\x80"),
        ];
        let example =
            stand_ins.iter().fold(example.as_bytes().to_vec(), |bytes, (shown, meant)| {
                tagstream::bstr::ByteSlice::replace(&bytes[..], shown, meant)
            });
        let mut codes = Vec::from_iter(streamed([&example[..]]).iter().map(ParseError::code));
        codes.retain(|&found| {
            found == code || !matches!(found, Code::MissingDoctype | Code::LegacyDoctype)
        });
        assert_eq!(codes, [code]);
    }
}
