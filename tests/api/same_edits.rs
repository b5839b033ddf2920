//! Random edits give the same DOM on a stream as on a `Document`, but for named exceptions.

use std::collections::BTreeMap;

use tagstream::rewrite::Rewriter;
use tagstream::stream::StreamOptions;
use tagstream::tree;

use crate::common::rewriting::{Chunks, VERBS, utf_8};
use crate::common::same_edits::{Edits, exception};
use crate::common::soup;

#[test]
fn several_edits_at_once_give_the_dom_that_a_document_has() {
    let (mut rng, mut counts, mut unexplained) =
        (fastrand::Rng::with_seed(17), BTreeMap::new(), Vec::new());
    for _ in 0..20_000 {
        let html = ["", "<html>", "<body>"][rng.usize(..3)].to_owned() + &soup::text(&mut rng, 20);
        let document = tree::parse(&html).unwrap();
        let names: Vec<_> = document.root().descendants().filter_map(|node| node.name()).collect();
        let count = rng.usize(1..5);
        let mut edit = || {
            // Most edits to `head` and `body` make what no markup can express.
            let first = if rng.u8(..8) == 0 || names.len() < 4 { 1 } else { 3 };
            (names[rng.usize(first..names.len())].to_owned(), VERBS[rng.usize(..VERBS.len())])
        };
        let edits = Edits((0..count).map(|_| edit()).collect());
        let Some(selector) = edits.selector() else { continue };

        let mut rewriter =
            Rewriter::with_options(&[selector], StreamOptions::new(), utf_8()).unwrap();
        let (chunks, mut out) = (Chunks(soup::split(&mut rng, html.as_bytes()).into()), Vec::new());
        let split = rewriter.pipe(chunks, &mut out, |element| edits.make(element));
        let split = split.ok().and(String::from_utf8(out).ok());
        assert_eq!(split, edits.on_stream(&html).ok(), "chunking shows: {:?} on {html:?}", edits.0);

        let cause = (!edits.agree(&html)).then(|| exception(&edits, &html));
        *counts.entry(cause).or_insert(0) += 1;
        if cause == Some(None) {
            unexplained.push(format!(
                "{:?} on {html:?} gives {:?}",
                edits.0,
                edits.on_stream(&html)
            ));
        }
    }
    unexplained.sort_by_key(String::len);
    assert!(
        unexplained.is_empty(),
        "{counts:?}\n{}",
        unexplained[..unexplained.len().min(45)].join("\n")
    );
    assert!(counts[&None] > 8000, "{counts:?}");
}
