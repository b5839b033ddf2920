//! The page that a browser would have shown for a response in an archive.

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};

use super::packing::{gzip, packed, record, response, texts, zstandard};

#[track_caller]
fn assert_shows(archive: &[u8], expected: Option<&str>) {
    let (code, pages, messages) = texts(archive);
    let archive = String::from_utf8_lossy(archive);
    assert_eq!((code, pages.first().map(|it| &**it)), (0, expected), "{archive} {messages}");
}

fn http(warc_fields: &str, response: &str) -> Vec<u8> {
    record(
        "response",
        &format!("Content-Type: application/http\r\n{warc_fields}"),
        response.as_bytes(),
    )
}

#[test]
fn a_status_line_is_read_as_chromium_reads_it() {
    for (line, is_shown) in [
        ("HTTP/1.1  200 OK", true),
        ("HTTP 200 Document follows", true),
        ("http/1.0 200", true),
        ("\r\nHTTP/2 200 ", true),
        ("HTTP/1.1 200OK", true),
        ("HTTP/1.1 OK", true),
        ("HTTP/1.1", true),
        ("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\n\nHTTP/1.1 200 OK", true),
        ("HTTP/1.1  404 Gone", false),
        ("http 301", false),
        ("HTTP/1.1 204 Nothing", false),
        ("HTTP/1.1 20000000000000 OK", false),
    ] {
        let archive = http("", &format!("{line}\nno colon\ncontent-type :\n\ttext/html\n\ntea"));
        assert_shows(&archive, is_shown.then_some("tea"));
    }
    assert_shows(&http("", "HTTP/1.1 200 OK\rContent-Type: text/html\r\n\r\ntea"), Some("tea"));
    assert_shows(&http("", "<p>http is old"), Some("http is old"));
}

#[test]
fn the_last_usable_type_counts_and_otherwise_the_body() {
    let xhtml =
        "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><script/>tea</html>";
    for (types, body, is_shown) in [
        (&["text/html", "application/pdf"][..], "<p>tea", false),
        (&["text/plain", "text/html"], "tea", true),
        (&["text/html", "*/*", ""], "tea", true),
        (&["text/plain; a=\", text/html\""], "<p>tea", false),
        (&["text/html charset=utf-8"], "tea", true),
        (&["; charset=utf-8"], "\n<!doctype html>tea", true),
        (&["*/*"], "<p>tea", true),
        (&["unknown/unknown"], "<p>tea", true),
        (&["html"], "<p>tea", true),
        (&["application/unknown"], "tea", false),
        (&[], "<?xml version='1.0'?><rss>tea</rss>", false),
        (&[], xhtml, true),
        (&["application/xml"], xhtml, true),
        (&["application/xml"], "<html>tea</html>", false),
        (&["application/xhtml+xml", "text/html"], "tea<![CDATA[x]]>", true),
        (&["text/html"], "%PDF-1.4\n1 0 obj", false),
        (&["text/html"], &"\x01\x02 GIF".repeat(9), false),
    ] {
        let fields = String::from_iter(types.iter().map(|it| format!("Content-Type: {it}\r\n")));
        let archive = http("", &format!("HTTP/1.1 200 OK\r\n{fields}\r\n{body}"));
        assert_shows(&archive, is_shown.then_some("tea"));
    }
}

#[test]
fn the_crawlers_own_type_settles_what_the_body_leaves_open() {
    for (identified, declared, body, is_shown) in [
        ("application/json", "text/html", "[\"tea\"]", false),
        ("application/x-httpd-php", "text/html", "<p>tea", true),
        ("text/plain", "text/html", "tea", true),
        ("text/html", "", "tea<br>", true),
        ("image/svg+xml", "", "<svg>tea", false),
        ("text/html", "text/plain", "<p>tea", false),
    ] {
        let fields = format!("WARC-Identified-Payload-Type: {identified}\r\n");
        let archive =
            http(&fields, &format!("HTTP/1.1 200 OK\r\nContent-Type: {declared}\r\n\r\n{body}"));
        assert_shows(&archive, is_shown.then_some("tea"));
    }
}

#[test]
fn a_body_is_decoded_as_a_browser_would() {
    let (level, zipped) = (Compression::fast(), gzip(b"<p>tea"));
    let size = format!("\r\n{:X}  \r\n", zipped.len() - 2);
    let chunked = [b"2;x=y\r\n", &zipped[..2], size.as_bytes(), &zipped[2..], b"\r\n0\r\n\r\n"];
    for (coding, body) in [
        ("GZIP\r\nTransfer-Encoding: chunked", chunked.concat()),
        ("identity\r\nTransfer-Encoding: chunked", b"1\nt\n2\nea\n0\n\n".into()),
        ("deflate", packed(ZlibEncoder::new(Vec::new(), level), b"tea", ZlibEncoder::finish)),
        ("deflate", packed(DeflateEncoder::new(Vec::new(), level), b"tea", DeflateEncoder::finish)),
        ("zstd", [zstandard(b"t"), zstandard(b"ea"), b"\n".into()].concat()),
        ("br", b"\x0B\x01\x80tea\x03".into()),
        ("gzip", zipped[..zipped.len() - 8].into()),
        ("gzip", [&zipped, &b"junk"[..]].concat()),
        ("none", b"tea".into()),
        ("UTF-8, gzip", zipped.clone()),
        // These were stored decoded.
        ("gzip\r\nTransfer-Encoding: chunked", b"\r\n<p>tea".into()),
        ("gzip", b"tea".into()),
        ("br", b"tea".into()),
    ] {
        assert_shows(&response(&format!("Content-Encoding: {coding}\r\n"), &body), Some("tea"));
    }
    let (code, pages, messages) = texts(&response("Content-Encoding: gzip\r\n", &zipped[..11]));
    assert!(code == 1 && pages.is_empty() && messages.contains("decoded as gzip"), "{messages}");
    let wrong_sum = [&zipped[..zipped.len() - 8], &[0; 8]].concat();
    let (code, pages, messages) = texts(&response("Content-Encoding: gzip\r\n", &wrong_sum));
    assert!(code == 0 && pages == ["tea"] && messages.contains("checksum is wrong"), "{messages}");
}

#[test]
fn a_part_of_a_page_is_marked_as_truncated() {
    let partial =
        |range| http("", &format!("HTTP/1.1 206 Part\r\nContent-Range: {range}\r\n\r\n<p>tea"));
    assert_shows(&partial("bytes 0-5/9000"), Some("tea [range]"));
    assert_shows(&partial("bytes 0-5/*"), Some("tea [range]"));
    assert_shows(&partial("bytes 0-5/6"), Some("tea"));
    assert_shows(&response("Content-Length: 4, 4\r\n", b"tea"), Some("tea [short]"));
    assert_shows(&response("Content-Length: 2\r\n", b"tea"), Some("tea"));
    for body in ["9\r\ntea", "3\r\ntea\r\n", "3\r\ntea\r\n1f"] {
        assert_shows(
            &response("Transfer-Encoding: chunked\r\n", body.as_bytes()),
            Some("tea [short]"),
        );
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(b"tea").and_then(|()| gzip.flush()).unwrap();
    let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
    zstd.write_all(b"tea").and_then(|()| zstd.flush()).unwrap();
    for (coding, body) in
        [("gzip", &**gzip.get_ref()), ("zstd", zstd.get_ref()), ("br", b"\x0B\x01\x80tea")]
    {
        assert_shows(
            &response(&format!("Content-Encoding: {coding}\r\n"), body),
            Some("tea [short]"),
        );
    }
}
