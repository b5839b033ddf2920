//! Time and peak heap for shapes that have made other parsers super-linear, at n and at 10 n.
//!
//! `(ulimit -v 2097152; cargo bench --all-features --bench growth)` runs it under a 2 GiB cap. Linear growth is a
//! ratio near 10 and quadratic near 100. It fails on a ratio over 30, or a refusal that takes a second.
//! `-- STAGE` runs one stage.

#[path = "support/extract_growth.rs"]
mod extract;
#[path = "support/rewrite_growth.rs"]
mod rewrite;
#[path = "support/sanitize_growth.rs"]
mod sanitize;
#[path = "support/select_growth.rs"]
mod select;
#[path = "support/structure_growth.rs"]
mod structure;

use std::env;
use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::Instant;

use tagstream::{Dialect, Options, Position, State, Token, Tokenizer, encoding, tree};

const N: usize = 20_000;

/// In a shape, `{…}` is repeated n times, with `#i` as a counter.
const TOKEN_SHAPES: &[&str] = &[
    "{<a }",
    "{<!--}",
    "{</}",
    "{<?}",
    "{<![CDATA[}",
    "{<a x=\"}",
    "{<script>}",
    "{<a b='>'>}",
    "{<title></title>}",
    "{<a b='>}",
    "{a < }",
    "<a {<&}>",
    "<a {b }>",
    "<!--{->}-->",
    "<script>{<!--<script>-}</script>",
    "<!doctype {x }>",
    "<a href='data:{xxxx}'>",
    "<p {a#i }>{<i x>}",
    "&{aaaa}",
    "&#{1111}",
    "{&amp}",
    "{<b>é}",
    "<svg>{<g>}{</x>}",
    "<!--{charset}",
    "{<meta charset>}",
    "\x1B{<meta charset>}",
];

const TREE_SHAPES: &[&str] = &[
    "{<div>}",
    "{<ul><li>}",
    "{<span>}",
    "{<template>}{</template>}",
    "{<x>}{</y>}",
    "{<x#i>}",
    "<p><button>{<b>}{</p>}",
    "<x><div>{<span>}{</x>}",
    "{<b id=#i>}{</i>}",
    "{<b #i>}{<i #i>}{x</b>}",
    "<p>{<b #i>}{<p>x}",
    "<p><b a={xx}>{<p>x}",
    "{<b><i><div></b>}",
    "{<a><div>}",
    "<b><table>{<span>}{</b>}",
    "<b>{<div>}{</b>}",
    "{<b #i>}<div>{<br>}{</b>}",
    "{<div>}{<li></li>}",
    "{<div>}{<table></table>}",
    "{<form><div></form>}",
    "<table>{<br>}",
    "<table>{x<tr>}",
    "<math><annotation-xml {a#i }encoding=text/html>{<svg/>}",
    "<svg>{<g>}{</x>}",
    "<select><option selected>{<br>}</option>{<selectedcontent></selectedcontent>}",
    "<select><option selected>{xx</y>}</option>{<selectedcontent></selectedcontent>}",
    "{x</y>}",
    "{<body a#i>}",
    "<frameset>{x }",
    "{<x>t</x>}",
    "{<a>}{<i>}{</a>}",
];

/// One line of n errors, or many errors that involve one long name.
const ERROR_SHAPES: &[&str] = &[
    "{</x>}",
    "{\x01}",
    "<a {a=\"\"\"}>",
    "{&#0}",
    "{<x#i/>}",
    "<span><{x}><div>{</span>}",
    "{<div>}{</body>x}",
    "<table>{<tr>x}",
];

fn expand(shape: &str, n: usize) -> String {
    let mut html = String::new();
    for (index, part) in shape.split(['{', '}']).enumerate() {
        html.extend(
            (0..if index % 2 == 1 { n } else { 1 }).map(|i| part.replace("#i", &i.to_string())),
        );
    }
    html
}

