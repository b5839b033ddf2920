//! Prints a page's title, and each link in a list with the heading that the list stands under.
//!
//! `cargo run --example scrape --features select < examples/page.html`

use std::error::Error;
use std::io::{self, Read};

use tagstream::select::Selector;
use tagstream::tree;

fn main() -> Result<(), Box<dyn Error>> {
    let title = Selector::parse("head > title")?;
    let parts = Selector::parse("h2, li:has(a[href])")?;
    let link = Selector::parse("a[href]")?;

    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let document = tree::parse_bytes(&bytes)?;

    if let Some(title) = document.select_first(&title) {
        println!("{}", title.text());
    }
    // A list of selectors finds its matches in document order, so a heading comes before its items.
    let mut heading = String::new();
    for part in document.select(&parts) {
        let text = part.node().visible_text().replace('\n', " ");
        if part.is("h2") {
            heading = text;
        } else if let Some(url) = part.select_first(&link).and_then(|link| link.attr("href")) {
            println!("{heading}\t{text}\t{url}");
        }
    }
    Ok(())
}
