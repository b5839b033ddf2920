//! Time and peak heap for shapes that have made other parsers super-linear, at n and at 10 n.
//!
//! `(ulimit -v 2097152; cargo bench --bench growth)` runs it under a 2 GiB cap. Linear growth is a
//! ratio near 10 and quadratic near 100. It fails on a ratio over 30, or a refusal that takes a second.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use tagstream::{Dialect, Options, Position, Token, Tokenizer, encoding, sanitize, tree};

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

/// Parses, walks, writes and drops.
fn tree(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    black_box((document.events().count(), document.root().text(), document.to_html()));
    Ok(())
}

fn sanitize(html: &str) -> Result<(), String> {
    sanitize::sanitize(html).map(|clean| drop(black_box(clean))).map_err(|error| error.to_string())
}

type Stage = fn(&str) -> Result<(), String>;

/// The best time of three in seconds, the peak heap in MB, and the result.
fn measure(stage: Stage, html: &str) -> (f64, f64, Result<(), String>) {
    let (mut best, mut result) = (f64::MAX, Ok(()));
    let heap = allocation_counter::measure(|| {
        for _ in 0..3 {
            let start = Instant::now();
            result = stage(html);
            best = best.min(start.elapsed().as_secs_f64());
        }
    });
    (best, heap.bytes_max as f64 / 1e6, result)
}

fn main() -> ExitCode {
    println!(
        "| stage | shape | ms at n | at 10 n | ratio | peak MB at n | at 10 n | |\n|---|---|--:|--:|--:|--:|--:|---|"
    );
    let (mut worst_ratio, mut slowest_refusal) = (0.0f64, 0.0f64);
    let stages: [(&str, Stage, &[&str]); 3] = [
        ("tokens", tokens, TOKEN_SHAPES),
        ("tree", tree, TREE_SHAPES),
        ("sanitize", sanitize, TREE_SHAPES),
    ];
    for (name, stage, shapes) in stages {
        for shape in shapes {
            let [(small, small_heap, _), (large, large_heap, result)] =
                [N, 10 * N].map(|n| measure(stage, &expand(shape, n)));
            match result {
                Ok(()) => worst_ratio = worst_ratio.max(large / small),
                Err(_) => slowest_refusal = slowest_refusal.max(large),
            }
            let (ratio, refusal) = (large / small, result.err().unwrap_or_default());
            println!(
                "| {name} | `{shape}` | {:.1} | {:.1} | {ratio:.1} | {small_heap:.1} | {large_heap:.1} | {refusal} |",
                small * 1e3,
                large * 1e3
            );
        }
    }
    println!("\nWorst ratio: {worst_ratio:.1}. Slowest refusal: {slowest_refusal:.2} s.");
    if worst_ratio < 30.0 && slowest_refusal < 1.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
