//! Text and links: the cases written after bug reports, and streams against trees on real pages.

use serde_json::{Value, json};
use tagstream::extract::{self, TextOptions, UrlKind, UrlOptions, Urls};
use tagstream::{Dialect, Options, encoding, tree};

use crate::data::{self, Tally};

pub fn real_pages() -> impl Iterator<Item = (String, String)> {
    let files = ["pages", "old-pages"].into_iter().flat_map(|folder| data::files(folder, "html"));
    files.map(|(name, bytes)| (name, encoding::decode(&bytes).into_text().into_owned()))
}

pub fn streamed_text(options: TextOptions, html: &str) -> String {
    options.text(html).unwrap()
}

fn links(options: UrlOptions, html: &str) -> Vec<String> {
    let mut urls = Urls::with_options(options);
    urls.feed(html).unwrap();
    urls.close();
    let found = std::iter::from_fn(|| urls.next_url().unwrap());
    found.filter(|found| found.kind() == UrlKind::Link).map(|link| link.url().into()).collect()
}

fn links_in_tokens(html: &str) -> Vec<String> {
    let tokens = Options::new().dialect(Dialect::Whatwg).tokenize(html);
    tokens.filter_map(extract::link).map(String::from).collect()
}

#[test]
#[ignore = "needs the suites"]
fn text_jobs() {
    if data::lacks("suites/reports") {
        return;
    }
    let mut tally = Tally::default();
    for job in data::jobs("text") {
        let html = job["input"].as_str().unwrap();
        let of_node = tree::parse(html).unwrap().root().visible_text();
        let passes = [of_node, streamed_text(TextOptions::new(), html)].iter().all(|text| {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let has = |part: &Value| text.contains(part.as_str().unwrap());
            let [keeps, drops] =
                ["keeps", "drops"].map(|key| job["expect"][key].as_array().unwrap());
            keeps.iter().all(has) && !drops.iter().any(has)
        });
        tally.record(passes, &job["id"]);
    }
    tally.require_all("text jobs");
}

#[test]
#[ignore = "needs the suites"]
fn links_jobs() {
    if data::lacks("suites/reports") {
        return;
    }
    let mut tally = Tally::default();
    for job in data::jobs("links") {
        let (html, expected) = (job["input"].as_str().unwrap(), &job["expect"]["links"]);
        let resolves = job["flags"] == json!(["--resolve"]);
        let passes = json!(links(UrlOptions::new().resolve(resolves), html)) == *expected
            && (resolves || json!(links_in_tokens(html)) == *expected);
        tally.record(passes, &job["id"]);
    }
    tally.require_all("links jobs");
}

#[test]
#[ignore = "needs the suites"]
fn streams_extract_what_trees_and_tokens_do_from_pages() {
    let (mut texts, mut urls) = (Tally::default(), Tally::default());
    for (name, html) in real_pages() {
        let of_node = TextOptions::new().text_of(tree::parse(&html).unwrap().root());
        texts.record(streamed_text(TextOptions::new(), &html) == of_node, ("text", &name));
        urls.record(links(UrlOptions::new(), &html) == links_in_tokens(&html), ("links", &name));
    }
    texts.require_all("text of a stream beside a tree's");
    urls.require_all("links of a stream beside those of tokens");
}
