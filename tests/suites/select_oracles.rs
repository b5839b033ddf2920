//! Selectors that Chromium makes from each real page, against its matches. `.ci/run` leaves these out.

use serde_json::{Value, json};
use tagstream::{encoding, tree};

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
