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

/// Each job's median round on each set, row by row.
///
/// A busy neighbour on a shared machine shifts ratios for seconds at a time, so a cell's rounds are
/// spread over the whole run.
fn measure_all(jobs: &[Job], sets: &[Set]) -> Vec<Measured> {
    let rounds =
        flag("--rounds=").map_or(5_usize, |rounds| rounds.parse().expect("a number of rounds"));
    let mut cells: Vec<_> = jobs
        .iter()
        .flat_map(|job| sets.iter().map(move |set| (job, fair_pages(job, set), Vec::new())))
        .collect();
    for _ in 0..rounds.max(1) {
        for (job, pages, results) in &mut cells {
            results.push(measure(job, pages.as_deref()));
        }
    }
    let median = |mut results: Vec<Measured>| {
        results.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        results[(results.len() - 1) / 2]
    };
    cells.into_iter().map(|(_, _, results)| median(results)).collect()
}

/// Prints a row for each job, with speeds on the first set and ratios on all. Returns the first ratios.
fn table(title: &str, mut jobs: Vec<Job>, sets: &[Set]) -> Vec<(Job, f64)> {
    jobs.retain(|job| {
        flag("--only=").is_none_or(|only| only.split(';').any(|part| job.name.contains(part)))
    });
    let results = measure_all(&jobs, sets);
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
    let headline = table("Times as fast as the peer:", jobs::with_bars(), &sets);
    table("With a narrower path forced:", jobs::on_narrower_paths(), &sets[..2]);
    table("For context:", jobs::for_context(), &sets[..1]);
    if let Some(file) = flag("--chart=") {
        fs::write(file, chart::draw(&headline)).unwrap();
    }
}
