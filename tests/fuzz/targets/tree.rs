//! The three forms of the tree and the writer, in documents and fragments.

#![no_main]

#[allow(dead_code)]
#[path = "../../common/replica.rs"]
mod replica;

use libfuzzer_sys::fuzz_target;

use tagstream::tree::Namespace::{Html, MathMl, Svg};
use tagstream::tree::Options;

fuzz_target!(|data: &[u8]| {
    let [flags, input @ ..] = data else { return };
    let html = String::from_utf8_lossy(input);
    let contexts =
        ["div", "td", "tr", "table", "colgroup", "select", "template", "html", "frameset", "title"];
    let mut contexts = contexts.map(|name| (Html, name)).into_iter().chain([
        (Svg, "g"),
        (Svg, "desc"),
        (MathMl, "mi"),
    ]);
    let mut options = Options::new()
        .scripting(flags & 0x20 != 0)
        .max_depth([512, 512, 4, 0][usize::from(flags >> 6)]);
    if let Some((namespace, name)) = contexts.nth(usize::from(flags % 32)) {
        options = options.context(namespace, name);
    }
    replica::check(&options, &html);

    let Ok(document) = options.parse(&html) else { return };
    for node in document.root().descendants() {
        let end_tag = node.as_element().and_then(|element| element.end_tag_span());
        assert!(node.span().is_none_or(|span| html.get(span).is_some()));
        assert!(
            end_tag.is_none_or(
                |span| html[span.clone()].starts_with("</") && html[span].ends_with('>')
            )
        );
    }
});
