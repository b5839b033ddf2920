//! A stream's events at any chunking against the finished tree's, and its limits.

#![no_main]

mod bounds;
mod context;
#[allow(dead_code)]
#[path = "../../common/events.rs"]
mod events;
mod split;

use events::LaterChange;
use libfuzzer_sys::fuzz_target;
use split::split;
use tagstream::stream::{Error, Event, Stream, StreamOptions};

/// Up to a depth limit or the node budget, no more is open or made than they allow.
fn check_limits(options: StreamOptions, html: &str, max_depth: usize) {
    let mut stream = Stream::with_options(options.max_depth(max_depth));
    stream.feed(html).unwrap();
    stream.close();
    let (mut depth, mut elements) = (0, 0);
    loop {
        match stream.next_event() {
            Ok(Some(Event::StartElement(_))) => (depth, elements) = (depth + 1, elements + 1),
            Ok(Some(Event::EndElement(_))) => depth -= 1,
            Ok(Some(_)) => {}
            Ok(None) => return assert_eq!(depth, 0),
            Err(Error::DepthLimit { limit, .. }) => return assert_eq!(limit, max_depth),
            Err(error) => return assert!(matches!(error, Error::NodeBudget { .. })),
        }
        // The limit is checked between tokens, and a void element ends within its own.
        assert!(depth <= max_depth + 1 && elements <= bounds::max_nodes(html));
    }
}

/// The bytes of all the text in some lines of events, in no order.
fn text_bytes(lines: &[String]) -> Vec<u8> {
    let texts = lines.iter().filter_map(|line| line.strip_prefix('"'));
    let mut bytes: Vec<_> = texts.flat_map(str::bytes).collect();
    bytes.sort_unstable();
    bytes
}

fuzz_target!(|data: &[u8]| {
    let [flags, first, second, input @ ..] = data else { return };
    // More could fill the room for nodes that wait, and then their order is not the tree's.
    let input = &input[..input.len().min(4096)];
    let (html, sizes) = (String::from_utf8_lossy(input), [*first, *second]);
    check_limits(context::stream(*flags), &html, 3 + usize::from(*second));

    let unflattened = context::tree(*flags).max_depth(usize::MAX);
    let Some(document) = bounds::parse(&unflattened, &html) else { return };
    let options = context::stream(*flags).node_budget(f64::MAX);
    let changes = events::check(&options, &document, &split(html.as_bytes(), sizes));

    // Bytes that are not UTF-8 too.
    let told = events::stream(&options, [input]);
    assert_eq!(events::stream(&options, split(input, sizes)), told);

    // The other later changes only move text.
    if !changes.contains(&LaterChange::Frameset) && !changes.contains(&LaterChange::Selectedcontent)
    {
        let texts = document.events().filter_map(|event| match event {
            tagstream::tree::Event::Characters(text) => Some(format!("\"{text}")),
            _ => None,
        });
        assert_eq!(text_bytes(&told.lines), text_bytes(&Vec::from_iter(texts)));
    }
});
