//! A selector on a stream against the same on a tree. The first line is the selector.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/events.rs"]
mod events;
mod split;

use std::slice;

use libfuzzer_sys::fuzz_target;
use split::split;
use tagstream::select::{Matches, Selector, SelectorErrorKind, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document, Element, Node};

/// Whether what comes later can change `:checked` or `:lang()`, which a stream is known to miss.
fn has_later_state(document: &Document<'_>) -> bool {
    let is_radio =
        |node: Node<'_>| node.attr("type").is_some_and(|it| it.eq_ignore_ascii_case("radio"));
    document.root().descendants().any(|node| is_radio(node) || node.attr("http-equiv").is_some())
}

fuzz_target!(|data: &[u8]| {
    let [first, second, input @ ..] = data else { return };
    let input = String::from_utf8_lossy(&input[..input.len().min(4096)]);
    let Some((source, html)) = input.split_once('\n') else { return };
    let selector = match Selector::parse(source) {
        Ok(selector) => selector,
        Err(error) => {
            assert!(error.offset().is_none_or(|offset| offset <= source.len()));
            return assert!(error.to_string().len() <= 200 + 10 * source.len());
        }
    };
    let unflattened = tree::Options::new().max_depth(usize::MAX);
    let Some(document) = bounds::parse(&unflattened, html) else { return };
    let expected: Vec<Element<'_>> = document.select(&selector).collect();
    let one_by_one =
        document.select(&"*".parse().unwrap()).filter(|it| it.matches(&selector)).count();
    // To `matches`, `:scope` is the element that is asked.
    assert!(
        one_by_one == expected.len()
            || source.to_lowercase().contains("scope")
            || source.contains(['\\', '&'])
    );

    let (selectors, options) =
        (slice::from_ref(&selector), StreamOptions::new().node_budget(f64::MAX));
    let mut matches = match Matches::with_options(selectors, options.clone()) {
        Ok(matches) => matches,
        Err(error) => return assert_eq!(error.kind(), SelectorErrorKind::LookAhead),
    };
    let mut subtrees = Subtrees::with_options(selectors, options.clone()).unwrap();
    let (mut spans, mut contents) = (Vec::new(), Vec::new());
    for chunk in split(html.as_bytes(), [*first, *second]).into_iter().map(Some).chain([None]) {
        if let Some(chunk) = chunk {
            matches.feed(chunk).and(subtrees.feed(chunk)).unwrap();
        } else {
            matches.close();
            subtrees.close();
        }
        while let Some(found) = matches.next_match().unwrap() {
            spans.push(found.element().span().map(|span| span.start as usize..span.end as usize));
        }
        while let Some(found) = subtrees.next_subtree().unwrap() {
            let node = found.element().node();
            assert!(node.descendants().count() <= bounds::max_nodes(html));
            contents.push(node.to_html());
        }
    }
    assert_eq!(spans.len(), contents.len());

    let is_as_inserted = events::stream(&options, [html.as_bytes()]).changes.is_empty()
        && events::check(&options, &document, &[html.as_bytes()]).is_empty();
    if is_as_inserted && !has_later_state(&document) {
        assert_eq!(spans, Vec::from_iter(expected.iter().map(|it| it.node().span())));
        assert_eq!(contents, Vec::from_iter(expected.iter().map(|it| it.node().to_html())));
    }
});
