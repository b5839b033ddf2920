//! The page in a record, as its server meant it to be read.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use fastwarc::warc::header::{HeaderEncoding, HeaderMap};
use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};

use super::head::{Head, fields};
use crate::Result;
use crate::crawl::unpack::Limited;

/// No server needs more, and each can multiply the work.
const MAX_CODINGS: usize = 4;

/// A successful HTML response, or an HTML resource.
pub struct Capture {
    pub url: Option<String>,
    /// The fields for its JSON. The last says why the crawler did not store all of it.
    pub record: [(&'static str, Option<String>); 3],
    pub content_type: String,
    /// What has been done to the body, in order.
    codings: Vec<String>,
    bytes: Vec<u8>,
    body: Range<usize>,
}

impl Capture {
    /// The page in the record that starts `bytes`, if it has one.
    pub(super) fn of(bytes: Vec<u8>) -> Result<Option<Self>> {
        let head = Head::parse(&bytes)?.ok_or("its header has no end")?;
        let mut body = head.len..usize::try_from(head.record_len())?.min(bytes.len());
        let (mut content_type, mut codings) =
            (head.get("Content-Type").unwrap_or_default(), Vec::new());
        match &*head.get("WARC-Type").unwrap_or_default().to_ascii_lowercase() {
            "response" if bytes[body.clone()].starts_with(b"HTTP/") => {
                let http = final_response(&bytes, &mut body)?;
                if !matches!(http.status_code(), Some(200..=203 | 206..300)) {
                    return Ok(None);
                }
                content_type = http.get_multiple("Content-Type").join(", ");
                let lists = ["Content-Encoding", "Transfer-Encoding"]
                    .map(|it| http.get_multiple(it).join(","));
                codings.extend(lists.join(",").split(',').map(|it| it.trim().to_ascii_lowercase()));
                codings.retain(|coding| !matches!(&**coding, "" | "identity"));
            }
            // HTTP/0.9 has no header.
            "response" if has_essence(&content_type, "application/http") => content_type.clear(),
            "response" | "resource" => {}
            _ => return Ok(None),
        }
        let truncated = head
            .get("WARC-Truncated")
            .or(head.get("WARC-Segment-Number").map(|_| "segment".into()));
        let (id, date) = (head.get("WARC-Record-ID"), head.get("WARC-Date"));
        let record = [("warc_record_id", id), ("warc_date", date), ("warc_truncated", truncated)];
        let capture = Self { url: head.url(), record, content_type, codings, bytes, body };
        Ok(capture.is_html().then_some(capture))
    }

    fn is_html(&self) -> bool {
        if self.content_type.trim().is_empty() {
            return self
                .decode(SAMPLE, true)
                .is_ok_and(|start| looks_like_markup(&start) && !start.starts_with(b"<?xml"));
        }
        has_essence(&self.content_type, "text/html") || self.is_xhtml()
    }

    pub fn is_truncated(&self) -> bool {
        self.record[2].1.is_some()
    }

    pub fn is_xhtml(&self) -> bool {
        has_essence(&self.content_type, "application/xhtml+xml")
    }

    /// The body with its codings undone, which may be `limit` bytes long.
    pub fn body(&self, limit: u64) -> Result<Cow<'_, [u8]>> {
        self.decode(limit, false)
    }

    fn decode(&self, limit: u64, is_sample: bool) -> Result<Cow<'_, [u8]>> {
        if self.codings.len() > MAX_CODINGS {
            return Err(format!("its body has more than {MAX_CODINGS} codings").into());
        }
        let mut body = Cow::Borrowed(&self.bytes[self.body.clone()]);
        for coding in self.codings.iter().rev() {
            let mut decoded = Vec::new();
            match undo(coding, &body, limit, &mut decoded) {
                Ok(()) => {}
                // Some crawlers store the body decoded, and leave its header as it was.
                Err(_)
                    if body.is_empty()
                        || looks_like_markup(&body)
                        || coding == "chunked" && decoded.is_empty() =>
                {
                    continue;
                }
                Err(_) if is_sample => {}
                Err(error) if error.kind() == ErrorKind::FileTooLarge => return Err(error.into()),
                Err(_) if self.is_truncated() && !decoded.is_empty() => {}
                Err(error) => {
                    return Err(format!("its body cannot be decoded as {coding}: {error}").into());
                }
            }
            body = decoded.into();
        }
        Ok(body)
    }
}

/// How much of a body with no type is decoded to tell what it is.
const SAMPLE: u64 = 1024;

/// Moves the start of `body` past the header of its response, and of any such as `100 Continue` before that.
fn final_response(bytes: &[u8], body: &mut Range<usize>) -> Result<HeaderMap> {
    loop {
        let parsed = fields(&bytes[body.clone()], HeaderEncoding::Latin1);
        let (http, len) = parsed.ok_or("its HTTP header has no end")?;
        body.start += len;
        let is_interim = matches!(http.status_code(), Some(100..200));
        if !is_interim || !bytes[body.clone()].starts_with(b"HTTP/") {
            return Ok(http);
        }
    }
}

/// Whether it is the type of any of the values of a `Content-Type`.
fn has_essence(content_type: &str, wanted: &str) -> bool {
    let mut essences =
        content_type.split(',').filter_map(|value| value.trim().split([';', ' ']).next());
    essences.any(|essence| essence.eq_ignore_ascii_case(wanted))
}

fn looks_like_markup(body: &[u8]) -> bool {
    body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body).trim_ascii_start().starts_with(b"<")
}

/// On failure, `out` has what could be decoded.
fn undo(coding: &str, body: &[u8], limit: u64, out: &mut Vec<u8>) -> io::Result<()> {
    let has_zlib_header =
        matches!(*body, [a, b, ..] if a & 0x0F == 8 && u16::from_be_bytes([a, b]) % 31 == 0);
    let decoder: Box<dyn Read> = match coding {
        "chunked" => return dechunk(body, out),
        "gzip" | "x-gzip" => Box::new(GzDecoder::new(body)),
        "deflate" if has_zlib_header => Box::new(ZlibDecoder::new(body)),
        // Browsers take it without its header too.
        "deflate" => Box::new(DeflateDecoder::new(body)),
        "br" => Box::new(brotli_decompressor::Decompressor::new(body, 4096)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(body)?),
        _ => return Err(io::Error::other("no such coding is known")),
    };
    Limited::new(decoder, limit).read_to_end(out).map(drop)
}

/// <https://www.rfc-editor.org/rfc/rfc9112#name-chunked-transfer-coding>
fn dechunk(mut body: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    loop {
        let Ok(httparse::Status::Complete((start, len))) = httparse::parse_chunk_size(body) else {
            return Err(io::Error::other("a chunk's size is missing"));
        };
        match len {
            // The parser takes an empty line for a size, but with that a page may start.
            0 if body.starts_with(b"0") => return Ok(()),
            0 => return Err(io::Error::other("a chunk's size is missing")),
            _ => {}
        }
        body = &body[start..];
        if (&mut body).take(len).read_to_end(out)? as u64 != len {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        body = body.strip_prefix(b"\r\n").unwrap_or(body);
    }
}
