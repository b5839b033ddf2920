//! Structure on a stream.

use insta::assert_snapshot;
use tagstream::stream::{Error, Event, Namespace, Stream, StreamOptions};

use crate::common::events;

fn in_body() -> StreamOptions {
    StreamOptions::new().context(Namespace::Html, "body")
}

/// The events as markup, with `?` on each tag that the author did not write.
fn outline(options: StreamOptions, html: &str) -> Result<String, Error> {
    let (mut stream, mut out) = (Stream::with_options(options), String::new());
    stream.feed(html)?;
    stream.close();
    let mark = |is_written| if is_written { "" } else { "?" };
    while let Some(event) = stream.next_event()? {
        out += &match event {
            Event::StartElement(e) => format!("<{}{}>", e.name(), mark(!e.is_implied())),
            Event::EndElement(e) => format!("</{}{}>", e.name(), mark(e.end_tag().is_some())),
            Event::Characters(text) => text.text().into_owned(),
            other => format!("[{other}]"),
        };
    }
    Ok(out)
}

#[test]
fn what_the_author_left_out_is_implied_and_marked() {
    assert_snapshot!(
        outline(StreamOptions::new(), "\u{FEFF}<title>a</title><table><td>b</x></table><h1>c</h2>").unwrap(),
        @"<html?><head?><title>a</title></head?><body?><table><tbody?><tr?><td>b</td?></tr?></tbody?></table><h1>c</h1></body?></html?>"
    );
    assert_snapshot!(outline(in_body(), "<p><b>a<p>b</b><X-Y>").unwrap(), @"<p><b>a</b?></p?><p><b?>b</b><x-y></x-y?></p?>");
}

#[test]
fn an_element_that_has_left_the_stack_is_still_an_ancestor() {
    assert_snapshot!(outline(in_body(), "<form><div></form><p></div>a").unwrap(), @"<form><div><p></p?></div></form>a");
}

#[test]
fn nodes_after_the_head_or_body_wait_for_their_place() {
    assert_snapshot!(
        outline(StreamOptions::new(), "<head></head> <meta></body><!--a--></html><!--b-->c").unwrap(),
        @r#"<html?><head><meta></meta?></head> <body?>c</body?>[Comment "a"]</html?>[Comment "b"]"#
    );
    let many =
        outline(StreamOptions::new(), &format!("</body>{}a", "<!---->".repeat(5000))).unwrap();
    assert_eq!(many.matches("[Comment").count(), 5000);
    assert!(many.contains("]a</body?>"), "past their limit, they come out early");
}

#[test]
fn a_copy_around_past_content_starts_when_it_gains_more() {
    assert_snapshot!(outline(in_body(), "<b><i><p>a</b>b</p>c").unwrap(), @"<b><i><p>ab</p></i?></b><i?>c</i?>");
}

#[test]
fn it_is_exact_where_self_steering_guesses() {
    assert_snapshot!(outline(in_body(), "<svg></div><style><g/>").unwrap(), @"<svg><style><g></g?></style?></svg?>");
    assert_snapshot!(outline(in_body(), "<x><svg></x><style><g/>").unwrap(), @"<x><svg></svg?></x><style><g/></style?>");
}

#[test]
fn events_may_be_left_for_after_the_next_feed() {
    let html = "<ul class=a><li id=b>c<!--d--><li>e</ul>".repeat(40);
    let (mut stream, mut told) = (Stream::new(), events::Told::default());
    for chunk in html.as_bytes().chunks(23) {
        stream.feed(chunk).unwrap();
        stream.next_event().unwrap().into_iter().for_each(|event| told.record(event));
    }
    stream.close();
    while let Some(event) = stream.next_event().unwrap() {
        told.record(event);
    }
    assert_eq!(told, events::stream(&StreamOptions::new(), [html.as_bytes()]));
}

#[test]
fn each_limit_is_an_error_that_names_it() {
    let deep = || in_body().max_depth(10);
    assert!(outline(deep(), &"<div>".repeat(10)).is_ok());
    for html in
        ["<div>".repeat(11), "<form><div></form>".repeat(6), "<table><object></table>".repeat(12)]
    {
        let error = outline(deep(), &html).unwrap_err();
        assert!(matches!(error, Error::DepthLimit { limit: 10, .. }), "{html}");
        assert!(error.to_string().contains("max_depth"));
    }
    for html in [format!("<a href='{}", "x".repeat(200)), format!("<table>{}", " </>".repeat(200))]
    {
        let error = outline(in_body().max_held(100), &html).unwrap_err();
        assert!(matches!(error, Error::HoldLimit { limit: 100, .. }), "{html}");
        assert!(error.to_string().contains("max_held"));
    }
    let copies = format!("<p><b title={}>{}", "x".repeat(10_000), "<p>x".repeat(500));
    assert!(outline(in_body(), &copies).unwrap_err().to_string().contains("node_budget"));
    assert!(outline(in_body().node_budget(200.0), &copies).is_ok());
}

