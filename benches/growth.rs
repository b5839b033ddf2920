//! Time and peak heap for shapes that have made other parsers super-linear, at n and at 10 n.
//!
//! `(ulimit -v 2097152; cargo bench --all-features --bench growth)` runs it under a 2 GiB cap. Linear growth is a
//! ratio near 10 and quadratic near 100. It fails on a ratio over 30, or a refusal that takes a second.
//! `-- STAGE` runs one stage. `-- --quick` runs each case once, smaller, and judges only heap and output.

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

/// How many bytes a stage has written, or why it has refused its input.
type Written = Result<usize, Box<dyn std::error::Error>>;

/// A name, a job, and some of the shapes that could hurt it.
type Stage = (&'static str, fn(&str) -> Written, &'static [&'static str]);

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
fn tokens(html: &str) -> Written {
    let (whatwg, mut len) = (Options::new().dialect(Dialect::Whatwg), 0);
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
            len += black_box((token.to_string(), position)).0.len();
        };
        for chunk in html.as_bytes().chunks(16) {
            tokenizer.feed(decoder.decode(chunk))?;
            tokenizer.tokens().for_each(&mut read);
        }
        tokenizer.feed(decoder.finish())?;
        tokenizer.close();
        tokenizer.tokens().chain(options.tokenize(html)).for_each(read);
    }
    Ok(len)
}

/// Streams a byte at a time, and reads whatever follows a start tag as raw text.
fn steering(html: &str) -> Written {
    let mut tokenizer = Tokenizer::with_options(Options::new().self_steering(false));
    for byte in html.as_bytes().chunks(1) {
        tokenizer.feed(byte)?;
        let mut tokens = tokenizer.tokens();
        while let Some(token) = tokens.next() {
            if let Token::StartTag(_) = black_box(token) {
                tokens.set_state(State::RawText);
            }
        }
    }
    Ok(0)
}

/// Finds every parse error, at any depth, and prints each with its line and column.
fn check(html: &str) -> Written {
    let options = tagstream::stream::StreamOptions::new().max_depth(usize::MAX);
    let report = tagstream::check::Report::new(html, options)?;
    Ok(report.to_string().len())
}

/// Parses, walks, writes and drops.
fn tree(html: &str) -> Written {
    let document = tree::parse(html)?;
    black_box((document.events().count(), document.root().text()));
    Ok(document.to_html().len())
}

/// Edits each attribute of each element, adds to its content and moves it, and writes the page back.
fn edit(html: &str) -> Written {
    let mut document = tree::parse(html)?;
    let names = |element: tree::Element<'_>| -> (_, Vec<_>) {
        (element.node().id(), element.attrs().map(|attr| attr.name().to_owned()).collect())
    };
    let elements: Vec<_> =
        document.root().descendants().filter_map(|node| node.as_element()).map(names).collect();
    for (id, names) in elements {
        for name in &names {
            document.set_attr(id, name, "1")?;
            document.set_attr(id, &format!("x-{name}"), "2")?;
            document.remove_attr(id, name)?;
        }
        match document.append_html(id, "<i>x</i>") {
            // Only the last few of a chain are that deep, so the time is that of the edits before them.
            Err(tree::EditError::TooDeep) => continue,
            appended => appended?,
        }
        document.prepend_text(id, "y")?;
        document.after_node(id, id)?;
    }
    Ok(document.to_html_with_doctype().len())
}

const STAGES: &[Stage] = &[
    ("tokens", tokens, TOKEN_SHAPES),
    ("steering", steering, &["<{a}>x</{a}>"]),
    ("stream", structure::stream, TOKEN_SHAPES),
    ("stream", structure::stream, TREE_SHAPES),
    ("stream", structure::stream, structure::STREAM_SHAPES),
    ("stream", structure::stream, structure::DEEP_SHAPES),
    ("tree", tree, TREE_SHAPES),
    ("dump", structure::dump, structure::DEEP_SHAPES),
    ("edit", edit, &["<p {a#i }>", "{<div>}", "{<p a b>}"]),
    ("check", check, TOKEN_SHAPES),
    ("check", check, TREE_SHAPES),
    ("check", check, ERROR_SHAPES),
    ("sanitize", sanitize::by_default, TREE_SHAPES),
    ("sanitize", sanitize::by_default, sanitize::SHAPES),
    ("sanitize-escaping", sanitize::escaping, sanitize::SHAPES),
    ("sanitize-rich", sanitize::rich, sanitize::SHAPES),
    ("sanitize-rich", sanitize::rich, sanitize::RICH_SHAPES),
    ("selector", select::parse, select::SELECTOR_SHAPES),
    ("select", select::on_tree, select::SHAPES),
    ("select-stream", select::on_stream, select::SHAPES),
    ("rewrite", rewrite::edit_all, rewrite::SHAPES),
    ("text", extract::text, extract::TEXT_SHAPES),
    ("markdown", extract::markdown, extract::MARKDOWN_SHAPES),
    ("content", extract::content, extract::CONTENT_SHAPES),
    ("content", extract::content, extract::MARKDOWN_SHAPES),
    (
        "markdown-parts",
        extract::markdown_parts,
        &["<base href=/{xxxx}>{<p>x}", "<base href=/{xxxx}>{<p><a href=a>x</a>}"],
    ),
    ("select-parts", select::parts, select::PART_SHAPES),
    ("select-rows", select::in_each_row, &["<table>{<tr><td><input type=radio name=a checked>}"]),
    ("urls", extract::urls, extract::URL_SHAPES),
];

