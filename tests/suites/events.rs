//! A stream's events against the finished tree's, on the tree suite's inputs and on real pages.

use std::collections::BTreeMap;

use tagstream::stream::StreamOptions;
use tagstream::tree;

use crate::common::{events, soup};
use crate::data;

#[test]
#[ignore = "needs the suites"]
fn pages_stream_as_their_trees_but_for_later_changes() {
    let mut rng = fastrand::Rng::with_seed(13);
    for folder in ["pages", "old-pages"] {
        let mut counts = BTreeMap::new();
        for (_, bytes) in data::files(folder, "html") {
            let document = tree::parse_bytes(&bytes).unwrap();
            let chunks = soup::split(&mut rng, document.source().as_bytes());
            *counts.entry(events::check(&StreamOptions::new(), &document, &chunks)).or_insert(0) +=
                1;
        }
        println!("{folder}, by the later changes that make the stream differ: {counts:?}");
    }
}

#[test]
#[ignore = "needs the suites"]
fn tree_construction_inputs_stream_as_their_trees_but_for_later_changes() {
    let mut counts = BTreeMap::new();
    for case in crate::tree::cases() {
        let options = match data::context(case.context.as_deref()) {
            Some((namespace, name)) => StreamOptions::new().context(namespace, name),
            None => StreamOptions::new(),
        };
        let document = data::tree_options(case.context.as_deref()).parse(&case.input).unwrap();
        let bytes: Vec<_> = case.input.as_bytes().chunks(1).collect();
        *counts.entry(events::check(&options, &document, &bytes).first().copied()).or_insert(0) +=
            1;
    }
    println!("tree cases, by the first later change that makes the stream differ: {counts:?}");
}
