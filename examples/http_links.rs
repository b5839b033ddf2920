//! Prints the links of an HTTP response as it arrives, in whatever encoding the site uses.
//!
//! `cargo run --example http_links -- http://localhost:8000/`
//!
//! For `https`, turn on one of reqwest's TLS features.

use std::error::Error;

use tagstream::encoding::{self, Decoder};
use tagstream::{Dialect, Options, Tokenizer, extract};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = std::env::args().nth(1).ok_or("usage: http_links URL")?;
    let mut response = reqwest::get(url).await?.error_for_status()?;
    let base = response.url().clone();
    let print_links = |tokenizer: &mut Tokenizer| {
        for link in tokenizer.tokens().filter_map(extract::link) {
            match base.join(&link) {
                Ok(url) => println!("{url}"),
                Err(error) => eprintln!("{link}: {error}"),
            }
        }
    };

    let content_type = response.headers().get("content-type").and_then(|value| value.to_str().ok());
    let mut decoder =
        Decoder::with_options(encoding::Options::new().transport(content_type.unwrap_or_default()));
    let mut tokenizer =
        Tokenizer::with_options(Options::new().dialect(Dialect::Whatwg).eager_text(true));
    while let Some(chunk) = response.chunk().await? {
        tokenizer.feed(decoder.decode(&chunk))?;
        print_links(&mut tokenizer);
    }
    tokenizer.feed(decoder.finish())?;
    tokenizer.close();
    print_links(&mut tokenizer);
    Ok(())
}
