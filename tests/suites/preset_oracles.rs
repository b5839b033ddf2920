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
        (Policy::markdown(), exchange(Command::new("python3").args(["-c", cmark]), &markdown)),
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
