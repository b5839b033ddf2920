//! Races tagstream against its peers on folders of pages, and prints the tables as Markdown.
//!
//! | flag | |
//! |---|---|
//! | `--only=A;B` | the rows whose "job, beside peer" contains A or B |
//! | `--sets=A,B` | those sets: a folder's name, `non-Latin`, `references` or `snippets` |
//! | `--rounds=N` | N rounds instead of five |
//! | `--quick` | one round, on the folders alone |
//! | `--chart=FILE` | draws the first table |

mod awkward;
mod chart;
mod check;
mod events;
mod extract;
mod job;
mod measure;
mod ours;
mod peers;
mod presets;
mod report;
mod rewriting;
mod select;
mod sets;
#[allow(dead_code)]
#[path = "../../support/mod.rs"]
mod support;
mod tokens;
mod trees;

use std::{env, fs};

use job::Job;

/// Each area's rows, in the order that they are printed.
#[rustfmt::skip]
const AREAS: &[fn() -> Vec<Job>] = &[
    tokens::jobs,
    awkward::jobs,
    trees::jobs,
    events::jobs,
    presets::jobs,
    select::jobs,
    rewriting::jobs,
    extract::jobs,
    check::jobs,
];

/// The value of the flag that starts with `name`.
fn flag(name: &str) -> Option<String> {
    env::args().find_map(|argument| argument.strip_prefix(name).map(String::from))
}

fn is_wanted(job: &Job) -> bool {
    flag("--only=").is_none_or(|only| only.split(';').any(|part| job.title().contains(part)))
}

fn main() {
    let jobs: Vec<Job> = AREAS.iter().flat_map(|area| area()).filter(is_wanted).collect();
    assert!(!jobs.is_empty(), "--only matches no row");
    if let Some(row) = flag(measure::ROUND_FLAG) {
        return measure::print_round(&jobs[row.parse::<usize>().unwrap()]);
    }
    report::print_sets(&sets::wanted(jobs.iter().any(|job| job.reads_made_sets)));
    let rounds = match flag("--rounds=") {
        Some(rounds) => rounds.parse().expect("a number of rounds"),
        None if flag("--quick").is_some() => 1,
        None => 5,
    };
    let rows = measure::all(jobs, rounds);
    report::print_tables(&rows);
    report::warn_of_misses(&rows);
    if let Some(file) = flag("--chart=") {
        fs::write(file, chart::draw(&rows)).unwrap();
    }
}