/// What one run took and gave.
#[derive(Default)]
struct Run {
    seconds: f64,
    heap: f64,
    written: f64,
    refusal: String,
}

fn run(job: fn(&str) -> Written, shape: &str, n: usize) -> Run {
    let (html, mut result) = (expand(shape, n), Ok(0));
    let start = Instant::now();
    let heap = allocation_counter::measure(|| result = job(&html)).bytes_max as f64;
    let run = Run { seconds: start.elapsed().as_secs_f64(), heap, ..Run::default() };
    match result {
        Ok(written) => Run { written: written as f64, ..run },
        Err(error) => Run { refusal: error.to_string(), ..run },
    }
}

/// The best of three runs. Each has a new process, or a small case would find its memory warm.
fn measure(stage: &str, shape: &str, n: usize) -> Run {
    let run = |_| {
        let output = Command::new(env::current_exe().unwrap())
            .args([stage, shape, &n.to_string()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{stage} failed on {shape}");
        let line = String::from_utf8(output.stdout).unwrap();
        let fields: Vec<_> = line.splitn(3, ' ').collect();
        let [seconds, heap] = [0, 1].map(|index| fields[index].parse().unwrap());
        Run { seconds, heap, refusal: fields[2].to_owned(), ..Run::default() }
    };
    (0..3).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// Whether heap and output stay linear. Four times the input may take 8 times the heap, since a buffer
/// doubles, and quadratic growth takes 16. Within the limits' allowances for any page, all growth is free.
fn is_linear(&(stage, job, shapes): &Stage) -> bool {
    const FREE_BYTES: f64 = 8e6;
    let outgrows = |shape: &&&str| {
        let [small, large] = [N / 8, N / 2].map(|n| run(job, shape, n));
        let pairs = [("heap", small.heap, large.heap), ("output", small.written, large.written)];
        let excess = pairs.iter().find(|(_, small, large)| *large > FREE_BYTES.max(10.0 * small));
        excess
            .inspect(|it| println!("{stage}: `{shape}`: {} goes from {} to {}", it.0, it.1, it.2))
            .is_some()
    };
    shapes.iter().filter(outgrows).count() == 0
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    if let [stage, shape, n] = &arguments[..]
        && let Ok(n) = n.parse()
    {
        let &(_, job, _) = STAGES.iter().find(|it| it.0 == stage).unwrap();
        let Run { seconds, heap, refusal, .. } = run(job, shape, n);
        print!("{seconds} {heap} {refusal}");
        return ExitCode::SUCCESS;
    }
    let only = arguments.iter().find(|argument| !argument.starts_with('-'));
    let stages = STAGES.iter().filter(|stage| only.is_none_or(|only| only == stage.0));
    if arguments.iter().any(|argument| argument == "--quick") {
        let failures = stages.clone().filter(|stage| !is_linear(stage)).count();
        let cases: usize = stages.map(|stage| stage.2.len()).sum();
        println!("{cases} cases. Stages that outgrow their input: {failures}.");
        return ExitCode::from(u8::from(failures > 0));
    }
    println!(
        "| stage | shape | ms at n | at 10 n | ratio | peak MB at n | at 10 n | |\n|---|---|--:|--:|--:|--:|--:|---|"
    );
    let (mut worst_ratio, mut slowest_refusal) = (0.0f64, 0.0f64);
    for &(stage, _, shapes) in stages {
        for shape in shapes {
            let [small, large] = [N, 10 * N].map(|n| measure(stage, shape, n));
            let ratio = large.seconds / small.seconds;
            if large.refusal.is_empty() {
                worst_ratio = worst_ratio.max(ratio);
            } else {
                slowest_refusal = slowest_refusal.max(large.seconds);
            }
            println!(
                "| {stage} | `{shape}` | {:.1} | {:.1} | {ratio:.1} | {:.1} | {:.1} | {} |",
                small.seconds * 1e3,
                large.seconds * 1e3,
                small.heap / 1e6,
                large.heap / 1e6,
                large.refusal
            );
        }
    }
    println!("\nWorst ratio: {worst_ratio:.1}. Slowest refusal: {slowest_refusal:.2} s.");
    if worst_ratio < 30.0 && slowest_refusal < 1.0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
