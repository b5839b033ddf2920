//! Races tagstream against its peers on a folder of pages, and prints the tables as Markdown.
//!
//! `--only=TEXT` runs the rows whose names contain TEXT, and `--chart=FILE` draws the first table.

mod chart;
mod jobs;
mod ours;
mod peers;
mod sets;
#[path = "../../support/mod.rs"]
mod support;

use std::{env, fs};

use jobs::Job;
use sets::Set;

fn flag(name: &str) -> Option<String> {
    env::args().find_map(|argument| argument.strip_prefix(name).map(String::from))
}

struct Measured {
    ratio: f64,
    megabytes_a_second: [f64; 2],
}

fn measure(job: &Job, set: &Set) -> Measured {
    let pages: Vec<_> = set.pages.iter().filter(|page| (job.can_read)(page)).collect();
    let run =
        |side: usize, count| pages.iter().map(|page| job.sides[side](page, count)).sum::<usize>();
    let (ours, theirs) = (run(0, true), run(1, true));
    let row = format!("{} beside {} on {}", job.name, job.beside, set.name);
    if pages.len() < set.pages.len() {
        eprintln!(
            "{row}: the peer cannot read {} of {}, left out on both sides",
            set.pages.len() - pages.len(),
            set.pages.len()
        );
    }
    if ours.abs_diff(theirs) as f64 > job.tolerance * ours as f64 {
        eprintln!("{row}: UNEQUAL WORK, {ours} against {theirs}; no figure is given");
        return Measured { ratio: f64::NAN, megabytes_a_second: [f64::NAN; 2] };
    }
    let outcome = support::race(|| run(0, false), || run(1, false));
    let megabytes = pages.iter().map(|page| page.len()).sum::<usize>() as f64 / 1e6;
    Measured {
        ratio: outcome.ratio,
        megabytes_a_second: outcome.seconds.map(|seconds| megabytes / seconds),
    }
}

/// Prints a row for each job, with speeds on the first set and ratios on all. Returns the first ratios.
fn table(title: &str, mut jobs: Vec<Job>, sets: &[Set]) -> Vec<(Job, f64)> {
    jobs.retain(|job| {
        flag("--only=").is_none_or(|only| only.split(';').any(|part| job.name.contains(part)))
    });
    let names: String = sets.iter().map(|set| format!(" {} |", set.name)).collect();
    println!("\n{title}\n\n| job | beside | ours, MB/s | theirs | bar | goal |{names}");
    println!("|---|---|{}", "--:|".repeat(4 + sets.len()));
    let row = |job: Job| {
        let results: Vec<_> = sets.iter().map(|set| measure(&job, set)).collect();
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
    jobs.into_iter().map(row).collect()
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
