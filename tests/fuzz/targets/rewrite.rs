//! The rewriter: with no edit nothing changes, in any encoding, and the text of an edit stays text.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/rewriting.rs"]
mod rewriting;
mod split;

use libfuzzer_sys::fuzz_target;
use split::split;
use tagstream::encoding;
use tagstream::tree;

const ENCODINGS: [&str; 6] = ["utf-8", "windows-1251", "shift_jis", "gb18030", "big5", "euc-jp"];

const SELECTORS: [&str; 8] = [
    "*",
    "body > *",
    "a, b, i",
    "p, div, li",
    "head, tbody, td",
    "script, style, title, textarea",
    "svg *, math *",
    "[id], :nth-child(2n)",
];

fuzz_target!(|data: &[u8]| {
    let [first, second, flags, verb, page @ ..] = data else { return };
    let (page, sizes) = (&page[..page.len().min(4096)], [*first, *second]);
    let html = String::from_utf8_lossy(page);
    if bounds::parse(&tree::Options::new(), &html).is_none() {
        return;
    }
    let selector = SELECTORS[usize::from(flags % 8)].parse().unwrap();
    let label = ENCODINGS[usize::from(flags / 8) % ENCODINGS.len()];
    let encoding = encoding::Options::new().encoding(label).unwrap();
    rewriting::check_no_edit(&selector, &encoding, &split(page, sizes));

    let verb = rewriting::VERBS[usize::from(*verb) % rewriting::VERBS.len()];
    let out = rewriting::check_edit(&selector, verb, &html, &split(html.as_bytes(), sizes));
    if let Some(out) = out
        && let Ok(document) = tree::Options::new().parse(&out)
    {
        bounds::check_tree(&document, &out, 512);
    }
});
