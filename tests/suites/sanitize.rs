//! The sanitizer against its reference, on the tree suite's inputs and on real pages.

use tagstream::sanitize::sanitize;

use crate::common::reference;
use crate::data::{self, Tally};

#[test]
#[ignore = "needs TAGSTREAM_SUITES"]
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
#[ignore = "needs TAGSTREAM_SUITES"]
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
#[ignore = "needs TAGSTREAM_SUITES"]
fn reported_cases() {
    let jobs = data::jobs("sanitize").into_iter().filter(|case| case["flags"].is_null());
    for case in data::reports("sanitize").into_iter().chain(jobs) {
        let clean = sanitize(case["input"].as_str().unwrap()).unwrap();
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
