//! Shapes that make a rewriter write a tag again for each edit, or keep content for each open element.

use std::hint::black_box;

use tagstream::encoding;
use tagstream::rewrite::{Element, Node, Rewriter};
use tagstream::stream::StreamOptions;

use crate::Written;

pub const SHAPES: &[&str] = &[
    "<p {a#i }>",
    "<p class='{c#i }'>",
    "{<div>}",
    "{<ul><li>x}",
    "{<noscript><b>x</noscript>}",
    "<noscript>{<b></b></nos>}",
    "</body>{ <!---->}",
    "{<div>x}{</div>}",
    "{<li>}",
    "{<li><ul>}",
    "<p>{xxxx}",
    "<p>{x</y>}",
    "<script>{xxxx}",
    "{<b><i><p>x</b>y}",
    "{<p><b>x</p>}",
    "{<form><div></form>}",
    "<p>{<b #i>}</p>{<hr>}",
    "</head>{ <meta>}",
];

/// Edits each attribute of each element and appends to it, at any depth, and edits all text.
pub fn edit_all(html: &str) -> Written {
    let options = StreamOptions::new().max_depth(usize::MAX);
    let selectors = ["*", "none"].map(|source| source.parse().unwrap());
    let mut rewriter = Rewriter::with_options(&selectors, options, encoding::Options::new())?;
    let mut len = 0;
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => rewriter.feed(chunk)?,
            None => rewriter.close(),
        }
        while let Some(node) = rewriter.next_node()? {
            match node {
                Node::Element(mut element) => edit(&mut element),
                Node::Text(mut text) if !text.is_in_match(1) => text.set_text(&text.text()),
                _ => {}
            }
        }
        len += rewriter.take_output().len();
    }
    Ok(len)
}

fn edit(element: &mut Element<'_>) {
    if element.is("li") && element.content().map(|content| black_box(content.text())).is_none() {
        return;
    }
    for attr in element.attrs() {
        black_box(element.attr(attr.name()));
        attr.value()
            .split(' ')
            .filter(|_| attr.name() == "class")
            .filter(|class| !class.is_empty())
            .for_each(|class| element.remove_class(class));
        element.set_attr(attr.name(), "1");
        element.set_attr(&format!("x-{}", attr.name()), "2");
    }
    element.append_text(" ");
}
