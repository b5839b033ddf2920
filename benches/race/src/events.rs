//! The rows for a stream's events, and for a tree from chunks.

use std::hint::black_box;

use tagstream::stream::{Event, Stream};
use tagstream::tree::{self, Document};

use crate::job::{Job, Table};
use crate::tokens::CHUNK;

pub fn jobs() -> Vec<Job> {
    let whole = |html: &str, count| elements(tree::parse(html).unwrap(), count);
    let jobs = [
        Job::new("tree, 16 KiB chunks", "tree, whole document", chunked_tree, whole).bar(0.7),
        Job::new("events, 16 KiB chunks", "tree, whole document", events, whole),
    ];
    jobs.map(|job| job.in_table(Table::Ourselves)).into()
}

/// Counts elements.
fn events(html: &str, _: bool) -> usize {
    let (mut stream, mut elements) = (Stream::new(), 0);
    for chunk in html.as_bytes().chunks(CHUNK).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => stream.feed(chunk).unwrap(),
            None => stream.close(),
        }
        while let Some(event) = stream.next_event().unwrap() {
            elements += usize::from(matches!(black_box(&event), Event::StartElement(_)));
        }
    }
    elements
}

fn chunked_tree(html: &str, count: bool) -> usize {
    let mut parser = tree::Parser::new();
    html.as_bytes().chunks(CHUNK).for_each(|chunk| parser.feed(chunk).unwrap());
    elements(parser.finish().unwrap(), count)
}

/// Drops a tree, and counts its elements first if asked to.
fn elements(document: Document<'_>, count: bool) -> usize {
    let starts = |event: &tree::Event<'_>| matches!(event, tree::Event::StartElement(_));
    let document = black_box(document);
    if count { document.events().filter(starts).count() } else { 0 }
}
