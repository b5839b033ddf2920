//! Compressed input, and WARC.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use serde_json::Value;

use super::scratch::directory;
use crate::{output, run};

fn packed<W: Write>(
    mut encoder: W,
    bytes: &[u8],
    finish: fn(W) -> std::io::Result<Vec<u8>>,
) -> Vec<u8> {
    encoder.write_all(bytes).unwrap();
    finish(encoder).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    packed(GzEncoder::new(Vec::new(), Compression::fast()), bytes, GzEncoder::finish)
}

type Packer = fn(&[u8]) -> Vec<u8>;

const PACKERS: [Packer; 4] = [
    gzip,
    |bytes| zstd::encode_all(bytes, 1).unwrap(),
    |bytes| liblzma::encode_all(bytes, 0).unwrap(),
    |bytes| {
        packed(bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast()), bytes, |it| {
            it.finish()
        })
    },
];

fn record(kind: &str, fields: &str, block: &[u8]) -> Vec<u8> {
    let head = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:x>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\n\
         WARC-Target-URI: <https://example.org/a/>\r\n{fields}Content-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn response(fields: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{fields}\r\n");
    record("response", "", &[head.as_bytes(), body].concat())
}

/// The exit code, each page's text, and standard error.
fn texts(archive: &[u8]) -> (i32, Vec<String>, String) {
    let (code, lines, messages) = run(&["text", "--json"], archive);
    let text =
        |line| serde_json::from_str::<Value>(line).unwrap()["text"].as_str().unwrap().to_owned();
    (code, lines.lines().map(text).collect(), messages)
}

