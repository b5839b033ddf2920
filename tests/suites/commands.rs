//! The cases that are a command, and what it must print.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::data::{self, Tally};
use crate::oracles;

fn run(arguments: &Value, input: &[u8]) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_tagstream"))
        .args(strings(arguments))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap())
}

fn input(case: &Value) -> Vec<u8> {
    let Some(hex) = case["input_hex"].as_str() else {
        return case["input"].as_str().unwrap().into();
    };
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

fn passes(case: &Value) -> bool {
    let (first, expect) = (run(&case["command"], &input(case)), &case["expect"]);
    let says_why = |key, code| {
        expect[key] == true && first.status.code() == Some(code) && !first.stderr.is_empty()
    };
    if says_why("or_refuses", 1) || says_why("or_warns", 0) {
        return true;
    }
    let last =
        case.get("then").map_or(first.stdout.clone(), |then| run(then, &first.stdout).stdout);
    let output = String::from_utf8_lossy(&last);
    let rendered =
        |request| oracles::run("python3", "oracles/markdown_render.py", &[], &[request]).remove(0);
    let holds = |(key, wanted): (&String, &Value)| match &**key {
        "output" => *wanted == *output,
        "keeps" => strings(wanted).all(|part| output.contains(part)),
        "drops" => !strings(wanted).any(|part| output.contains(part)),
        "lines" => *wanted == output.lines().count(),
        "renders" => rendered(json!({"markdown": output, "html": wanted}))["same"] == true,
        "inert" => {
            !rendered(json!({"markdown": output}))["rendered"].as_str().unwrap().contains("<img")
        }
        "exit" | "or_refuses" | "or_warns" => true,
        _ => panic!("{key} is no known expectation"),
    };
    first.status.code().map(i64::from) == Some(expect["exit"].as_i64().unwrap_or(0))
        && expect.as_object().unwrap().iter().all(holds)
}

fn check(area: &str) {
    if data::lacks("suites/reports") {
        return;
    }
    let mut tally = Tally::default();
    for case in data::commands(area) {
        tally.record(passes(&case), &case["id"]);
    }
    tally.require_all(area);
}

#[test]
#[ignore = "needs the suites, and python3 with cmarkgfm"]
fn defaults() {
    check("defaults");
}

#[test]
#[ignore = "needs the suites"]
fn fragments() {
    check("fragments");
}

#[test]
#[ignore = "needs the suites"]
fn edits() {
    check("edits");
}

#[test]
#[ignore = "needs the suites, and python3 with cmarkgfm"]
fn documents() {
    check("documents");
}

#[test]
#[ignore = "needs the suites"]
fn fidelity() {
    check("fidelity");
}

#[test]
#[ignore = "needs the suites"]
fn articles() {
    check("articles");
}

#[test]
#[ignore = "needs the suites"]
fn losses() {
    check("losses");
}
