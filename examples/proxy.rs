//! The body of an async proxy: it adds a nonce to scripts, lazy-loads images, drops ads and awaits an
//! include, while the page streams through. A small origin on loopback gives it a page to work on.
//!
//! `cargo run --example proxy --features rewrite`

use std::error::Error;
use std::hash::{BuildHasher, RandomState};

use reqwest::{Client, Response, Url};
use tagstream::encoding;
use tagstream::rewrite::Rewriter;
use tagstream::select::Selector;
use tagstream::stream::StreamOptions;
use tokio::io::{AsyncBufReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const SELECTORS: [&str; 4] = ["script", "img:not([loading])", ".ad", "x-include[src^='/']"];

/// Fetches `url`, and writes the edited page to `socket` as it arrives.
async fn proxy(
    url: Url,
    selectors: &[Selector],
    nonce: &str,
    mut socket: impl AsyncWrite + Unpin,
) -> Result<()> {
    let client = Client::builder().no_proxy().build()?;
    let mut response = client.get(url.clone()).send().await?;
    let content_type =
        response.headers().get("content-type").map_or(Ok(""), |value| value.to_str())?;
    let encoding = encoding::Options::new().transport(content_type);
    let mut rewriter =
        Rewriter::with_options(selectors, StreamOptions::new().scripting(true), encoding)?;

    while !rewriter.is_finished() {
        match response.chunk().await? {
            // An error here comes again from `next_element`.
            Some(chunk) => _ = rewriter.feed(chunk),
            None => rewriter.close(),
        }
        loop {
            let mut element = match rewriter.next_element() {
                Ok(Some(element)) => element,
                Ok(None) => break,
                Err(_) => return pass_on(rewriter.into_unwritten(), response, socket).await,
            };
            if element.has_class("ad") {
                element.remove();
            } else if element.is("script") {
                element.set_attr("nonce", nonce);
            } else if element.is("img") {
                element.set_attr("loading", "lazy");
            } else {
                // Only the path is taken from the page, so that it cannot name another host.
                let mut part = url.clone();
                part.set_path(&element.attr("src").unwrap_or_default());
                element.replace_with_html(&client.get(part).send().await?.text().await?);
            }
        }
        socket.write_all(rewriter.take_output()).await?;
    }
    Ok(())
}

/// Past a limit, or in an encoding that cannot be edited, the rest of the page goes out as it came.
async fn pass_on(
    unwritten: Vec<u8>,
    mut response: Response,
    mut socket: impl AsyncWrite + Unpin,
) -> Result<()> {
    socket.write_all(&unwritten).await?;
    while let Some(chunk) = response.chunk().await? {
        socket.write_all(&chunk).await?;
    }
    Ok(())
}

async fn origin(listener: TcpListener) -> Result<()> {
    loop {
        let mut socket = BufReader::new(listener.accept().await?.0);
        let mut request = String::new();
        while socket.read_line(&mut request).await? > "\r\n".len() {}
        let body = if request.starts_with("GET /footer ") {
            "<footer>Open until ten</footer>"
        } else {
            "<!DOCTYPE html><script src=app.js></script>\n\
             <ul><li><img src=tea.png> Tea<li class=ad>Buy now<li>Cake</ul>\n\
             <x-include src=/footer></x-include>\n"
        };
        let head = "HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n";
        socket.write_all([head, body].concat().as_bytes()).await?;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = Url::parse(&format!("http://{}/", listener.local_addr()?))?;
    tokio::spawn(origin(listener));

    let selectors = SELECTORS
        .iter()
        .map(|source| source.parse())
        .collect::<std::result::Result<Vec<_>, _>>()?;
    // A real proxy takes 128 bits from a secure generator, and names them in Content-Security-Policy.
    let nonce = format!("{:016x}", RandomState::new().hash_one(&url));
    let mut page = Vec::new();
    proxy(url, &selectors, &nonce, &mut page).await?;
    print!("{}", String::from_utf8_lossy(&page));
    Ok(())
}
