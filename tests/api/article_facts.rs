//! An article's headline, site, image, authors and dates.

use tagstream::extract::{Metadata, metadata};
use tagstream::tree;

const PROSE: &str = "<p>A kettle heats water until it boils, and then a small switch cuts the power so that \
    the element does not run dry. Loose leaves need room to open, so a wide basket gives a fuller cup.</p>";

/// Reads `html`, in which `…` stands for some prose.
fn read(html: &str) -> Metadata {
    metadata(&tree::parse(&html.replace('…', &PROSE.repeat(6))).unwrap(), None)
}

fn json_ld(json: &str) -> String {
    format!("<script type=application/ld+json>{json}</script>")
}

/// A page in `language` with `byline` under its headline.
fn article(language: &str, byline: &str) -> Metadata {
    read(&format!(
        "<html lang='{language}'><article><h1>Leaf prices</h1><p>{byline}</p>…</article>"
    ))
}

#[test]
fn the_headline_is_the_heading_that_the_title_names() {
    for html in [
        "<title>Leaf prices rise again | Harbour Post</title><h1>Leaf prices rise again</h1>",
        "<title>Harbour Post » Leaf prices rise again</title><h1><a href=/>Harbour Post</a></h1>\
            <h2>Leaf prices rise again</h2>…",
        "<title>Why tea costs more</title><h1>Leaf prices rise again</h1>…<h2>Comments</h2>",
        "<title>Post :: Leaf prices rise again</title><table><td><b>Leaf prices rise again</b><br>…",
        "<title>Leaf prices rise again</title><h1><span>Markets</span> Leaf prices rise again</h1>",
        "<h1>Leaf prices rise&nbsp;again<a href=#top>¶</a><button>Copy link</button></h1>",
        "<title>Leaf prices rise again | The Harbour Post's manual of tea</title>\
            <h1>The Harbour Post's manual of tea</h1><h2>Leaf prices rise again</h2>…",
        "<title>Leaf prices rise again</title><div class=title>Leaf prices rise again</div>…<h2>Leaf prices</h2>",
        "<h1 hidden>Sign in</h1><h1>Leaf prices rise again</h1>",
        "<title>Leaf prices rise again – Harbour Post</title>",
        "<title>The Harbour Post, since 1901 | Leaf prices rise again</title>\
            <meta property=og:site_name content='The Harbour Post, since 1901'>",
        "<meta property=og:title content='Leaf prices rise again'><title>Home</title>",
        &json_ld(r#"{"@type":"NewsArticle","headline":"Leaf prices rise again"}"#),
    ] {
        assert_eq!(read(html).headline.as_deref(), Some("Leaf prices rise again"), "{html}");
    }
    let chinese = read("<title>茶叶价格再次上涨_财经_港口网</title><div>茶叶价格再次上涨</div>…");
    assert_eq!(chinese.headline.unwrap(), "茶叶价格再次上涨");
    assert_eq!(read("…").headline, None);
}

#[test]
fn the_site_is_named_by_a_declaration_or_the_title() {
    for html in [
        "<meta property=og:site_name content='Harbour Post'><title>Tea | News</title>",
        &json_ld(r#"{"@type":"Article","publisher":{"name":"Harbour Post"}}"#),
        &json_ld(r#"{"@type":"WebSite","name":"Harbour Post"}"#),
        "<title>Harbour Post | Tea</title><link rel=canonical href=https://www.harbourpost.example/a>",
        "<title>Leaf prices - Harbour Post</title><h1>Leaf prices</h1>",
    ] {
        assert_eq!(read(html).site_name.as_deref(), Some("Harbour Post"), "{html}");
    }
    assert_eq!(read("<title>Tea - a history</title><h1>Tea - a history</h1>").site_name, None);
}

#[test]
fn the_image_is_declared_and_resolved() {
    for html in [
        "<meta name=twitter:image content=b.png><meta property=og:image content=a.png>",
        "<link rel=image_src href=a.png>",
        &json_ld(
            r##"[{"@type":"Article","image":{"@id":"#i"}},{"@type":"ImageObject","@id":"#i","url":"a.png"}]"##,
        ),
        "<p itemscope><img itemprop=image src=a.png>",
    ] {
        let found = read(&format!("<base href=https://example.org/>{html}"));
        assert_eq!(found.image.as_deref(), Some("https://example.org/a.png"), "{html}");
    }
    assert_eq!(read("<img src=a.png>").image, None);
}

#[test]
fn schema_org_is_read_in_all_its_forms() {
    for html in [
        &json_ld(r#"{"author":"Ann Reed","datePublished":"2020-01-02"};"#),
        &json_ld(
            r#"{"mainEntity":{"author":{"givenName":"Ann","familyName":"Reed"},"dateCreated":"2020-01-02"}}"#,
        ),
        &json_ld(
            r#"{"author":{"name":{"@value":"Ann Reed"}},"datePublished":{"@value":"2020-01-02"}}"#,
        ),
        &json_ld(
            r##"{"@graph":[{"@type":"Comment","author":"Bo Lind","datePublished":"2021-01-01"},
            {"@type":"WebPage","datePublished":"2019-01-01","editor":{"@id":"#a","name":"Ann Reed"}},
            {"@type":["BlogPosting"],"author":[{"@id":"#a"}],"datePublished":"2020-01-02"}]}"##,
        ),
        &json_ld(r#"{"@type":"VideoObject","creator":"Ann&#32;Reed","uploadDate":"2020-01-02"}"#),
        "<div itemscope><p itemprop=author itemscope><b itemprop=name>Ann Reed</b></p>\
            <time itemprop=datePublished datetime=2020-01-02></time>",
        "<meta itemprop=author content='Ann Reed'><meta itemprop=datePublished content=2020-01-02>…<h1>Tea</h1>",
        "<h1>Tea</h1>…<b itemprop=author>Ann Reed</b> <b itemprop=datePublished>2 Jan 2020</b>",
    ] {
        let found = read(html);
        assert_eq!(found.authors, ["Ann Reed"], "{html}");
        assert_eq!(found.published.as_deref(), Some("2020-01-02"), "{html}");
    }
}

#[test]
fn declared_authors_are_names() {
    for (content, expected) in [
        ("By Ann Reed and Bo Lind", &["Ann Reed", "Bo Lind"][..]),
        ("Ann Reed, Bo van Lind, Staff Writer", &["Ann Reed", "Bo van Lind"]),
        ("Reed, Ann; Lind, Bo", &["Reed, Ann", "Lind, Bo"]),
        ("José Ortega y Gasset", &["José Ortega y Gasset"]),
        ("Martin King, Jr.", &["Martin King, Jr."]),
        ("Di Wang", &["Di Wang"]),
        ("https://social.example/ann", &[]),
        ("www.example.org", &[]),
        ("@ann", &[]),
        ("{{ author }}", &[]),
    ] {
        assert_eq!(read(&format!("<meta name=author content='{content}'>")).authors, expected);
    }
}

#[test]
fn a_byline_comes_after_a_declared_person_and_before_a_declared_site() {
    let page = |author| {
        let metas = "<meta property=og:site_name content='Harbour Post'><meta name=author content=";
        read(&format!("{metas}'{author}'><h1>Tea</h1><p>By Ann Reed…")).authors
    };
    assert_eq!([page("Bo Lind"), page("Harbour Post")], [["Bo Lind"], ["Ann Reed"]]);
}

#[test]
fn bylines_are_read_in_many_languages() {
    for (byline, expected) in [
        (
            "By <a href=/a>Ann Reed</a> and <a href=/b>Bo Lind</a>, Staff Writers",
            &["Ann Reed", "Bo Lind"][..],
        ),
        ("Posted on 5 May 2020 by Ann Reed in Tea", &["Ann Reed"]),
        ("BY ANN REED March 5, 2020", &["ANN REED"]),
        ("Von Jörg von Berg und Ute Maß | 5. Mai 2020", &["Jörg von Berg", "Ute Maß"]),
        ("Publié le 5 mai 2020 par Loïc Le Clerc", &["Loïc Le Clerc"]),
        ("Автор: Анна Рид", &["Анна Рид"]),
        ("来源：港口网 作者：王安", &["王安"]),
        ("<a rel=author href=/u>ann_r</a>", &["ann_r"]),
        ("<span class=postAuthor>Szerzője: Réz Anna</span>", &["Réz Anna"]),
        ("05.05.2020 | Ann Reed", &["Ann Reed"]),
        ("Photo by Ann Reed", &[]),
        ("Sort by Price", &[]),
        ("Von Berlin nach Paris", &[]),
    ] {
        assert_eq!(article("", byline).authors, expected, "{byline}");
    }
}

#[test]
fn declared_dates_become_iso_8601() {
    for (content, expected) in [
        ("2020-01-02T03:04:05+0100", Some("2020-01-02T03:04:05+01:00")),
        ("2020-01-02 03:04:05", Some("2020-01-02T03:04:05")),
        ("2020-01-02T03:04:05Z", Some("2020-01-02T03:04:05Z")),
        ("Thu, 02 Jan 2020 03:04:05 -0500", Some("2020-01-02T03:04:05-05:00")),
        ("1577934245000", Some("2020-01-02T03:04:05Z")),
        ("Thu Jan 2 03:04:05 CET 2020", Some("2020-01-02")),
        ("2020/1/2", Some("2020-01-02")),
        ("20200102", Some("2020-01-02")),
        ("1905-06", Some("1905-06")),
        ("2020-02-30", None),
        ("0001-01-01T00:00:00", None),
        ("1970-01-01T01:00:00+01:00", None),
        ("yesterday", None),
    ] {
        let found = read(&format!("<meta name=date property=og:updated_time content='{content}'>"));
        assert_eq!(
            [found.published.as_deref(), found.modified.as_deref()],
            [expected; 2],
            "{content}"
        );
    }
}

#[test]
fn shown_dates_are_read_in_many_languages() {
    for (language, byline) in [
        ("en", "November 3rd, 2020"),
        ("en", "the 3rd of Nov. 2020"),
        ("en-US", "11/3/2020"),
        ("en-GB", "03/11/2020"),
        ("en", "3/11/2020</p>…<p>25/10/2020"),
        ("de", "Dienstag, 03.11.20"),
        ("es", "3 de noviembre de 2020"),
        ("pl", "3 listopada 2020"),
        ("fi", "3. marraskuuta 2020"),
        ("hu", "2020. november 3."),
        ("", "3 ноября 2020 г."),
        ("", "3 Νοεμβρίου 2020"),
        ("", "2020年11月3日"),
        ("", "2020년 11월 3일"),
        ("", "ngày 3 tháng 11 năm 2020"),
        ("", "٣ نوفمبر ٢٠٢٠"),
        ("", "3 พฤศจิกายน 2563"),
        ("", "<time datetime=2020-11-03>Tuesday</time>"),
    ] {
        assert_eq!(article(language, byline).published.as_deref(), Some("2020-11-03"), "{byline}");
    }
    assert_eq!(article("hr", "3. listopada 2020.").published.unwrap(), "2020-10-03");
}

#[test]
fn a_change_is_told_from_the_publication() {
    let found = article("en", "Updated 4 May 2021, first published 3 May 2020");
    assert_eq!([found.published.unwrap(), found.modified.unwrap()], ["2020-05-03", "2021-05-04"]);
    let found = article("de", "<dl><dt>Aktualisiert<dd>4.5.2021</dl>");
    assert_eq!((found.published, found.modified.unwrap()), (None, "2021-05-04".into()));
}

#[test]
fn the_url_dates_a_page_that_has_no_other_date() {
    for (path, expected) in [
        ("2020/11/03/tea/", Some("2020-11-03")),
        ("news/2020/nov/03/tea", Some("2020-11-03")),
        ("20201103-tea.html", Some("2020-11-03")),
        ("2020/11/10-best-teas", None),
        ("tea?since=2020-11-03", None),
    ] {
        let address = format!("https://example.org/{path}").parse().unwrap();
        let found = metadata(&tree::parse("<h1>Tea</h1>").unwrap(), Some(&address));
        assert_eq!(found.published.as_deref(), expected, "{path}");
    }
}

#[test]
fn no_fact_is_better_than_a_poor_guess() {
    for html in [
        "<html lang=en><h1>Tea</h1><p>3/11/2020…",
        "<h1>Tea</h1><p>Version 1.2.2020.4…",
        "<meta name='Print Date' content=2020-11-03><meta name='not author' content='Ann Reed'>…",
        "<h1>Tea</h1><p>The price of leaves had been falling for years when, on 3 November 2020, a report by \
            Ann Reed came out. It changed the minds of the growers, who had stopped planting.…",
        "<h1>Tea</h1>…<div class=comments><b class=author>Ann Reed</b> <time>3 November 2020</time></div>",
        "<h1>Tea</h1>…<aside><a href=/b>Coffee</a><p>By Ann Reed, <time>3 November 2020</time></aside>",
        "<p>3 November 2020</p>…<h1>Tea</h1>…",
    ] {
        let found = read(html);
        assert_eq!((found.published, found.authors), (None, vec![]), "{html}");
    }
}
