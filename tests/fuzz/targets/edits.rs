//! Several edits at once on a stream, against the same on a `Document`.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/events.rs"]
mod events;
#[allow(dead_code)]
#[path = "../../common/rewriting.rs"]
mod rewriting;
#[path = "../../common/same_edits.rs"]
mod same_edits;

use libfuzzer_sys::fuzz_target;
use rewriting::VERBS;
use same_edits::{Edits, exception};
use tagstream::tree;

fuzz_target!(|data: &[u8]| {
    let Some((choices, page)) = data.split_first_chunk::<6>() else { return };
    let html = String::from_utf8_lossy(&page[..page.len().min(256)]).to_ascii_lowercase();
    let Some(document) = bounds::parse(&tree::Options::new(), &html) else { return };
    let names = document.root().descendants().filter_map(|node| node.name());
    // Only these are their own selectors.
    let names =
        Vec::from_iter(names.filter(|name| name.bytes().all(|it| it.is_ascii_alphanumeric())));
    let edit = |&[name, verb]: &[u8; 2]| {
        (names[usize::from(name) % names.len()].to_owned(), VERBS[usize::from(verb) % VERBS.len()])
    };
    let edits = Edits(choices.as_chunks().0.iter().map(edit).collect());
    let is_explained = edits.agree(&html) || exception(&edits, &html).is_some();
    assert!(is_explained, "{:?} on {html:?} gives {:?}", edits.0, edits.on_stream(&html));
});
