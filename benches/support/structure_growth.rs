//! The growth benchmark's stages for a stream's events, and for reading a deep tree.

use std::fmt::{self, Write};
use std::hint::black_box;

use tagstream::stream::{Stream, StreamOptions};
use tagstream::tree;

/// What a stream holds back: nodes that wait for their place, a table's whitespace, and copies.
pub const STREAM_SHAPES: &[&str] = &[
    "</body>{<!---->}",
    "</head>{ <meta>}",
    "<table>{ </>}",
    "{<table><object></table>}",
    "{<b><i><p>x</b>y}",
    "{<x#i></x#i>}",
];

/// The adoption agency nests these by moving nodes, not by inserting them.
pub const DEEP_SHAPES: &[&str] = &["{<b><div></b>}", "{<nobr><div>}"];

/// Takes all that is written and keeps none, so that the peak heap is the library's.
struct Discard;

impl Write for Discard {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

/// Streams in small chunks, at any depth, and prints every event.
pub fn stream(html: &str) -> Result<(), String> {
    let mut stream = Stream::with_options(StreamOptions::new().max_depth(usize::MAX));
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => stream.feed(chunk).map_err(|error| error.to_string())?,
            None => stream.close(),
        }
        while let Some(event) = stream.next_event().map_err(|error| error.to_string())? {
            write!(Discard, "{event}").unwrap();
        }
    }
    Ok(())
}

/// Dumps the tree and takes each node's text. Both cost its size times its depth.
pub fn dump(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    write!(Discard, "{}", document.root().dump()).unwrap();
    document.root().descendants().for_each(|node| drop(black_box(node.text())));
    Ok(())
}
