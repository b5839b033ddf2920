//! Telling from its first bytes that an input would only read as garbage.

use std::io::{self, Read};

use tagstream::encoding::{self, Source};

use crate::Result;

/// Each format's first bytes, its name, and a command that unpacks it into a pipe.
const PACKED: [(&[u8], &str, &str); 5] = [
    (b"\x1F\x8B\x08", "gzip", "gzip -dc"),
    (b"\x28\xB5\x2F\xFD", "Zstandard", "zstd -dc"),
    (b"\xFD7zXZ\0", "xz", "xz -dc"),
    (b"BZh91AY", "bzip2", "bzip2 -dc"),
    (b"PK\x03\x04", "ZIP", "unzip -p"),
];

/// How ASCII looks in each wide encoding, where `a` stands for any ASCII but NUL.
const UTF_16: [(&[u8], &str); 2] = [(b"a\0a\0a\0", "utf-16le"), (b"\0a\0a\0a", "utf-16be")];
const UTF_32: [&[u8]; 4] = [b"\xFF\xFE\0\0", b"\0\0\xFE\xFF", b"a\0\0\0a\0\0\0", b"\0\0\0a\0\0\0a"];

/// Returns all of `source`, unless it is compressed or in a wide encoding that would be misread.
pub fn refuse_garbage<R: Read>(
    mut source: R,
    encoding: &encoding::Options,
) -> Result<impl Read + use<R>> {
    // Waiting for no byte that cannot matter keeps a slow pipe moving.
    let mut start = Vec::new();
    while could_grow_into_signature(&start) && (&mut source).take(1).read_to_end(&mut start)? > 0 {}

    if let Some((_, format, command)) = PACKED.iter().find(|packed| start.starts_with(packed.0)) {
        return Err(format!("this is {format} data; unpack it first, as with `{command}`").into());
    }
    let shows = |pattern: &[u8]| start.len() >= pattern.len() && fits(&start, pattern);
    let detection = || encoding.decode(&start).detection();
    if UTF_32.into_iter().any(shows) && detection().source() != Source::Override {
        return Err("this is UTF-32, which HTML does not allow; convert it to UTF-8 first".into());
    }
    if let Some((_, label)) = UTF_16.iter().find(|(pattern, _)| shows(pattern))
        && detection().source() != Source::Override
        && !detection().name().starts_with("UTF-16")
    {
        return Err(
            format!("this is UTF-16 with no byte order mark; pass --encoding {label}").into()
        );
    }
    Ok(io::Cursor::new(start).chain(source))
}

fn could_grow_into_signature(start: &[u8]) -> bool {
    let mut wide = UTF_16.iter().map(|wide| wide.0).chain(UTF_32);
    wide.any(|pattern| start.len() < pattern.len() && fits(start, pattern))
        || PACKED.iter().any(|(magic, ..)| start.len() < magic.len() && magic.starts_with(start))
}

/// Whether the two agree for as long as both last.
fn fits(start: &[u8], pattern: &[u8]) -> bool {
    start.iter().zip(pattern).all(|(&byte, &wanted)| match wanted {
        b'a' => matches!(byte, 1..0x80),
        _ => byte == wanted,
    })
}
