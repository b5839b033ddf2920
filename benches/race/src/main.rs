//! Races tagstream against its peers on a folder of pages, and prints the tables as Markdown.
//!
//! `--only=TEXT` runs the rows whose names contain TEXT, `--rounds=N` measures each N times instead of
//! five, and `--chart=FILE` draws the first table.

mod chart;
mod jobs;
mod ours;
mod peers;
mod sets;
#[path = "../../support/mod.rs"]
mod support;

use std::process::Command;
use std::{env, fs};

use jobs::{Job, Side};
use sets::Set;

fn flag(name: &str) -> Option<String> {
    env::args().find_map(|argument| argument.strip_prefix(name).map(String::from))
}

#[derive(Clone, Copy)]
struct Measured {
    ratio: f64,
    megabytes_a_second: [f64; 2],
}

/// The pages that both sides can read, if they do equal work on them.
fn fair_pages<'a>(job: &Job, set: &'a Set) -> Option<Vec<&'a str>> {
    let pages: Vec<_> =
        set.pages.iter().map(String::as_str).filter(|page| (job.can_read)(page)).collect();
    let row = format!("{} beside {} on {}", job.name, job.beside, set.name);
    if pages.len() < set.pages.len() {
        eprintln!(
            "{row}: the peer cannot read {} of {}, left out on both sides",
            set.pages.len() - pages.len(),
            set.pages.len()
        );
    }
    let count = |side: &Side| pages.iter().map(|page| side(page, true)).sum::<usize>();
    let [ours, theirs] = job.sides.each_ref().map(count);
    if ours.abs_diff(theirs) as f64 > job.tolerance * ours as f64 {
        eprintln!("{row}: UNEQUAL WORK, {ours} against {theirs}; no figure is given");
        return None;
    }
    Some(pages)
}

fn measure(job: &Job, pages: Option<&[&str]>) -> Measured {
    let Some(pages) = pages else {
        return Measured { ratio: f64::NAN, megabytes_a_second: [f64::NAN; 2] };
    };
    let run = |side: usize| pages.iter().map(|page| job.sides[side](page, false)).sum::<usize>();
    let outcome = support::race(|| run(0), || run(1));
    let megabytes = pages.iter().map(|page| page.len()).sum::<usize>() as f64 / 1e6;
    Measured {
        ratio: outcome.ratio,
        megabytes_a_second: outcome.seconds.map(|seconds| megabytes / seconds),
    }
}

/// A table's title, its rows, and how many of the sets it has columns for.
type Table = (&'static str, fn() -> Vec<Job>, usize);

const TABLES: [Table; 3] = [
    ("Times as fast as the peer:", jobs::with_bars, 5),
    ("With a narrower path forced:", jobs::on_narrower_paths, 2),
    ("For context:", jobs::for_context, 1),
];

/// What a child process does: one round of a row, printed as a line for each set.
fn print_round(table: usize, row: usize) {
    let (_, jobs, columns) = TABLES[table];
    let job = &jobs()[row];
    for set in &sets::all(support::pages())[..columns] {
        let measured = measure(job, fair_pages(job, set).as_deref());
        let [ours, theirs] = measured.megabytes_a_second;
        println!("{} {ours} {theirs}", measured.ratio);
    }
}

/// One round of a row, in a process of its own. In a shared one, the holes that earlier rows leave in
/// the heap move a ratio by several percent, and so does where the stack happens to lie.
fn round(table: usize, row: usize, is_first: bool) -> Vec<Measured> {
    let output = Command::new(env::current_exe().unwrap())
        .args(env::args().skip(1))
        .arg(format!("--round-of={table},{row}"))
        .output()
        .unwrap();
    if is_first || !output.status.success() {
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(output.status.success());
    let parse = |line: &str| {
        let numbers: Vec<f64> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        Measured { ratio: numbers[0], megabytes_a_second: [numbers[1], numbers[2]] }
    };
    String::from_utf8(output.stdout).unwrap().lines().map(parse).collect()
}

/// Each cell's median round, row by row.
///
/// A busy neighbour on a shared machine shifts ratios for seconds at a time, so a cell's rounds are
/// spread over the whole run.
fn measure_all(table: usize, rows: &[usize]) -> Vec<Measured> {
    let count =
        flag("--rounds=").map_or(5_usize, |rounds| rounds.parse().expect("a number of rounds"));
    let rounds: Vec<Vec<_>> = (0..count.max(1))
        .map(|index| rows.iter().flat_map(|&row| round(table, row, index == 0)).collect())
        .collect();
    let median = |cell: usize| {
        let mut results: Vec<_> = rounds.iter().map(|round| round[cell]).collect();
        results.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        results[(results.len() - 1) / 2]
    };
    (0..rounds[0].len()).map(median).collect()
}

/// Prints a row for each job, with speeds on the first set and ratios on all. Returns the first ratios.
fn print_table(table: usize, sets: &[Set]) -> Vec<(Job, f64)> {
    let (title, jobs, columns) = TABLES[table];
    let is_wanted = |(_, job): &(usize, Job)| {
        flag("--only=").is_none_or(|only| only.split(';').any(|part| job.name.contains(part)))
    };
    let (rows, jobs): (Vec<_>, Vec<_>) = jobs().into_iter().enumerate().filter(is_wanted).unzip();
    let (results, sets) = (measure_all(table, &rows), &sets[..columns]);
    let names: String = sets.iter().map(|set| format!(" {} |", set.name)).collect();
    println!("\n{title}\n\n| job | beside | ours, MB/s | theirs | bar | goal |{names}");
    println!("|---|---|{}", "--:|".repeat(4 + sets.len()));
    let row = |(job, results): (Job, &[Measured])| {
        let [ours, theirs] = results[0].megabytes_a_second;
        let aims = job.bar_and_goal.map_or("|".into(), |(bar, goal)| format!("{bar} | {goal}"));
        let mark = |ratio| {
            if job.bar_and_goal.is_some_and(|(bar, _)| ratio < bar) { " (below)" } else { "" }
        };
        let ratios: String = results
            .iter()
            .map(|result| format!(" {:.2}{} |", result.ratio, mark(result.ratio)))
            .collect();
        println!("| {} | {} | {ours:.0} | {theirs:.0} | {aims} |{ratios}", job.name, job.beside);
        (job, results[0].ratio)
    };
    jobs.into_iter().zip(results.chunks(sets.len())).map(row).collect()
}

fn main() {
    if let Some((table, row)) = flag("--round-of=").as_deref().and_then(|at| at.split_once(',')) {
        return print_round(table.parse().unwrap(), row.parse().unwrap());
    }
    let sets = sets::all(support::pages());
    println!("Vector path: {}\n", tagstream::VectorPath::best().name());
    for Set { name, pages } in &sets {
        let bytes: usize = pages.iter().map(String::len).sum();
        let tags: usize =
            pages.iter().map(|page| ours::tokens(&tagstream::Options::new(), page)).sum();
        println!(
            "- {name}: {} documents, {:.1} MB, a start tag every {} bytes",
            pages.len(),
            bytes as f64 / 1e6,
            bytes / tags.max(1)
        );
    }
    let [headline, ..] = [0, 1, 2].map(|table| print_table(table, &sets));
    if let Some(file) = flag("--chart=") {
        fs::write(file, chart::draw(&headline)).unwrap();
    }
}
