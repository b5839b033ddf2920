//! Edits to real pages, against Chromium's own.
//!
//! Chromium takes minutes over them, so its answers are kept: in the file that
//! `TAGSTREAM_EDIT_ANSWERS` names, or else in the target folder.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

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
    let (mut tally, mut exceptions) = (Tally::default(), BTreeMap::<_, usize>::new());
    for_each_case(|case| {
        let selector = Selector::parse(case.selector).unwrap();
        let out = rewrite(case.page, &selector, |element| case.verb.on(element));
        let html = out
            .map_or_else(|error| error.to_string(), |out| root_html(&tree::parse(&out).unwrap()));
        let exception = (html != case.expected).then(|| exception(&case, &html));
        exception
            .flatten()
            .into_iter()
            .for_each(|cause| *exceptions.entry(cause).or_default() += 1);
        tally.record(
            exception != Some(None),
            (case.name, case.verb, first_difference(&html, case.expected)),
        );
    });
    println!("of which differ for a known cause: {exceptions:?}");
    tally.require_all("edits on a stream");
}

/// Why the rewriter's DOM, which is `html`, may differ from Chromium's.
fn exception(case: &Case<'_>, html: &str) -> Option<&'static str> {
    let original = tree::parse(case.page).unwrap();
    let doctype =
        if original.quirks_mode() == tree::QuirksMode::Quirks { "" } else { "<!DOCTYPE html>" };
    let [ours, theirs] = [html, case.expected]
        .map(|html| tree::parse(&[doctype, html].concat()).unwrap().into_owned());
    let dumps = [&ours, &theirs].map(|document| document.root().dump().to_string());
    let unspaced = |html: &str| html.replace(|c: char| c.is_ascii_whitespace(), "");
    let without_last_in_head = |html: &str| {
        let (head, body) = html.split_once("<body")?;
        let (before, after) = head.rsplit_once("<!--c-->")?;
        Some(unspaced(&[before, after, body].concat()))
    };
    let with_scripts = tree::Options::new().scripting(true).parse(case.page).unwrap();
    let changes = events::stream(&StreamOptions::new(), [case.page.as_bytes()]).changes;
    if root_html(&theirs) != case.expected {
        Some("no markup gives that DOM")
    } else if dumps[0] == dumps[1] {
        Some("the order of attributes")
    } else if unspaced(html) == unspaced(case.expected)
        && case.page.to_ascii_lowercase().contains("</body")
    {
        Some("whitespace after </body> follows what is appended")
    } else if outside_noscript(&original) != outside_noscript(&with_scripts) {
        Some("with scripting off, Chromium ends a noscript elsewhere")
    } else if without_last_in_head(html)
        .is_some_and(|it| Some(it) == without_last_in_head(case.expected))
    {
        Some("a comment for a head that goes on after </head>")
    } else if matches!(case.verb, Verb::Remove)
        && unspaced(&html.replace("</body>", "")) == unspaced(&case.expected.replace("</body>", ""))
    {
        Some("a removed element took the comments after </body> into the body")
    } else {
        (!changes.is_empty()).then_some("a later change")
    }
}

/// Where each element starts that is in no `noscript`, with where its parent does.
fn outside_noscript(document: &Document<'_>) -> Vec<[Option<usize>; 2]> {
    let elements = document
        .root()
        .descendants()
        .filter(|node| node.name().is_some() && !node.ancestors().any(|up| up.is("noscript")));
    elements.map(|node| [Some(node), node.parent()].map(|node| Some(node?.span()?.start))).collect()
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_with_scripting_finds_no_element_that_an_edit_has_freed() {
    let edits = [
        ("head, body, noscript", Verb::AppendHtml("<!--c-->")),
        ("noscript, img, title, p", Verb::AfterHtml("<!--c-->")),
        ("noscript, script, meta", Verb::Remove),
        ("noscript > *, body", Verb::AddClass("new")),
        ("noscript *, div", Verb::WrapHtml("<x-new>")),
    ];
    let mut tally = Tally::default();
    let pages = pages();
    let versions = pages.iter().flat_map(|(_, page)| {
        let edited = edits.map(|(selector, verb)| {
            rewrite(page, &selector.parse().unwrap(), |element| verb.on(element)).unwrap()
        });
        [json!(page)].into_iter().chain(edited.map(Value::from))
    });
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suites/elements.mjs"))
        .arg(data::path("oracles/browser.mjs"));
    let counts = oracles::exchange(&mut node, &Vec::from_iter(versions));
    for ((name, _), counts) in pages.iter().zip(counts.chunks(1 + edits.len())) {
        for (edit, edited) in edits.iter().zip(&counts[1..]) {
            let is_new = |(element, count): &(&String, &Value)| {
                *element != "x-new" && count.as_u64() > counts[0][element].as_u64()
            };
            let new = Vec::from_iter(edited.as_object().unwrap().iter().filter(is_new));
            tally.record(new.is_empty(), (name, edit, &new));
        }
    }
    tally.require_all("edited pages with no new element");
}
