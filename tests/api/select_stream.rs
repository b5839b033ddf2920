//! Selectors on streams, against the same selectors on trees.

use tagstream::select::{
    MarkedStream, Match, Matches, Select, Selector, SelectorError, SelectorErrorKind, Subtree,
    Subtrees,
};
use tagstream::stream::{Error, Event, Namespace, StreamOptions};
use tagstream::tree;

use crate::common::selectors as random;

fn selectors(sources: &[&str]) -> Vec<Selector> {
    sources.iter().map(|source| source.parse().unwrap()).collect()
}

/// Each match's HTML, and the selectors that it matches.
fn on_stream(mut subtrees: Subtrees, html: &str, chunk_len: usize) -> Vec<(String, Vec<usize>)> {
    let mut all = Vec::new();
    for chunk in html.as_bytes().chunks(chunk_len).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => subtrees.feed(chunk).unwrap(),
            None => subtrees.close(),
        }
        while let Some(found) = subtrees.next_subtree().unwrap() {
            let (node, copy) = (found.element().node(), found.to_document());
            let copied = copy.root().first_child().unwrap();
            assert_eq!(copied.dump().to_string(), node.dump().to_string());
            all.push((node.to_html(), found.selectors().to_vec()));
        }
    }
    all
}

fn on_tree(selectors: &[Selector], html: &str) -> Vec<(String, Vec<usize>)> {
    let document = tree::parse(html).unwrap();
    let matches: Vec<Vec<_>> =
        selectors.iter().map(|it| document.select(it).map(|it| it.node()).collect()).collect();
    let described = document.root().descendants().map(|node| {
        let indices = (0..matches.len()).filter(|&index| matches[index].contains(&node));
        (node.to_html(), indices.collect::<Vec<_>>())
    });
    described.filter(|(_, indices)| !indices.is_empty()).collect()
}

#[test]
fn streams_match_what_trees_do() {
    let (mut rng, mut found) = (fastrand::Rng::with_seed(14), 0);
    for _ in 0..500 {
        // Enough of them that their marks and rules fill more than one word.
        let selectors: Vec<Selector> =
            (0..rng.usize(1..30)).map(|_| random::forward(&mut rng).parse().unwrap()).collect();
        let html = random::page(&mut rng);
        let streamed = on_stream(Subtrees::new(&selectors).unwrap(), &html, rng.usize(1..100));
        assert_eq!(streamed, on_tree(&selectors, &html), "{selectors:?} on {html:?}");
        found += streamed.len();
    }
    assert!(found > 2_500, "{found}");
}

#[test]
fn a_name_with_one_attribute_test_matches_alone_and_beside_any_other_selector() {
    const SOURCES: &[&str] =
        &["a[href]", "a.x", "p#y", "a[href], p.x", "a", ".x", "p a[href]", "a.x > b", "template.x"];
    let html = "<p id=y><a class=x href=1><b></b></a><a id=href></a><p class=X>\
        <template class=x><a href=2></a></template><svg><a class=x href=3 /></svg>";
    for (first, second) in SOURCES.iter().flat_map(|a| SOURCES.iter().map(move |b| (*a, *b))) {
        for selectors in [selectors(&[first]), selectors(&[first, second])] {
            let streamed = on_stream(Subtrees::new(&selectors).unwrap(), html, 7);
            assert!(!streamed.is_empty(), "{selectors:?}");
            assert_eq!(streamed, on_tree(&selectors, html), "{selectors:?}");
        }
    }
}

#[test]
fn what_a_table_moves_out_is_placed_as_in_a_tree() {
    let html = "<div>a<table>b<tr><td>c</td>d<p>e<!--x--></p><!--y--></tr>f</table>g</div>";
    for source in ["div", "table", "tr", "div > p"] {
        let selectors = selectors(&[source]);
        assert_eq!(
            on_stream(Subtrees::new(&selectors).unwrap(), html, 1),
            on_tree(&selectors, html)
        );
    }
    let both = on_stream(Subtrees::new(&selectors(&["tr", "p"])).unwrap(), html, 1);
    assert_eq!(
        both,
        [("<tr><td>c</td><!--y--></tr>".into(), vec![0]), ("<p>e<!--x--></p>".into(), vec![1])]
    );
}

