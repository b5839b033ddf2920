//! Metadata: its size and depth are bounded, and its title is the document's.

#![no_main]

mod bounds;

use libfuzzer_sys::fuzz_target;
use tagstream::extract::{self, Item, ItemValue};
use tagstream::tree;

/// How deep the item nests, and the bytes of its names and values.
fn measure(item: &Item) -> (usize, usize) {
    let (mut depth, mut len) = (1, 0);
    for (name, values) in &item.properties {
        for value in values {
            let (inner, own) = match value {
                ItemValue::Text(text) => (0, text.len()),
                ItemValue::Item(item) => measure(item),
            };
            (depth, len) = (depth.max(inner + 1), len + name.len() + own);
        }
    }
    (depth, len)
}

fuzz_target!(|data: &[u8]| {
    let page = String::from_utf8_lossy(data);
    let Some(document) = bounds::parse(&tree::Options::new(), &page) else { return };
    let metadata = extract::metadata(&document, Some(&"https://example.org/a/".parse().unwrap()));
    assert_eq!(metadata.title, document.title());
    let items = Vec::from_iter(metadata.microdata.iter().map(measure));
    assert!(items.iter().all(|item| item.0 <= 32));
    assert!(items.iter().map(|item| item.1).sum::<usize>() <= (1 << 20) + 32 * page.len());
    assert!(metadata.json_ld.iter().all(|block| !block.is_empty()));
});
