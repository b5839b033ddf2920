//! Text against Chromium's, and Markdown as cmark-gfm renders it. `.ci/run` leaves these out.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};
use tagstream::extract::TextOptions;
use tagstream::tree;
use unicode_normalization::UnicodeNormalization;

use crate::data::{self, Tally};
use crate::extract::{real_pages, streamed_text};
use crate::oracles;

fn markdown(html: &Value) -> String {
    tree::parse(html.as_str().unwrap()).unwrap().root().to_markdown()
}

fn render(cases: &[Value]) -> Vec<Value> {
    let results = oracles::run("python3", "oracles/markdown_render.py", &[], cases);
    assert_eq!(results.len(), cases.len());
    results
}

/// The characters after NFKC, without whitespace and soft hyphens, and the offset of each word's end in them.
fn words(text: &str) -> (String, HashSet<usize>) {
    let (mut characters, mut ends) = (String::new(), HashSet::new());
    for word in text.nfkc().filter(|&c| c != '\u{AD}').collect::<String>().split_whitespace() {
        characters.push_str(word);
        ends.insert(characters.len());
    }
    (characters, ends)
}

/// Whether `ours` has just the characters of `theirs`, and joins none of its words.
fn agrees(ours: &str, theirs: &str) -> bool {
    let ((ours, our_ends), (theirs, their_ends)) = (words(ours), words(theirs));
    ours == theirs && our_ends.is_superset(&their_ends)
}

#[derive(Clone, Copy)]
enum Cause {
    /// Chromium gives only a formula's characters, or none if the page shows a picture of it.
    Formulas,
    /// We leave this sign out of headings.
    Permalinks(char),
}

const EXCEPTIONS: [(&str, Cause); 4] = [
    ("mathjax.html", Cause::Formulas),
    ("mercurial.html", Cause::Permalinks('¶')),
    ("v8-blog.html", Cause::Permalinks('#')),
    ("wikipedia-3.html", Cause::Formulas),
];

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium, playwright-core and cmarkgfm"]
fn chromium_shows_the_same_text() {
    let case = |(name, html)| json!({"id": name, "input": html, "text": true});
    let pages: Vec<Value> = real_pages().map(case).collect();
    let shown = oracles::run("node", "oracles/browser_query.mjs", &[], &pages);
    assert_eq!(shown.len(), pages.len());
    let converted = pages.iter().map(|page| json!({"markdown": markdown(&page["input"])}));
    let rendered = render(&converted.collect::<Vec<_>>());

    let mut tally = Tally::default();
    for ((page, shown), rendered) in pages.iter().zip(shown).zip(rendered) {
        let (html, shown) = (page["input"].as_str().unwrap(), shown["text"].as_str().unwrap());
        let words: Vec<String> = serde_json::from_value(rendered["words"].clone()).unwrap();
        let ours = [
            ("node", tree::parse(html).unwrap().root().visible_text()),
            ("stream", streamed_text(TextOptions::new().title(false), html)),
            ("Markdown", words.join(" ")),
        ];
        let exception = EXCEPTIONS
            .iter()
            .find(|exception| page["id"] == exception.0)
            .map(|exception| exception.1);
        for (form, text) in ours {
            let passes = match exception {
                None => agrees(&text, shown),
                Some(Cause::Permalinks(sign)) => {
                    !agrees(&text, shown)
                        && agrees(&text.replace(sign, ""), &shown.replace(sign, ""))
                }
                Some(Cause::Formulas) => !agrees(&text, shown) && html.contains("<math"),
            };
            tally.record(passes, (form, &page["id"]));
        }
    }
    tally.require_all("text of a node, of a stream and of rendered Markdown");
}

/// Also returns how many cases differ because they [have no Markdown](has_markdown).
fn rendered_back(pairs: impl Iterator<Item = (Value, Value)>) -> (Tally, usize) {
    let case = |(input, html)| json!({"markdown": markdown(&input), "html": html});
    let (cases, mut tally) = (pairs.map(case).collect::<Vec<_>>(), Tally::default());
    let mut excused = 0;
    for (case, result) in cases.iter().zip(render(&cases)) {
        let is_excused = !has_markdown(case["html"].as_str().unwrap());
        excused += usize::from(result["same"] != true && is_excused);
        tally.record(result["same"] == true || is_excused, case.to_string());
    }
    (tally, excused)
}

/// Bold in bold is bold once, and an empty link, heading or quote is left out.
fn has_markdown(html: &str) -> bool {
    let left_out = "strong > strong, :is(a, blockquote, h1, h2, h3):not(:has(*))".parse().unwrap();
    let document = tree::parse(html).unwrap();
    !document.select(&left_out).any(|it| it.is("strong") || it.text().trim().is_empty())
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES and cmarkgfm"]
fn cmark_gfm_renders_markdown_back() {
    let examples = data::json_lines(&fs::read(data::path("suites/markdown/cases.jsonl")).unwrap());
    let (tally, excused) =
        rendered_back(examples.iter().map(|case| (case["html"].clone(), case["html"].clone())));
    tally.require_all("the specification's examples");
    assert_eq!(excused, 15);
    let jobs = data::jobs("markdown");
    rendered_back(jobs.iter().map(|job| (job["input"].clone(), job["expect"]["renders"].clone())))
        .0
        .require_all("Markdown jobs");
}
