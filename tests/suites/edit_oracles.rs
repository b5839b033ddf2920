//! Edits to real pages, against Chromium's own.
//!
//! Chromium takes minutes over them, so its answers are kept: in the file that
//! `TAGSTREAM_EDIT_ANSWERS` names, or else in the target folder.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tagstream::rewrite::rewrite;
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tagstream::tree::{self, Document};
use tagstream::{BStr, encoding, escape_text};

use crate::common::events;
use crate::common::rewriting::Verb;
use crate::data::{self, Tally};
use crate::oracles;

const TEXT: &str = "1 <b> &amp; \"é\"\u{A0}";

/// Each selector can be decided at a start tag, and each result can be written as markup.
pub const EDITS: &[(&str, Verb)] = &[
    ("a[href], svg, body", Verb::SetAttr("rel", TEXT)),
    ("[class]", Verb::RemoveAttr("class")),
    ("p:not([class]), li[class='']", Verb::AddClass("new")),
    ("[class=title], [class='title ']", Verb::RemoveClass("title")),
    ("nav, script, div[class*=ad], li:nth-child(even), td:first-child", Verb::Remove),
    ("span, font, center, a, li > div", Verb::Unwrap),
    ("img, h3", Verb::ReplaceWithText(TEXT)),
    ("img, iframe, path", Verb::ReplaceWithHtml("<mark title='a&amp;b'>gone</mark>")),
    ("tr:nth-child(even)", Verb::ReplaceWithHtml("<tr><td>a<td>b</tr>")),
    ("h1, h2, title, style, textarea, option, td:first-child", Verb::SetText(TEXT)),
    ("h2, td:first-child, button", Verb::SetInnerHtml("1 &lt; 2 &eacute;")),
    ("p, li, br", Verb::BeforeText(TEXT)),
    ("p, li, path", Verb::BeforeHtml("<!--c--><wbr/><ins>new</ins>")),
    ("p, li, br", Verb::AfterText(TEXT)),
    ("p, li, dd, option, img", Verb::AfterHtml("<ins>new</ins>")),
    ("p, li, pre, title, body", Verb::PrependText(TEXT)),
    ("head, body, g", Verb::PrependHtml("<link rel=icon /><style>a>b{c:'&amp;'}</style>")),
    ("tbody", Verb::PrependHtml("<tr><th>a</tr>")),
    ("p, li, a, title", Verb::AppendText(TEXT)),
    ("head, body, div, script[src]", Verb::AppendHtml("<meta name=a><!--c-->")),
    ("tr", Verb::AppendHtml("<td>a</td>")),
];

/// The edit in the oracle's words. Where it lacks a verb, [`EDITS`] uses that only in ways that
/// another can stand in for.
fn request(selector: &str, verb: Verb) -> Value {
    let (action, arguments) = match verb {
        Verb::SetAttr(name, value) => ("set-attr", json!([name, value])),
        Verb::RemoveAttr(name) => ("remove-attr", json!([name])),
        Verb::AddClass(class) => ("set-attr", json!(["class", class])),
        Verb::RemoveClass(_) => ("set-attr", json!(["class", ""])),
        Verb::Rename(_) | Verb::WrapHtml(_) | Verb::WrapInnerHtml(_) => {
            panic!("the DOM has no such verb")
        }
        Verb::Remove => ("remove", json!([])),
        Verb::Unwrap => ("unwrap", json!([])),
        Verb::ReplaceWithText(text) => ("replace", json!([escape_text(text)])),
        Verb::ReplaceWithHtml(html) => ("replace", json!([html])),
        Verb::SetText(text) => ("set-text", json!([text])),
        Verb::SetInnerHtml(html) => ("set-text", json!([tagstream::unescape(html)])),
        Verb::BeforeText(text) => ("before", json!([escape_text(text)])),
        Verb::BeforeHtml(html) => ("before", json!([html])),
        Verb::AfterText(text) => ("after", json!([escape_text(text)])),
        Verb::AfterHtml(html) => ("after", json!([html])),
        Verb::PrependText(text) => ("prepend", json!([escape_text(text)])),
        Verb::PrependHtml(html) => ("prepend", json!([html])),
        Verb::AppendText(text) => ("append", json!([escape_text(text)])),
        Verb::AppendHtml(html) => ("append", json!([html])),
    };
    json!({"selector": selector, "action": action, "arguments": arguments})
}

/// One edit to one page.
pub struct Case<'a> {
    pub name: &'a str,
    pub page: &'a str,
    pub selector: &'static str,
    pub verb: Verb,
    /// The `outerHTML` of Chromium's root element after the edit.
    pub expected: &'a str,
}

/// Each page's name, and its text.
fn pages() -> Vec<(String, String)> {
    let read = |folder| {
        data::files(folder, "html").into_iter().map(move |(name, bytes)| {
            (format!("{folder}/{name}"), encoding::decode(&bytes).text().to_owned())
        })
    };
    ["pages", "old-pages"].into_iter().flat_map(read).collect()
}

