//! The promised bounds on depth and size.

// Each target uses its own part.
#![allow(dead_code)]

use tagstream::tree::{Document, Error, Options};

/// The most nodes that the default budget gives `html`.
pub fn max_nodes(html: &str) -> usize {
    10_000 + html.len()
}

/// The most bytes that a sanitizer's default budget gives `html`.
fn max_output(html: &str) -> usize {
    1024 + 16 * html.len()
}

/// Checks that `error` is one of the default budgets, and that `html` is not too small to pass it.
pub fn check_refusal(error: Error, html: &str) {
    match error {
        Error::NodeBudget { limit, .. } => assert_eq!(limit, max_nodes(html) as u64),
        Error::OutputBudget { limit, .. } => assert_eq!(limit, max_output(html) as u64),
        other => panic!("{other}"),
    }
    assert!(html.matches('<').count() > 4, "{error}");
}

/// The tree, or `None` if it is rightly refused.
pub fn parse<'a>(options: &Options, html: &'a str) -> Option<Document<'a>> {
    options.parse(html).inspect_err(|&error| check_refusal(error, html)).ok()
}

/// Checks a tree that was parsed from `html` with this `max_depth`.
pub fn check_tree(document: &Document<'_>, html: &str, max_depth: usize) {
    let nodes = || document.root().descendants();
    let deepest = nodes().map(|node| node.ancestors().count()).max().unwrap_or(0);
    assert!(deepest <= max_depth.max(1).saturating_add(2), "{deepest} deep");
    assert!(nodes().count() <= max_nodes(html));
    // A node of the budget pays for 32 bytes of a tag, and a byte can take six to write.
    assert!(document.to_html().len() <= 32 * 6 * max_nodes(html));
}

/// Checks what a sanitizer with the default budgets made of `html`, when read with `options`.
pub fn check_clean(clean: &str, html: &str, options: Options) {
    assert!(clean.len() <= max_output(html));
    // With no limit of the reader's own, so that it flattens nothing.
    check_tree(&options.max_depth(usize::MAX).parse(clean).unwrap(), clean, 512);
}
