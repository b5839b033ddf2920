//! The sanitizer against its reference, on the tree suite's inputs and on real pages.

use serde_json::json;
use tagstream::sanitize::Policy;

use crate::common::reference;
use crate::data::{self, Tally};

#[test]
#[ignore = "needs the suites"]
fn tree_suite_inputs_match_the_reference() {
    let cases = crate::tree::cases();
    for rules in reference::ALL {
        let plan = rules.plan();
        for case in &cases {
            rules.check(&plan, &case.input).unwrap();
        }
    }
}

#[test]
#[ignore = "needs the suites"]
fn pages_match_the_reference_and_stay_clean() {
    let pages = data::pages();
    let mut tally = Tally::default();
    for rules in reference::ALL {
        let plan = rules.plan();
        for (name, page) in &pages {
            let clean = rules.check(&plan, page).unwrap();
            if rules.keeps_tables_whole() {
                tally.record(plan.sanitize(&clean).unwrap() == clean, (name, rules));
            }
        }
    }
    tally.require_all("pages unchanged by a second cleaning");
}

#[test]
#[ignore = "needs the suites"]
fn reported_cases() {
    if data::lacks("suites/reports") {
        return;
    }
    for case in data::reports("sanitize").into_iter().chain(data::jobs("sanitize")) {
        let policy = match &case["flags"] {
            flags if flags.is_null() => Policy::new(),
            flags if *flags == json!(["--preset", "markdown"]) => Policy::markdown(),
            flags => panic!("no policy is known for {flags}"),
        };
        let clean = policy.build().unwrap().sanitize(case["input"].as_str().unwrap()).unwrap();
        for (list, is_wanted) in [("keeps", true), ("drops", false)] {
            for part in case["expect"][list].as_array().unwrap() {
                assert_eq!(
                    clean.contains(part.as_str().unwrap()),
                    is_wanted,
                    "{part} in {clean:?}"
                );
            }
        }
    }
}

#[cfg(all(feature = "css", feature = "url"))]
#[test]
#[ignore = "needs the suites"]
fn pages_and_tree_suite_inputs_stay_within_the_presets() {
    let pages = data::pages().into_iter().map(|(_, page)| page);
    let inputs: Vec<_> =
        pages.chain(crate::tree::cases().into_iter().map(|case| case.input)).collect();
    for audit in crate::common::audit::all() {
        inputs.iter().for_each(|html| drop(audit.check(html)));
    }
}

/// Markdown can link to any scheme, so the examples' made-up ones are added.
#[cfg(all(feature = "css", feature = "url"))]
#[test]
#[ignore = "needs the suites"]
fn markdown_examples_come_through_the_preset_whole() {
    if data::lacks("suites/markdown") {
        return;
    }
    let made_up = ["a+b+c", "localhost", "made-up-scheme"];
    let plan = Policy::markdown().prefix_ids("").add_url_schemes(made_up).build().unwrap();
    let cases =
        data::json_lines(&std::fs::read(data::path("suites/markdown/cases.jsonl")).unwrap());
    for case in &cases {
        crate::common::audit::assert_kept_whole(&plan, case["html"].as_str().unwrap());
    }
    assert_eq!(cases.len(), 592);
}
