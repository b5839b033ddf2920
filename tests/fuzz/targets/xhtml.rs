//! Edits leave well-formed XHTML so, on a stream and in a `Document`, or are refused.

#![no_main]

mod bounds;
#[allow(dead_code)]
#[path = "../../common/rewriting.rs"]
mod rewriting;
#[path = "../../common/xhtml.rs"]
mod xhtml;

use libfuzzer_sys::fuzz_target;
use tagstream::tree;
use xhtml::{OPEN, SELECTORS, on_document, on_stream, parse, pick, verb};

fuzz_target!(|data: &[u8]| {
    let Some((seed, content)) = data.split_first_chunk() else { return };
    let page =
        format!("{OPEN}{}</html>", String::from_utf8_lossy(&content[..content.len().min(512)]));
    // The parser lets any character follow an instruction's target, and XML does not.
    let has_bad_target = page.split("<?").skip(1).any(|rest| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        !after.starts_with(' ') && !after.starts_with("?>")
    });
    // It also reads `<:a>` as `<a>`, and `a:xmlns` as `xmlns`.
    let has_bad_name = ["<:", "</:", ":xmlns"].iter().any(|name| page.contains(name));
    if has_bad_target
        || has_bad_name
        || parse(&page).is_err()
        || bounds::parse(&tree::Options::new().xhtml(true), &page).is_none()
    {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(u32::from_le_bytes(*seed).into());
    let (selector, verbs) = (pick(&mut rng, SELECTORS), [verb(&mut rng), verb(&mut rng)]);
    let in_tree = on_document(&page, selector, &verbs).ok();
    for out in on_stream(&page, selector, &verbs).into_iter().chain(in_tree) {
        let error = parse(&out).err();
        assert!(error.is_none(), "{verbs:?} on {selector} in {page:?} gives {out:?}: {error:?}");
    }
});
