//! A reverse proxy that lazy-loads images, drops ads and awaits includes, while each page streams through.
//!
//! `cargo run --example proxy --features rewrite,futures -- http://localhost:8000 127.0.0.1:8080`
//!
//! Methods, bodies, statuses, redirects and end-to-end headers pass as they are, and no host but the origin
//! is ever asked. Leave TLS, compression and WebSockets to a server in front.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{self, StatusCode};
use axum::response::Response;
use reqwest::{Client, Url, redirect};
use tagstream::rewrite::Rewriter;
use tagstream::{encoding, stream::StreamOptions};
use tokio::net::TcpListener;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const MAX_INCLUDE: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(60);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let origin = args.next().ok_or("usage: proxy ORIGIN [ADDRESS]")?.parse()?;
    let listener = TcpListener::bind(args.next().as_deref().unwrap_or("127.0.0.1:0")).await?;
    println!("http://{}/", listener.local_addr()?);
    serve(listener, origin).await
}

/// Answers each request to `listener` from `origin`.
pub async fn serve(listener: TcpListener, origin: Url) -> Result<()> {
    let client = Client::builder().redirect(redirect::Policy::none()).no_proxy();
    let client = client.connect_timeout(PATIENCE).read_timeout(PATIENCE).build()?;
    let handler = async move |request| {
        let response = forward(client, origin, request).await;
        response.inspect_err(|error| eprintln!("{error}")).map_err(|_| StatusCode::BAD_GATEWAY)
    };
    Ok(axum::serve(listener, axum::Router::new().fallback(handler)).await?)
}

async fn forward(client: Client, mut url: Url, request: Request) -> Result<Response> {
    let (mut head, body) = request.into_parts();
    url.set_path(head.uri.path());
    url.set_query(head.uri.query());
    remove_hop_by_hop(&mut head.headers);
    // A compressed page cannot be edited.
    head.headers.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
    let host =
        HeaderMap::from_iter(head.headers.get(header::HOST).map(|it| (header::HOST, it.clone())));
    let mut request = client.request(head.method, url.clone()).headers(head.headers);
    if !body.is_end_stream() {
        request = request.body(reqwest::Body::wrap_stream(body.into_data_stream()));
    }
    let (mut head, body) = http::Response::from(request.send().await?).into_parts();
    let body = Body::new(body);
    remove_hop_by_hop(&mut head.headers);
    let Some(encoding) = editable(head.status, &head.headers) else {
        return Ok(Response::from_parts(head, body));
    };
    // These describe the origin's bytes, and not ours.
    for name in [
        "content-length",
        "content-digest",
        "repr-digest",
        "accept-ranges",
        "etag",
        "last-modified",
    ] {
        head.headers.remove(name);
    }

    let selectors = ["img:not([loading])".parse()?, ".ad".parse()?, "x-include[src]".parse()?];
    let options = StreamOptions::new().self_closing(["x-include"]);
    let rewriter = Rewriter::with_options(&selectors, options, encoding)?.pass_on_at_limit(true);
    let edited = rewriter.over(body.into_data_stream(), async move |element| {
        match element.attr("src") {
            _ if element.has_class("ad") => element.remove(),
            Some(src) if element.is("x-include") => match include(&client, &url, &host, &src).await
            {
                Ok(html) => element.replace_with_html(&html),
                // The element's own content is the fallback.
                Err(error) => eprintln!("include {src:?}: {error}"),
            },
            _ => element.set_attr("loading", "lazy"),
        }
        Ok(())
    });
    Ok(Response::from_parts(head, Body::from_stream(edited)))
}

/// Fetches `src` for the page at `page`. It sends no cookies, so that a cache may share the result.
async fn include(client: &Client, page: &Url, host: &HeaderMap, src: &str) -> Result<String> {
    let url = Some(page.join(src)?).filter(|url| url.origin() == page.origin());
    let request = client.get(url.ok_or("it is not on the origin")?).headers(host.clone());
    let (head, body) = http::Response::from(request.timeout(PATIENCE).send().await?).into_parts();
    let encoding = editable(head.status, &head.headers).filter(|_| head.status == StatusCode::OK);
    let encoding =
        encoding.ok_or_else(|| format!("{} is no answer with plain HTML", head.status))?;
    let bytes = axum::body::to_bytes(Body::new(body), MAX_INCLUDE).await?;
    Ok(encoding.decode(&bytes).into_text().into_owned())
}

/// What is known of the encoding, if the response is a whole page of HTML that may be edited.
fn editable(status: StatusCode, headers: &HeaderMap) -> Option<encoding::Options> {
    let content_type = headers.get(header::CONTENT_TYPE)?.to_str().ok()?;
    let is_editable = content_type.split(';').next()?.trim().eq_ignore_ascii_case("text/html")
        && status != StatusCode::PARTIAL_CONTENT
        && list(headers, header::CONTENT_ENCODING).iter().all(|coding| coding == "identity")
        && list(headers, header::CACHE_CONTROL).iter().all(|rule| rule != "no-transform");
    is_editable.then(|| encoding::Options::new().transport(content_type))
}

/// Removes the headers that are about one connection.
fn remove_hop_by_hop(headers: &mut HeaderMap) {
    let always = "connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer transfer-encoding upgrade";
    for name in
        list(headers, header::CONNECTION).iter().map(String::as_str).chain(always.split(' '))
    {
        headers.remove(name);
    }
}

/// The items of a header that is a list, in lower case.
fn list(headers: &HeaderMap, name: HeaderName) -> Vec<String> {
    let items =
        headers.get_all(name).iter().flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    items.map(|item| String::from_utf8_lossy(item).trim().to_ascii_lowercase()).collect()
}
