//! A page, its main content or a selection, and the rules that all share for URLs.

use tagstream::extract::{BaseUrl, Part, TextOptions, UrlKind, UrlOptions, Urls, main_content};
use tagstream::sanitize::Policy;
use tagstream::select::Selector;
use tagstream::tree;

fn css(selector: &str) -> Selector {
    selector.parse().unwrap()
}

fn address() -> BaseUrl {
    "http://h/p/".parse().unwrap()
}

fn outputs(part: &Part<'_>) -> [String; 5] {
    let csv = part.tables().unwrap().iter().map(|table| table.to_csv()).collect();
    [part.visible_text(), part.to_markdown(), part.to_html(), part.links().join(" "), csv]
}

#[test]
fn a_match_inside_another_counts_once() {
    let document = tree::parse("<div>a<div><a href=x>b</a></div></div><p>c<div>d</div>").unwrap();
    let part = Part::of(&document).select(&css("div")).base_url(address());
    let html = "<div>a<div><a href=\"http://h/p/x\">b</a></div></div>\n<div>d</div>";
    assert_eq!(
        outputs(&part),
        ["a\nb\nd", "a\n\n[b](http://h/p/x)\n\nd", html, "http://h/p/x", ""]
    );
    assert_eq!(TextOptions::new().paragraphs(true).text_of(&part), "a\nb\n\nd");
    assert_eq!(part.clone().select(&css("a, p")).visible_text(), "b");
    assert!(!part.is_empty() && part.select(&css("p")).is_empty());
}

#[test]
fn without_gives_what_removal_does() {
    let html = "<p>a<b class=x>1</b>b<ol><li class=x>2<li>c</ol><div class=x><p><a href=3>4</a></div>\
        <table><tr><th>d<th class=x>5<th>e<tr class=x><td>6<tr><td>f<i class=x>7</i><td>g</table>";
    let (document, mut removed) = (tree::parse(html).unwrap(), tree::parse(html).unwrap());
    let (unwanted, wanted) = (css(".x"), css("p, tr"));
    removed.remove_all(&unwanted).unwrap();
    let page = || Part::of(&document);
    assert_eq!(outputs(&page().without(&unwanted)), outputs(&Part::of(&removed)));
    let expected = outputs(&Part::of(&removed).select(&wanted));
    assert_eq!(outputs(&page().without(&unwanted).select(&wanted)), expected);
    assert_eq!(outputs(&page().select(&wanted).without(&unwanted)), expected);
}

#[test]
fn the_main_content_can_be_narrowed() {
    let html = "<nav><a href=/>Home</a></nav><article><p>Green tea is best made with \
        <a href=soft>soft water</a>, and <i>never</i> boiled.</article>";
    let document = tree::parse(html).unwrap();
    let main = main_content(&document).base_url(address());
    assert_eq!(main.links(), ["http://h/p/soft"]);
    assert_eq!(main.clone().select(&css("a")).visible_text(), "soft water");
    assert!(!main.without(&css("i")).to_html().contains("never"));
}

#[test]
fn html_has_only_its_urls_resolved() {
    let html = "<base href=c/><img srcset='s.png 1x, /l.png 2x' alt=s.png usemap=#m>";
    let document = tree::parse(html).unwrap();
    assert_eq!(
        Part::of(document.select_first(&css("img")).unwrap()).base_url(address()).to_html(),
        r##"<img srcset="http://h/p/c/s.png 1x, http://h/l.png 2x" alt="s.png" usemap="#m">"##
    );
}

#[test]
fn trees_and_streams_agree_on_a_long_base() {
    let long_address = format!("http://h/{}/", "p".repeat(3000));
    for (address, base, is_used) in [
        ("http://h/", "b".repeat(511), true),
        ("http://h/", "b".repeat(512), false),
        ("http://h/", "é".repeat(100), false),
        (&long_address, "p".repeat(3000), true),
    ] {
        let expected = if is_used { format!("http://h/{base}/a") } else { "a".into() };
        for links in [1, 200] {
            let html = format!("<base href=/{base}/>{}", "<a href=a>t</a>".repeat(links));
            let document = tree::parse(&html).unwrap();
            let part = Part::of(&document).base_url(address.parse().unwrap());
            assert_eq!(part.links(), vec![&*expected; links]);
            assert_eq!(part.to_markdown(), format!("[t]({expected})").repeat(links));

            let mut urls = Urls::with_options(UrlOptions::new().base_url(address.parse().unwrap()));
            urls.feed(&html).unwrap();
            urls.close();
            let found = std::iter::from_fn(|| urls.next_url().unwrap());
            let found = found.filter(|it| it.kind() == UrlKind::Link).map(|it| it.url().to_owned());
            assert_eq!(Vec::from_iter(found), part.links());
        }
    }
}

