//! Tree construction against the web-platform-tests suite.

use tagstream::tree::Parser;

use crate::common::replica;
use crate::data::{self, Tally};

#[derive(Debug)]
pub struct Case {
    pub file: String,
    pub input: String,
    pub context: Option<String>,
    pub scripting: Vec<bool>,
    /// How many it lists.
    pub errors: usize,
    dump: String,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, bytes) in data::files("suites/tree-construction", "dat") {
        let file = format!("\n\n{}", String::from_utf8(bytes).unwrap());
        for text in file.split("\n\n#data\n").skip(1) {
            let text = format!("\n{text}");
            let (input, rest) = text.split_once("\n#errors\n").unwrap();
            let (flags, dump) = rest.split_once("#document\n").unwrap_or((rest, ""));
            let count =
                |errors: &str| errors.lines().take_while(|line| !line.starts_with('#')).count();
            // The second list has today's codes for those of the first that are in tokens.
            let newer = flags.split_once("#new-errors\n").map_or(0, |(_, newer)| count(newer));
            cases.push(Case {
                file: name.clone(),
                errors: count(flags).max(newer),
                input: input.strip_prefix('\n').unwrap_or(input).to_owned(),
                context: flags
                    .lines()
                    .skip_while(|line| *line != "#document-fragment")
                    .nth(1)
                    .map(String::from),
                scripting: [(false, "#script-on"), (true, "#script-off")]
                    .into_iter()
                    .filter(|(_, bar)| !flags.contains(bar))
                    .map(|(on, _)| on)
                    .collect(),
                dump: dump.trim_end_matches('\n').to_owned(),
            });
        }
    }
    cases
}

#[test]
#[ignore = "needs the suites"]
fn tree_construction() {
    let mut tally = Tally::default();
    for case in cases() {
        let passes = case.scripting.iter().all(|&scripting| {
            let options = data::tree_options(case.context.as_deref()).scripting(scripting);
            replica::check(&options, &case.input);
            let mut parser = Parser::with_options(options.clone());
            case.input.bytes().try_for_each(|byte| parser.feed([byte])).unwrap();
            [options.parse(&case.input), parser.finish()].into_iter().all(|document| {
                document.unwrap().root().dump().to_string().trim_end_matches('\n') == case.dump
            })
        });
        tally.record(passes, case);
    }
    tally.require_all("tree construction, whole and one byte at a time");
}

#[test]
#[ignore = "needs the suites"]
fn reported_cases() {
    if data::lacks("suites/reports") {
        return;
    }
    for case in [data::reports("tree"), data::reports("tokens")].concat() {
        let document = data::tree_options(case["context"].as_str())
            .parse(case["input"].as_str().unwrap())
            .unwrap();
        assert_eq!(document.root().dump().to_string().trim_end(), case["expect"]["tree"]);
    }
}