/// Visits each of [`EDITS`] on each page, and asks Chromium for the answers that are not kept yet.
pub fn for_each_case(mut visit: impl FnMut(Case<'_>)) {
    let path = env::var_os("TAGSTREAM_EDIT_ANSWERS").map_or_else(
        || Path::new(env!("CARGO_TARGET_TMPDIR")).join("edit-answers.jsonl"),
        PathBuf::from,
    );
    let mut file = File::options().read(true).append(true).create(true).open(path).unwrap();
    let pages = pages();
    let mut open: Vec<_> = EDITS
        .iter()
        .flat_map(|&edit| pages.iter().map(move |page| (edit, page)))
        .map(|(edit, page)| (json!({"page": page.0, "edit": request(edit.0, edit.1)}), edit, page))
        .collect();
    let mut answer = |(selector, verb), (name, page): &(String, String), answer: &Value| {
        visit(Case { name, page, selector, verb, expected: answer["html"].as_str().unwrap() });
    };

    for line in BufReader::new(&file).lines() {
        let kept: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if let Some(index) = open.iter().position(|case| case.0 == kept["request"]) {
            let (_, edit, page) = open.remove(index);
            answer(edit, page, &kept["answer"]);
        }
    }
    for batch in open.chunks(pages.len()) {
        let requests =
            batch.iter().map(|(key, _, page)| json!({"input": page.1, "edit": key["edit"]}));
        let answers =
            oracles::run("node", "oracles/browser_query.mjs", &[], &Vec::from_iter(requests));
        assert_eq!(answers.len(), batch.len());
        for ((request, edit, page), found) in batch.iter().zip(answers) {
            let line = format!("{}\n", json!({"request": request, "answer": found}));
            file.write_all(line.as_bytes()).unwrap();
            answer(*edit, page, &found);
        }
    }
}

/// The `outerHTML` of the root element.
pub fn root_html(document: &Document<'_>) -> String {
    document.root().children().find(|node| node.is("html")).unwrap().to_html()
}

/// The two around the first byte at which they differ.
pub fn first_difference<'a>(ours: &'a str, theirs: &'a str) -> [&'a BStr; 2] {
    let at = ours.bytes().zip(theirs.bytes()).take_while(|(a, b)| a == b).count();
    let around = |html: &'a str| &html.as_bytes()[at.saturating_sub(80)..html.len().min(at + 80)];
    [ours, theirs].map(|html| BStr::new(around(html)))
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_edits_documents() {
    let (mut tally, mut edited) = (Tally::default(), BTreeMap::<_, usize>::new());
    for_each_case(|case| {
        let mut document = tree::parse(case.page).unwrap();
        let selector = Selector::parse(case.selector).unwrap();
        let ids: Vec<_> = document.select(&selector).map(|element| element.node().id()).collect();
        *edited.entry(format!("{:?}", case.verb)).or_default() += ids.len();
        let result = ids.into_iter().try_for_each(|id| case.verb.on_document(&mut document, id));
        let html = root_html(&document);
        tally.record(
            result.is_ok() && html == case.expected,
            (case.name, case.verb, result, first_difference(&html, case.expected)),
        );
    });
    println!("elements edited: {}", edited.values().sum::<usize>());
    assert!(edited.values().all(|&count| count > 0), "{edited:?}");
    tally.require_all("edits to a document");
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_edits_as_the_rewriter_does() {
    let (mut tallies, mut reordered) = (BTreeMap::<_, Tally>::new(), 0);
    for_each_case(|case| {
        let selector = Selector::parse(case.selector).unwrap();
        let out = rewrite(case.page, &selector, |element| case.verb.on(element));
        let html = out
            .map_or_else(|error| error.to_string(), |out| root_html(&tree::parse(&out).unwrap()));
        let tally = tallies.entry(format!("{:?} on {}", case.verb, case.selector)).or_default();
        if html == case.expected {
            return tally.record(true, ());
        }
        let original = tree::parse(case.page).unwrap();
        let is_quirks = original.quirks_mode() == tree::QuirksMode::Quirks;
        let reread = |html| {
            let doctype = if is_quirks { "" } else { "<!DOCTYPE html>" };
            tree::parse(&[doctype, html].concat()).unwrap().into_owned()
        };
        let expected = reread(case.expected);
        let can_be_written = root_html(&expected) == case.expected;
        // To `isEqualNode`, as in a dump, attributes have no order.
        if can_be_written
            && reread(&html).root().dump().to_string() == expected.root().dump().to_string()
        {
            reordered += 1;
            return tally.record(true, ());
        }
        let changes = events::stream(&StreamOptions::new(), [case.page.as_bytes()]).changes;
        let difference = first_difference(&html, case.expected);
        tally.record(
            false,
            (case.name, case.verb, changes, ("can be written", can_be_written), difference),
        );
    });
    println!("equal but for the order of attributes: {reordered}");
    tallies.into_iter().for_each(|(edit, tally)| tally.require(0.98, &edit));
}
