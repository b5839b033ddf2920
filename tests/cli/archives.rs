//! Compressed input, and WARC.

use std::fs;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::packing::{gzip, packed, record, response, texts, zstandard};
use super::scratch::directory;
use crate::{output, run};

type Packer = fn(&[u8]) -> Vec<u8>;

const PACKERS: [Packer; 4] = [
    gzip,
    zstandard,
    |bytes| liblzma::encode_all(bytes, 0).unwrap(),
    |bytes| {
        packed(bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast()), bytes, |it| {
            it.finish()
        })
    },
];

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
fn zstandard_may_start_with_a_skippable_frame_or_a_dictionary() {
    let skippable = |kind: u8, data: &[u8]| {
        [&[kind, 0x2A, 0x4D, 0x18], &(data.len() as u32).to_le_bytes(), data].concat()
    };
    assert_eq!(output(&["text"], [skippable(0x50, b"1234"), zstandard(b"tea")].concat()), "tea\n");
    let archive = |text: &str, store: Packer| {
        let record = response("", text.as_bytes());
        let mut packer = zstd::bulk::Compressor::with_dictionary(3, &record).unwrap();
        [skippable(0x5D, &store(&record)), packer.compress(&record).unwrap().repeat(2)].concat()
    };
    let joined = [archive("green", <[u8]>::to_vec), archive("black tea", zstandard)].concat();
    assert_eq!(texts(&joined).1, ["green", "green", "black tea", "black tea"]);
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
        replaced("Length: 1", "Length: 50001"),
        replaced("Length: 1", "Length: 900000000001"),
        record("resource", "", &[b'x'; 5 << 20])[..900].into(),
        replaced("WARC/", "?"),
        other[..70].into(),
        other[..250].into(),
    ] {
        damaged.push((good.clone(), bad.clone()));
        damaged.push((gzip(&good), gzip(&bad)));
        let old = |record: &[u8]| String::from_utf8_lossy(record).replace("WARC/1.1", "WARC/0.18");
        damaged.push((old(&good).into(), old(&bad).into()));
    }
    let zipped = gzip(&other);
    for at in (10..zipped.len()).step_by(13) {
        damaged.push((gzip(&good), zipped[..at].into()));
        damaged.push((gzip(&good), [&zipped[..3], &zipped[..at]].concat()));
        damaged.push((gzip(&good), [&zipped[..at], &[!zipped[at]], &zipped[at + 1..]].concat()));
    }
    for (good, bad) in damaged {
        let (code, pages, messages) = texts(&[&*good, &bad, &good, &good].concat());
        assert_eq!((code, pages), (1, vec!["good".to_owned(); 3]), "{bad:?} {messages}");
        assert!(messages.contains(&format!("record at byte {}:", good.len())), "{messages}");
    }
}

#[test]
fn a_damaged_frame_of_zstandard_costs_only_its_record() {
    let [good, bad] = ["good", "some other page"].map(|it| zstandard(&response("", it.as_bytes())));
    for at in (9..bad.len()).step_by(11).chain([bad.len() - 1]) {
        for bad in [bad[..at].into(), [&bad[..at], &[!bad[at]], &bad[at + 1..]].concat()] {
            let (code, pages, messages) = texts(&[&*good, &bad, &good, &good].concat());
            assert_eq!((code, pages), (1, vec!["good".to_owned(); 3]), "{at} {messages}");
        }
    }
}

#[test]
fn damage_to_the_first_record_costs_only_that() {
    for pack in [<[u8]>::to_vec, gzip, zstandard] {
        let (first, good) = (pack(&response("", b"first")), pack(&response("", b"good")));
        let zeroed = |at: usize| [&first[..at], &[0; 20], &first[at + 20..]].concat();
        for bad in [first[1..].into(), zeroed(0), zeroed(12)] {
            let (code, pages, messages) = texts(&[&*bad, &good].concat());
            assert_eq!((code, pages), (1, vec!["good".into()]), "{bad:?} {messages}");
        }
    }
}

#[test]
fn a_length_that_ends_with_a_later_record_does_not_swallow_it() {
    let good = response("", b"good");
    let bad = record("resource", "", &[b"x\r\n\r\n", &good[..good.len() - 4]].concat());
    let (code, pages, _) = texts(&[bad, good].concat());
    assert_eq!((code, pages), (1, vec!["good".to_owned(); 2]));
}

