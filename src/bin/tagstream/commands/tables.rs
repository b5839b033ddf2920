//! `tagstream tables`.

use std::borrow::Cow;
use std::io::Write;
use std::process::ExitCode;

use tagstream::extract::Table;

use super::parts::Parts;
use crate::Result;
use crate::crawl::Crawl;
use crate::flags::{Base, Json, Pages, Records};
use crate::output::{Answer, Output};

#[derive(clap::Args)]
#[command(mut_arg("select", |flag| flag.help(
    "Keep only the tables that match, whatever they are for, and the tables of data in other matches"
)))]
pub struct Tables {
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    base: Base,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    pages: Pages,
}

impl Tables {
    pub fn run(&self) -> Result<ExitCode> {
        let crawl =
            Crawl::of_pages(&self.pages)?.json(&self.json).base(&self.base).records(&self.records);
        crawl.gaps(!self.json.is_on).answer(Answer::list("tables")).run(|page, out| {
            let document = self.parts.parse(page)?;
            for (index, table) in self.parts.keep(&document, out).tables()?.iter().enumerate() {
                if out.is_json() {
                    out.object(table)?;
                } else {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    write_csv(table, out)?;
                }
            }
            Ok(())
        })
    }
}

fn write_csv(table: &Table, out: &mut Output<'_>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &table.rows {
        for cell in row {
            writer.write_field(&*as_text(cell))?;
        }
        writer.write_record(None::<&str>)?;
    }
    Ok(out.write_all(&writer.into_inner()?)?)
}

/// `cell`, so that a spreadsheet will not run it as a formula.
///
/// <https://owasp.org/www-community/attacks/CSV_Injection>
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_formula = match cell.strip_prefix(['+', '-', '＋', '－']) {
        Some(unsigned) => !unsigned.is_empty() && !is_number(unsigned),
        None => cell.starts_with(['=', '@', '＝', '＠']),
    };
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

/// As in `1,200.5`, `3%` and `1e-9`.
fn is_number(text: &str) -> bool {
    let digits = text.strip_suffix('%').unwrap_or(text).replace([',', '.'], "");
    digits.starts_with(|first: char| first.is_ascii_digit()) && digits.parse::<f64>().is_ok()
}
