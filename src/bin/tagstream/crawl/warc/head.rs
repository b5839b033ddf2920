//! The header of a record, and of the HTTP response in one.

use std::io::Cursor;

use fastwarc::warc::header::{HeaderEncoding, HeaderMap};
use tagstream::bstr::ByteSlice;

pub const VERSION: &[u8] = b"WARC/1.";
pub const MAX_HEAD: usize = 256 * 1024;

pub struct Head {
    fields: HeaderMap,
    pub len: usize,
    pub block_len: u64,
}

impl Head {
    /// The header at the start of `bytes`, or `None` if it goes on past them.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>, String> {
        if !b"WARC/".iter().zip(bytes).all(|(wanted, byte)| wanted == byte) {
            return Err("no record starts here".into());
        }
        let Some((fields, len)) = fields(bytes, HeaderEncoding::Unicode) else { return Ok(None) };
        // A header that was cut off runs on into the next one.
        let count = |name| fields.get_multiple(name).len();
        if count("WARC-Type") != 1 || count("WARC-Target-URI") > 1 || count("Content-Length") > 1 {
            return Err("its header is damaged".into());
        }
        let block_len = fields.get("Content-Length").and_then(|len| len.trim().parse().ok());
        let block_len = block_len.ok_or("its header has no valid Content-Length")?;
        Ok(Some(Self { fields, len, block_len }))
    }

    /// Without the blank lines after it.
    pub fn record_len(&self) -> u64 {
        self.block_len.saturating_add(self.len as u64)
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.fields.get(name).map(String::from)
    }

    /// WARC 1.0's grammar, and so wget, put it in angle brackets.
    pub fn url(&self) -> Option<String> {
        let url = self.get("WARC-Target-URI")?;
        Some(url.strip_prefix('<').and_then(|it| it.strip_suffix('>')).unwrap_or(&url).to_owned())
    }
}

/// A first line and its fields, and their length with the blank line that ends them.
pub fn fields(bytes: &[u8], encoding: HeaderEncoding) -> Option<(HeaderMap, usize)> {
    let mut len = 0;
    bytes[..bytes.len().min(MAX_HEAD)].lines_with_terminator().find(|line| {
        len += line.len();
        matches!(line, [b'\n'] | [b'\r', b'\n'])
    })?;
    let (mut fields, mut source) = (HeaderMap::new(encoding), Cursor::new(bytes[..len].to_vec()));
    let (has_first_line, takes_bare_newlines) = (true, true);
    fields.parse_with_opts(&mut source, has_first_line, MAX_HEAD, takes_bare_newlines).ok()?;
    Some((fields, len))
}
