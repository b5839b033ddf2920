//! Shapes that make selector engines search the same siblings, ancestors or text again.

use std::hint::black_box;

use tagstream::extract::{BaseUrl, Part};
use tagstream::select::{Selector, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree;

use crate::Written;

pub const SHAPES: &[&str] = &[
    "{<i></i>}",
    "{<x-#i></x-#i>}",
    "{<div>}{<i></i>}",
    "{<div>x}<i>y</i>",
    "{<!---->}{<i></i>}{<!---->}",
    "<div {a#i }lang=en class='{c }'>{<i></i>}",
    "<select>{<option selected>}</select>{<input type=radio checked name=a form=f#i>}",
    "<fieldset disabled>{<div>}{<input>}",
    "<div><table>{x<tr><td>y</td>}",
];

/// In these, the selector is the shape.
pub const SELECTOR_SHAPES: &[&str] = &["{:not(}", "{:is(a,}", "{a }", "{a,}!"];

const FORWARD: &[&str] = &[
    "b ~ i",
    "b div div div div i",
    "div.x > i",
    ".c.x, .c.y, #a, .c .x",
    "div",
    ":nth-of-type(2n)",
    ":nth-child(2n of :nth-child(odd of i))",
    ":lang(en)",
    ":enabled",
];

const LOOKING_AHEAD: &[&str] = &[
    "i:nth-last-of-type(2n)",
    ":only-of-type",
    "i:has(~ b)",
    "div:has(b)",
    "div:has(div div b) i",
    ":has(> b) > i",
    "div:contains(xy)",
    ":contains(z) i",
    ":empty > i",
    ":checked",
];

fn parse_all(sources: &[&str]) -> Vec<Selector> {
    sources.iter().map(|source| source.parse().unwrap()).collect()
}

/// With no limit on depth, so that ancestors grow with the input too.
pub fn on_tree(html: &str) -> Written {
    let options = tree::Options::new().max_depth(usize::MAX);
    let document = options.parse(html)?;
    for selector in parse_all(&[FORWARD, LOOKING_AHEAD].concat()) {
        black_box(document.select(&selector).count());
    }
    Ok(0)
}

pub fn on_stream(html: &str) -> Written {
    let options = StreamOptions::new().max_depth(usize::MAX);
    let mut subtrees = Subtrees::with_options(&parse_all(FORWARD), options).unwrap();
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => subtrees.feed(chunk)?,
            None => subtrees.close(),
        }
        while black_box(subtrees.next_subtree()?).is_some() {}
    }
    Ok(0)
}

pub fn parse(selector: &str) -> Written {
    Selector::parse(selector)?;
    Ok(0)
}

/// Asks each row what only the whole document can answer.
pub fn in_each_row(html: &str) -> Written {
    let document = tree::parse(html)?;
    let rows = Selector::parse("tr").unwrap();
    for wanted in parse_all(&[
        "input:checked, td:lang(en)",
        "tr:nth-child(odd) td",
        "table:has(th) :scope > td",
        "tr.head ~ tr td",
    ]) {
        black_box(document.select(&rows).filter_map(|row| row.select_first(&wanted)).count());
    }
    Ok(0)
}

/// The parser's copies of a link share its attributes, until something edits them.
pub const PART_SHAPES: &[&str] = &[
    "<p><a href=x a b c d e f g h>{<p>x                }",
    "{<div><p>x</p>}",
    "{<div>}{<p>x<i>y</i>}",
];

/// Writes each match with its URLs resolved, and then a selection of matches that nest.
pub fn parts(html: &str) -> Written {
    let options = tree::Options::new().max_depth(usize::MAX);
    let document = options.parse(html)?;
    let address = BaseUrl::parse("https://example.org/").unwrap();
    let [each, all, unwanted] = ["p", "div, p", "i"].map(|css| Selector::parse(css).unwrap());
    let written =
        |found| Part::of(found).without(&unwanted).base_url(address.clone()).to_html().len();
    let part = Part::of(&document).select(&all).without(&unwanted);
    black_box((part.links(), part.tables()?));
    Ok(document.select(&each).map(written).sum::<usize>() + part.visible_text().len())
}
