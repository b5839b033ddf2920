//! The library's side of `data/fit_main_content.py`, which fits and scores the network.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use serde_json::json;

use super::hints::Hint;
use super::letters::mix;
use super::marks::marks;
use super::measurements::{Scale, Survey};
use super::network::{HINT_ROWS, Network, TABLE};
use super::outline::Block;
use super::{Outline, Page, Part, Pruned, find, headline};
use crate::tree::{self, Document};

impl Scale for Vec<f32> {
    fn put(&mut self, _: &'static str, _: &'static str, value: f32) {
        self.push(value);
    }
}

impl Scale for Vec<String> {
    fn put(&mut self, subject: &'static str, name: &'static str, _: f32) {
        self.push(format!("{subject}.{name}"));
    }
}

fn outline(document: &Document<'_>, is_left_out: &[bool]) -> Outline {
    Outline::new(Pruned { wants_deferred: true, is_left_out, ..Pruned::whole(document.root()) })
}

/// The names of the network's inputs. A hint's is its reach and its number.
fn inputs() -> Vec<String> {
    let document = tree::parse("Tea").unwrap();
    let outline = outline(&document, &[]);
    let page = Page::new(&document, &outline, headline::find(&document));
    let hints = |reach| (0..Hint::COUNT).map(move |number| format!("{reach}.{number}"));
    let mut names = Vec::from_iter(["narrow", "middle", "wide"].into_iter().flat_map(hints));
    Survey::new(&page).measure_page(&mut names);
    Survey::new(&page).measure(0, &mut names);
    names
}

#[test]
fn the_table_was_fitted_to_these_measurements() {
    let rows = TABLE.lines().filter(|line| !line.starts_with('#'));
    let names = Vec::from_iter(rows.filter_map(|row| row.split(' ').next()));
    assert_eq!(names[3..], inputs());
}

/// Each line of `pages.jsonl` has the number of a table in `tables.json`, a page, and the ids of blocks to
/// take out of it. This writes a line of `results.jsonl` for each: its main text by that table or, if there
/// are no tables, the ids and texts of its candidates, whose measurements go to `inputs.f32`.
#[test]
#[ignore = "is run by data/fit_main_content.py"]
fn run_on_pages() {
    let folder = PathBuf::from(std::env::var_os("TAGSTREAM_FITTING").expect("no folder is named"));
    let create = |name: &str| BufWriter::new(File::create(folder.join(name)).unwrap());
    let tables = fs::read(folder.join("tables.json")).unwrap();
    let tables: Vec<String> = serde_json::from_slice(&tables).unwrap();
    let networks = Vec::from_iter(tables.iter().map(|table| Network::parse(table)));
    let (mut results, mut values) = (create("results.jsonl"), create("inputs.f32"));
    write!(create("inputs.json"), "{}", json!(inputs())).unwrap();

    for line in BufReader::new(File::open(folder.join("pages.jsonl")).unwrap()).lines() {
        let (table, html, unwanted): (usize, String, HashSet<u64>) =
            serde_json::from_str(&line.unwrap()).unwrap();
        let document = tree::parse(&html).unwrap();
        let result = match networks.get(table) {
            Some(network) => json!(Part::main(find(&document, network)).visible_text()),
            None => json!(measure(&document, &unwanted, &mut values)),
        };
        writeln!(results, "{result}").unwrap();
    }
}

/// It stays the same when other blocks are taken out.
fn id(block: &Block) -> u64 {
    mix(block.letters.hash, block.holder.map_or(0, |(node, _)| node.index() as u64))
}

/// Writes the inputs for each candidate, and returns their ids and texts.
fn measure(
    document: &Document<'_>,
    unwanted: &HashSet<u64>,
    out: &mut impl Write,
) -> Vec<(u64, String)> {
    let (mut shown, headline) = (outline(document, &[]), headline::find(document));
    if !unwanted.is_empty() {
        // A picture goes with the text after it, and the headline stays.
        let (mut is_kept, mut is_next_kept) = (vec![true; shown.blocks.len()], true);
        for (at, block) in shown.blocks.iter().enumerate().rev() {
            is_next_kept =
                if block.len() > 0 { !unwanted.contains(&id(block)) } else { is_next_kept };
            is_kept[at] = is_next_kept;
        }
        is_kept[headline.map_or(0..0, |it| shown.blocks_of(it.element.id()))].fill(true);
        shown = outline(document, &marks(document.root(), &shown, &is_kept));
    }
    let page = Page::new(document, &shown, headline);
    let survey = Survey::new(&page);
    for (index, candidate) in page.candidates.iter().enumerate() {
        let mut values = vec![0.0_f32; HINT_ROWS];
        candidate.hints.rows().for_each(|row| values[row] = 1.0);
        survey.measure_page(&mut values);
        survey.measure(index, &mut values);
        out.write_all(&Vec::from_iter(values.into_iter().flat_map(f32::to_le_bytes))).unwrap();
    }
    page.candidates
        .iter()
        .map(|it| (id(&shown.blocks[it.at]), shown.texts[it.at].clone()))
        .collect()
}
