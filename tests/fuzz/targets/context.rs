//! Choosing a document or a fragment, and scripting, by six bits of the input.

// Each target uses its own part.
#![allow(dead_code)]

use tagstream::stream::Namespace::{self, Html, MathMl, Svg};
use tagstream::stream::StreamOptions;
use tagstream::tree;

fn context(flags: u8) -> Option<(Namespace, &'static str)> {
    let html =
        ["div", "td", "tr", "table", "colgroup", "select", "template", "html", "frameset", "title"];
    let foreign = [(Svg, "g"), (Svg, "desc"), (MathMl, "mi")];
    html.map(|name| (Html, name)).into_iter().chain(foreign).nth(usize::from(flags % 32))
}

pub fn tree(flags: u8) -> tree::Options {
    let options = tree::Options::new().scripting(flags & 0x20 != 0);
    context(flags).into_iter().fold(options, |options, (space, name)| options.context(space, name))
}

pub fn stream(flags: u8) -> StreamOptions {
    let options = StreamOptions::new().scripting(flags & 0x20 != 0);
    context(flags).into_iter().fold(options, |options, (space, name)| options.context(space, name))
}