/// Streams in small chunks, in both dialects, and reads everything with positions on.
fn tokens(html: &str) -> Result<(), String> {
    let whatwg = Options::new().dialect(Dialect::Whatwg);
    for options in [
        Options::new(),
        Options::new().convert_charrefs(false),
        whatwg.clone(),
        whatwg.eager_text(true),
    ] {
        let (mut decoder, mut tokenizer, mut position) =
            (encoding::Decoder::new(), Tokenizer::with_options(options.clone()), Position::new());
        let mut read = |token: Token<'_>| {
            position.advance(token.raw());
            black_box((token.to_string(), position));
        };
        for chunk in html.as_bytes().chunks(16) {
            tokenizer.feed(decoder.decode(chunk)).map_err(|error| error.to_string())?;
            tokenizer.tokens().for_each(&mut read);
        }
        tokenizer.feed(decoder.finish()).map_err(|error| error.to_string())?;
        tokenizer.close();
        tokenizer.tokens().chain(options.tokenize(html)).for_each(read);
    }
    Ok(())
}

/// Streams a byte at a time, and reads whatever follows a start tag as raw text.
fn steering(html: &str) -> Result<(), String> {
    let mut tokenizer = Tokenizer::with_options(Options::new().self_steering(false));
    for byte in html.as_bytes().chunks(1) {
        tokenizer.feed(byte).map_err(|error| error.to_string())?;
        let mut tokens = tokenizer.tokens();
        while let Some(token) = tokens.next() {
            if let Token::StartTag(_) = black_box(token) {
                tokens.set_state(State::RawText);
            }
        }
    }
    Ok(())
}

/// Finds every parse error, at any depth, and prints each with its line and column.
fn check(html: &str) -> Result<(), String> {
    let options = tagstream::stream::StreamOptions::new().max_depth(usize::MAX);
    let report = tagstream::check::Report::new(html, options).map_err(|error| error.to_string())?;
    black_box(report.to_string());
    Ok(())
}

/// Parses, walks, writes and drops.
fn tree(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    black_box((document.events().count(), document.root().text(), document.to_html()));
    Ok(())
}

/// Edits each attribute of each element, adds to its content and moves it, and writes the page back.
fn edit(html: &str) -> Result<(), String> {
    let mut document = tree::parse(html).map_err(|error| error.to_string())?;
    let names = |element: tree::Element<'_>| -> (_, Vec<_>) {
        (element.node().id(), element.attrs().map(|attr| attr.name().to_owned()).collect())
    };
    let elements: Vec<_> =
        document.root().descendants().filter_map(|node| node.as_element()).map(names).collect();
    let edited = elements.iter().try_for_each(|(id, names)| {
        for name in names {
            document.set_attr(*id, name, "1")?;
            document.set_attr(*id, &format!("x-{name}"), "2")?;
            document.remove_attr(*id, name)?;
        }
        document.append_html(*id, "<i>x</i>")?;
        document.prepend_text(*id, "y")?;
        document.after_node(*id, *id)
    });
    black_box(document.to_html_with_doctype());
    edited.map_err(|error| error.to_string())
}

const STAGES: &[(&str, &[&str])] = &[
    ("tokens", TOKEN_SHAPES),
    ("steering", &["<{a}>x</{a}>"]),
    ("stream", TOKEN_SHAPES),
    ("stream", TREE_SHAPES),
    ("stream", structure::STREAM_SHAPES),
    ("stream", structure::DEEP_SHAPES),
    ("tree", TREE_SHAPES),
    ("dump", structure::DEEP_SHAPES),
    ("edit", &["<p {a#i }>", "{<div>}", "{<p a b>}"]),
    ("check", TOKEN_SHAPES),
    ("check", TREE_SHAPES),
    ("check", ERROR_SHAPES),
    ("sanitize", TREE_SHAPES),
    ("sanitize", sanitize::SHAPES),
    ("sanitize-escaping", sanitize::SHAPES),
    ("sanitize-rich", sanitize::SHAPES),
    ("sanitize-rich", sanitize::RICH_SHAPES),
    ("selector", select::SELECTOR_SHAPES),
    ("select", select::SHAPES),
    ("select-stream", select::SHAPES),
    ("rewrite", rewrite::SHAPES),
    ("text", extract::TEXT_SHAPES),
    ("markdown", extract::MARKDOWN_SHAPES),
    ("content", extract::CONTENT_SHAPES),
    ("content", extract::MARKDOWN_SHAPES),
    ("markdown-parts", &["<base href=/{xxxx}>{<p>x}", "<base href=/{xxxx}>{<p><a href=a>x</a>}"]),
    ("select-parts", select::PART_SHAPES),
    ("select-rows", &["<table>{<tr><td><input type=radio name=a checked>}"]),
    ("urls", extract::URL_SHAPES),
];