#[test]
fn a_failed_stream_stays_failed() {
    let mut stream = Stream::with_options(in_body().max_depth(1));
    stream.feed("<p><b>a").unwrap();
    assert_eq!(stream.next_event().unwrap().unwrap().to_string(), "StartElement p");
    let error = stream.next_event().unwrap_err();
    assert_eq!((stream.next_event().unwrap_err(), stream.feed("b")), (error, Err(error)));
}

#[test]
fn unknown_names_survive_the_sweeping_of_closed_ones() {
    let closed: String = (0..2000).map(|i| format!("<x-{i}></x-{i}>")).collect();
    let told = outline(in_body(), &format!("<x-outer>{closed}</x-5>a</x-outer>b")).unwrap();
    assert_eq!(told, format!("<x-outer>{closed}a</x-outer>b"));
}

#[cfg(feature = "tree")]
mod beside_the_tree {
    use std::collections::BTreeMap;

    use tagstream::tree::{Options, Parser};

    use super::*;
    use crate::common::soup;

    fn options(rng: &mut fastrand::Rng) -> (Options, StreamOptions) {
        let scripting = rng.bool();
        let both = (Options::new().scripting(scripting), StreamOptions::new().scripting(scripting));
        match ["td", "table", "select", "template", "html"].get(rng.usize(..12)) {
            Some(name) => {
                (both.0.context(Namespace::Html, name), both.1.context(Namespace::Html, name))
            }
            None => both,
        }
    }

    #[test]
    fn events_at_any_chunking_are_the_trees_but_for_later_changes() {
        let (mut rng, mut counts) = (fastrand::Rng::with_seed(13), BTreeMap::new());
        for _ in 0..6000 {
            let ((tree, stream), html) = (options(&mut rng), soup::text(&mut rng, 40));
            let chunks = soup::split(&mut rng, html.as_bytes());
            let changes = events::check(&stream, &tree.parse(&html).unwrap(), &chunks);
            *counts.entry(changes.first().copied()).or_insert(0) += 1;
        }
        println!("soup by its first later change: {counts:?}");
        assert!(counts[&None] > 4800 && counts.len() >= 4, "{counts:?}");
    }

    #[test]
    fn ancestors_are_the_doms_at_the_moment_of_insertion() {
        let mut rng = fastrand::Rng::with_seed(14);
        for _ in 0..3000 {
            let ((tree, options), html) = (options(&mut rng), soup::text(&mut rng, 40));
            let mut stream = Stream::with_options(options);
            stream.feed(&html).unwrap();
            while let Some(event) = stream.next_event().unwrap() {
                let Event::StartElement(element) = event else { continue };
                let Some(span) = element.span() else { continue };
                let so_far = tree.parse(&html[..span.end as usize]).unwrap();
                let span = Some(span.start as usize..span.end as usize);
                let node = so_far.root().descendants().find(|node| node.span() == span).unwrap();
                let expected: Vec<_> = node.ancestors().filter_map(|node| node.name()).collect();
                assert_eq!(events::path(element.ancestors()), expected, "{:?}", so_far.source());
            }
        }
    }

    #[test]
    fn a_document_from_chunks_is_the_whole_ones() {
        let mut rng = fastrand::Rng::with_seed(15);
        for _ in 0..3000 {
            let ((options, _), bytes) = (options(&mut rng), soup::bytes(&mut rng, 40));
            let mut parser = Parser::with_options(options.clone());
            soup::split(&mut rng, &bytes)
                .into_iter()
                .try_for_each(|chunk| parser.feed(chunk))
                .unwrap();
            let (html, chunked) = (String::from_utf8_lossy(&bytes), parser.finish().unwrap());
            let [ours, whole] = [&chunked, &options.parse(&html).unwrap()].map(|document| {
                let spans =
                    document.root().descendants().map(|node| (node.span(), node.outer_span()));
                (
                    document.source().to_owned(),
                    document.root().dump().to_string(),
                    spans.collect::<Vec<_>>(),
                )
            });
            assert_eq!(ours, whole);
        }
    }
}

#[cfg(all(feature = "tree", feature = "tokio", feature = "futures"))]
#[tokio::test]
async fn every_reader_feeds_a_stream_or_builds_a_document() {
    use tagstream::io::{FuturesReader, Reader, TokioReader};
    use tagstream::tree;

    let page = [&b"<meta charset=koi8-r>"[..], &b"<p>\xC4\xC1".repeat(20_000)].concat();
    let (expected, options) =
        (tree::parse_bytes(&page).unwrap().into_owned(), tree::Options::new());
    assert_eq!(expected.root().text(), "да".repeat(20_000));
    for document in [
        Reader::new(&page[..]).read_document(&options),
        TokioReader::new(&page[..]).read_document(&options).await,
        FuturesReader::new(&page[..]).read_document(&options).await,
    ] {
        assert!(document.unwrap().to_html() == expected.to_html());
    }

    let task = tokio::spawn(async move {
        let (mut reader, mut stream, mut count) = (TokioReader::new(&page[..]), Stream::new(), 0);
        while reader.feed(&mut stream).await.unwrap() {
            while let Some(event) = stream.next_event().unwrap() {
                tokio::task::consume_budget().await;
                count += usize::from(!event.to_string().is_empty());
            }
        }
        count
    });
    assert_eq!(task.await.unwrap(), expected.events().count());
}
