//! Input and flags that would give garbage, or exhaust the machine.

use std::fs::File;

use super::scratch::directory;
use crate::{output, run};

const COMMANDS: [&str; 8] =
    ["tokens", "text", "links", "tree", "sanitize", "encoding", "escape", "unescape"];

#[track_caller]
fn assert_refused(arguments: &[&str], input: &[u8], expected_code: i32, cause: &str) {
    let (code, stdout, stderr) = run(arguments, input);
    assert!(
        code == expected_code && stdout.is_empty() && stderr.contains(cause),
        "{arguments:?}: {code} {stdout:?} {stderr}"
    );
}

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn compressed_input_that_is_cut_off_is_named() {
    let gzip = b"\x1F\x8B\x08\0\0\0\0\0\0\x03";
    for name in COMMANDS {
        assert_refused(&[name], gzip, 1, "the compressed data is cut off");
    }
    for start in [&gzip[..], b"\x28\xB5\x2F\xFD\x04", b"\xFD7zXZ\0\0", b"BZh91AY&SY"] {
        assert_refused(&["text", "--records=html"], start, 1, "the compressed data is cut off");
    }
    assert_refused(&["text"], b"PK\x03\x04\x14", 1, "unzip -d");
}

#[test]
fn binary_input_is_refused_whatever_its_format() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..3000).map(|_| random.u8(..)));
    let lz4 = b"\x04\"M\x18d@\xA7\x06\0\0\x80<p>tea\0\0\0\0";
    let after_text = [b"<\xFF".repeat(300), noise.clone()].concat();
    for input in [&noise[..], lz4, &after_text, &[1; 99], b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"] {
        for arguments in [&["text"][..], &["sanitize"], &["links", "--records=h"]] {
            assert_refused(arguments, input, 1, "binary data");
        }
        assert_eq!(run(&["text", "--encoding=latin1"], input).0, 0);
    }
    assert_refused(&["markdown"], b"%PDF-1.4\n1 0 obj", 1, "PDF");
    // Real pages have strays, and padding.
    let padded = [&[0; 99][..], b"<p>tea", &[0; 999]].concat();
    for input in [&padded[..], b"tea\x0B\x1A\0\0", b"tea\x01 caf\xE9"] {
        assert!(output(&["text"], input).starts_with("tea"));
    }
}

#[test]
fn wide_encodings_are_named_unless_they_can_be_read() {
    let (little, big) = (utf_16("<p>茶", u16::to_le_bytes), utf_16("<p>茶", u16::to_be_bytes));
    for name in COMMANDS {
        assert_refused(
            &[name],
            &little,
            1,
            "UTF-16 with no byte order mark; pass --encoding utf-16le",
        );
    }
    assert_refused(&["text", "--transport=utf-8"], &big, 1, "--encoding utf-16be");
    assert_refused(&["text"], b"\xFF\xFE\0\0<\0\0\0", 1, "UTF-32");
    assert_refused(&["text"], b"\0\0\0<\0\0\0p", 1, "UTF-32");
    assert_refused(&["text", "--records=h"], &utf_16("\u{FEFF}{}", u16::to_le_bytes), 1, "UTF-16");

    assert_eq!(output(&["text", "--encoding=utf-16le"], &little), "茶\n");
    assert_eq!(output(&["text", "--transport=utf-16be"], &big), "茶\n");
    assert_eq!(output(&["text"], utf_16("\u{FEFF}<p>茶", u16::to_le_bytes)), "茶\n");
    assert_eq!(output(&["text"], utf_16("<?xml?><p>茶", u16::to_be_bytes)), "茶\n");
}

#[test]
fn input_that_only_starts_like_those_is_read_whole() {
    for text in ["", "a", "PK", "BZh9 tea", "a\0b\0cd", "\0\0\0\0\0\0\0\0"] {
        assert_eq!(output(&["escape"], text), text);
    }
    assert_eq!(output(&["escape", "--encoding=utf-8"], "a\0b\0c\0"), "a\0b\0c\0");
}

#[test]
fn a_page_that_is_read_whole_has_a_limit() {
    let huge = directory("huge", [("a.html", "")]) + "/a.html";
    File::create(&huge).unwrap().set_len(1 << 32).unwrap();
    for name in ["tree", "sanitize"] {
        assert_refused(&[name, &huge], b"", 1, "4 GiB");
        assert_refused(&[name, "--max-input=3"], b"<p>x", 1, "3 bytes; --max-input");
        assert!(output(&[name, "--max-input=4"], "<p>x").contains("<p>"));
        if cfg!(unix) {
            assert_refused(&[name, "--max-input=100000", "/dev/zero"], b"", 1, "100000 bytes");
        }
    }
    std::fs::remove_file(huge).unwrap();
}

#[test]
fn limits_name_their_flags() {
    assert_refused(&["tokens", "--max-held=4"], b"<!-- never closed", 1, "; --max-held raises");
    for name in ["tree", "sanitize"] {
        let page = "<p>".repeat(11_000);
        assert_refused(&[name, "--node-budget=0"], page.as_bytes(), 1, "; --node-budget raises");
        for budget in ["NaN", "-1", "many"] {
            assert_refused(&[name, "--node-budget", budget], b"", 2, "a number from 0 up");
        }
    }
}

#[test]
fn an_encoding_that_browsers_refuse_is_explained() {
    let (code, _, stderr) = run(&["text"], b"<meta charset=iso-2022-kr>\x1Bx");
    assert!(code == 0 && stderr.contains("browsers refuse this encoding"), "{stderr}");
}

#[test]
fn a_command_has_each_flag_that_its_errors_advise() {
    let pages = [
        "<div>".repeat(10_001),
        format!("<p>{}{}", "<b a><i a><u a><s a>".repeat(3), "<p>x".repeat(9000)),
    ];
    let commands: [&[&str]; 5] = [
        &["links", "--all"],
        &["check"],
        &["rewrite", "--remove", "hr"],
        &["select", "a", "--stream"],
        &["text"],
    ];
    for (command, page) in
        commands.into_iter().flat_map(|command| pages.iter().map(move |page| (command, page)))
    {
        let (_, _, stderr) = run(command, page);
        let flag = stderr.split(' ').find(|word| word.starts_with("--")).expect(&stderr);
        assert_eq!(run(&[command, &[flag, "99999"]].concat(), page).2, "", "{command:?} {flag}");
    }
}

#[test]
fn a_message_is_not_reworded_and_cannot_steer_a_terminal() {
    assert_refused(&["text", "max_depth\u{202E}"], b"", 1, "max_depth\\u{202e}: ");
}
