//! Every URL of a page.

#[cfg(feature = "url")]
use tagstream::extract::Links;
use tagstream::extract::{FoundUrl, UrlKind, UrlOptions, Urls};
use tagstream::stream::{Error, StreamOptions};
use tagstream::{Position, unescape_attribute};

use crate::common::soup;

fn in_chunks(options: &UrlOptions, html: &str, size: usize) -> Vec<FoundUrl> {
    let (mut urls, mut found) = (Urls::with_options(options.clone()), Vec::new());
    for (index, chunk) in html.as_bytes().chunks(size).enumerate() {
        urls.feed(chunk).unwrap();
        // A caller need not take them after every feed.
        if index % 3 != 1 {
            found.extend(std::iter::from_fn(|| urls.next_url().unwrap()));
        }
    }
    urls.close();
    found.extend(std::iter::from_fn(|| urls.next_url().unwrap()));
    found
}

#[cfg(feature = "url")]
fn links(options: &UrlOptions, html: &str, size: usize) -> Vec<String> {
    let (mut links, mut found) = (Links::with_options(options.clone()), Vec::new());
    for chunk in html.as_bytes().chunks(size).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => links.feed(chunk).unwrap(),
            None => links.close(),
        }
        found.extend(std::iter::from_fn(|| links.next_link().unwrap()));
    }
    assert!(links.is_finished());
    found
}

/// The URLs of a page, which must be the same at any chunking and from `Links`,
/// with positions that fit their spans.
#[track_caller]
fn found(options: UrlOptions, html: &str) -> Vec<FoundUrl> {
    let whole = in_chunks(&options, html, usize::MAX);
    for size in [1, 7] {
        assert_eq!(in_chunks(&options, html, size), whole, "{html:?}");
    }
    #[cfg(feature = "url")]
    for size in [1, usize::MAX] {
        let hyperlinks = whole.iter().filter(|it| it.kind() == UrlKind::Link).map(FoundUrl::url);
        assert_eq!(links(&options, html, size), Vec::from_iter(hyperlinks), "{html:?}");
    }
    for url in &whole {
        let mut position = Position::new();
        position.advance(&html.as_bytes()[..url.span().start as usize]);
        assert_eq!(url.position(), position, "{html:?}");
    }
    whole
}

fn urls(options: UrlOptions, html: &str) -> Vec<String> {
    found(options, html).iter().map(|found| found.url().into()).collect()
}

#[test]
fn every_kind_of_attribute_is_read() {
    let html = "<link rel=preload imagesrcset='a 1x,b,c 2x'><META HTTP-EQUIV=Refresh CONTENT='0; URL=d'>\r\n\
        <form action=e><button formaction=f>é</button></form><video poster=g><source src=' h '></video>\n\
        <a ping='i j' href='k?1&amp;2'></a><img srcset='l?&amp; 1x, m'><object data=n></object>\
        <svg><use xlink:href=#o /></svg><template><q cite=p></template>\
        <div data=x action=x src=''><meta content='0;x'><script><a href=x></script>";
    let found = found(UrlOptions::new(), html);
    let lines = found.iter().map(|it| format!("{} {} {}", it.element(), it.attribute(), it.url()));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"), @r"
    link imagesrcset a
    link imagesrcset b,c
    meta content d
    form action e
    button formaction f
    video poster g
    source src h
    a ping i
    a ping j
    a href k?1&2
    img srcset l?&
    img srcset m
    object data n
    use xlink:href #o
    q cite p
    ");
    for url in &found {
        let span = url.span().start as usize..url.span().end as usize;
        assert_eq!(unescape_attribute(&html[span]), url.url());
        assert_eq!(url.kind() == UrlKind::Link, url.url() == "k?1&2");
        assert_eq!(url.rel(), (url.element() == "link").then_some("preload"));
    }
}

#[test]
fn a_list_whose_separators_are_references_spans_its_whole_value() {
    let found = found(UrlOptions::new(), "<img srcset=a&#32;1x,b>");
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| (it.url(), it.span()))),
        [("a", 12..22), ("b", 12..22)]
    );
}

#[test]
fn a_refresh_is_read_as_the_standard_says() {
    for (content, expected) in [
        ("5;url=a b", Some("a b")),
        (" .5 , URL = 'a'b", Some("a")),
        ("0 urla", Some("urla")),
        ("0;'a", Some("a")),
        ("5", None),
        ("5x;url=a", None),
        ("url=a", None),
    ] {
        let html = format!("<meta http-equiv=refresh content=\"{content}\">");
        assert_eq!(urls(UrlOptions::new(), &html), Vec::from_iter(expected), "{content}");
    }
}

#[test]
fn links_have_their_visible_text() {
    let html = "<a href=1> a<h3>b</h3><i hidden>x</i><img src=2 alt=x></a><a href=3><img alt=' c\nd'></a>\
        <area href=4 alt=e><p hidden><a href=5>f<p>x</a><a href=6>g<table><td><a href=7>h";
    let found = found(UrlOptions::new(), html);
    let texts: Vec<_> = found.iter().map(|found| found.text().unwrap_or("-")).collect();
    assert_eq!(texts, ["a b", "-", "c d", "e", "f", "g", "h"]);
}

