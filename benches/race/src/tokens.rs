//! The rows for the tokenizer and for escaping.

use std::cell::RefCell;
use std::hint::black_box;

use tagstream::{Dialect, Options, VectorPath};

use crate::job::{Job, Table, occurrences};
use crate::{ours, peers};

/// What one read from a socket or a file commonly brings.
pub const CHUNK: usize = 16 * 1024;
/// What one TCP segment carries over Ethernet.
const SEGMENT: usize = 1460;

pub fn jobs() -> Vec<Job> {
    [beside_peers(), escaping(), beside_ourselves(), on_narrower_paths()]
        .into_iter()
        .flatten()
        .collect()
}

pub fn every_token(options: Options) -> impl Fn(&str, bool) -> usize {
    move |html, _| ours::tokens(&options, html)
}

fn in_chunks(options: Options, len: usize) -> impl Fn(&str, bool) -> usize {
    move |html, _| ours::streamed(&options, html, len)
}

fn decoded(html: &str, _: bool) -> usize {
    ours::decoded(html)
}

fn decoded_by_reader(html: &str, _: bool) -> usize {
    ours::decoded_by_reader(html)
}

/// lol_html reads `noscript` as raw text, so we do too.
fn beside_lol_html(name: &str, options: Options) -> Job {
    let lol_html = peers::LolHtml::new();
    let theirs = move |html: &str, _| lol_html.tokens(html, usize::MAX);
    Job::new(name, "lol_html", every_token(options.scripting(true)), theirs)
}

fn beside_peers() -> Vec<Job> {
    let tokens = || every_token(Options::new());
    let brackets = {
        let tokens = tokens();
        move |html: &str, count| if count { html.matches('<').count() } else { tokens(html, count) }
    };
    let quick_xml = |html: &str, _| peers::quick_xml(html).unwrap();
    let html5gum = |html: &str, _| peers::html5gum(html);
    let [for_chunks, for_links] = [peers::LolHtml::new(), peers::LolHtml::new()];
    vec![
        beside_lol_html("every token", Options::new()).bar(9.0).also_on_made_sets(),
        Job {
            can_read: |html| peers::quick_xml(html).is_some(),
            ..Job::new("every token", "quick-xml", tokens(), quick_xml).bar(3.0).within(0.25)
        },
        Job::new("every token", "memchr", brackets, |html, _| peers::memchr(html)).bar(0.45),
        Job::new(
            "every token, bytes in 16 KiB chunks",
            "lol_html",
            in_chunks(Options::new().scripting(true), CHUNK),
            move |html, _| for_chunks.tokens(html, CHUNK),
        ),
        Job::new("decoded", "html5gum", decoded, html5gum).bar(5.3).within(0.1).also_on_made_sets(),
        Job::new("decoded, bytes through `Reader`", "html5gum", decoded_by_reader, html5gum)
            .within(0.1)
            .also_on_made_sets(),
        Job::new(
            "decoded, through a reused `Reader`",
            "html5gum",
            ours::decoded_by_reused_reader(),
            html5gum,
        )
        .within(0.1)
        .also_on_made_sets(),
        Job::new("decoded", "html5ever", decoded, |html, _| peers::html5ever(html)),
        Job::new(
            "links",
            "lol_html",
            |html, _| ours::links(html),
            move |html, _| for_links.links(html),
        )
        .bar(3.5)
        .also_on_made_sets(),
    ]
}

fn beside_ourselves() -> Vec<Job> {
    let whole = || every_token(Options::new());
    let chunks = |len| in_chunks(Options::new(), len);
    let whatwg = every_token(Options::new().dialect(Dialect::Whatwg));
    let from_bytes = |html: &str, _| ours::decoded(html.as_bytes());
    let pushed = |html: &str, _| ours::pushed(html, CHUNK);
    let exact = [
        Job::new("every token, 16 KiB chunks", "whole document", chunks(CHUNK), whole()).bar(0.75),
        Job::new("every token, 1,460-byte chunks", "whole document", chunks(SEGMENT), whole())
            .bar(0.6),
        Job::new("decoded, from `&[u8]`", "from `&str`", from_bytes, decoded),
        Job::new("decoded, through `Reader`", "from `&str`", decoded_by_reader, decoded).bar(0.75),
        Job::new("decoded, through `push::Parser`", "from `&str`", pushed, decoded).bar(0.7),
    ];
    let dialects = Job::new("every token, WHATWG dialect", "Python dialect", whatwg, whole());
    let jobs = exact.into_iter().map(|job| job.within(0.0)).chain([dialects]);
    jobs.map(|job| job.in_table(Table::Ourselves)).collect()
}

fn on_narrower_paths() -> Vec<Job> {
    let job = |path: VectorPath| {
        let name = format!("every token, {}", path.name());
        beside_lol_html(&name, Options::new().vector_path(path)).in_table(Table::NarrowerPaths)
    };
    let is_narrower = |path: &VectorPath| path.name() != VectorPath::best().name();
    VectorPath::available().into_iter().filter(is_narrower).map(job).collect()
}

fn escaping() -> Vec<Job> {
    let [ours, theirs] = [tagstream::escape_into, v_htmlescape::escape_string].map(appending);
    let unescape = |text: &str, _| black_box(tagstream::unescape(text)).len();
    vec![
        Job::new("escape", "v_htmlescape", ours, theirs).bar(1.5).also_on_made_sets(),
        Job::new("unescape", "htmlize", unescape, |text, _| {
            black_box(htmlize::unescape(text)).len()
        })
        .bar(1.0)
        .also_on_made_sets(),
        Job::new("unescape", "html-escape", unescape, |text, _| {
            black_box(html_escape::decode_html_entities(text)).len()
        }),
    ]
}

/// Escapes into a buffer, which it reuses. It counts the `<` that were escaped.
fn appending(escape: fn(&str, &mut String)) -> impl Fn(&str, bool) -> usize {
    let out = RefCell::new(String::new());
    move |text, count| {
        let mut out = out.borrow_mut();
        out.clear();
        escape(text, &mut out);
        occurrences(&out, "&lt;", count)
    }
}