/// Runs one case, and prints its seconds, its peak heap in MB and any refusal.
fn run_case(stage: &str, shape: &str, n: usize) {
    let stage = match stage {
        "tokens" => tokens,
        "steering" => steering,
        "stream" => structure::stream,
        "tree" => tree,
        "dump" => structure::dump,
        "edit" => edit,
        "check" => check,
        "selector" => select::parse,
        "select" => select::on_tree,
        "select-stream" => select::on_stream,
        "rewrite" => rewrite::edit_all,
        "text" => extract::text,
        "markdown" => extract::markdown,
        "content" => extract::content,
        "markdown-parts" => extract::markdown_parts,
        "select-parts" => select::parts,
        "select-rows" => select::in_each_row,
        "urls" => extract::urls,
        "sanitize-escaping" => sanitize::escaping,
        "sanitize-rich" => sanitize::rich,
        _ => sanitize::by_default,
    };
    let (html, mut result) = (expand(shape, n), Ok(()));
    let start = Instant::now();
    let heap = allocation_counter::measure(|| result = stage(&html));
    print!(
        "{} {} {}",
        start.elapsed().as_secs_f64(),
        heap.bytes_max as f64 / 1e6,
        result.err().unwrap_or_default()
    );
}

/// The best of three runs. Each has a new process, or a small case would find its memory warm.
fn measure(stage: &str, shape: &str, n: usize) -> (f64, f64, String) {
    let run = |_| {
        let output = Command::new(env::current_exe().unwrap())
            .args([stage, shape, &n.to_string()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{stage} failed on {shape}");
        let line = String::from_utf8(output.stdout).unwrap();
        let fields: Vec<_> = line.splitn(3, ' ').collect();
        (fields[0].parse::<f64>().unwrap(), fields[1].parse().unwrap(), fields[2].to_owned())
    };
    (0..3).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn main() -> ExitCode {
    if let [_, stage, shape, n] = &env::args().collect::<Vec<_>>()[..] {
        run_case(stage, shape, n.parse().unwrap());
        return ExitCode::SUCCESS;
    }
    println!(
        "| stage | shape | ms at n | at 10 n | ratio | peak MB at n | at 10 n | |\n|---|---|--:|--:|--:|--:|--:|---|"
    );
    let (mut worst_ratio, mut slowest_refusal) = (0.0f64, 0.0f64);
    let only = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_wanted = |stage: &str| only.as_deref().is_none_or(|only| only == stage);
    for &(stage, shapes) in STAGES.iter().filter(|(stage, _)| is_wanted(stage)) {
        for shape in shapes {
            let [(small, small_heap, _), (large, large_heap, refusal)] =
                [N, 10 * N].map(|n| measure(stage, shape, n));
            let ratio = large / small;
            if refusal.is_empty() {
                worst_ratio = worst_ratio.max(ratio);
            } else {
                slowest_refusal = slowest_refusal.max(large);
            }
            println!(
                "| {stage} | `{shape}` | {:.1} | {:.1} | {ratio:.1} | {small_heap:.1} | {large_heap:.1} | {refusal} |",
                small * 1e3,
                large * 1e3
            );
        }
    }
    println!("\nWorst ratio: {worst_ratio:.1}. Slowest refusal: {slowest_refusal:.2} s.");
    if worst_ratio < 30.0 && slowest_refusal < 1.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
