//! Selectors that Chromium makes from each real page, against its matches. `.ci/run` leaves these out.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::{encoding, tree};

use crate::common::events;
use crate::data::{self, Tally};
use crate::{oracles, select};

/// Each page as a case of the selector suite, with 100 selectors.
fn generated(forward: bool) -> Vec<Value> {
    let files = ["pages", "old-pages"].into_iter().flat_map(|folder| data::files(folder, "html"));
    let case = |((name, bytes), seed): ((String, Vec<u8>), u32)| {
        let input = encoding::decode(&bytes).into_text();
        json!({"id": name, "input": input, "generate": 100, "seed": seed, "forward": forward})
    };
    let mut cases: Vec<Value> = files.zip(1..).map(case).collect();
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

/// A stream may only differ on a page whose events a later change sets apart from its tree. It must
/// then agree with the tree that those events make, which shows that the change is the whole cause.
#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_selects_as_our_stream_does() {
    let (mut tally, mut causes) = (Tally::default(), BTreeMap::new());
    for case in generated(true) {
        let html = case["input"].as_str().unwrap();
        let document = tree::parse(html).unwrap();
        let changes = events::check(&StreamOptions::new(), &document, &[html.as_bytes()]);
        let selectors: Vec<Selector> =
            select::answers(&case).map(|(source, _)| source.parse().unwrap()).collect();
        let found = select::on_stream(html, &selectors, 4096);
        let mut as_inserted = None;
        for ((source, expected), found) in select::answers(&case).zip(found) {
            let agrees = json!(found) == *expected;
            if !agrees {
                assert!(!changes.is_empty(), "{source} differs on {} for no reason", case["id"]);
                let as_inserted = as_inserted.get_or_insert_with(|| select::as_inserted(html));
                assert_eq!(
                    found,
                    select::on_tree(as_inserted, &source.parse().unwrap()),
                    "{source}"
                );
                *causes.entry(changes.clone()).or_insert(0) += 1;
            }
            tally.record(agrees, (&case["id"], source, &changes));
        }
    }
    println!("differences by their page's later changes: {causes:?}");
    tally.require(0.995, "generated selectors on streams");
}