#[test]
fn a_link_that_never_ends_holds_nothing_back_for_long() {
    for filler in ["é word", "<img src=b>"] {
        let mut urls = Urls::new();
        urls.feed(format!("<a href=a>{}", filler.repeat(2000))).unwrap();
        assert!(urls.next_url().unwrap().unwrap().text().unwrap().len() <= 1024);
    }
}

#[test]
fn targets_come_on_request() {
    let html = "<h1 id=a><a name=b href=#a></a><input name=x id=''><template><p id=x></template>";
    assert_eq!(urls(UrlOptions::new(), html), ["#a"]);
    let kinds = found(UrlOptions::new().targets(true), html);
    let kinds: Vec<_> = kinds.iter().map(|found| (found.kind(), found.url())).collect();
    assert_eq!(kinds, [(UrlKind::Target, "#a"), (UrlKind::Target, "#b"), (UrlKind::Link, "#a")]);

    let html = "<p id='a '><p id='a\tb'><p id=' a b'>";
    assert_eq!(urls(UrlOptions::new().targets(true), html), ["#a%20", "#a%09b", "# a b"]);
}

#[cfg(feature = "url")]
#[test]
fn urls_resolve_against_the_base_and_the_address() {
    let at = || UrlOptions::new().base_url("http://h/p/q".parse().unwrap());
    let resolve = || UrlOptions::new().resolve(true);
    let long = format!("<base href=/{}/><a href=a>", "x".repeat(3000));
    for (options, html, expected) in [
        (
            at(),
            "<link href=a><base><base href=b/><base href=/c/><a href=d>",
            "http://h/p/b/a http://h/p/b/ http://h/c/ http://h/p/b/d",
        ),
        (at(), "<a href=a></a><base href=/b/><a href=c>", "http://h/p/a http://h/b/ http://h/b/c"),
        (at(), "<template><base href=/b/></template><a href=a>", "http://h/b/ http://h/p/a"),
        (at(), "<base href=data:/b/><a href=a><a href=//[>", "data:/b/ http://h/p/a //["),
        (at().targets(true), "<base href=/b/><p id='é'>", "http://h/b/ http://h/p/q#%C3%A9"),
        (resolve(), "<base href=http://i/><a href=a>", "http://i/ http://i/a"),
        (resolve(), "<base href=/b/><a href=a>", "/b/ a"),
    ] {
        assert_eq!(urls(options, html).join(" "), expected, "{html}");
    }
    let link = found(at(), &long).pop().unwrap();
    assert_eq!((link.url(), link.unresolved()), ("a", "a"));
}

#[cfg(feature = "url")]
#[test]
fn links_come_before_a_limit_and_after_a_late_base() {
    let options = UrlOptions::new().base_url("http://h/".parse().unwrap()).late_base(usize::MAX);
    assert_eq!(links(&options, "<a href=a></a><base href=/b/>", 1), ["http://h/b/a"]);
    let mut links = Links::with_options(options.stream(StreamOptions::new().max_depth(8)));
    links.feed(format!("<a href=a>b{}", "<div>".repeat(9))).unwrap();
    assert_eq!(links.next_link().unwrap().unwrap(), "http://h/a");
    assert!(matches!(links.next_link(), Err(Error::DepthLimit { .. })));
}

#[test]
fn each_list_has_its_own_separators() {
    let html = "<a ping='/q, /r,s'></a><applet archive='a.jar,b.jar, c.jar d.jar'>";
    assert_eq!(urls(UrlOptions::new(), html), ["/q,", "/r,s", "a.jar", "b.jar", "c.jar", "d.jar"]);
}

#[test]
fn a_long_rel_is_cut_only_in_a_list() {
    let rel = "x ".repeat(200) + "nofollow";
    let found = found(UrlOptions::new(), &format!("<a rel='{rel}' href=a ping=b>"));
    assert_eq!([found[0].rel(), found[1].rel()], [Some(&*rel), Some(&rel[..256])]);
}

#[test]
fn a_limit_fails_after_the_urls_before_it() {
    let mut urls = Urls::with_options(UrlOptions::new().stream(StreamOptions::new().max_depth(8)));
    urls.feed(format!("<a href=a>b{}", "<div>".repeat(9))).unwrap();
    assert_eq!(urls.next_url().unwrap().unwrap().text(), Some("b"));
    assert!(matches!(urls.next_url(), Err(Error::DepthLimit { .. })));
}

#[test]
fn chunking_never_shows_in_soup() {
    let mut rng = fastrand::Rng::with_seed(16);
    let mut count = 0;
    for _ in 0..3000 {
        let html = [(); 3].map(|()| soup::text(&mut rng, 8)).join("<a id=a href='b\r\nc'>");
        count += found(UrlOptions::new().targets(true), &html).len();
    }
    assert!(count > 3000, "{count}");
}