#[test]
fn an_address_is_one_type_with_one_limit() {
    let plan = Policy::new().base_url(address()).build().unwrap();
    assert_eq!(plan.sanitize("<img src=a>").unwrap(), r#"<img src="http://h/p/a">"#);
    let error = BaseUrl::parse(&format!("http://h/{}", "p".repeat(8192))).unwrap_err();
    assert!(error.to_string().contains("8 KiB"));
}

const SHADOWED: &str = "<div class=host><template shadowrootmode=open><p class=x>1</p>a<span>\
    <template shadowrootmode=CLOSED><i class=x>2</i>b</template></span></template></div>\
    <template><p class=x>inert</p></template>";

#[test]
fn a_selection_reaches_into_shadow_roots() {
    let document = tree::parse(SHADOWED).unwrap();
    for (selector, kept, left) in
        [(".x", "1\n2", "ab"), (".host i", "2", "1\nab"), ("span:has(.x)", "2b", "1\na")]
    {
        let (page, selector) = (Part::of(&document), css(selector));
        assert_eq!(page.clone().select(&selector).visible_text(), kept);
        assert_eq!(page.without(&selector).visible_text(), left);
        assert_eq!(document.select(&selector).count(), 0, "as in a browser");
    }
}

#[cfg(feature = "rewrite")]
#[test]
fn edits_reach_into_shadow_roots() {
    let expected = SHADOWED.replace("<p class=x>1</p>", "").replace("<i class=x>2</i>", "");
    for selector in [css(".x"), css(".host .x")] {
        let (mut removed, mut edited) =
            (tree::parse(SHADOWED).unwrap(), tree::parse(SHADOWED).unwrap());
        removed.remove_all(&selector).unwrap();
        edited.edit(&selector, |element| element.remove()).unwrap();
        assert_eq!(removed.to_html(), tree::parse(&expected).unwrap().to_html());
        assert_eq!(edited.to_html(), removed.to_html());
        let rewritten =
            tagstream::rewrite::rewrite(SHADOWED, &selector, |element| element.remove());
        assert_eq!(rewritten.unwrap(), expected);
    }
}

#[test]
fn queries_within_rows_share_only_what_holds_for_all() {
    let html = format!("<table><tr class=head><th>h{}", "<tr><td>a<td><b>b</b>".repeat(4));
    let mut document = tree::parse(&html).unwrap();
    let counts = |document: &tree::Document<'_>, field: &Selector| {
        Vec::from_iter(document.select(&css("table, tr")).map(|row| row.select(field).count()))
    };
    for (field, expected) in [
        ("tr:nth-child(even) td", [4, 0, 2, 0, 2, 0]),
        ("table:has(th) :scope > td", [0, 0, 2, 2, 2, 2]),
        (":is(:scope) > * > b", [0, 0, 1, 1, 1, 1]),
        (":nth-child(1 of :scope) td", [8, 0, 2, 2, 2, 2]),
        ("tr:not(:scope) td", [8, 0, 0, 0, 0, 0]),
    ] {
        assert_eq!(counts(&document, &css(field)), expected, "{field}");
    }
    let later = css("tr.head ~ tr td");
    assert_eq!(counts(&document, &later), [8, 0, 2, 2, 2, 2]);
    document.remove_all(&css(".head")).unwrap();
    assert_eq!(counts(&document, &later), [0; 5]);
}

#[test]
fn csv_runs_no_formula_whichever_character_separates() {
    for (cells, expected) in [
        ("x;=1+1;<td>y;@z", "x;'=1+1;,y;'@z"),
        ("x<td>y<br>=1+1", "x,\"y\n'=1+1\""),
        ("x<td>y; \"=1+1", "x,\"y;' \"\"=1+1\""),
        ("x<td>-1<br>+2", "x,\"'-1\n+2\""),
        ("-1<td>2*f(x)", "'-1,2*f(x)"),
        ("x;-1<td>2*a|b", "x;'-1,2*a|b"),
        ("x<td>-$A1<td>-$5+1<td>-$<td>+1 2", "x,'-$A1,'-$5+1,'-$,'+1 2"),
        ("x; y<td>-$5<td>+5 €<td>-£.5<td>-3 %<td>-<td>(3)", "x; y,-$5,+5 €,-£.5,-3 %,-,(3)"),
    ] {
        let html = format!("<table><tr><td>{cells}");
        let tables = Part::of(&tree::parse(&html).unwrap()).tables().unwrap();
        assert_eq!(tables[0].to_csv(), format!("{expected}\n"));
    }
}
