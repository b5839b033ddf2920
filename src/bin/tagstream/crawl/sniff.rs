//! Telling from its first bytes that an input would only read as garbage.

use std::io::Read;

use tagstream::encoding::{self, Source};

use super::window::Window;
use crate::Result;

/// How much is looked at, if so much has come.
pub const SAMPLE: usize = 8 * 1024;

/// Formats for which there is better advice than that they are binary: where each has its signature,
/// and what to do. The last two can start with a long run of text.
const ADVICE: [(usize, &[u8], &str); 5] = [
    (
        0,
        b"PK\x03\x04",
        "this is ZIP data, as a WACZ or EPUB is; unpack it with `unzip -d DIR`, and name that directory",
    ),
    (257, b"ustar", "this is a tar archive; unpack it first, and name the directory"),
    (
        0,
        b"PAR1",
        "this is a Parquet file; read it with Spark, as in the recipe in docs/crawls.md, or export JSON Lines for --records",
    ),
    (
        0,
        b"filedesc://",
        "this is an ARC file; convert it to WARC first, as with `warcio recompress`",
    ),
    (0, b"%PDF-", "this is a PDF file, and no page"),
];

/// How ASCII looks in each wide encoding, where `a` stands for any ASCII but NUL.
const UTF_16: [(&[u8], &str); 2] = [(b"a\0a\0a\0", "utf-16le"), (b"\0a\0a\0a", "utf-16be")];
const UTF_32: [&[u8]; 4] = [b"\xFF\xFE\0\0", b"\0\0\xFE\xFF", b"a\0\0\0a\0\0\0", b"\0\0\0a\0\0\0a"];

/// The first bytes of `source`. It waits for none that cannot matter, which keeps a slow pipe moving.
pub fn start(source: &mut Window<impl Read>) -> &[u8] {
    let is_signed = ADVICE.iter().any(|(_, signature, _)| source.starts_with(signature));
    let is_odd = is_signed || source.peek(1).iter().take(8).any(is_binary_byte);
    let start = source.peek(if is_odd { SAMPLE } else { 1 });
    &start[..start.len().min(SAMPLE)]
}

/// Fails if the input with this `start` is in a wide encoding that would be misread.
pub fn refuse_wide(start: &[u8], encoding: &encoding::Options) -> Result<()> {
    let shows = |pattern: &[u8]| {
        let fits = |(&wanted, &byte)| byte == wanted || wanted == b'a' && matches!(byte, 1..0x80);
        start.len() >= pattern.len() && pattern.iter().zip(start).all(fits)
    };
    let detection = || encoding.decode(&start[..start.len().min(8)]).detection();
    if UTF_32.into_iter().any(shows) && detection().source() != Source::Override {
        return Err("this is UTF-32, which HTML does not allow; convert it to UTF-8 first".into());
    }
    match UTF_16.into_iter().find(|(pattern, _)| shows(pattern)) {
        Some((_, label)) if !is_settled(start, encoding) => {
            Err(format!("this is UTF-16 with no byte order mark; pass --encoding {label}").into())
        }
        _ => Ok(()),
    }
}

/// Fails if the input with this `start` is no text at all.
pub fn refuse_binary(start: &[u8], encoding: &encoding::Options) -> Result<()> {
    match advice(start) {
        _ if is_markup(start) => Ok(()),
        Some(advice) => Err(advice.into()),
        None if is_binary(start) && !is_settled(start, encoding) => Err(
            "this is binary data, and no page; unpack it first, or pass --encoding if it is text"
                .into(),
        ),
        None => Ok(()),
    }
}

/// What to do with the input with this `start`, if it is in a format that is known and not read.
pub fn advice(start: &[u8]) -> Option<&'static str> {
    // A tar starts with a name that is padded with NULs.
    let has = |at: usize, signature: &[u8]| {
        start.get(at..).is_some_and(|it| it.starts_with(signature))
            && (at == 0 || start[..at].contains(&0))
    };
    ADVICE.iter().find(|(at, signature, _)| has(*at, signature)).map(|&(.., advice)| advice)
}

/// Whether the user has named the encoding, or it is one in which text has bytes of any value.
fn is_settled(start: &[u8], encoding: &encoding::Options) -> bool {
    let detection = encoding.decode(&start[..start.len().min(8)]).detection();
    detection.source() == Source::Override || detection.name().starts_with("UTF-16")
}

/// A browser takes one such byte for proof, but real pages have strays. A tenth of compressed data is such.
fn is_binary(start: &[u8]) -> bool {
    let count = start.iter().filter(|byte| is_binary_byte(byte)).count();
    let is_padding = start.iter().all(|&byte| byte == 0);
    !is_padding && count >= (start.len() / 50).max(if is_utf_8(start) { 16 } else { 2 })
}

/// Whether `start` is UTF-8, as far as it goes.
pub fn is_utf_8(start: &[u8]) -> bool {
    str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none())
}

/// <https://mimesniff.spec.whatwg.org/#binary-data-byte>
pub fn is_binary_byte(byte: &u8) -> bool {
    matches!(byte, 0..=0x08 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// Whether a tag, a comment or the like comes first, after any whitespace and padding.
pub fn is_markup(start: &[u8]) -> bool {
    let start = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start);
    let mut bytes = start.iter().skip_while(|byte| byte.is_ascii_whitespace() || **byte == 0);
    bytes.next() == Some(&b'<')
        && bytes.next().is_some_and(|byte| byte.is_ascii_alphabetic() || b"!?/".contains(byte))
        && bytes.take(2).all(|byte| byte.is_ascii() && !is_binary_byte(byte))
}