#[test]
fn a_run_of_false_starts_is_one_damaged_record() {
    for start in ["WARC/1.0\n", "WARC/1.0\nx: "] {
        let archive = [start.repeat(20_000).as_bytes(), b"\n\n", &response("", b"good")].concat();
        let (code, pages, messages) = texts(&archive);
        assert!(code == 1 && pages == ["good"] && messages.lines().count() <= 3, "{messages}");
    }
}

#[test]
fn a_digest_is_checked_where_no_compression_has() {
    let resource = |digest: &str, page: &str| {
        let fields = format!("Content-Type: text/html\r\nWARC-Block-Digest: {digest}\r\n");
        record("resource", &fields, page.as_bytes())
    };
    for digest in [
        "sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5",
        "SHA-1:a9993e364706816aba3e25717850c26c9cd0d89d",
        "sha256:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=",
        "md5:900150983cd24fb0d6963f7d28e17f72",
    ] {
        assert_eq!(texts(&resource(digest, "abc")).0, 0, "{digest}");
        let changed = resource(digest, "abd");
        assert_eq!(texts(&gzip(&changed)).0, 0);
        for archive in [zstd::encode_all(&*changed, 1).unwrap(), changed] {
            let (code, pages, messages) = texts(&archive);
            assert!(code == 1 && pages == ["abd"] && messages.contains("Digest"), "{messages}");
        }
    }
    assert_eq!(texts(&resource("other:1", "abc")).0, 0);
}

#[test]
fn a_pages_limit_bounds_its_tree_too() {
    let dense = "<x>t".repeat(20_000);
    let archive =
        [response("Content-Encoding: gzip\r\n", &gzip(dense.as_bytes())), response("", b"<p>next")];
    let (archive, limit) = (archive.concat(), "--max-unpacked=99999");
    for command in [&["markdown"][..], &["extract"], &["tree"], &["sanitize"], &["select", "p"]] {
        let (code, stdout, stderr) = run(&[command, &[limit]].concat(), &archive);
        assert!(
            code == 1 && stdout.contains("next") && stderr.contains("--node-budget"),
            "{stderr}"
        );
    }
    assert_eq!(run(&["tables", limit], gzip(dense.as_bytes())).0, 1);
    assert_eq!(run(&["tables", limit, "--records=h"], format!(r#"{{"h":"{dense}"}}"#)).0, 1);
    assert_eq!(run(&["tables", limit, "--node-budget=1"], &archive).0, 0);
    assert_eq!(run(&["tables", limit], dense).0, 0);
}

#[test]
fn large_pages_take_turns_and_keep_their_order() {
    let page = |i: usize| {
        response("", format!("<!--{}--><p>{i}", " ".repeat(i % 2 * (4 << 20))).as_bytes())
    };
    let archive = Vec::from_iter((0..7).flat_map(page));
    assert_eq!(run(&["select", "p", "--text", "-j3"], archive).1, "0\n1\n2\n3\n4\n5\n6\n");
}

#[test]
fn an_archive_in_a_record_is_not_read_as_part_of_the_outer_one() {
    let inner = gzip(&response("", b"inner")).repeat(2);
    let outer = record("resource", "Content-Type: application/gzip\r\n", &inner);
    let stored = packed(GzEncoder::new(Vec::new(), Compression::none()), &outer, GzEncoder::finish);
    let (code, pages, _) = texts(&[stored, gzip(&response("", b"outer"))].concat());
    assert_eq!((code, pages), (0, vec!["outer".into()]));
    for copies in [1, 30_000] {
        let outer = record("resource", "", &response("", b"inner").repeat(copies));
        let (code, pages, _) = texts(&[outer, response("", b"outer")].concat());
        assert_eq!((code, pages), (0, vec!["outer".into()]));
    }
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
    assert_eq!(fs::read_to_string(format!("{root}/out/a.txt")).unwrap(), "a\n");
    assert_eq!(
        run(&["rewrite", "--remove", "p", "--in-place", &format!("{root}/a.html.gz")], "").0,
        1
    );
}
