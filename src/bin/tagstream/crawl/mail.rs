//! The pages in a MIME message, such as a mail or a browser's `.mhtml`.
//!
//! <https://www.rfc-editor.org/rfc/rfc2046>, <https://www.rfc-editor.org/rfc/rfc2557>

use std::io::Read;

use mailparse::{DispositionType, MailHeaderMap, ParsedMail};
use tagstream::bstr::ByteSlice;
use tagstream::encoding;

use super::window::Window;
use crate::Result;

const MAX_HEADER: usize = 256 * 1024;
/// What starts each message in a mailbox.
const ENVELOPE: &[u8] = b"From ";
/// How often a message may have been forwarded inside another.
const MAX_FORWARDS: usize = 8;
/// The parser keeps up to 200 bytes for each line and parameter. A line of base64 has 77.
const BYTES_PER_PIECE: u64 = 32;

/// A part that a mail reader shows, as HTML.
pub struct Body {
    pub html: Vec<u8>,
    pub content_type: String,
    pub url: Option<String>,
}

/// Whether `source` starts with a header that has one of MIME's fields. It waits for a line only while
/// that could be part of one, which keeps a slow pipe moving.
pub fn is_at_start(source: &mut Window<impl Read>) -> bool {
    let mut at = if source.starts_with(BOM) { BOM.len() } else { 0 };
    while at < 16 && matches!(source.peek(at + 1).get(at), Some(b'\r' | b'\n')) {
        at += 1;
    }
    let (first, mut is_mime) = (at, false);
    while at < MAX_HEADER {
        let (mut wanted, mut has_ended) = (at + 1, false);
        let line = loop {
            let line = source.peek(wanted)[at..].lines_with_terminator().next().unwrap_or_default();
            let is_field = match line.find_byteset(b": \t<\r\n").map(|end| (end, line[end])) {
                None => line.iter().all(u8::is_ascii_graphic),
                Some((0, _)) => at > first && !line.starts_with(b"<"),
                Some((_, stop)) => stop == b':' || at == first && line.starts_with(ENVELOPE),
            };
            if !is_field || line.len() > MAX_HEADER {
                return false;
            } else if line.ends_with(b"\n") || has_ended {
                break line.to_ascii_lowercase();
            }
            wanted = at + line.len() + 1;
            has_ended = source.peek(wanted).len() < wanted;
        };
        if matches!(*line, [] | [b'\n'] | [b'\r', b'\n']) {
            return is_mime;
        }
        let fields = ["mime-version:", "content-type:", "content-transfer-encoding:"];
        is_mime |=
            line.split_str("\r").any(|line| fields.iter().any(|field| line.starts_with_str(field)));
        at += line.len();
    }
    is_mime
}

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// What is shown of `message`, and what is wrong with it, in order. It may be `limit` bytes long.
pub fn bodies(message: &[u8], limit: u64) -> Result<Vec<Result<Body>>> {
    // The parser does not take CR alone for the end of a line.
    let mended = (!message.contains(&b'\n')).then(|| message.replace("\r", "\n"));
    let message = mended.as_deref().unwrap_or(message);
    let mut message = message.strip_prefix(BOM).unwrap_or(message).trim_ascii_start();
    if message.starts_with(ENVELOPE) {
        message = message.split_once_str("\n").unwrap_or_default().1;
        let is_field =
            |line: &[u8]| line.split_str(" ").next().is_some_and(|it| it.ends_with(b":"));
        if message.split_str("\nFrom ").skip(1).any(|it| it.lines().nth(1).is_some_and(is_field)) {
            return Err(
                "this is a mailbox; put each message in a file, as with `git mailsplit`".into()
            );
        }
    }
    let (mut bodies, mut pieces_left) = (Vec::new(), 1024 + limit / BYTES_PER_PIECE);
    read(message, MAX_FORWARDS, &mut pieces_left, &mut bodies)?;
    if bodies.is_empty() {
        return Err("this MIME message has no HTML or text outside its attachments".into());
    }
    Ok(bodies)
}

fn read(
    message: &[u8],
    forwards: usize,
    pieces: &mut u64,
    bodies: &mut Vec<Result<Body>>,
) -> Result<()> {
    let count = memchr::memchr2_iter(b'\n', b';', message).count() as u64;
    let too_many = "this MIME message has too many lines; --max-unpacked raises the limit";
    *pieces = pieces.checked_sub(count).ok_or(too_many)?;
    let damaged = |error| format!("this MIME message is damaged: {error}");
    let message = mailparse::parse_mail(message).map_err(damaged)?;
    let mut waiting = vec![&message];
    while let Some(part) = waiting.pop() {
        let (parts, parameter) = (&part.subparts, |name| part.ctype.params.get(name).cloned());
        let is_attached = part.get_content_disposition().disposition == DispositionType::Attachment;
        let mut charset = parameter("charset").unwrap_or_default();
        if let Some(boundary) = parameter("boundary")
            && !part.raw_bytes.contains_str(format!("--{boundary}--"))
        {
            bodies.push(Err("this MIME message is cut off, before the end of its parts".into()));
        }
        let mut body =
            || part.get_body_raw().map_err(|it| bodies.push(Err(damaged(it).into()))).ok();
        let html = match &*part.ctype.mimetype {
            _ if is_attached && !std::ptr::eq(part, &message) => continue,
            "text/html" | "application/xhtml+xml" => body(),
            "text/plain" => body().map(|bytes| {
                let text = encoding::Options::new().transport(&charset).decode(&bytes).into_text();
                charset = "utf-8".into();
                format!("<pre>\n{}", tagstream::escape_text(&text)).into()
            }),
            "message/rfc822" => {
                let forwards =
                    forwards.checked_sub(1).ok_or("its messages nest more than 8 deep")?;
                read(&body().unwrap_or_default(), forwards, pieces, bodies)?;
                continue;
            }
            // The later, the richer.
            "multipart/alternative" => {
                let having = |kind| parts.iter().rfind(|part| has(part, kind));
                waiting.extend(having("html").or_else(|| having("text/plain")));
                continue;
            }
            // The others are its images, styles and frames.
            "multipart/related" => {
                let start = parameter("start");
                let is_root =
                    |it: &&ParsedMail<'_>| it.headers.get_first_value("Content-ID") == start;
                waiting.extend(start.as_ref().and(parts.iter().find(is_root)).or(parts.first()));
                continue;
            }
            _ => {
                waiting.extend(parts.iter().rev());
                continue;
            }
        };
        let url = part.headers.get_first_value("Content-Location");
        let url = url.filter(|url| !url.starts_with("cid:")).map(|url| url.replace(' ', ""));
        let content_type = format!("{};charset={charset}", part.ctype.mimetype);
        bodies.extend(html.map(|html| Ok(Body { html, content_type, url })));
    }
    Ok(())
}

/// Whether `part` is or holds one whose type has `kind` in it.
fn has(part: &ParsedMail<'_>, kind: &str) -> bool {
    part.parts().any(|part| part.ctype.mimetype.contains(kind))
}
