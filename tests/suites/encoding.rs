//! Encoding detection against the html5lib suite, and on real pages saved in other encodings.

use std::fs;
use std::path::Path;
use std::process::Command;

use bstr::ByteSlice;
use encoding_rs::{EUC_JP, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};
use serde_json::Value;
use tagstream::encoding::{Options, Source};
use tagstream::extract;

use crate::common::decoding;
use crate::data::{self, Tally};

/// The name and text, which must be the same whole and one byte at a time.
fn detect(options: &Options, page: &[u8]) -> (&'static str, String) {
    let decoded = decoding::check(options, &page.chunks(1).collect::<Vec<_>>());
    (decoded.0.name(), decoded.1)
}

#[test]
#[ignore = "needs the suites"]
fn html5lib_encoding() {
    let mut tally = Tally::default();
    for (_, file) in data::files("suites/html5lib/encoding", "dat") {
        for case in file.split_str("#data\n").skip(1) {
            let (page, label) = case.split_once_str("\n#encoding\n").unwrap();
            let expected = Encoding::for_label(label).unwrap().name();
            tally.record(detect(&Options::new(), page).0 == expected, case.as_bstr());
        }
    }
    for (name, page) in data::files("suites/html5lib/encoding/chardet", "txt") {
        tally.record(detect(&Options::new(), &page).0 == "Big5", name);
    }
    tally.require_all("html5lib encoding");
}

/// The encoding and the visible text of a case that gives its page in hex.
fn read_case(case: &Value) -> (&'static str, String) {
    let hex = case["input_hex"].as_str().unwrap();
    let page: Vec<_> = (0..hex.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
        .collect();
    let (name, html) =
        detect(&Options::new().transport(case["transport"].as_str().unwrap_or_default()), &page);
    (name, extract::text(&html).unwrap())
}

#[test]
#[ignore = "needs the suites"]
fn reported_cases() {
    if data::lacks("suites/reports") {
        return;
    }
    for case in data::reports("encoding") {
        let (name, text) = read_case(&case);
        assert_eq!(serde_json::json!({"encoding": name, "text": text}), case["expect"]);
    }
}

#[test]
#[ignore = "needs the suites"]
fn reported_jobs() {
    if data::lacks("suites/reports") {
        return;
    }
    let mut tally = Tally::default();
    for case in data::jobs("encoding") {
        let ((name, text), expect) = (read_case(&case), &case["expect"]);
        let passed = expect["encoding"] == name && text.contains(expect["text"].as_str().unwrap());
        tally.record(passed, (&case["id"], name, text));
    }
    tally.require_all("encoding jobs");
}

/// Each page loses its declaration, and is saved in the legacy encodings that suit its script.
#[test]
#[ignore = "needs the suites"]
fn undeclared_pages_are_guessed() {
    let mut tally = Tally::default();
    for (name, page) in data::pages() {
        let page = page.replace("charset", "x").replace("encoding=", "x=");
        let count = |range: std::ops::RangeInclusive<char>| {
            page.chars().filter(|c| range.contains(c)).count()
        };
        let encodings = match (count('ぁ'..='ん'), count('一'..='龥')) {
            (100.., _) => vec![SHIFT_JIS, EUC_JP],
            (_, 500..) => vec![GBK],
            _ => vec![WINDOWS_1252],
        };
        for encoding in encodings {
            let bytes = encoding.encode(&page).0;
            let (detection, text) =
                decoding::check(&Options::new(), &bytes.chunks(1460).collect::<Vec<_>>());
            assert!(matches!(
                detection.source(),
                Source::Guess | Source::Default | Source::ValidUtf8
            ));
            tally.record(
                text == encoding.decode_without_bom_handling(&bytes).0,
                (&name, encoding.name(), detection),
            );
        }
    }
    tally.require_all("undeclared pages read rightly");
}

/// These need Python, and gettext catalogues in `/usr/share/locale` for their text.
mod oracles {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    use super::*;

    /// The encoding that Python calls `codec`.
    fn from_python(codec: &str) -> &'static Encoding {
        let label = match codec {
            "cp874" => "windows-874",
            "cp932" => "shift_jis",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            other => &other.replace('_', "-"),
        };
        Encoding::for_label(label.as_bytes()).unwrap()
    }

    /// Whether the page's first letters are left over from its own language, or chardetng misreads it
    /// even with all of it to go on.
    fn is_misleading(name: &str, page: &[u8], encoding: &'static Encoding) -> bool {
        const MIXED: [&str; 4] = ["pixnet.ko.", "qq.ko.", "videos-2.tr.", "yahoo-4.ko."];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(page, true);
        MIXED.iter().any(|start| name.starts_with(start))
            || detector.guess(None, Utf8Detection::Deny) != encoding
    }

    #[test]
    #[ignore = "needs the suites and python3"]
    fn pages_in_other_languages_are_guessed() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("undeclared");
        let (mut tally, mut misleading) = (Tally::default(), 0);
        for (pages, seed) in [("pages", "1"), ("pages", "2"), ("old-pages", "1")] {
            let mut script = Command::new("python3");
            script.args([&data::path("oracles/undeclared.py"), &data::path(pages), &folder]);
            assert!(script.arg(seed).status().unwrap().success());
            for entry in fs::read_dir(&folder).unwrap() {
                let path = entry.unwrap().path();
                let encoding = from_python(path.to_str().unwrap().rsplit('.').nth(1).unwrap());
                let page = fs::read(&path).unwrap();
                let (detection, text) =
                    decoding::check(&Options::new(), &page.chunks(1460).collect::<Vec<_>>());
                let expected = encoding.decode_without_bom_handling(&page).0;
                let name = path.file_name().unwrap().to_str().unwrap();
                if text != expected && is_misleading(name, &page, encoding) {
                    misleading += 1;
                } else {
                    tally.record(text == expected, (name, detection));
                }
            }
            fs::remove_dir_all(&folder).unwrap();
        }
        println!("pages that mislead a guess: {misleading}");
        tally.require_all("pages in other languages read rightly");
    }
}
