//! Compressed data and archives for the command to read.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::run;

pub fn packed<W: Write>(
    mut encoder: W,
    bytes: &[u8],
    finish: fn(W) -> std::io::Result<Vec<u8>>,
) -> Vec<u8> {
    encoder.write_all(bytes).unwrap();
    finish(encoder).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    packed(GzEncoder::new(Vec::new(), Compression::fast()), bytes, GzEncoder::finish)
}

/// With a checksum.
pub fn zstandard(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    packed(encoder, bytes, zstd::Encoder::finish)
}

pub fn record(kind: &str, fields: &str, block: &[u8]) -> Vec<u8> {
    let head = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:x>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n\
         WARC-Target-URI: <https://example.org/a/>\r\n{fields}Content-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

pub fn response(fields: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{fields}\r\n");
    record("response", "", &[head.as_bytes(), body].concat())
}

/// The exit code, each page's text, and standard error. Why a page is truncated follows its text in brackets.
pub fn texts(archive: &[u8]) -> (i32, Vec<String>, String) {
    let (code, lines, messages) = run(&["text", "--json"], archive);
    let text = |line| {
        let page: Value = serde_json::from_str(line).unwrap();
        let why = page["warc_truncated"].as_str().map(|why| format!(" [{why}]"));
        page["text"].as_str().unwrap().to_owned() + &why.unwrap_or_default()
    };
    (code, lines.lines().map(text).collect(), messages)
}
