//! What a page declares about itself, and its URLs.

use tagstream::extract::{Item, ItemValue, Metadata, metadata};
use tagstream::tree;

fn read(html: &str) -> Metadata {
    metadata(&tree::parse(html).unwrap(), Some(&"https://example.org/a/b".parse().unwrap()))
}

/// An item as `{name=value …}`.
fn outline(item: &Item) -> String {
    let values = item.properties.iter().flat_map(|(name, values)| {
        values.iter().map(move |value| match value {
            ItemValue::Text(text) => format!("{name}={text}"),
            ItemValue::Item(item) => format!("{name}={}", outline(item)),
        })
    });
    format!("{{{}}}", Vec::from_iter(values).join(" "))
}

#[test]
fn it_does_not_matter_where_the_head_ends() {
    let head = "<title> Green\n tea </title><META NAME=Description content=Leaves><base href=/c/>\
        <link rel=Canonical href=tea><link rel=alternate hreflang=de href=tee>\
        <link rel='alternate stylesheet' href=s.css><link rel=alternate type=application/rss+xml href=feed>\
        <link rel='shortcut icon' href=i.png><link rel=apple-touch-icon href=j.png>\
        <meta name=robots content='NOINDEX, follow'><meta name=author content=Us><meta name=dc.creator content=Us>\
        <meta property=article:published_time content=2020-01-02><meta http-equiv=content-language content=en>\
        <meta property=og:image content=1.png><meta property=og:image:width content=9><meta name=og:image content=2.png>\
        <meta name=twitter:card property=twitter:card content=summary>\
        <script type='application/ld+json; charset=utf-8'><!--{\"a\":1}--></script><script type=application/ld+json>{</script>\
        <template><meta name=robots content=none></template>";
    let found = read(head);
    assert_eq!(found, read(&format!("<svg><title>Icon</title></svg>{head}")));

    let url = |path: &str| format!("https://example.org/c/{path}");
    let singles =
        [&found.title, &found.description, &found.language, &found.published, &found.modified];
    assert_eq!(
        singles.map(Option::as_deref),
        [Some("Green tea"), Some("Leaves"), Some("en"), Some("2020-01-02"), None]
    );
    assert_eq!(found.canonical, Some(url("tea")));
    let links = [&found.alternates, &found.feeds, &found.icons]
        .map(|list| Vec::from_iter(list.iter().map(|it| it.url.clone())));
    assert_eq!(links, [vec![url("tee")], vec![url("feed")], vec![url("i.png"), url("j.png")]]);
    assert_eq!(
        (found.robots.join(" "), found.authors.join(" ")),
        ("noindex follow".into(), "Us".into())
    );
    let values = Vec::from_iter(found.open_graph.iter().map(|(_, value)| value.clone()));
    assert_eq!(values, ["2020-01-02".into(), url("1.png"), "9".into(), url("2.png")]);
    assert_eq!(found.twitter, [("twitter:card".into(), "summary".into())]);
    assert_eq!(found.json_ld, ["{\"a\":1}", "{"]);
}

#[test]
fn microdata_follows_the_standard() {
    for (html, expected) in [
        (
            "<p itemscope><b itemprop='x y x'>1</b><a itemprop=u href=c>2</a>",
            "{u=https://example.org/a/c x=1 y=1}",
        ),
        (
            "<p id=r itemprop=x>1</p><div itemscope itemref='r r no'><i itemprop=x>2</i></div>",
            "{x=1 x=2}",
        ),
        (
            "<div itemscope><p itemprop=in itemscope><time itemprop=t datetime=1>2</time></div>",
            "{in={t=1}}",
        ),
        ("<div itemscope><p itemscope><b itemprop=x>1</b></div>", "{} {x=1}"),
        (
            "<p itemscope itemref=a><p id=a itemprop=a itemscope itemref=b><p id=b itemprop=b itemscope itemref=a>",
            "{a={b={a=ERROR}}}",
        ),
        (
            "<p itemscope><svg><g itemprop=x>1</g></svg><template><b itemprop=y>2</b></template>",
            "{}",
        ),
    ] {
        assert_eq!(Vec::from_iter(read(html).microdata.iter().map(outline)).join(" "), expected);
    }
}

