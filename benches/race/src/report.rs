//! The results, in the form that `docs/performance.md` has.

use crate::job::Table;
use crate::measure::{Cell, Row};
use crate::ours;
use crate::sets::{self, Set};

pub fn print_sets(sets: &[Set]) {
    println!("Vector path: {}\n", tagstream::VectorPath::best().name());
    println!("| set | documents | MB | bytes to a start tag |\n|---|--:|--:|--:|");
    for Set { name, pages } in sets {
        let bytes: usize = pages.iter().map(String::len).sum();
        let tags: usize =
            pages.iter().map(|page| ours::tokens(&tagstream::Options::new(), page)).sum();
        let megabytes = bytes as f64 / 1e6;
        println!("| {name} | {} | {megabytes:.1} | {} |", pages.len(), bytes / tags.max(1));
    }
}

pub fn print_tables(rows: &[Row]) {
    let of = |table| rows.iter().filter(move |row| row.job.table == table);
    print_table("Beside the peers", of(Table::Peers), Columns::Real);
    print_table("One way beside another", of(Table::Ourselves), Columns::Real);
    print_table("Awkward markup", of(Table::AwkwardMarkup), Columns::Real);
    print_table("Other kinds of page", rows.iter(), Columns::Made);
    print_table("Narrower vector paths", of(Table::NarrowerPaths), Columns::Real);
}

/// The sets that a table shows.
#[derive(Clone, Copy, PartialEq)]
enum Columns {
    Real,
    Made,
}

impl Columns {
    fn of(self, row: &Row) -> Vec<&Cell> {
        row.cells.iter().filter(|cell| sets::is_made(&cell.set) == (self == Self::Made)).collect()
    }
}

/// Prints speeds on the first set, and ratios on all.
fn print_table<'a>(title: &str, rows: impl Iterator<Item = &'a Row>, columns: Columns) {
    let rows: Vec<_> = rows.map(|row| (&row.job, columns.of(row))).collect();
    for (index, (job, cells)) in rows.iter().filter(|(_, cells)| !cells.is_empty()).enumerate() {
        if index == 0 {
            let sets: String = cells.iter().map(|cell| format!(" {} |", cell.set)).collect();
            println!("\n## {title}\n\n| job | beside | MB/s |{sets}");
            println!("|---|---|{}", "--:|".repeat(1 + cells.len()));
        }
        let ours = cells[0].megabytes_a_second;
        let ratios: String = cells.iter().map(|cell| format!(" {:.2} |", cell.ratio)).collect();
        println!("| {} | {} | {ours:.0} |{ratios}", job.name, job.beside);
    }
}

/// Lists the ratios on real pages that are under their bar, apart from the tables.
pub fn warn_of_misses(rows: &[Row]) {
    for row in rows {
        let Some(bar) = row.job.bar else { continue };
        for Cell { set, ratio, .. } in Columns::Real.of(row) {
            if ratio.is_nan() || *ratio < bar {
                let (title, share) = (row.job.title(), 100.0 * ratio / bar);
                eprintln!("Under its bar: {title}, {set}: {ratio:.2} is {share:.0}% of {bar:.2}");
            }
        }
    }
}
