//! Timing the rows.

use std::env;
use std::process::Command;

use crate::job::Job;
use crate::{sets, support};

/// Tells a child process which row to run once.
pub const ROUND_FLAG: &str = "--round-of=";

pub struct Row {
    pub job: Job,
    pub cells: Vec<Cell>,
}

/// A job's result on one set. The figures are NaN if the two sides did unequal work.
#[derive(Clone)]
pub struct Cell {
    pub set: String,
    pub ratio: f64,
    pub megabytes_a_second: f64,
}

/// Each cell's median round.
///
/// A busy neighbour on a shared machine shifts ratios for seconds at a time, so a cell's rounds are
/// spread over the whole run.
pub fn all(jobs: Vec<Job>, rounds: usize) -> Vec<Row> {
    let rounds: Vec<Vec<_>> = (0..rounds.max(1))
        .map(|index| (0..jobs.len()).map(|row| round(row, index == 0)).collect())
        .collect();
    let median = |row: usize, column: usize| {
        let mut cells: Vec<&Cell> = rounds.iter().map(|round| &round[row][column]).collect();
        cells.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        cells[(cells.len() - 1) / 2].clone()
    };
    let cells = |row: usize| (0..rounds[0][row].len()).map(|column| median(row, column)).collect();
    jobs.into_iter().enumerate().map(|(row, job)| Row { job, cells: cells(row) }).collect()
}

/// One round of a row, in a process of its own. In a shared one, the holes that earlier rows leave in
/// the heap move a ratio by several percent, and so does where the stack happens to lie.
fn round(row: usize, is_first: bool) -> Vec<Cell> {
    let output = Command::new(env::current_exe().unwrap())
        .args(env::args().skip(1))
        .arg(format!("{ROUND_FLAG}{row}"))
        .output()
        .unwrap();
    if is_first || !output.status.success() {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(output.status.success());
    let parse = |line: &str| {
        let fields: Vec<_> = line.splitn(3, ' ').collect();
        let [ratio, megabytes_a_second] = [0, 1].map(|index| fields[index].parse().unwrap());
        Cell { set: fields[2].to_owned(), ratio, megabytes_a_second }
    };
    String::from_utf8(output.stdout).unwrap().lines().map(parse).collect()
}

/// What a child process does: one round of `job`, printed as a line for each set.
pub fn print_round(job: &Job) {
    let print = |Cell { set, ratio, megabytes_a_second }| {
        println!("{ratio} {megabytes_a_second} {set}");
    };
    if let Some([ours, theirs]) = &job.own_pages {
        return print(measure(job, "ratio", [&[ours.clone().leak()], &[theirs.clone().leak()]]));
    }
    for set in sets::wanted(job.reads_made_sets) {
        let all = Vec::leak(set.pages);
        let pages: Vec<_> =
            all.iter().map(String::as_str).filter(|page| (job.can_read)(page)).collect();
        if pages.len() < all.len() {
            let (title, count) = (job.title(), all.len() - pages.len());
            eprintln!(
                "{title}: the peer cannot read {count} of {}, which both leave out",
                set.name
            );
        }
        print(measure(job, &set.name, [&pages, &pages]));
    }
}

/// Races the two sides, each on its `pages`, if they do equal work.
fn measure(job: &Job, set: &str, pages: [&[&'static str]; 2]) -> Cell {
    let run = |side: usize, count: bool| {
        pages[side].iter().map(|page| job.sides[side](page, count)).sum::<usize>()
    };
    let (ours, theirs, set) = (run(0, true), run(1, true), set.to_owned());
    if ours.abs_diff(theirs) as f64 > job.tolerance * ours as f64 {
        eprintln!("{} on {set}: UNEQUAL WORK, {ours} against {theirs}", job.title());
        return Cell { set, ratio: f64::NAN, megabytes_a_second: f64::NAN };
    }
    let outcome = support::race(|| run(0, false), || run(1, false));
    let megabytes = pages[0].iter().map(|page| page.len()).sum::<usize>() as f64 / 1e6;
    let megabytes_a_second = megabytes / outcome.seconds[0];
    Cell { set, ratio: outcome.ratio, megabytes_a_second }
}