#[test]
fn a_match_comes_with_its_start_tag_and_a_subtree_with_its_end() {
    let selectors = selectors(&["p", "input:not(:checked)", "div > .a"]);
    let (mut matches, mut subtrees) =
        (Matches::new(&selectors).unwrap(), Subtrees::new(&selectors).unwrap());
    let start = "<input type=radio checked><div><p class=A><b class=B>x";
    matches.feed(start).unwrap();
    let found = matches.next_match().unwrap().unwrap();
    assert_eq!([0, 1, 2, 3].map(|index| found.is_match(index)), [true, false, true, false]);
    assert!(found.element().parent().unwrap().is("div"));

    subtrees.feed(start).unwrap();
    assert!(subtrees.next_subtree().unwrap().is_none());
    subtrees.feed("</div>").unwrap();
    let found = subtrees.next_subtree().unwrap().unwrap();
    assert_eq!((found.span(), found.element().node().span()), (Some(31..42), None));
    // The page has no doctype, so the subtree is in quirks mode too.
    assert_eq!(found.element().select_first(&".b".parse().unwrap()).unwrap().text(), "x");
}

#[test]
fn options_reach_the_subtrees() {
    let options = StreamOptions::new().context(Namespace::Html, "tr").scripting(true);
    let cells = Subtrees::with_options(&selectors(&["td + td"]), options).unwrap();
    let found = on_stream(cells, "<td>a<td><noscript><b>&</noscript>", 3);
    assert_eq!(found, [("<td><noscript><b>&</noscript></td>".into(), vec![0])]);
}

#[test]
fn the_hold_limit_is_on_each_match() {
    let options = StreamOptions::new().max_held(1_000);
    let html = "<ul>".to_owned() + &"<li>Tea".repeat(1_000);
    let items = Subtrees::with_options(&selectors(&["li"]), options.clone()).unwrap();
    assert_eq!(on_stream(items, &html, 64).len(), 1_000);

    let mut lists = Subtrees::with_options(&selectors(&["ul"]), options).unwrap();
    lists.feed(&html).unwrap();
    let error = lists.next_subtree().unwrap_err();
    assert!(matches!(error, Error::HoldLimit { offset: 0, limit: 1_000, .. }));
    assert_eq!((lists.feed("</ul>"), lists.next_subtree().err()), (Err(error), Some(error)));
}

#[test]
fn every_type_can_cross_threads() {
    fn check<T: Send + Sync + std::fmt::Debug>() {}
    check::<(Selector, SelectorError, Select<'_, '_>, Matches, Match<'_>, Subtrees, Subtree<'_>)>();
}

#[test]
fn looking_ahead_is_refused_by_name() {
    for (source, part) in [
        ("h3:has(+ p)", ":has(+ p)"),
        ("ul > li:last-child a", ":last-child"),
        ("p:not(:is(:empty))", ":empty"),
        ("i:only-of-type", ":only-of-type"),
        (":nth-last-child(2 of p)", ":nth-last-child(2 of p)"),
        ("td:contains(Tea)", ":contains(\"Tea\")"),
        ("option:checked", ":checked"),
        ("input:is(:checked + *)", ":checked"),
    ] {
        let error = Matches::new(&selectors(&["a", source])).unwrap_err();
        assert_eq!(error.kind(), SelectorErrorKind::LookAhead);
        assert!(error.to_string().starts_with(&format!("`{part}` ")), "{error}");
    }
}

#[test]
fn events_are_marked_from_a_match_s_start_to_its_end() {
    let mut stream = MarkedStream::new(&selectors(&["li", ".a, b", "li + li"])).unwrap();
    let mut seen = String::new();
    for html in ["<li class=a><b>left open", "<ul><li class=a>1<b>2</b>3<li>4</ul>5"] {
        stream.reset();
        seen.clear();
        for byte in html.bytes() {
            stream.feed([byte]).unwrap();
            while let Some(marked) = stream.next_event().unwrap() {
                let within = Vec::from_iter((0..4).filter(|&index| marked.is_within(index)));
                match (marked.event(), marked.selectors()) {
                    (Event::Characters(text), []) => seen += &format!("{}{within:?} ", text.text()),
                    (Event::StartElement(_), all @ [_, ..]) => seen += &format!("<{all:?} "),
                    (Event::EndElement(_), all @ [_, ..]) => seen += &format!("{all:?}> "),
                    (_, all) => assert_eq!(all, [0; 0]),
                }
            }
        }
    }
    assert_eq!(seen, "<[0, 1] 1[0, 1] <[1] 2[0, 1] [1]> 3[0, 1] [0, 1]> <[0, 2] 4[0, 2] [0, 2]> ");
}

#[test]
fn each_selector_of_a_list_has_its_specificity() {
    let list: Selector = r#" a[b=","] > *, :is(#a, b):where(.c) ,/* , */ .a\,b:link, :nth-child(2 of p)"#.parse().unwrap();
    let each = Vec::from_iter(list.split().iter().map(Selector::specificity));
    assert_eq!(each, [(0, 1, 1), (1, 0, 0), (0, 2, 0), (0, 1, 1)]);
    assert_eq!(list.specificity(), (1, 0, 0));
}
