//! Prints a page's title and meta tags, and stops reading at the end of the head.
//!
//! `cargo run --example head < examples/page.html`

use std::io;

use tagstream::io::Reader;
use tagstream::{Dialect, Options, Token, encoding};

fn main() -> io::Result<()> {
    let options = Options::new().dialect(Dialect::Whatwg);
    let mut reader = Reader::with_options(io::stdin(), options, encoding::Options::new());
    let mut in_title = false;
    while let Some(tokens) = reader.next_chunk()? {
        for token in tokens {
            match token {
                Token::Data(data) if in_title => println!("title: {:?}", data.text().trim()),
                Token::StartTag(tag) if tag.is("meta") => {
                    if let (Some(name), Some(content)) =
                        (tag.attr("name").or(tag.attr("property")), tag.attr("content"))
                    {
                        println!("{}: {content:?}", name.escape_debug());
                    }
                }
                Token::StartTag(tag) if tag.is("body") => return Ok(()),
                Token::EndTag(tag) if tag.is("head") => return Ok(()),
                _ => {}
            }
            in_title = matches!(token, Token::StartTag(tag) if tag.is("title"));
        }
    }
    Ok(())
}
