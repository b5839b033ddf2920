//! The three forms of the tree and the writer, in documents and fragments, whole and in chunks.

#![no_main]

mod bounds;
mod context;
#[allow(dead_code)]
#[path = "../../common/replica.rs"]
mod replica;
mod split;

use libfuzzer_sys::fuzz_target;
use replica::Replica;
use split::split;
use tagstream::tree::{Document, Parser};

fuzz_target!(|data: &[u8]| {
    let [flags, first, second, input @ ..] = data else { return };
    let html = String::from_utf8_lossy(input);
    let max_depth = [512, 512, 4, 0][usize::from(flags >> 6)];
    let options = context::tree(*flags).max_depth(max_depth);
    let Some(document) = bounds::parse(&options, &html) else { return };
    bounds::check_tree(&document, &html, max_depth);
    replica::check(&options, &html);

    for node in document.root().descendants() {
        let end_tag = node.as_element().and_then(|element| element.end_tag_span());
        assert!(node.span().into_iter().chain(node.outer_span()).all(|at| html.get(at).is_some()));
        assert!(
            end_tag.is_none_or(
                |span| html[span.clone()].starts_with("</") && html[span].ends_with('>')
            )
        );
    }

    // The budget of chunks is that of the input so far, which may be too small for the same tree.
    let mut parser = Parser::with_options(options.node_budget(f64::MAX));
    split(input, [*first, *second]).into_iter().try_for_each(|chunk| parser.feed(chunk)).unwrap();
    let chunked = parser.finish().unwrap();
    assert_eq!(Replica::from_links(&chunked), Replica::from_links(&document));
    let spans = |tree: &Document<'_>| Vec::from_iter(tree.root().descendants().map(|it| it.span()));
    assert_eq!((chunked.source(), spans(&chunked)), (&*html, spans(&document)));
});
