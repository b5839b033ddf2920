//! Main content: it is some of the page's text, and none only if the page shows none.

#![no_main]

mod bounds;

use std::collections::HashSet;

use libfuzzer_sys::fuzz_target;
use tagstream::{extract, tree};

fuzz_target!(|data: &[u8]| {
    let page = String::from_utf8_lossy(data);
    // What React has streamed is no visible text, and a formula that is left out hides no drawing of it.
    let page = page.to_ascii_lowercase().replace("aria-hidden", "aria-busy");
    let Some(document) = bounds::parse(&tree::Options::new(), &page) else { return };
    let main = extract::main_content(&document);
    let (text, all) = (main.visible_text(), document.root().visible_text());
    assert_eq!(text.trim().is_empty(), all.trim().is_empty(), "{all:?}");
    let shown = HashSet::<char>::from_iter(all.chars());
    assert!(
        text.chars().all(|it| it.is_whitespace() || shown.contains(&it)),
        "{text:?} of {all:?}"
    );
    // Word's bullets are text, and are no Markdown.
    assert!(
        text.trim().is_empty() || page.contains("mso-list") || !main.to_markdown().is_empty(),
        "{text:?}"
    );
    assert!(main.to_html().len() <= document.to_html().len());
});
