//! The Python dialect against CPython's recorded events.

use crate::common::{promises, python};
use crate::data::{self, Tally};

#[test]
#[ignore = "needs the suites"]
fn cpython_events() {
    if data::lacks("suites/cpython") {
        return;
    }
    let mut tally = Tally::default();
    for case in
        data::files("suites/cpython", "jsonl").iter().flat_map(|(_, bytes)| data::json_lines(bytes))
    {
        tally.record(python::agrees(&case, &case["events"]), case.to_string());
    }
    tally.require_all("CPython's events");
}

#[test]
#[ignore = "needs the suites"]
fn reported_cases() {
    if data::lacks("suites/reports") {
        return;
    }
    for case in data::reports("tokens") {
        assert!(python::agrees(&case, &case["expect"]["events"]), "{}", case["id"]);
    }
    for case in data::reports("unescape") {
        assert_eq!(case["expect"], *tagstream::unescape(case["input"].as_str().unwrap()));
    }
}

#[test]
#[ignore = "needs the suites"]
fn pages_keep_the_promises() {
    for (index, (_, page)) in data::pages().iter().enumerate() {
        let chunks: Vec<_> = page.as_bytes().chunks(1460).collect();
        promises::check(&promises::options(index as u8), &chunks);
    }
}
