//! Loading pages, and timing two jobs against each other.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

/// The arguments that are not flags, or else the folders of pages that `tests/fetch-suites.py` fills.
pub fn folders() -> Vec<String> {
    let folders: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if !folders.is_empty() {
        return folders;
    }
    // The race is a package of its own, further down.
    let packages = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let fetched = packages.map(|root| root.join("tests/fetched")).find(|folder| folder.exists());
    let fetched = fetched.expect("run tests/fetch-suites.py, or name a folder of .html pages");
    ["pages", "old-pages"].map(|set| fetched.join(set).display().to_string()).into()
}

/// The pages in the first folder.
pub fn pages() -> Vec<String> {
    pages_in(&folders()[0])
}

/// The `.html` files in `folder`, decoded.
pub fn pages_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
    });
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no .html pages");
    let decode = |bytes: Vec<u8>| tagstream::encoding::decode(&bytes).text().to_owned();
    paths.iter().map(|path| decode(fs::read(path).unwrap())).collect()
}

/// The medians of a race.
pub struct Outcome {
    /// How many times as fast the first job is as the second.
    pub ratio: f64,
    pub seconds: [f64; 2],
}

/// Runs two jobs in turn, at least three times and for at least 0.3 s.
pub fn race<T>(first: impl Fn() -> T, second: impl Fn() -> T) -> Outcome {
    let time = |job: &dyn Fn() -> T| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64()
    };
    let (start, mut pairs) = (Instant::now(), Vec::new());
    while pairs.len() < 3 || start.elapsed() < Duration::from_millis(300) {
        pairs.push([time(&first), time(&second)]);
    }
    let median = |of: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<f64> = pairs.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Outcome {
        ratio: median(|pair| pair[1] / pair[0]),
        seconds: [median(|pair| pair[0]), median(|pair| pair[1])],
    }
}
