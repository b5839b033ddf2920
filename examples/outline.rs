//! Builds a page's heading outline with `parse_into`, and keeps nothing else of the tree.
//!
//! `cargo run --example outline < examples/page.html`

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, Read};

use tagstream::tree::{self, Builder, Element};
use tagstream::{Doctype, encoding};

/// Each heading's level and text.
#[derive(Default)]
struct Outline(Vec<(usize, String)>);

/// Only headings matter, so only they have a handle: their index.
type Handle = Option<usize>;

impl Builder for Outline {
    type Handle = Handle;
    type Error = Infallible;

    fn create_element(&mut self, element: Element<'_>) -> Result<Handle, Infallible> {
        let level =
            ["h1", "h2", "h3", "h4", "h5", "h6"].iter().position(|name| *name == element.name());
        Ok(level.map(|level| {
            let text = element.node().text();
            self.0.push((level, text.split_whitespace().collect::<Vec<_>>().join(" ")));
            self.0.len() - 1
        }))
    }

    fn create_document(&mut self) -> Result<Handle, Infallible> {
        Ok(None)
    }

    fn create_doctype(&mut self, _: &Doctype<'_>) -> Result<Handle, Infallible> {
        Ok(None)
    }

    fn create_text(&mut self, _: &str) -> Result<Handle, Infallible> {
        Ok(None)
    }

    fn create_comment(&mut self, _: &str) -> Result<Handle, Infallible> {
        Ok(None)
    }

    fn create_pi(&mut self, _: &str, _: &str) -> Result<Handle, Infallible> {
        Ok(None)
    }

    fn append(&mut self, _: &Handle, _: &Handle) -> Result<(), Infallible> {
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let mut outline = Outline::default();
    tree::parse_into(encoding::decode(&bytes).text(), &mut outline)?;
    for (level, text) in outline.0 {
        println!("{}{text}", "  ".repeat(level));
    }
    Ok(())
}
