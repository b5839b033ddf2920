//! Reading the suites, and counting results.

use std::fmt::Debug;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use serde_json::Value;
use tagstream::tree::{Namespace, Options};

/// A path in the folder that `TAGSTREAM_SUITES` names, or else in the one that `fetch-suites.py` fills.
pub fn path(relative: &str) -> PathBuf {
    let fetched = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fetched");
    env::var_os("TAGSTREAM_SUITES").map_or_else(fetched, PathBuf::from).join(relative)
}

/// Whether a test must go without cases that are not published, which it then says. A folder that was
/// named must have them all.
pub fn lacks(unpublished: &str) -> bool {
    let lacks = env::var_os("TAGSTREAM_SUITES").is_none() && !path(unpublished).exists();
    if lacks {
        let test = thread::current();
        let name = test.name().unwrap_or_default();
        let line = format!("{name} skips {unpublished}, which cannot be fetched\n");
        // The harness would hide `eprintln` for a test that passes.
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    lacks
}

/// The name and bytes of each file in a folder with this extension. There must be some.
pub fn files(folder: &str, extension: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(path(folder))
        .unwrap_or_else(|error| panic!("{folder}: {error}; run tests/fetch-suites.py"));
    let mut files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| {
            (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())
        })
        .collect();
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files.sort();
    files
}

pub fn pages() -> Vec<(String, String)> {
    files("pages", "html")
        .into_iter()
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

pub fn json_lines(bytes: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(bytes).into_iter().map(Result::unwrap).collect()
}

/// The cases written after bug reports, for one area.
pub fn reports(area: &str) -> Vec<Value> {
    cases_in("suites/reports/cases.jsonl", area)
}

/// The cases for whole jobs, such as `text`, `select` or `rewrite`, for one area.
pub fn jobs(area: &str) -> Vec<Value> {
    cases_in("suites/reports/jobs.jsonl", area)
}

/// The cases that are a command and what it must print, for one area.
#[cfg(feature = "cli")]
pub fn commands(area: &str) -> Vec<Value> {
    cases_in("suites/reports/commands.jsonl", area)
}

fn cases_in(file: &str, area: &str) -> Vec<Value> {
    let mut cases = json_lines(&fs::read(path(file)).unwrap());
    cases.retain(|case| case["area"] == area);
    assert!(!cases.is_empty(), "{file} has no {area} cases");
    cases
}

/// The current standard's results for the tokenizer suite's `<?` cases, which predate processing
/// instructions. They are not published, so there may be none.
pub struct Superseded(Option<Vec<Value>>);

impl Superseded {
    pub fn read() -> Self {
        match fs::read(path("suites/html5lib/superseded.json")) {
            Err(error) if error.kind() == ErrorKind::NotFound => Self(None),
            bytes => Self(Some(serde_json::from_slice(&bytes.unwrap()).unwrap())),
        }
    }

    /// What has the right `output` and `errors` for a case. `None` if it must be skipped.
    pub fn current<'a>(&'a self, file: &str, case: &'a Value) -> Option<&'a Value> {
        let mut errors = case["errors"].as_array().into_iter().flatten();
        if !errors.any(|error| error["code"] == "unexpected-question-mark-instead-of-tag-name") {
            return Some(case);
        }
        let is_same = |newer: &&Value| newer["file"] == file && newer["input"] == case["input"];
        Some(self.0.as_ref()?.iter().find(is_same).expect("an outdated case has no newer result"))
    }
}

/// A context as the suites spell it: `td` or `svg path`.
pub fn context(context: Option<&str>) -> Option<(Namespace, &str)> {
    context.map(|context| match context.split_once(' ') {
        Some(("svg", name)) => (Namespace::Svg, name),
        Some((_, name)) => (Namespace::MathMl, name),
        None => (Namespace::Html, context),
    })
}

pub fn tree_options(name: Option<&str>) -> Options {
    context(name)
        .map_or(Options::new(), |(namespace, name)| Options::new().context(namespace, name))
}

/// Counts cases, so that one run shows every failure.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
}

impl Tally {
    pub fn record(&mut self, passed: bool, case: impl Debug) {
        if passed {
            self.passed += 1;
        } else {
            self.failed += 1;
            println!("differs: {:.2000}", format!("{case:?}"));
        }
    }

    pub fn require_all(self, what: &str) {
        println!("{what}: {} of {}", self.passed, self.passed + self.failed);
        assert!(self.passed > 0 && self.failed == 0);
    }
}
