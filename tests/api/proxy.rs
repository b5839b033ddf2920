//! The example of a proxy, between a client and an origin on loopback.

#[path = "../../examples/proxy.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod example;

use std::io::ErrorKind;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::response::Response;
use futures_lite::{StreamExt, stream};
use reqwest::{Client, redirect};
use tokio::net::TcpListener;

/// Stored with no compression, so that a rewriter would find the ad in it.
const GZIP: &[u8] =
    b"\x1F\x8B\x08\0\0\0\0\0\x04\x03\x01\x0C\0\xF3\xFF<p class=ad>\x1Et\x82\xAC\x0C\0\0\0";

async fn origin(request: Request) -> Response {
    let (head, body) = request.into_parts();
    let query = head.uri.query().unwrap_or_default().to_owned();
    let html = Response::builder().header("content-type", "Text/HTML");
    match head.uri.path() {
        "/page" => html
            .header("content-security-policy", "default-src 'self'")
            .header("set-cookie", "a=1")
            .header("set-cookie", "b=2")
            .header("etag", "\"1\"")
            .header("connection", "x-hop")
            .header("x-hop", "1")
            .body("<p class=ad>Buy</p><img src=a.png>".into()),
        "/echo" => {
            let body = to_bytes(body, 100).await.unwrap();
            let seen = (
                head.method,
                query,
                &head.headers["cookie"],
                &head.headers["accept-encoding"],
                body,
            );
            Response::builder().status(201).body(format!("{seen:?}").into())
        }
        "/gzip" => html.header("content-encoding", "gzip").body(GZIP.into()),
        "/range" => html.status(206).body("<p class=ad>".into()),
        "/redirect" => html.status(302).header("location", query).body("Moved".into()),
        "/include" => html.body(format!("<x-include src={query}>None</x-include>").into()),
        "/part" => Response::builder()
            .header("content-type", "text/html; charset=koi8-r")
            .body(b"<b>\xC4\xC1"[..].into()),
        "/slow" => {
            let first = stream::once(Ok::<_, std::io::Error>("<li>café</li>"));
            html.body(Body::from_stream(first.chain(stream::pending())))
        }
        _ => html.status(404).body("Not found".into()),
    }
    .unwrap()
}

/// Starts an origin and a proxy before it, and returns a client and the proxy's address.
async fn start() -> (Client, String) {
    let listen = async || {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        (listener, url)
    };
    let ((back, origin_url), (front, url)) = (listen().await, listen().await);
    tokio::spawn(axum::serve(back, axum::Router::new().fallback(origin)).into_future());
    tokio::spawn(example::serve(front, origin_url.parse().unwrap()));
    (Client::builder().redirect(redirect::Policy::none()).no_proxy().build().unwrap(), url)
}

#[tokio::test]
async fn a_page_is_edited_and_keeps_the_headers_that_still_hold() {
    let (client, proxy) = start().await;
    let page = client.get(format!("{proxy}/page")).send().await.unwrap();
    assert_eq!(page.headers()["content-security-policy"], "default-src 'self'");
    assert_eq!(Vec::from_iter(page.headers().get_all("set-cookie")), ["a=1", "b=2"]);
    assert!(
        ["etag", "content-length", "x-hop"].iter().all(|&name| !page.headers().contains_key(name))
    );
    assert_eq!(page.text().await.unwrap(), r#"<img src=a.png loading="lazy">"#);
    assert_eq!(client.head(format!("{proxy}/page")).send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn a_request_keeps_its_method_cookies_and_body() {
    let (client, proxy) = start().await;
    let request = client
        .put(format!("{proxy}/echo?q"))
        .header("cookie", "a=1")
        .header("accept-encoding", "gzip");
    let echo = request.body("tea").send().await.unwrap();
    assert_eq!(echo.status(), 201);
    assert_eq!(echo.text().await.unwrap(), r#"(PUT, "q", "a=1", "identity", b"tea")"#);
}

#[tokio::test]
async fn what_cannot_be_edited_passes_as_it_is() {
    let (client, proxy) = start().await;
    let gzip = client.get(format!("{proxy}/gzip")).send().await.unwrap();
    assert_eq!(gzip.headers()["content-encoding"], "gzip");
    assert_eq!(gzip.bytes().await.unwrap(), GZIP);
    let range = client.get(format!("{proxy}/range")).send().await.unwrap();
    assert_eq!(range.text().await.unwrap(), "<p class=ad>");
}

#[tokio::test]
async fn only_the_origin_is_asked_and_only_its_good_answers_are_included() {
    let (client, proxy) = start().await;
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let elsewhere = format!("//{}/part", other.local_addr().unwrap());
    let get = async |path: &str| client.get(format!("{proxy}{path}")).send().await.unwrap();

    assert_eq!(get(&format!("/redirect?{elsewhere}")).await.headers()["location"], elsewhere);
    assert_eq!(get(&elsewhere).await.status(), 404);
    assert_eq!(get("/include?part").await.text().await.unwrap(), "<b>&#1076;&#1072;</b>");
    for src in ["/missing", "/gzip", &elsewhere, &format!("/redirect?{elsewhere}")] {
        let page = get(&format!("/include?{src}")).await.text().await.unwrap();
        assert_eq!(page, format!("<x-include src={src}>None</x-include>"));
    }
    other.set_nonblocking(true).unwrap();
    assert_eq!(other.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[tokio::test]
async fn an_accent_comes_through_while_the_origin_stalls() {
    let (client, proxy) = start().await;
    let (mut page, mut seen) =
        (client.get(format!("{proxy}/slow")).send().await.unwrap(), Vec::new());
    while seen.len() < "<li>café".len() {
        seen.extend(page.chunk().await.unwrap().unwrap());
    }
    assert!(seen.starts_with("<li>café".as_bytes()));
}
