//! Selectors against Chromium's recorded answers.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};
use tagstream::select::{Matches, Selector};
use tagstream::tree::{self, Document};

use crate::data::{self, Tally};

/// Each selector of a case, and the positions among all elements of those that it matches.
pub fn answers(case: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let selectors = case["selectors"].as_array().unwrap().iter();
    selectors.map(|source| source.as_str().unwrap()).zip(case["matches"].as_array().unwrap())
}

pub fn check_tree(document: &Document<'_>, case: &Value, tally: &mut Tally) {
    let all = Selector::parse("*").unwrap();
    let positions: HashMap<_, _> =
        document.select(&all).map(|it| it.node().id()).zip(0..).collect();
    for (source, expected) in answers(case) {
        let found = Selector::parse(source).ok().map(|selector| {
            document.select(&selector).map(|it| positions[&it.node().id()]).collect::<Vec<u32>>()
        });
        tally.record(json!(found) == *expected, (&case["id"], source, &found, expected));
    }
}

/// The positions of the elements that each selector matches on one stream.
pub fn on_stream(html: &str, selectors: &[Selector], chunk_len: usize) -> Vec<Vec<u32>> {
    let all = [selectors, &["*".parse().unwrap()]].concat();
    let (mut matches, mut positions) = (Matches::new(&all).unwrap(), vec![Vec::new(); all.len()]);
    let mut position = 0;
    for chunk in html.as_bytes().chunks(chunk_len).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => matches.feed(chunk).unwrap(),
            None => matches.close(),
        }
        while let Some(found) = matches.next_match().unwrap() {
            found.selectors().iter().for_each(|&index| positions[index].push(position));
            position += 1;
        }
    }
    positions.pop();
    positions
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES"]
fn selectors_on_streams() {
    let (mut tally, mut refused) = (Tally::default(), 0);
    for case in cases() {
        for (source, expected) in answers(&case) {
            let Ok(selector) = Selector::parse(source) else { continue };
            let selectors = [selector];
            if Matches::new(&selectors).is_err() {
                let parts = ["last-", "only-", ":empty", ":has", ":checked"];
                assert!(parts.iter().any(|part| source.contains(part)), "{source}");
                refused += 1;
                continue;
            }
            let html = case["input"].as_str().unwrap();
            let found = [1, usize::MAX].map(|len| on_stream(html, &selectors, len).remove(0));
            tally
                .record(json!(found) == json!([expected, expected]), (&case["id"], source, &found));
        }
    }
    println!("{refused} selectors look ahead");
    tally.require_all("selectors on streams");
}

fn cases() -> Vec<Value> {
    data::json_lines(&fs::read(data::path("suites/selectors/cases.jsonl")).unwrap())
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES"]
fn selectors_on_trees() {
    let mut tally = Tally::default();
    for case in cases() {
        check_tree(&tree::parse(case["input"].as_str().unwrap()).unwrap(), &case, &mut tally);
    }
    tally.require_all("selectors on trees");
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES"]
fn reports() {
    let mut tally = Tally::default();
    for case in data::jobs("select") {
        let selector = Selector::parse(case["expect"]["selector"].as_str().unwrap()).unwrap();
        let document = tree::parse(case["input"].as_str().unwrap()).unwrap();
        let found: Vec<_> = document.select(&selector).map(|it| it.node().to_html()).collect();
        tally.record(json!(found) == case["expect"]["html"], (&case["id"], &found));
    }
    tally.require_all("select jobs");
}
