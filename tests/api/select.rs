//! Selectors on trees.

use tagstream::select::{Selector, SelectorErrorKind};
use tagstream::tree::{self, Element};

fn selector(source: &str) -> Selector {
    source.parse().unwrap_or_else(|error| panic!("{source}: {error}"))
}

/// Each element's id, or else its name.
fn labels<'d>(elements: impl IntoIterator<Item = Element<'d>>) -> String {
    let label = |element: Element<'d>| element.attr("id").unwrap_or(element.name().into());
    elements.into_iter().map(label).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(html: &str, cases: &[(&str, &str)]) {
    let document = tree::parse(html).unwrap();
    for (source, expected) in cases {
        assert_eq!(labels(document.select(&selector(source))), *expected, "{source}");
    }
}

#[test]
fn combinators_and_lists() {
    check(
        "<div id=d><p id=1><b id=2></b></p> text <!-- c --><p id=3></p><i id=4></i><p id=5></div><p id=6>",
        &[
            ("div p", "1 3 5"),
            ("body > p", "6"),
            ("p + p", "3"),
            ("p:first-child ~ p", "3 5"),
            (r"p, b, #\33", "1 2 3 5 6"),
            ("div :is(p > b, i + *)", "2 5"),
            ("p:not(div *)", "6"),
            (":where(i, :nonsense)", "4"),
        ],
    );
}

#[test]
fn positions() {
    check(
        "<body><i id=1 class=x></i><b id=2></b> <i id=3></i><b id=4 class=x></b><u id=5 class=x></u>",
        &[
            ("body > :first-child, body > :last-child", "1 5"),
            ("body > :nth-child(2n+3)", "3 5"),
            ("body > :nth-last-child(-n+2)", "4 5"),
            ("body > :nth-of-type(2)", "3 4"),
            ("body > :last-of-type", "3 4 5"),
            ("body > :only-of-type", "5"),
            (":nth-child(2 of .x)", "4"),
            (":nth-last-child(odd of .x)", "1 5"),
            (":only-child", "html"),
            (":nth-child(-2147483648n-2147483648)", ""),
        ],
    );
}

#[test]
fn has_looks_down_and_along() {
    check(
        "<div id=1><div id=2><p id=3><b id=4></b></p></div><h2 id=5></h2><div id=6><i></i></div></div>",
        &[
            ("div:has(b)", "1 2"),
            ("div:has(> p > b, > i)", "2 6"),
            ("div:has(div p)", "1"),
            (":has(+ h2)", "2"),
            ("div :has(~ div i)", "2 5"),
            ("div:not(:has(b)) i", "i"),
            ("div:has(h2) b", "4"),
        ],
    );
}

#[test]
fn attribute_operators_and_case() {
    check(
        "<!DOCTYPE html><A ID=a HREF='/Tea?a&amp;b' REL='Next x-y' class='Big\nr&#101;d' lang=en-GB hidden href=no>",
        &[
            ("a[HREF='/Tea?a&b'][href^='/T'][href$='&b'][href*=ea][lang|=en][hidden='']", "a"),
            ("[href*=tea], [href=no], [href^=''], [rel~=x], [rel~=next s], .big, #A", ""),
            ("[href*=tea i][rel~=next].Big.red", "a"),
        ],
    );
    check("<p id=Tea class=Big>", &[("#tea.big", "Tea"), ("[class=big], [id=tea]", "")]);
}

/// Start tags are searched for a value before they are parsed, except near the end of the input.
#[test]
fn values_are_found_however_they_are_spelled() {
    let tags = "<p id=a class=r&#101;d><p id=b class=a&lowbar;b><p id=c class=&fjlig;ord><p id=d CLASS=RED>\
                <p id=e title='x\r\ny'><p id=f title=x\0y><p id=g title=it&apos;s><p id=h title=red>";
    check(
        &format!("{tags:400}"),
        &[
            (".red", "a d"),
            (".a_b, .fjord", "b c"),
            (r#"[title='x\a y'], [title=x\0y], [title="it's"]"#, "e f g"),
            ("[class]", "a b c d"),
        ],
    );
}

#[test]
fn nodes_that_the_parser_moved_come_in_document_order() {
    check(
        "<table><tr><td></td></tr><i></i></table><b><p></b>",
        &[("body *", "i table tbody tr td b p b")],
    );
}

#[test]
fn foreign_names() {
    check(
        "<svg viewbox=1 type=Ab xmlns=x><clippath/><a id=1 xlink:href=x /><a id=2 href=x /></svg><link href=x>",
        &[
            ("[viewBox] > clipPath", "clipPath"),
            ("[viewbox='1'] > clippath", "clipPath"),
            ("[href]", "2 link"),
            ("[*|href]", "1 2 link"),
            (":any-link", "1 2"),
            (r"[xlink\:href], [xmlns], [type=ab], |svg", ""),
        ],
    );
}

#[test]
fn languages_are_inherited() {
    check(
        "<meta http-equiv=Content-Language content=es><p lang=de-CH><b></b><i lang></i><svg xml:lang=fr lang=it>",
        &[(":lang(DE)", "p b"), (":lang(es)", "html head meta body"), (":lang(d, fr, it)", "svg")],
    );
}

#[test]
fn disabled_controls() {
    check(
        "<fieldset id=1 disabled><legend><input id=2></legend><legend><input id=3></legend><p></p>\
         <select id=4><option id=5></select></fieldset>\
         <select id=6><optgroup id=7 disabled><option id=8></optgroup><option id=9></select><a disabled>",
        &[(":disabled", "1 3 4 5 7 8"), (":enabled", "2 6 9")],
    );
}

#[test]
fn checked_controls() {
    check(
        "<input id=1 type=radio name=a checked><input id=2 type=RADIO name=a checked><input checked>\
         <form id=f><input id=3 type=radio name=a checked><input id=4 type=checkbox checked></form>\
         <input id=5 type=radio name=a form=f checked>\
         <select><option disabled><option id=6><option></select>\
         <select><option selected><option id=7 selected></select>\
         <select multiple><option id=8 selected><option id=9 selected><option></select>\
         <select size=2><option></select>",
        &[(":checked", "2 4 5 6 7 8 9")],
    );
}

#[test]
fn contains_reads_across_nodes() {
    check(
        "<div id=1>Gr<p id=2>ee<b id=3>n t&#101;a</b></p><!--cake--><template>cake</template></div><p id=4>tea",
        &[
            ("body :contains(tea)", "1 2 3 4"),
            ("body :contains('Green tea')", "1"),
            (":contains(teatea) b", "3"),
            (":contains(cake), :contains(green)", ""),
            ("b:contains('')", "3"),
        ],
    );
}

#[test]
fn template_content_is_a_tree_of_its_own() {
    let html = "<div><template><p><b></b></p></template></div>";
    check(html, &[("b, :has(b)", ""), ("div :empty", "template")]);
    let document = tree::parse(html).unwrap();
    let template = document.select_first(&selector("template")).unwrap();
    assert_eq!(labels(template.select(&selector("p > b, div p"))), "b");
}

#[test]
fn queries_from_a_node() {
    let document = tree::parse("<div id=1><div id=2><p id=3>a</p></div><p id=4></div>").unwrap();
    let inner = document.select_first(&selector("div div")).unwrap();
    assert_eq!(labels(inner.select(&selector("div, body p"))), "3");
    assert_eq!(labels(inner.select(&selector(":scope div p"))), "");
    assert_eq!(labels(document.select(&selector(":scope, :root > body"))), "html body");
    assert!(inner.matches(&selector(":scope:has(+ p)")) && !inner.matches(&selector("p")));
    assert_eq!(labels(inner.closest(&selector("div"))), "2");
    assert_eq!(labels(inner.closest(&selector("div:not(:scope)"))), "1");

    let text = inner.node().descendants().last().unwrap();
    assert!(!text.matches(&selector("*")));
    assert_eq!(labels(text.closest(&selector("*"))), "3");

    let fragment = tree::parse_fragment("<p id=1><p id=2>", "div").unwrap();
    assert_eq!(labels(fragment.select(&selector(":root, p + p"))), "2");
}

#[test]
#[cfg(feature = "serde")]
fn a_selector_is_a_string_to_serde() {
    let parsed: Vec<Selector> = serde_json::from_str(r#"["p > b"]"#).unwrap();
    assert_eq!(serde_json::to_string(&parsed).unwrap(), r#"["p > b"]"#);
    let error = serde_json::from_str::<Selector>(r#""a:hover""#).unwrap_err();
    assert!(error.to_string().contains(":hover"), "{error}");
}

#[test]
fn errors_say_what_and_where() {
    use SelectorErrorKind::{Syntax, Unsupported};

    let long = format!("{}, a..b, {0}", ["ul > li:not(.x) a[href]"; 40].join(", "));
    for (source, kind, rest, message) in [
        ("", Syntax, "", "`:pseudo-class` (at the end)"),
        ("div >", Syntax, ">", "after the combinator"),
        ("a[href=/x] b", Syntax, "=/x] b", "needs quotes"),
        ("é.5cm", Syntax, ".5cm", "cannot start with a digit"),
        (".w-1/2", Syntax, "/2", "may need quotes or a backslash"),
        ("svg|a", Syntax, "|a", "prefix"),
        ("p:frist-child", Syntax, ":frist-child", "`:frist-child` is not a pseudo-class"),
        (&long, Syntax, &long[long.find("..").unwrap()..], "class name"),
        ("p::before", Unsupported, "::before", "pseudo-element"),
        (":is(b, a:hover)", Unsupported, "hover)", "depends on a user"),
        (":is(:required)", Unsupported, "required)", "not supported"),
    ] {
        let error = Selector::parse(source).unwrap_err();
        assert_eq!((error.kind(), &source[error.offset().unwrap()..]), (kind, rest), "{source}");
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn any_text_is_a_selector_or_an_error_that_points_into_it() {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "a", "é", "*", "|", ".", "#", "1", " ", ">", "+", "~", ",", "&", "[", "]", "=", "'", "\\", "\0",
        "\n", "(", ")", "{", "}", ";", "/*", "*/", "url(", ":", ":is(", ":not(", ":has(", ":host(",
        ":nth-last-child(", "n of ", ":lang(", ":contains(", ":empty", ":scope", "::part(",
    ];
    let document = tree::parse("<a><a>a</a><é>").unwrap();
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(14), 0);
    for _ in 0..50_000 {
        let source: String =
            (0..rng.usize(..7)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        match Selector::parse(&source) {
            Ok(selector) => {
                accepted += 1;
                assert!(document.select(&selector).count() <= 6, "{source}");
            }
            Err(error) => assert!(source.is_char_boundary(error.offset().unwrap()), "{source}"),
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn selectors_past_a_limit_are_refused_and_those_at_it_run() {
    let nested = |opener: &str, depth| opener.repeat(depth) + "i";
    for source in
        [nested(":not(", 33), nested(":is(a,", 9_000), nested("i ", 128), nested("a,", 40_000)]
    {
        assert_eq!(Selector::parse(&source).unwrap_err().kind(), SelectorErrorKind::Limit);
    }
    let html = "<i>".repeat(200);
    let document = tree::parse(&html).unwrap();
    for (source, count) in [(nested(":not(", 32), 200), (nested("i ", 127), 73)] {
        assert_eq!(document.select(&selector(&source)).count(), count);
    }
}

#[test]
fn deep_documents_do_not_overflow_the_stack() {
    let html = "<div>".repeat(100_000) + "<i>x</i>" + &"</div>y".repeat(100_000);
    let document = tree::Options::new().max_depth(usize::MAX).parse(&html).unwrap();
    for (source, count) in
        [("b div div i", 0), ("div:has(i)", 100_000), (":contains(z) i", 0), ("i:lang(en)", 0)]
    {
        assert_eq!(document.select(&selector(source)).count(), count, "{source}");
    }
}

#[test]
fn radio_buttons_are_grouped_by_the_form_that_the_parser_gave_them() {
    let form = "<table><form><tr><td><input type=radio name=a checked></td></tr></form></table>";
    let count =
        |html: &str| tree::parse(html).unwrap().select(&":checked".parse().unwrap()).count();
    assert_eq!(count(&form.repeat(2)), 2);
    assert_eq!(count(&form.replace("</form>", "").repeat(2)), 1);
    assert_eq!(count(&"<div><form></div><input type=radio name=a checked></form>".repeat(2)), 2);
}
