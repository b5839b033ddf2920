//! Copies HTML from stdin to stdout, changing `http://` to `https://` in the `href` of `a` tags.
//! Every other byte stays as it is, in any ASCII-compatible encoding but ISO-2022-JP.
//!
//! `cargo run --example rewrite_links < in.html > out.html`

use std::io::{self, BufRead, BufWriter, Write};

use tagstream::{Dialect, Options, Token, Tokenizer};

fn main() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    // Not `io::Reader`, which would transcode the page and drop its byte order mark.
    let options = Options::new().dialect(Dialect::Whatwg).eager_text(true);
    let mut tokenizer = Tokenizer::with_options(options);
    loop {
        let chunk = input.fill_buf()?;
        let len = chunk.len();
        if len == 0 {
            tokenizer.close();
        } else {
            tokenizer.feed(chunk).map_err(io::Error::other)?;
        }
        input.consume(len);
        for token in &mut tokenizer {
            rewrite(token, &mut output)?;
        }
        output.flush()?;
        if len == 0 {
            return Ok(());
        }
    }
}

fn rewrite(token: Token<'_>, output: &mut impl Write) -> io::Result<()> {
    let Some(at) = end_of_http(token) else {
        return output.write_all(token.raw());
    };
    let (before, after) = token.raw().split_at(at);
    output.write_all(before)?;
    output.write_all(b"s")?;
    output.write_all(after)
}

/// Where in the token's bytes a link's `http` ends. A scheme spelled with references is missed.
fn end_of_http(token: Token<'_>) -> Option<usize> {
    let Token::StartTag(tag) = token else {
        return None;
    };
    let href = tag.is("a").then(|| tag.attrs().find(|attr| attr.is("href")))??;
    let url = href.raw_value()?.trim_ascii_start();
    let value_end = usize::try_from(href.value_span()?.end - tag.span().start).ok()?;
    url.get(.."http://".len())?
        .eq_ignore_ascii_case(b"http://")
        .then(|| value_end - url.len() + "http".len())
}
