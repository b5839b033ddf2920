//! The growth benchmark's stages for a stream's events, and for reading a deep tree.

use std::fmt::{self, Write};
use std::hint::black_box;

use tagstream::stream::{Stream, StreamOptions};
use tagstream::tree;

use crate::Written;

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

/// Counts all that is written and keeps none, so that the peak heap is the library's.
struct Count(usize);

impl Write for Count {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += black_box(text).len();
        Ok(())
    }
}

/// Streams in small chunks, at any depth, and prints every event.
pub fn stream(html: &str) -> Written {
    let mut stream = Stream::with_options(StreamOptions::new().max_depth(usize::MAX));
    let mut count = Count(0);
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => stream.feed(chunk)?,
            None => stream.close(),
        }
        while let Some(event) = stream.next_event()? {
            write!(count, "{event}")?;
        }
    }
    Ok(count.0)
}

/// Dumps the tree and takes each node's text. Both cost its size times its depth.
pub fn dump(html: &str) -> Written {
    let document = tree::parse(html)?;
    let mut count = Count(0);
    write!(count, "{}", document.root().dump())?;
    document.root().descendants().for_each(|node| drop(black_box(node.text())));
    Ok(count.0)
}
