//! A token filter. It drops comments, turns `<b>` into `<strong>`, and marks the links that leave the site.
//!
//! `cargo run --example token_filter < examples/page.html`
//!
//! All else is written as it was spelled. The output is UTF-8, whatever the input is.

use std::error::Error;
use std::io::{self, Write};

use tagstream::io::Reader;
use tagstream::write::{EditError, Tag, TokenWriter};
use tagstream::{Dialect, Options, StartTag, Token, encoding};

fn filter(token: Token<'_>, writer: &mut TokenWriter) -> Result<(), EditError> {
    match token {
        Token::Comment(_) => Ok(()),
        Token::StartTag(tag) => match &*tag.name() {
            "b" => writer.start_tag(Tag::from(tag).rename("strong")),
            "a" if leaves_site(tag) => writer.start_tag(Tag::from(tag).add_class("external")),
            // A declaration of another encoding would no longer be true.
            "meta" if declares_encoding(tag) => {
                writer.start_tag(Tag::new("meta").set_attr("charset", "utf-8"))
            }
            _ => writer.token(token),
        },
        Token::EndTag(tag) if tag.is("b") => writer.end_tag("strong"),
        _ => writer.token(token),
    }
}

fn leaves_site(link: StartTag<'_>) -> bool {
    link.attr("href")
        .is_some_and(|href| ["https://", "http://", "//"].iter().any(|it| href.starts_with(it)))
}

fn declares_encoding(meta: StartTag<'_>) -> bool {
    meta.attr("charset").is_some()
        || meta.attr("http-equiv").is_some_and(|name| name.eq_ignore_ascii_case("content-type"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::new().dialect(Dialect::Whatwg);
    let mut writer = TokenWriter::new(&options);
    let mut reader = Reader::with_options(io::stdin(), options, encoding::Options::new());
    while let Some(tokens) = reader.next_chunk()? {
        for token in tokens {
            filter(token, &mut writer)?;
        }
        io::stdout().write_all(writer.take_output().as_bytes())?;
    }
    Ok(())
}