#[test]
fn pages_records_and_archives_are_unpacked_to_their_last_stream() {
    for pack in PACKERS {
        assert_eq!(output(&["text"], [pack(b"<p>a"), pack(b"<p>b")].concat()), "a\nb\n");
        assert_eq!(
            output(&["text", "--records", "h"], pack(br#"{"h":"a"}"#)),
            "{\"h\":\"a\",\"text\":\"a\"}\n"
        );
        let archive = [response("", b"a"), response("", b"b")].concat();
        let in_pieces = Vec::from_iter(archive.chunks(100).flat_map(pack));
        assert_eq!(texts(&pack(&archive)).1, ["a", "b"]);
        assert_eq!(texts(&in_pieces).1, ["a", "b"]);
        let whole = pack(b"<p>a");
        assert_eq!(run(&["markdown"], &whole[..whole.len() - 3]).0, 1);
    }
    assert_eq!(output(&["text"], "BZ is no bzip2"), "BZ is no bzip2\n");
}

#[test]
fn a_page_has_its_records_address_and_charset() {
    let archive = [
        record("request", "", b"GET / HTTP/1.1\r\n\r\n"),
        record("response", "", b"HTTP/1.1 404 No\r\nContent-Type: text/html\r\n\r\nGone"),
        record("response", "", b"HTTP/1.1 200 OK\r\nContent-Type: text/css\r\n\r\np{}"),
        record(
            "resource",
            "Content-Type: TEXT/HTML; charset=koi8-r\r\n",
            b"<a href=b>\xDE\xC1\xCA</a>",
        ),
    ];
    let (code, line, messages) = run(&["extract", "--fields", "text,links"], archive.concat());
    assert_eq!(
        (code, &*messages),
        (0, "tagstream: read 1 page from WARC, and passed over 3 other records\n")
    );
    assert_eq!(
        line.trim(),
        r#"{"file":"-","url":"https://example.org/a/","warc_record_id":"<urn:x>","warc_date":"2020-01-02T03:04:05Z","text":"чай","links":["https://example.org/a/b"]}"#
    );
}

#[test]
fn a_body_is_decoded_as_a_browser_would() {
    let (level, zipped) = (Compression::fast(), gzip(b"<p>tea"));
    let chunked = [
        b"2;x=y\r\n",
        &zipped[..2],
        format!("\r\n{:X}\r\n", zipped.len() - 2).as_bytes(),
        &zipped[2..],
        b"\r\n0\r\n\r\n",
    ]
    .concat();
    for (fields, body) in [
        ("Content-Encoding: GZIP\r\nTransfer-Encoding: chunked\r\n", chunked),
        (
            "Content-Encoding: deflate\r\n",
            packed(ZlibEncoder::new(Vec::new(), level), b"tea", ZlibEncoder::finish),
        ),
        (
            "Content-Encoding: deflate\r\n",
            packed(DeflateEncoder::new(Vec::new(), level), b"tea", DeflateEncoder::finish),
        ),
        ("Content-Encoding: zstd\r\n", PACKERS[1](b"tea")),
        ("Content-Encoding: br\r\n", b"\x0B\x01\x80tea\x03".into()),
        // It was stored decoded.
        ("Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n", b"\r\n<p>tea".into()),
    ] {
        assert_eq!(texts(&response(fields, &body)).1, ["tea"], "{fields}");
    }
    let (code, pages, messages) = texts(&response("Content-Encoding: gzip\r\n", &zipped[..12]));
    assert!(
        code == 1 && pages.is_empty() && messages.contains("cannot be decoded as gzip"),
        "{messages}"
    );
}

#[test]
fn a_cut_file_gives_its_whole_records() {
    for pack in [<[u8]>::to_vec, gzip] {
        let (first, second) = (pack(&response("", b"first")), pack(&response("", &[b'x'; 20])));
        for len in (1..second.len() - 15).step_by(9) {
            let (code, pages, messages) = texts(&[&first, &second[..len]].concat());
            assert_eq!((code, pages), (1, vec!["first".into()]), "{len}");
            assert!(messages.contains(&format!("record at byte {}:", first.len())), "{messages}");
        }
    }
}

#[test]
fn the_records_after_a_damaged_one_are_read() {
    let (good, other) =
        (response("", b"good"), response("", "some other page ".repeat(9).as_bytes()));
    let replaced = |old, new| String::from_utf8_lossy(&other).replace(old, new).into_bytes();
    let mut damaged = Vec::new();
    for bad in [
        replaced("Length: 1", "Length: 91"),
        replaced("Length: 1", "Length: "),
        replaced("WARC/", "?"),
        other[..70].into(),
        other[..250].into(),
    ] {
        damaged.push((good.clone(), bad.clone()));
        damaged.push((gzip(&good), gzip(&bad)));
    }
    let zipped = gzip(&other);
    for at in (10..zipped.len()).step_by(13) {
        damaged.push((gzip(&good), zipped[..at].into()));
        damaged.push((gzip(&good), [&zipped[..at], &[!zipped[at]], &zipped[at + 1..]].concat()));
    }
    for (good, bad) in damaged {
        let (code, pages, messages) = texts(&[&*good, &bad, &good, &good].concat());
        assert_eq!((code, pages), (1, vec!["good".to_owned(); 3]), "{bad:?} {messages}");
        assert!(messages.contains(&format!("record at byte {}:", good.len())), "{messages}");
    }
}

#[test]
fn an_archive_in_a_record_is_not_read_as_part_of_the_outer_one() {
    let inner = gzip(&response("", b"inner")).repeat(2);
    let outer = record("resource", "Content-Type: application/gzip\r\n", &inner);
    let stored = packed(GzEncoder::new(Vec::new(), Compression::none()), &outer, GzEncoder::finish);
    let (code, pages, _) = texts(&[stored, gzip(&response("", b"outer"))].concat());
    assert_eq!((code, pages), (0, vec!["outer".into()]));
}

#[test]
fn what_unpacks_past_the_limit_is_refused_by_name() {
    let (large, small) = (vec![b'x'; 5 << 20], response("", b"small"));
    let archives = [response("Content-Encoding: gzip\r\n", &gzip(&large)), response("", &large)];
    let [coded, plain] = archives.map(|first| [gzip(&first), gzip(&small)].concat());
    let root = directory(
        "limit",
        [("a.warc.gz", coded), ("b.warc.gz", plain), ("c.html.gz", gzip(&large))],
    );
    let (code, text, messages) = run(&["markdown", "--max-unpacked", "99999", &root], "");
    assert_eq!(
        (code, &*text, messages.matches("--max-unpacked raises it").count()),
        (1, "small\nsmall\n", 3)
    );
    assert!(run(&["text"], b"PAR1\x15\x04").2.contains("Parquet"));
    assert!(
        run(&["text"], gzip(&[&b"a.html"[..], &[0; 251], b"ustar  "].concat()))
            .2
            .contains("tar archive")
    );
}

#[test]
fn a_compressed_page_is_written_unpacked_and_never_in_place() {
    let root = directory(
        "packed",
        [("a.html.gz", gzip(b"<p>a")), ("b.html", b"<p>b".into()), ("b.html.gz", gzip(b"<p>b"))],
    );
    output(&["text", "--out-dir", &format!("{root}/out"), &root], "");
    assert_eq!(fs::read_to_string(format!("{root}/out/a.html")).unwrap(), "a\n");
    assert_eq!(
        run(&["rewrite", "--remove", "p", "--in-place", &format!("{root}/a.html.gz")], "").0,
        1
    );
}
