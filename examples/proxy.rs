//! A proxy that lazy-loads images, drops ads and awaits an include, while each page streams through.
//!
//! `cargo run --example proxy --features rewrite,futures -- http://localhost:8000`

use axum::body::Body;
use axum::http::{StatusCode, Uri, header::CONTENT_TYPE};
use axum::response::Response;
use tagstream::rewrite::Rewriter;
use tagstream::{encoding, stream::StreamOptions};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

async fn proxy(origin: reqwest::Url, uri: Uri) -> Result<Response> {
    // Only paths are taken from the request and the page, so that neither can name another host.
    let at = move |path: &str| {
        format!("{}/{}", origin.origin().ascii_serialization(), path.trim_start_matches('/'))
    };
    let page = reqwest::get(at(uri.path_and_query().map_or("", |path| path.as_str()))).await?;
    let content_type =
        page.headers().get(CONTENT_TYPE).map_or(Ok(""), |it| it.to_str())?.to_owned();
    let response = Response::builder().status(page.status()).header(CONTENT_TYPE, &content_type);
    if !content_type.starts_with("text/html") {
        return Ok(response.body(Body::from_stream(page.bytes_stream()))?);
    }
    let selectors = ["img:not([loading])".parse()?, ".ad".parse()?, "x-include[src]".parse()?];
    let (options, encoding) = (
        StreamOptions::new().self_closing(["x-include"]),
        encoding::Options::new().transport(&content_type),
    );
    let rewriter = Rewriter::with_options(&selectors, options, encoding)?.pass_on_at_limit(true);
    let edited = rewriter.over(page.bytes_stream(), async move |element| {
        match element.attr("src") {
            _ if element.has_class("ad") => element.remove(),
            Some(src) if element.is("x-include") => {
                element.replace_with_html(&reqwest::get(at(&src)).await?.text().await?)
            }
            _ => element.set_attr("loading", "lazy"),
        }
        Ok(())
    });
    Ok(response.body(Body::from_stream(edited))?)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let origin: reqwest::Url =
        std::env::args().nth(1).ok_or("name the origin to stand in front of")?.parse()?;
    let handler = async move |uri| {
        proxy(origin, uri).await.map_err(|error| (StatusCode::BAD_GATEWAY, error.to_string()))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}/", listener.local_addr()?);
    Ok(axum::serve(listener, axum::Router::new().fallback(handler)).await?)
}
