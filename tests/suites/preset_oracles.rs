//! The sanitizer's presets against Chromium, cmark-gfm and KaTeX, which `.ci/run` leaves out.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};
use tagstream::sanitize::Policy;

use crate::common::audit::{self, Audit, Seen};
use crate::common::hostile;
use crate::data::{self, Tally};
use crate::oracles::exchange;

/// Whether one of Chromium's parses has the elements that we meant, and nothing outside the policy.
fn is_as_meant(audit: &Audit, meant: &[Seen], parse: &Value) -> bool {
    let rows: Vec<_> = serde_json::from_value(parse["elements"].clone()).unwrap();
    let seen = |(depth, namespace, name, attributes, is_empty)| Seen {
        depth,
        namespace,
        name,
        attributes,
        is_empty,
    };
    let elements: Vec<_> = rows.into_iter().map(seen).collect();
    elements == meant
        && elements.iter().all(|element| audit.allows(element))
        && parse["outside"] == json!([])
        && parse["css"]
            .as_array()
            .unwrap()
            .iter()
            .all(|css| audit.allows_css_urls(css.as_str().unwrap()))
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_reads_back_only_what_presets_allow() {
    let mut rng = fastrand::Rng::with_seed(18);
    let pages = data::pages().into_iter().map(|(_, page)| page);
    let inputs: Vec<_> = pages.chain((0..100_000).map(|_| hostile::text(&mut rng, 24))).collect();
    for audit in audit::all() {
        // Each distinct output, with an input that gives it.
        let outputs: BTreeMap<_, _> = inputs.iter().map(|html| (audit.check(html), html)).collect();
        let mut tally = Tally::default();
        for batch in Vec::from_iter(outputs).chunks(20_000) {
            let mut node = Command::new("node");
            node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suites/read_back.mjs"))
                .arg(data::path("oracles/browser.mjs"))
                .arg(if audit.is_document { "document" } else { "fragment" })
                .args(&audit.css);
            let results =
                exchange(&mut node, &Vec::from_iter(batch.iter().map(|(clean, _)| json!(clean))));
            assert_eq!(results.len(), batch.len());
            for ((clean, html), parses) in batch.iter().zip(results) {
                let meant = audit::elements(&audit.plan.parse(html).unwrap());
                tally.record(
                    [0, 1].iter().all(|&on| is_as_meant(&audit, &meant, &parses[on])),
                    clean,
                );
            }
        }
        tally.require_all(&format!("distinct outputs of {} read back", audit.name));
    }
}

#[test]
#[ignore = "needs python3 with cmarkgfm, and node with katex"]
fn renderers_come_through_whole() {
    let cmark = "import cmarkgfm, json, sys
options = cmarkgfm.Options.CMARK_OPT_FOOTNOTES | cmarkgfm.Options.CMARK_OPT_SOURCEPOS
for line in sys.stdin:
    print(json.dumps(cmarkgfm.github_flavored_markdown_to_html(json.loads(line), options)))";
    let katex = "for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n'))
        for (const displayMode of [false, true])
            console.log(JSON.stringify(require('katex').renderToString(JSON.parse(line), { displayMode, throwOnError: false })))";
    let markdown = [json!(include_str!("../api/fixtures/post.md"))];
    let formulas = Vec::from_iter(
        include_str!("../api/fixtures/formulas.tex").lines().map(|line| json!(line)),
    );
    for (policy, outputs) in [
        (
            Policy::markdown().prefix_ids(""),
            exchange(Command::new("python3").args(["-c", cmark]), &markdown),
        ),
        (
            Policy::new().allow_katex(),
            exchange(Command::new("node").args(["-e", katex]), &formulas),
        ),
    ] {
        let plan = policy.build().unwrap();
        assert!(!outputs.is_empty());
        outputs.iter().for_each(|html| audit::assert_kept_whole(&plan, html.as_str().unwrap()));
    }
}

/// Ways to move or stretch an element, or what follows it.
#[rustfmt::skip]
const OFFSETS: &[&str] = &[
    "margin-top:-200px", "margin-top:-12px", "margin:-1em 0", "margin-bottom:-40px", "margin-left:-40px",
    "margin:0 -2em", "margin-top:-50%", "margin-top:calc(-99px)", "margin:inherit", "text-indent:-300px",
    "position:relative;top:-3em", "position:relative;left:-3em", "position:relative;bottom:40px",
    "padding:300px 0", "padding-top:9em", "border-top:300px solid", "border-width:300px 0;border-style:solid",
    "height:0", "max-height:1px", "line-height:0", "font-size:300px", "font-size:400%", "font:300px/0 a",
    "display:block", "display:inline", "display:inline-block", "display:block;height:200px", "color:red",
];

/// A link amid offsets, with each element's style drawn from [`OFFSETS`].
fn displaced_link(rng: &mut fastrand::Rng) -> String {
    let mut tags = |most: usize, is_closed: bool| {
        let count = rng.usize(..=most);
        let tag = |_| {
            let name = ["div", "span", "span", "h1"][rng.usize(..4)];
            let style = [(); 2].map(|()| OFFSETS[rng.usize(..OFFSETS.len())]).join(";");
            match (is_closed, rng.usize(..12)) {
                (true, _) => format!("<{name} style='{style}'></{name}>").repeat(rng.usize(1..20)),
                (_, 0) => "<math><mpadded voffset=200px lspace=-200px><mtext>".into(),
                (_, 1) => "<math><mpadded height=0 depth=0><mtext>".into(),
                _ => format!("<{name} style='{style}'>"),
            }
        };
        String::from_iter((0..count).map(tag))
    };
    let [before, around, inside] = [tags(2, true), tags(3, false), tags(2, false)];
    let style = OFFSETS[rng.usize(..OFFSETS.len())];
    format!("{before}{around}<a href=/x style='{style}'>{inside}X<br>X<br>X")
}

#[test]
#[ignore = "needs TAGSTREAM_SUITES, Chromium and playwright-core"]
fn chromium_finds_no_link_over_the_page_around_it() {
    let mut rng = fastrand::Rng::with_seed(23);
    let inputs = Vec::from_iter((0..300).map(|_| displaced_link(&mut rng)));
    let covered = |fragments: &[Value]| {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suites/covered.mjs"));
        exchange(node.arg(data::path("oracles/browser.mjs")), fragments)
    };
    let uncleaned = covered(&Vec::from_iter(inputs.iter().map(|html| json!(html))));
    assert!(uncleaned.iter().filter(|&covers| covers == true).count() > inputs.len() / 4);
    for policy in [Policy::email(), Policy::markdown(), Policy::markdown().allow_katex()] {
        let (plan, mut tally) = (policy.build().unwrap(), Tally::default());
        let outputs = Vec::from_iter(inputs.iter().map(|html| json!(plan.sanitize(html).unwrap())));
        for (clean, covers) in outputs.iter().zip(covered(&outputs)) {
            tally.record(covers == false, clean);
        }
        tally.require_all("links that keep to their place");
    }
}
