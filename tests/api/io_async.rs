//! The async readers.

use futures_lite::{StreamExt, future};
use tagstream::io::{FuturesReader, TokioReader};
use tagstream::{snapshot, tokenize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;

const PAGE: &str = include_str!("../../examples/page.html");

fn is_send<T: Send>(value: T) -> T {
    value
}

#[test]
fn the_futures_reader_covers_the_whole_input() {
    let seen = future::block_on(is_send(async {
        let (mut reader, mut seen) = (FuturesReader::new(PAGE.as_bytes()), String::new());
        while let Some(tokens) = reader.next_chunk().await.unwrap() {
            for token in tokens {
                future::yield_now().await;
                seen += &format!("{token}\n");
            }
        }
        seen
    }));
    assert_eq!(seen, snapshot(tokenize(PAGE)));
}

#[tokio::test]
async fn each_async_reader_is_a_stream_of_owned_tokens() {
    let expected: Vec<_> = tokenize(PAGE).map(|token| token.into_owned()).collect();
    let of_futures = is_send(FuturesReader::new(PAGE.as_bytes()).into_stream());
    assert_eq!(of_futures.map(Result::unwrap).collect::<Vec<_>>().await, expected);
    // With room for seven bytes, most reads are pending at first.
    let (mut near, far) = tokio::io::duplex(7);
    tokio::spawn(async move { near.write_all(PAGE.as_bytes()).await });
    let of_tokio = is_send(TokioReader::new(far).into_stream());
    assert_eq!(of_tokio.map(Result::unwrap).collect::<Vec<_>>().await, expected);
}

async fn skip_headers(stream: &mut BufReader<TcpStream>) {
    let mut line = String::new();
    while line != "\r\n" {
        line.clear();
        assert!(stream.read_line(&mut line).await.unwrap() > 0);
    }
}

/// Answers one request in uneven writes, and stalls inside the first link until it is told to go on.
async fn serve(listener: TcpListener, go_on: oneshot::Receiver<()>) {
    let mut stream = BufReader::new(listener.accept().await.unwrap().0);
    skip_headers(&mut stream).await;
    stream.get_ref().set_nodelay(true).unwrap();
    stream
        .write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n")
        .await
        .unwrap();
    let (first, second) = PAGE.as_bytes().split_at(PAGE.find("<a href").unwrap() + 5);
    let (mut rng, mut go_on) = (fastrand::Rng::with_seed(8), Some(go_on));
    for mut part in [first, second] {
        while !part.is_empty() {
            stream
                .write_all(part.split_off(..part.len().min(rng.usize(1..40))).unwrap())
                .await
                .unwrap();
            tokio::task::yield_now().await;
        }
        if let Some(go_on) = go_on.take() {
            go_on.await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_response_streams_and_survives_a_cancelled_read() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut stream =
        BufReader::new(TcpStream::connect(listener.local_addr().unwrap()).await.unwrap());
    let (go_on, stalled) = oneshot::channel();
    let server = tokio::spawn(serve(listener, stalled));
    stream.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
    skip_headers(&mut stream).await;

    let before_link = snapshot(tokenize(&PAGE[..PAGE.find("<a href").unwrap()]));
    let (mut reader, mut seen) = (TokioReader::new(stream), String::new());
    while seen != before_link {
        seen += &snapshot(reader.next_chunk().await.unwrap().unwrap());
    }
    // The server has stalled, so a read is soon pending. It is dropped in that state.
    while let Some(ready) = future::poll_once(is_send(reader.next_chunk())).await {
        assert_eq!(snapshot(ready.unwrap().unwrap()), "");
    }
    go_on.send(()).unwrap();
    while let Some(tokens) = reader.next_chunk().await.unwrap() {
        seen += &snapshot(tokens);
    }
    assert_eq!(seen, snapshot(tokenize(PAGE)));
    server.await.unwrap();
}
