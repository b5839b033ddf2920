//! The page in a record: what a browser would have shown for it.

use std::borrow::Cow;

use tagstream::bstr::ByteSlice;
use tagstream::{Token, encoding};

use super::coding::{self, Payload};
use super::head::{Head, Header};
use crate::Result;
use crate::crawl::sniff;

const HTML: &str = "text/html";
const XHTML: &str = "application/xhtml+xml";
/// How much of a body is decoded to tell what it is.
const SAMPLE: u64 = 8 * 1024;

/// A successful HTML response, or an HTML resource.
pub struct Capture<'a> {
    pub url: Option<String>,
    pub id: Option<Cow<'a, str>>,
    pub date: Option<Cow<'a, str>>,
    /// Why the record does not have all of the page, if its headers show that.
    pub truncated: Option<Cow<'a, str>>,
    pub content_type: Cow<'a, str>,
    pub is_xhtml: bool,
    /// What has been done to the body, in order.
    codings: String,
    body: &'a [u8],
}

impl<'a> Capture<'a> {
    /// The page in the record with this `head`, if it has one.
    pub(super) fn of(head: &Head<'a>, mut body: &'a [u8]) -> Result<Option<Self>> {
        let warc = &head.header;
        let (mut content_type, mut http) = (warc.list("Content-Type"), None);
        let kind = warc.get("WARC-Type").unwrap_or_default();
        if kind.eq_ignore_ascii_case("response") {
            http = final_response(&mut body)?;
            // HTTP/0.9 has no header.
            if http.is_some()
                || encoding::mime_type(&content_type).is_some_and(|it| it == "application/http")
            {
                content_type = http.as_ref().map(|it| it.list("Content-Type")).unwrap_or_default();
            }
        } else if !kind.eq_ignore_ascii_case("resource") {
            return Ok(None);
        }
        if http.as_ref().is_some_and(|http| !matches!(status(http), 200..=203 | 206..300)) {
            return Ok(None);
        }
        let field = |name| http.as_ref().map(|http| http.list(name)).unwrap_or_default();
        let truncated = (warc.get("WARC-Truncated"))
            .or(warc.get("WARC-Segment-Number").map(|_| "segment".into()))
            .or_else(|| missing_part(http.as_ref()?, body.len()).map(Cow::from));
        let mut capture = Self {
            url: head.url(),
            id: warc.get("WARC-Record-ID"),
            date: warc.get("WARC-Date"),
            truncated,
            content_type,
            is_xhtml: false,
            codings: [field("Content-Encoding"), field("Transfer-Encoding")].join(","),
            body,
        };
        let identified = encoding::mime_type(&warc.list("WARC-Identified-Payload-Type"));
        let shown_as = capture.shown_as(identified.as_deref());
        capture.is_xhtml = shown_as == Some(XHTML);
        Ok(shown_as.map(|_| capture))
    }

    /// The type of the page, if it is one, given the type that the crawler has `identified` from its bytes.
    ///
    /// <https://mimesniff.spec.whatwg.org/#mime-type-sniffing-algorithm>
    fn shown_as(&self, identified: Option<&str>) -> Option<&'static str> {
        let start =
            || coding::decode(self.body, &self.codings, SAMPLE, true).ok().map(|it| it.bytes);
        let is_markup = || start().is_some_and(|start| sniff::is_markup(&start));
        // Crawlers take many a page for text, XML or a script's source, so only the body can confirm this.
        let is_other = identified.is_some_and(|it| !it.starts_with("text/") && it != XHTML);
        // Chromium ends the type at a space too, as in `text/html charset=utf-8`.
        let declared = encoding::mime_type(&self.content_type)
            .or_else(|| encoding::mime_type(self.content_type.split_whitespace().next()?));
        match declared.as_deref() {
            Some(HTML | XHTML) if is_other && !is_markup() => None,
            Some(HTML) => Some(HTML),
            Some(XHTML) => Some(XHTML),
            Some("text/xml" | "application/xml") => is_xhtml(&start()?).then_some(XHTML),
            None | Some("unknown/unknown" | "application/unknown") => match start()? {
                start if start.starts_with(b"<?xml") && is_xhtml(&start) => Some(XHTML),
                _ if matches!(identified, Some(HTML | XHTML)) => Some(HTML),
                start if is_other || start.starts_with(b"<?xml") => None,
                start => sniff::is_markup(&start).then_some(HTML),
            },
            Some(_) => None,
        }
    }

    /// The body with its codings undone, which may be `limit` bytes long.
    pub fn payload(&self, limit: u64) -> Result<Payload<'a>> {
        coding::decode(self.body, &self.codings, limit, false)
    }
}

/// Whether the XML that begins with `start` has XHTML's root.
fn is_xhtml(start: &[u8]) -> bool {
    let start = start[..start.len().min(SAMPLE as usize)].to_str_lossy();
    let root = tagstream::tokenize(&*start).find(|token| matches!(token, Token::StartTag(_)));
    matches!(root, Some(Token::StartTag(root))
        if root.attr("xmlns").is_some_and(|it| it == "http://www.w3.org/1999/xhtml"))
}

/// Takes the response's header off `block`, and any such as `100 Continue` before that.
fn final_response<'a>(block: &mut &'a [u8]) -> Result<Option<Header<'a>>> {
    let mut last = None;
    // Chromium finds a status line in any case, and after up to four stray bytes.
    while last.as_ref().is_none_or(|last| matches!(status(last), 100..200))
        && let Some(at) = block.windows(4).take(5).position(|it| it.eq_ignore_ascii_case(b"http"))
        && !block[..at].contains(&b'<')
    {
        let header = Header::parse(&block[at..]).ok_or("its HTTP header has no end")?;
        *block = &block[at + header.len..];
        last = Some(header);
    }
    Ok(last)
}

/// As in Chromium, it is the digits after the first spaces, and 200 if there are none.
fn status(http: &Header<'_>) -> u32 {
    let (_, rest) = http.first_line.split_once_str(" ").unwrap_or_default();
    let digits = rest.trim_ascii_start().iter().map_while(|&byte| char::from(byte).to_digit(10));
    digits.reduce(|code, digit| code.saturating_mul(10).saturating_add(digit)).unwrap_or(200)
}

/// Why a body of `len` bytes is not all of its page, if the header shows that it is not.
fn missing_part(http: &Header<'_>, len: usize) -> Option<&'static str> {
    if status(http) == 206 {
        let range = http.list("Content-Range");
        let numbers = range.split([' ', '=', '-', '/']).filter_map(|it| it.parse::<u64>().ok());
        if !matches!(*Vec::from_iter(numbers), [0, last, all] if all.checked_sub(1) == Some(last)) {
            return Some("range");
        }
    }
    let declared: usize = http.get("Content-Length")?.split(',').next()?.trim().parse().ok()?;
    (len < declared && http.get("Transfer-Encoding").is_none()).then_some("short")
}
