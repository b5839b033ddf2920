//! Undoing the codings of a response's body, as leniently as Chromium does.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};
use tagstream::bstr::ByteSlice;

use crate::Result;
use crate::crawl::unpack::Limited;
use crate::crawl::{sniff, zstandard};

/// No server needs more, and each can multiply the work.
const MAX_CODINGS: usize = 4;

/// A body with its codings undone.
pub struct Payload<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// Whether a coding had not come to its end.
    pub is_cut: bool,
    /// Whether a coding's checksum is wrong, which browsers do not mind.
    pub is_in_doubt: bool,
}

/// Undoes `codings`, a list in the order that they were applied. Past `limit` bytes it fails, unless
/// a sample is all that is wanted.
pub fn decode<'a>(
    body: &'a [u8],
    codings: &str,
    limit: u64,
    is_sample: bool,
) -> Result<Payload<'a>> {
    let codings = codings.rsplit(',').map(str::trim).filter(|coding| !coding.is_empty());
    if codings.clone().count() > MAX_CODINGS {
        return Err(format!("its body has more than {MAX_CODINGS} codings").into());
    }
    let mut payload = Payload { bytes: body.into(), is_cut: false, is_in_doubt: false };
    for coding in codings.map(str::to_ascii_lowercase) {
        let (coded, mut decoded) = (&*payload.bytes, Vec::new());
        let is_chunked = coding == "chunked";
        match undo(&coding, coded, limit, &mut decoded) {
            Ok(is_sound) => payload.is_in_doubt |= !is_sound,
            Err(error) if error.kind() == ErrorKind::Unsupported => continue,
            // Some crawlers store the body decoded, and leave its header as it was.
            Err(_) if is_chunked && decoded.is_empty() || !is_chunked && is_text(coded) => continue,
            Err(_) if is_sample => {}
            Err(error) if error.kind() == ErrorKind::FileTooLarge => return Err(error.into()),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof && !decoded.is_empty() => {
                payload.is_cut = true
            }
            Err(error) => {
                return Err(format!("its body cannot be decoded as {coding}: {error}").into());
            }
        }
        payload.bytes = decoded.into();
    }
    Ok(payload)
}

/// Compressed data has a control every ten bytes or so, and is not UTF-8.
fn is_text(body: &[u8]) -> bool {
    let start = &body[..body.len().min(1024)];
    let is_utf_8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    sniff::is_markup(body)
        || !start.iter().any(sniff::is_binary_byte) && (is_utf_8 || start.len() > 100)
}

/// Returns whether any checksum is right. On failure, `out` has what could be decoded.
fn undo(coding: &str, mut body: &[u8], limit: u64, out: &mut Vec<u8>) -> io::Result<bool> {
    let mut read = |decoder: &mut dyn Read| Limited::new(decoder, limit).read_to_end(out);
    match (coding, body) {
        ("chunked", _) => dechunk(body, out)?,
        ("gzip" | "x-gzip", _) => {
            // This passes the header. The page is whole without the trailer.
            GzDecoder::new(&mut body).header().ok_or(io::Error::other("it has no gzip header"))?;
            read(&mut DeflateDecoder::new(&mut body))?;
            let mut sum = flate2::Crc::new();
            sum.update(out);
            return Ok(body.first_chunk().is_none_or(|&it| u32::from_le_bytes(it) == sum.sum()));
        }
        ("deflate", &[a, b, ..]) if a & 0x0F == 8 && u16::from_be_bytes([a, b]) % 31 == 0 => {
            read(&mut ZlibDecoder::new(body)).map(drop)?
        }
        // Browsers take it without its header too.
        ("deflate", _) => read(&mut DeflateDecoder::new(body)).map(drop)?,
        ("br", _) => {
            let result = read(&mut brotli_decompressor::Decompressor::new(&mut body, 4096));
            // Its error is the same for data that is cut off and for data that is wrong.
            let is_cut =
                |error: &io::Error| body.is_empty() && error.kind() == ErrorKind::InvalidData;
            result.map_err(|it| if is_cut(&it) { ErrorKind::UnexpectedEof.into() } else { it })?;
        }
        ("zstd", _) => {
            // As after gzip, what follows the last frame does no harm.
            let (mut end, all) = (0, body);
            while let Ok(len) = zstd::zstd_safe::find_frame_compressed_size(&all[end..]) {
                end += len;
            }
            if end > 0 && !all[end..].starts_with(zstandard::MAGIC) {
                body = &all[..end];
            }
            read(&mut zstd::Decoder::with_buffer(body)?)?;
        }
        _ => return Err(ErrorKind::Unsupported.into()),
    }
    Ok(true)
}

/// <https://www.rfc-editor.org/rfc/rfc9112#name-chunked-transfer-coding>, where a line may end in LF alone.
fn dechunk(mut body: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    loop {
        let (line, rest) = body.split_once_str("\n").unwrap_or((body, b""));
        let digits = line.split_str(";").next().unwrap_or_default().trim_ascii();
        let len = str::from_utf8(digits).ok().and_then(|it| usize::from_str_radix(it, 16).ok());
        let len = match len {
            Some(0) => return Ok(()),
            _ if rest.is_empty() => return Err(ErrorKind::UnexpectedEof.into()),
            Some(len) => len,
            None => return Err(io::Error::other("a chunk's size is missing")),
        };
        let (chunk, rest) = rest.split_at(len.min(rest.len()));
        out.extend_from_slice(chunk);
        let rest = rest.strip_prefix(b"\r").unwrap_or(rest);
        body = rest.strip_prefix(b"\n").unwrap_or(rest);
    }
}
