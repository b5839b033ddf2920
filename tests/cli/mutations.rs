//! Archives, mail and records with seeded damage. `TAGSTREAM_FUZZ_SECONDS=600` goes on to further seeds for
//! so long.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::packing::{gzip, record, response, zstandard};
use super::scratch::directory;
use crate::command;

const PIECES: [&[u8]; 12] = [
    b"\r\n",
    b"\r\n\r\n",
    b"WARC/1.1\r\n",
    b"99999999999999999999",
    b"9",
    b"\x1F\x8B\x08",
    b"\x28\xB5\x2F\xFD",
    b"\x5D\x2A\x4D\x18",
    b"\\ud83d",
    b"\n--b\n",
    b"; a*0*=",
    b"\"",
];
const MAIL: &str = "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\
    Content-Type: text/html; charset=koi8-r\nContent-Transfer-Encoding: base64\n\nPHA+dGVh\n--b\n\
    Content-Type: message/rfc822\n\nContent-Transfer-Encoding: quoted-printable\n\nt=65a\n--b--\n";
/// How many inputs one process reads.
const FILES: usize = 200;

fn mutate(random: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..40)).min(bytes.len());
        let (end, new) = match random.u8(..5) {
            0 => (bytes.len(), Vec::new()),
            1 => (end, Vec::new()),
            2 => (end, Vec::from_iter((at..end).map(|_| random.u8(..)))),
            3 => (at, bytes[at..end].to_vec()),
            _ => (at, PIECES[random.usize(..PIECES.len())].to_vec()),
        };
        bytes.splice(at..end, new);
    }
    bytes
}

/// An archive with one damaged record, among three whose text is `whole`.
fn archive(random: &mut Rng) -> Vec<u8> {
    let kind = random.usize(..3);
    let pack: fn(&[u8]) -> Vec<u8> = [<[u8]>::to_vec, gzip, zstandard][kind];
    let victim = match random.u8(..4) {
        0 => response("Content-Encoding: gzip\r\n", &gzip(b"<p>other")),
        1 => response("Content-Encoding: zstd\r\n", &zstandard(b"<p>other")),
        2 => response("Transfer-Encoding: chunked\r\n", b"3\r\n<p>\r\n5\r\nother\r\n0\r\n\r\n"),
        _ => record("resource", "Content-Type: text/html\r\n", b"<p>other"),
    };
    let damaged =
        if random.bool() { mutate(random, pack(&victim)) } else { pack(&mutate(random, victim)) };
    let mut records = vec![pack(&response("", b"whole")); 3];
    // A file that starts with another format's signature is taken to be that.
    let signatures =
        [(0, &b"WARC/"[..]), (1, b"\x1F\x8B"), (2, b"\x28\xB5\x2F\xFD"), (2, b"\x5D\x2A\x4D\x18")];
    let is_disguised = signatures.iter().any(|&(of, it)| of != kind && damaged.starts_with(it));
    records.insert(random.usize(usize::from(is_disguised)..4), damaged);
    records.concat()
}

/// The output for `inputs`. The command must end by itself, with 0 or 1.
fn read(seed: u64, flag: &str, extension: &str, inputs: impl Iterator<Item = Vec<u8>>) -> String {
    let named = inputs.enumerate().map(|(index, bytes)| (format!("{index}.{extension}"), bytes));
    let root = directory("mutations", named);
    let output = command(&["text", flag, &root]).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "seed {seed}: {messages}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn damage_stops_nothing_and_spares_the_other_records() {
    let seconds = std::env::var("TAGSTREAM_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut losses = Vec::new();
    for seed in (0..).take_while(|&seed| seed < 3 || Instant::now() < end) {
        let random = &mut Rng::with_seed(seed);
        let archives = Vec::from_iter((0..FILES).map(|_| archive(random)));
        let lines = read(seed, "--json", "warc", archives.iter().cloned());
        for (index, archive) in archives.iter().enumerate() {
            let file = format!("{}{index}.warc\"", std::path::MAIN_SEPARATOR);
            let whole =
                lines.lines().filter(|it| it.contains(&file) && it.ends_with(r#""whole"}"#));
            if whole.count() != 3 {
                losses.push(format!("seed {seed}: {}", archive.escape_ascii()));
            }
        }
        read(seed, "--json", "html", (0..FILES).map(|_| mutate(random, MAIL.into())));
        let line = br#"{"a":[NaN,{"b":-1.5e3}], "h":"<p>\u00e9\ud83d\ude00\n"}"#;
        let records = |_| [b"{}\n", &*mutate(random, line.into()), b"\n{\"h\":\"whole\"}"].concat();
        let lines = read(seed, "--records=h", "jsonl", (0..FILES).map(records));
        assert_eq!(lines.matches(r#""text":"whole""#).count(), FILES, "seed {seed}");
        if seconds > 0 && seed % 100 == 0 {
            println!("{} inputs", seed as usize * 3 * FILES);
        }
    }
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}
