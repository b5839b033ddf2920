//! The header of a record, and of the HTTP response in one.

use std::borrow::Cow;

use tagstream::bstr::ByteSlice;

pub const VERSION: &[u8] = b"WARC/";
/// The longest first line, which is `WARC/0.18` and its end.
pub const FIRST_LINE: usize = 11;
pub const MAX_HEAD: usize = 256 * 1024;

/// Whether `bytes` start with a record's first line.
pub fn is_first_line(bytes: &[u8]) -> bool {
    matches!(
        bytes.strip_prefix(VERSION),
        Some(
            [b'0' | b'1', b'.', b'0'..=b'9', b'\r' | b'\n', ..]
                | [b'0', b'.', b'1', b'0'..=b'9', b'\r' | b'\n', ..]
        )
    )
}

/// Where in `bytes` records seem to start.
pub fn first_lines(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.find_iter(VERSION).filter(|&at| is_first_line(&bytes[at..]))
}

/// A first line and its fields.
pub struct Header<'a> {
    pub first_line: &'a [u8],
    /// Each value with its continuation lines.
    fields: Vec<(&'a [u8], &'a [u8])>,
    /// With the blank line that ends it.
    pub len: usize,
}

impl<'a> Header<'a> {
    /// The header at the start of `bytes`, or `None` if it goes on past them. As in a browser, a line
    /// may end in LF or CR alone, and one with no colon is passed over.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let bytes = &bytes[..bytes.len().min(MAX_HEAD)];
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).map(|at| at + 1);
        let mut ends = ends.filter(|&end| {
            bytes[end - 1] == b'\n' || !matches!(bytes.get(end), None | Some(b'\r' | b'\n'))
        });
        let mut start = ends.next()?;
        let (first_line, mut fields) = (&bytes[..start], Vec::with_capacity(16));
        for end in ends {
            if matches!(bytes[start..end], [b'\n'] | [b'\r', b'\n']) {
                return Some(Self { first_line, fields, len: end });
            } else if !matches!(bytes.get(end), Some(b' ' | b'\t')) {
                let field = &bytes[std::mem::replace(&mut start, end)..end];
                let colon = field.iter().position(|&byte| byte == b':');
                fields.extend(colon.map(|at| (field[..at].trim_ascii(), &field[at + 1..])));
            }
        }
        None
    }

    /// The values of the fields that are called `name`.
    pub fn all(&self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let named = self.fields.iter().filter(|it| it.0.eq_ignore_ascii_case(name.as_bytes()));
        named.map(|(_, value)| match value.trim_ascii().to_str_lossy() {
            folded if folded.contains('\n') => {
                Vec::from_iter(folded.lines().map(str::trim_ascii)).join(" ").into()
            }
            value => value,
        })
    }

    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        self.all(name).next()
    }

    /// All its values as one, as HTTP reads a repeated field.
    pub fn list(&self, name: &str) -> Cow<'a, str> {
        self.all(name).reduce(|list, value| list + ", " + value).unwrap_or_default()
    }
}

/// A record's header, known to be sound.
pub struct Head<'a> {
    pub header: Header<'a>,
    pub block_len: u64,
}

impl<'a> Head<'a> {
    /// The header at the start of `bytes`, or `None` if it goes on past them.
    pub fn parse(bytes: &'a [u8]) -> Result<Option<Self>, &'static str> {
        if !VERSION.iter().zip(bytes).all(|(wanted, byte)| wanted == byte) {
            return Err("no record starts here");
        }
        let Some(header) = Header::parse(bytes) else { return Ok(None) };
        // A header that was cut off runs on into the next one.
        let count = |name| header.all(name).count();
        if count("WARC-Type") != 1 || count("WARC-Target-URI") > 1 || count("Content-Length") > 1 {
            return Err("its header is damaged");
        }
        let block_len = header.get("Content-Length").and_then(|len| len.parse().ok());
        Ok(Some(Self {
            header,
            block_len: block_len.ok_or("its header has no valid Content-Length")?,
        }))
    }

    /// Without the blank lines after it.
    pub fn record_len(&self) -> u64 {
        self.block_len.saturating_add(self.header.len as u64)
    }

    /// As much of its block as `record` has.
    pub fn block(&self, record: &'a [u8]) -> &'a [u8] {
        &record[self.header.len..self.record_len().min(record.len() as u64) as usize]
    }

    /// WARC 1.0's grammar, and so wget, put it in angle brackets.
    pub fn url(&self) -> Option<String> {
        let url = self.header.get("WARC-Target-URI")?;
        Some(url.strip_prefix('<').and_then(|it| it.strip_suffix('>')).unwrap_or(&url).to_owned())
    }
}
