//! Selectors against Chromium's recorded answers.

use std::{fs, slice};

use serde_json::{Value, json};
use tagstream::select::{Matches, Selector, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document, Element};

use crate::common::events;
use crate::data::{self, Tally};

/// Each selector of a case, and the positions among all elements of those that it matches.
pub fn answers(case: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let selectors = case["selectors"].as_array().unwrap().iter();
    selectors.map(|source| source.as_str().unwrap()).zip(case["matches"].as_array().unwrap())
}

/// The positions of the elements that `selector` matches.
fn on_tree(document: &Document<'_>, selector: &Selector) -> Vec<u32> {
    let (all, mut matches) = ("*".parse().unwrap(), document.select(selector).peekable());
    let numbered = document.select(&all).zip(0..);
    let found =
        numbered.filter(|(element, _)| matches.next_if(|it| it.node() == element.node()).is_some());
    let positions = found.map(|(_, position)| position).collect();
    assert!(matches.next().is_none(), "{selector} finds elements out of order");
    positions
}

pub fn check_tree(document: &Document<'_>, case: &Value, tally: &mut Tally) {
    for (source, expected) in answers(case) {
        let found = Selector::parse(source).ok().map(|selector| on_tree(document, &selector));
        tally.record(json!(found) == *expected, (&case["id"], source, &found, expected));
    }
}

/// The page with each element where it was first inserted.
pub fn as_inserted(html: &str) -> Document<'static> {
    let mut subtrees = Subtrees::new(&[":root".parse().unwrap()]).unwrap();
    subtrees.feed(html).unwrap();
    subtrees.close();
    subtrees.next_subtree().unwrap().unwrap().to_document()
}

/// Where an element's start tag stands, if it has one, and its name. Unlike its position, this stays
/// the same when a later change adds another element.
pub type Identity = (Option<u64>, String);

/// The elements at `positions`, sorted.
pub fn identities(all: &[Element<'_>], positions: &Value) -> Vec<Identity> {
    let positions = positions.as_array().unwrap().iter();
    let mut identities: Vec<Identity> = positions
        .map(|position| all[position.as_u64().unwrap() as usize])
        .map(|it| (it.node().span().map(|span| span.start as u64), it.name().to_owned()))
        .collect();
    identities.sort();
    identities
}

pub fn all_elements<'d>(document: &'d Document<'_>) -> Vec<Element<'d>> {
    document.select(&"*".parse().unwrap()).collect()
}

/// The elements that each selector matches on one stream, sorted.
pub fn on_stream(html: &str, selectors: &[Selector], chunk_len: usize) -> Vec<Vec<Identity>> {
    let (mut matches, mut all) = (Matches::new(selectors).unwrap(), vec![vec![]; selectors.len()]);
    for chunk in html.as_bytes().chunks(chunk_len).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => matches.feed(chunk).unwrap(),
            None => matches.close(),
        }
        while let Some(found) = matches.next_match().unwrap() {
            let element = found.element();
            for &index in found.selectors() {
                all[index].push((element.span().map(|span| span.start), element.name().to_owned()));
            }
        }
    }
    all.iter_mut().for_each(|identities| identities.sort());
    all
}

#[test]
#[ignore = "needs the suites"]
fn selectors_on_streams() {
    if data::lacks("suites/selectors") {
        return;
    }
    let (mut tally, mut refused) = (Tally::default(), 0);
    for case in cases() {
        let html = case["input"].as_str().unwrap();
        let document = tree::parse(html).unwrap();
        let all = all_elements(&document);
        for (source, expected) in answers(&case) {
            let Ok(selector) = Selector::parse(source) else { continue };
            let selectors = [selector];
            if Matches::new(&selectors).is_err() {
                let parts = ["last-", "only-", ":empty", ":has", ":checked"];
                assert!(parts.iter().any(|part| source.contains(part)), "{source}");
                refused += 1;
                continue;
            }
            let expected = identities(&all, expected);
            let found = [1, usize::MAX].map(|len| on_stream(html, &selectors, len).remove(0));
            tally.record(
                found.iter().all(|found| *found == expected),
                (&case["id"], source, &found),
            );
        }
    }
    println!("{refused} selectors look ahead");
    tally.require_all("selectors on streams");
}

fn cases() -> Vec<Value> {
    data::json_lines(&fs::read(data::path("suites/selectors/cases.jsonl")).unwrap())
}

#[test]
#[ignore = "needs the suites"]
fn selectors_on_trees() {
    if data::lacks("suites/selectors") {
        return;
    }
    let mut tally = Tally::default();
    for case in cases() {
        check_tree(&tree::parse(case["input"].as_str().unwrap()).unwrap(), &case, &mut tally);
    }
    tally.require_all("selectors on trees");
}

#[test]
#[ignore = "needs the suites"]
fn reports() {
    if data::lacks("suites/reports") {
        return;
    }
    let mut tally = Tally::default();
    for case in data::jobs("select") {
        let selector = Selector::parse(case["expect"]["selector"].as_str().unwrap()).unwrap();
        let document = tree::parse(case["input"].as_str().unwrap()).unwrap();
        let found: Vec<_> = document.select(&selector).map(|it| it.node().to_html()).collect();
        tally.record(json!(found) == case["expect"]["html"], (&case["id"], &found));
    }
    tally.require_all("select jobs");
}

/// Pages with a later change are counted and left out.
#[test]
#[ignore = "needs the suites"]
fn subtrees_of_pages_read_as_in_their_trees() {
    let selector = Selector::parse("title, p, a, li, tr, td, code, svg, option, script").unwrap();
    let read = |element: Element<'_>| (element.node().to_html(), element.node().visible_text());
    let (mut tally, mut changed) = (Tally::default(), 0);
    for (name, html) in data::pages() {
        let document = tree::parse(&html).unwrap();
        let root = document.root().children().find(|node| node.is("html")).unwrap();
        if as_inserted(&html).to_html() != root.to_html() {
            assert!(
                !events::check(&StreamOptions::new(), &document, &[html.as_bytes()]).is_empty(),
                "{name}"
            );
            changed += 1;
            continue;
        }
        let mut found = Vec::new();
        let mut subtrees = Subtrees::new(slice::from_ref(&selector)).unwrap();
        subtrees.feed(&html).unwrap();
        subtrees.close();
        while let Some(subtree) = subtrees.next_subtree().unwrap() {
            found.push(read(subtree.element()));
        }
        tally.record(document.select(&selector).map(read).eq(found), name);
    }
    println!("{changed} pages have a later change");
    tally.require_all("pages as subtrees");
}
