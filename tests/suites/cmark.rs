//! Markdown as GitHub's cmark-gfm renders it.

use std::process::Command;

use serde_json::json;
use tagstream::tree;

use crate::common::rendering::{appearance, blocks};
use crate::data::Tally;
use crate::oracles::exchange;

/// Every extension that GitHub has on, and raw HTML let through so that any that we free shows.
const GITHUB: &str = "import cmarkgfm, json, sys
options = cmarkgfm.Options.CMARK_OPT_FOOTNOTES | cmarkgfm.Options.CMARK_OPT_UNSAFE
for line in sys.stdin:
    print(json.dumps(cmarkgfm.github_flavored_markdown_to_html(json.loads(line), options)))";

#[test]
#[ignore = "needs python3 with cmarkgfm"]
fn random_pages_render_on_github_as_they_looked() {
    let mut rng = fastrand::Rng::with_seed(23);
    let pages = Vec::from_iter((0..60_000).map(|round| blocks(&mut rng, round % 4)));
    let convert = |page: &String| json!(tree::parse(page).unwrap().root().to_markdown());
    let markdown = Vec::from_iter(pages.iter().map(convert));
    let rendered = exchange(Command::new("python3").args(["-c", GITHUB]), &markdown);
    assert_eq!(rendered.len(), pages.len());
    let mut tally = Tally::default();
    for ((page, markdown), rendered) in pages.iter().zip(&markdown).zip(&rendered) {
        let rendered = rendered.as_str().unwrap();
        tally.record(appearance(rendered) == appearance(page), (markdown.as_str(), rendered, page));
    }
    tally.require_all("random pages");
}
