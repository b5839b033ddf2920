//! Telling from its first bytes that an input would only read as garbage.

use std::io::Read;

use tagstream::encoding::{self, Source};

use super::window::Window;
use crate::Result;

/// Containers that are not read: where each has its signature, and what to do instead.
const CONTAINERS: [(usize, &[u8], &str); 4] = [
    (0, b"PK\x03\x04", "this is ZIP data; unpack it first, as with `unzip -p`"),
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
    (257, b"ustar", "this is a tar archive; unpack it first, and name the directory"),
];

/// How ASCII looks in each wide encoding, where `a` stands for any ASCII but NUL.
const UTF_16: [(&[u8], &str); 2] = [(b"a\0a\0a\0", "utf-16le"), (b"\0a\0a\0a", "utf-16be")];
const UTF_32: [&[u8]; 4] = [b"\xFF\xFE\0\0", b"\0\0\xFE\xFF", b"a\0\0\0a\0\0\0", b"\0\0\0a\0\0\0a"];

/// Fails if `source` is a container, or in a wide encoding that would be misread.
pub fn refuse_garbage(source: &mut Window<impl Read>, encoding: &encoding::Options) -> Result<()> {
    for (at, signature, advice) in CONTAINERS {
        // A tar starts with a name that is padded with NULs. Only then is it worth waiting for more.
        let is_padded = at > 0 && source.peek(1).get(..at).is_some_and(|name| name.contains(&0));
        if at == 0 && source.starts_with(signature)
            || is_padded && source.peek(at + signature.len())[at..].starts_with(signature)
        {
            return Err(advice.into());
        }
    }
    let is_utf_32 = UTF_32.into_iter().any(|pattern| shows(source, pattern));
    let utf_16 = UTF_16.into_iter().find(|(pattern, _)| shows(source, pattern));
    let start = source.peek(0);
    let detection = || encoding.decode(&start[..start.len().min(8)]).detection();
    if is_utf_32 && detection().source() != Source::Override {
        return Err("this is UTF-32, which HTML does not allow; convert it to UTF-8 first".into());
    }
    if let Some((_, label)) = utf_16
        && detection().source() != Source::Override
        && !detection().name().starts_with("UTF-16")
    {
        return Err(
            format!("this is UTF-16 with no byte order mark; pass --encoding {label}").into()
        );
    }
    Ok(())
}

/// It waits for no byte that cannot matter, which keeps a slow pipe moving.
fn shows(source: &mut Window<impl Read>, pattern: &[u8]) -> bool {
    pattern.iter().enumerate().all(|(at, &wanted)| {
        source.peek(at + 1).get(at).is_some_and(|&byte| match wanted {
            b'a' => matches!(byte, 1..0x80),
            _ => byte == wanted,
        })
    })
}