#[test]
fn an_item_that_blows_up_costs_only_itself() {
    let doubling =
        (0..30).map(|at| format!("<p id=i{at} itemprop='a b' itemscope itemref=i{}>", at + 1));
    let deep = "<div itemprop=a itemscope>".repeat(100) + &"</div>".repeat(100);
    let html = format!(
        "<p itemscope itemref=i0>{}<div itemscope>{deep}</div><p itemscope><b itemprop=x>1</b>",
        String::from_iter(doubling)
    );
    let items = read(&html).microdata;
    assert_eq!(Vec::from_iter(items.iter().map(|item| item.is_truncated)), [true, true, false]);
    assert_eq!(outline(&items[2]), "{x=1}");
    assert!(outline(&items[0]).len() < 1 << 20);
}

#[test]
fn types_and_names_count_towards_the_size_of_microdata() {
    let names = String::from_iter((0..3000).map(|at| format!("a{at} ")));
    let long_type = format!(
        "<div itemscope><div itemscope itemprop='{names}' itemtype={}>",
        "x".repeat(30_000)
    );
    let shared =
        "<div itemscope itemref=a></div>".repeat(3000) + &format!("<p id=a itemprop='{names}'>");
    for (html, value_size) in [(long_type, 30_000), (shared, size_of::<ItemValue>())] {
        let items = read(&html).microdata;
        let values: usize = items.iter().map(|item| item.properties.len()).sum();
        assert!(items.last().unwrap().is_truncated);
        assert!(values * value_size < (1 << 20) + 32 * html.len());
    }
}

#[test]
fn dense_microdata_is_not_cut() {
    let html =
        format!("<ul itemscope>{}", "<li itemprop=a itemscope><b itemprop=b>1</b>".repeat(9000));
    let items = read(&html).microdata;
    assert_eq!((items[0].is_truncated, items[0].properties["a"].len()), (false, 9000));
}

#[test]
fn json_ld_is_mended_and_keeps_its_numbers() {
    let numbers = r#"{"z":12345678901234567890123,"a":[0.1234567890123456789012,1.50,-1e2]}"#;
    for (script, expected) in [
        (numbers, numbers),
        ("\u{FEFF} { \"a\" : [ 1, 2, ], } ;", r#"{"a":[1,2]}"#),
        ("<!-- a -->\n[1, /* b */ 2 // c\n]<!-- d -->", "[1,2]"),
        ("<!--\n[1]\n//-->", "[1]"),
        ("//<![CDATA[ [1] //]]>", "[1]"),
        ("/* <![CDATA[ */ [[1]] /* ]]> */", "[[1]]"),
        ("[\"a\nb \\u00e9\\/\\\\\", \"/* \\\", ] -->\"]", r#"["a b é/\\","/* \", ] -->"]"#),
        ("[ 1e999 ]", "[1e999]"),
        ("[ +1e999 ]", "[ +1e999 ]"),
        (" [1 2] ", "[1 2]"),
        ("{'a': 1}", "{'a': 1}"),
    ] {
        let html = format!("<script type=application/ld+json>{script}</script>");
        assert_eq!(read(&html).json_ld, [expected]);
    }
}

#[test]
fn json_ld_that_is_too_long_to_read_is_still_given() {
    let long = format!(r#"{{"author":"Bo Lind","text":"{}"}}"#, "x".repeat(4 << 20));
    let blocks = [&long, r#"{"author":"Ann Reed"}"#];
    let found =
        read(&blocks.map(|it| format!("<script type=application/ld+json>{it};</script>")).concat());
    assert!(found.json_ld == blocks && found.authors == ["Ann Reed"]);
}
