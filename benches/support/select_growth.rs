//! Shapes that make selector engines search the same siblings, ancestors or text again.

use std::hint::black_box;

use tagstream::select::{Selector, Subtrees};
use tagstream::stream::StreamOptions;
use tagstream::tree;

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
pub fn on_tree(html: &str) -> Result<(), String> {
    let options = tree::Options::new().max_depth(usize::MAX);
    let document = options.parse(html).map_err(|error| error.to_string())?;
    for selector in parse_all(&[FORWARD, LOOKING_AHEAD].concat()) {
        black_box(document.select(&selector).count());
    }
    Ok(())
}

pub fn on_stream(html: &str) -> Result<(), String> {
    let options = StreamOptions::new().max_depth(usize::MAX);
    let mut subtrees = Subtrees::with_options(&parse_all(FORWARD), options).unwrap();
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => subtrees.feed(chunk).map_err(|error| error.to_string())?,
            None => subtrees.close(),
        }
        while black_box(subtrees.next_subtree().map_err(|error| error.to_string())?).is_some() {}
    }
    Ok(())
}

pub fn parse(selector: &str) -> Result<(), String> {
    Selector::parse(selector).map(drop).map_err(|error| error.to_string())
}

/// Asks each row what only the whole document can answer.
pub fn in_each_row(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    let [rows, wanted] =
        ["tr", "input:checked, td:lang(en)"].map(|css| Selector::parse(css).unwrap());
    black_box(document.select(&rows).filter_map(|row| row.select_first(&wanted)).count());
    Ok(())
}
