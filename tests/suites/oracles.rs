//! Live comparisons with CPython and Chromium, which `.ci/run` leaves out.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, thread};

use serde_json::{Value, json};

use crate::common::{python, reference, soup};
use crate::data::{self, Tally};

pub fn run(program: &str, script: &str, arguments: &[&str], cases: &[Value]) -> Vec<Value> {
    exchange(Command::new(program).arg(data::path(script)).args(arguments), cases)
}

/// Gives a command one case a line, and reads one result a line.
pub fn exchange(command: &mut Command, cases: &[Value]) -> Vec<Value> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || cases.iter().try_for_each(|case| writeln!(stdin, "{case}")));
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success());
    data::json_lines(&output.stdout)
}

fn fresh_soup(seed: &str, count: &str) -> Vec<Value> {
    run("python3", "oracles/soup.py", &[seed, count], &[])
}

fn chromium(cases: &[Value]) -> Vec<Value> {
    let results = run("node", "oracles/browser_tree.mjs", &[], cases);
    assert_eq!(results.len(), cases.len());
    results
}

/// The pages as a browser has them once they are decoded, which drops a byte order mark.
fn pages() -> Vec<Value> {
    data::pages()
        .iter()
        .map(|(_, page)| json!({"input": page.trim_start_matches('\u{FEFF}')}))
        .collect()
}

fn is_our_tree(case: &Value, result: &Value) -> bool {
    let document = data::tree_options(case["context"].as_str())
        .parse(case["input"].as_str().unwrap())
        .unwrap();
    result["tree"] == document.root().dump().to_string().trim_end_matches('\n')
        && result["html"] == document.to_html()
}

/// Compares events with those of the CPython that `PYTHON` names, on soup and on any fetched pages.
#[test]
#[ignore = "needs CPython"]
fn cpython() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut inputs = Vec::from_iter((0..50_000).map(|_| soup::text(&mut rng, 12)));
    if data::path("pages").exists() {
        inputs.extend(data::pages().into_iter().map(|(_, page)| page));
    }
    let with_options = |input: &String| {
        [true, false].map(|converts| {
            json!({"input": input, "convert_charrefs": converts, "scripting": !converts})
        })
    };
    let mut python = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suites/cpython.py"));
    let mut tally = Tally::default();
    for case in exchange(&mut python, &Vec::from_iter(inputs.iter().flat_map(with_options))) {
        tally.record(python::agrees(&case, &case["events"]), case.to_string());
    }
    tally.require_all("CPython's events");
}

#[test]
#[ignore = "needs the suites, Chromium and playwright-core"]
fn chromium_trees() {
    // Past 512 levels Chromium flattens the end of a chain, and we its middle.
    let deep = [
        ("<div>x", 1),
        ("<b><!--c--><br>", 1),
        ("<svg><g/>x", 1),
        ("<table><td>x", 4),
        ("<template>x<i>", 2),
        ("<i><table>x<b>", 2),
    ]
    .iter()
    .map(|(unit, levels)| unit.repeat(508 / levels))
    .flat_map(|input| [json!({"input": input}), json!({"input": input, "context": "div"})]);
    let soup = fresh_soup("3", "20000");
    let differing = soup.iter().zip(chromium(&soup)).filter(|(case, it)| !is_our_tree(case, it));
    let mended = Vec::from_iter(differing.map(|(case, _)| without_departures(case)));
    println!("soup: {} of {} differ at first", mended.len(), soup.len());
    for (what, cases) in [
        ("pages", pages()),
        ("those without Chromium's departures", mended),
        ("deep nesting", deep.collect()),
    ] {
        let mut tally = Tally::default();
        for (case, result) in cases.iter().zip(chromium(&cases)) {
            tally.record(is_our_tree(case, &result), case["input"].to_string());
        }
        tally.require_all(what);
    }
}

/// The case without what Chromium reads otherwise than the standard. `docs/trees.md` has the list.
fn without_departures(case: &Value) -> Value {
    const CAUSES: [&str; 7] = ["\0", "&#13", "&#xd", "</body", "</html", "\u{FFFD}", "<frameset"];
    let input = case["input"].as_str().unwrap().to_ascii_lowercase();
    let mut mended = case.clone();
    mended["input"] = CAUSES.iter().fold(input, |input, cause| input.replace(cause, "x")).into();
    mended
}

/// Chromium must build the very tree that we do from our output, and that must be within the policy.
#[test]
#[ignore = "needs the suites, Chromium and playwright-core"]
fn chromium_reads_sanitized_output() {
    let mut rng = fastrand::Rng::with_seed(6);
    let pages = data::pages().into_iter().map(|(_, page)| page);
    let inputs: Vec<String> = pages.chain((0..50_000).map(|_| soup::text(&mut rng, 30))).collect();
    for rules in reference::ALL {
        let plan = rules.plan();
        let outputs: Vec<_> = inputs
            .iter()
            .map(|html| json!({"input": plan.sanitize(html).unwrap(), "context": rules.context()}))
            .collect();
        let mut tally = Tally::default();
        for (output, result) in outputs.iter().zip(chromium(&outputs)) {
            rules.assert_within(&rules.options().parse(output["input"].as_str().unwrap()).unwrap());
            tally.record(is_our_tree(output, &result), output.to_string());
        }
        tally.require_all("outputs read back");
    }
}

#[test]
#[ignore = "needs the suites, and python3"]
fn soup_stays_clean() {
    let mut tally = Tally::default();
    for case in fresh_soup("4", "100000") {
        let clean = tagstream::sanitize::sanitize(case["input"].as_str().unwrap()).unwrap();
        tally.record(tagstream::sanitize::sanitize(&clean).unwrap() == clean, case.to_string());
    }
    tally.require_all("soup unchanged by a second cleaning");
}
