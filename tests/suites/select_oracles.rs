//! Selectors that Chromium makes from each real page, against its matches. `.ci/run` leaves these out.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::tree::Document;
use tagstream::{encoding, tree};

use crate::common::events::{self, LaterChange};
use crate::common::selectors as random;
use crate::data::{self, Tally};
use crate::{oracles, select};

/// Each page as a case of the selector suite, with 100 selectors.
fn generated(forward: bool) -> Vec<Value> {
    let files = ["pages", "old-pages"].into_iter().flat_map(|folder| data::files(folder, "html"));
    let case = |((name, bytes), seed): ((String, Vec<u8>), u32)| {
        let input = encoding::decode(&bytes).into_text();
        json!({"id": name, "input": input, "generate": 100, "seed": seed, "forward": forward})
    };
    answered(files.zip(1..).map(case).collect())
}

fn answered(mut cases: Vec<Value>) -> Vec<Value> {
    let answers = oracles::run("node", "oracles/browser_query.mjs", &[], &cases);
    assert_eq!(answers.len(), cases.len());
    for (case, mut answer) in cases.iter_mut().zip(answers) {
        case["selectors"] = answer["selectors"].take();
        case["matches"] = answer["matches"].take();
    }
    cases
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_selects_as_our_tree_does() {
    let mut tally = Tally::default();
    for case in [false, true].into_iter().flat_map(generated) {
        let document = tree::parse(case["input"].as_str().unwrap()).unwrap();
        select::check_tree(&document, &case, &mut tally);
    }
    tally.require_all("generated selectors on trees");
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_agrees_on_nested_selectors() {
    let mut rng = fastrand::Rng::with_seed(14);
    let case = |_| {
        let selectors: Vec<String> = (0..100).map(|_| random::any(&mut rng)).collect();
        json!({"input": random::page(&mut rng), "selectors": selectors})
    };
    let mut tally = Tally::default();
    for mut case in answered((0..500).map(case).collect()) {
        case["id"] = case["input"].clone();
        let document = tree::parse(case["input"].as_str().unwrap()).unwrap();
        select::check_tree(&document, &case, &mut tally);
    }
    tally.require_all("nested selectors on soup");
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_selects_as_our_stream_does() {
    let mut causes = BTreeMap::new();
    for case in generated(true) {
        let html = case["input"].as_str().unwrap();
        let document = tree::parse(html).unwrap();
        let all = select::all_elements(&document);
        let selectors: Vec<Selector> =
            select::answers(&case).map(|(source, _)| source.parse().unwrap()).collect();
        let found = select::on_stream(html, &selectors, 4096);
        for ((source, expected), found) in select::answers(&case).zip(found) {
            let is_same = found == select::identities(&all, expected);
            let changes = if is_same { Vec::new() } else { trace(&document, source, found.len()) };
            *causes.entry(changes).or_insert(0) += 1;
        }
    }
    println!(
        "generated selectors on streams, by the later changes that make them differ: {causes:?}"
    );
    assert!(causes.contains_key(&Vec::new()));
}

/// The later changes that explain why a stream found `count` other elements than Chromium.
fn trace(document: &Document<'_>, source: &str, count: usize) -> Vec<LaterChange> {
    let html = document.source();
    let changes = events::check(&StreamOptions::new(), document, &[html.as_bytes()]);
    assert!(!changes.is_empty(), "{source} differs with no later change");
    // Without the change, a tree must agree with the stream. Foster parenting is in every tree.
    if !changes.contains(&LaterChange::FosterParenting) {
        let unchanged = select::as_inserted(html);
        assert_eq!(unchanged.select(&source.parse().unwrap()).count(), count, "{source}");
    }
    changes
}
