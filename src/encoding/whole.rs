//! Decoding a page that is all in memory.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::fallback::{self, Room};
use super::undecided::Undecided;
use super::{Detection, Options, Source, meta};
use crate::scan::plain_ascii_len;

/// Detects the encoding of a whole page and decodes it. Valid UTF-8 is borrowed, not copied.
pub fn decode(page: &[u8]) -> Decoded<'_> {
    Options::new().decode(page)
}

impl Options {
    /// Like [`decode`], with these options.
    pub fn decode<'a>(&self, page: &'a [u8]) -> Decoded<'a> {
        let (detection, passed, rest) = match self.settle(page) {
            Some((detection, bom)) => (detection, &[][..], &page[bom..]),
            None => {
                let (detection, passed) = self.detect(page);
                (detection, &page[..passed], &page[passed..])
            }
        };
        let (text, is_malformed) = detection.encoding.decode_without_bom_handling(rest);
        Decoded { text: String::from_utf8_lossy(passed) + text, detection, is_malformed }
    }

    /// The encoding, and how many bytes are UTF-8 all the same, because a stream has let them pass.
    fn detect(&self, page: &[u8]) -> (Detection, usize) {
        let detection = sniff(page);
        if detection.encoding == UTF_8 {
            return (detection, 0);
        }
        let rest = &page[plain_ascii_len(page)..];
        let opens_with_utf_8 = Encoding::utf8_valid_up_to(&rest[..rest.len().min(4)]) > 0;
        if !opens_with_utf_8 && !self.is_xhtml() && detection.encoding.is_ascii_compatible() {
            return (detection, 0);
        }
        let mut stream = Undecided::new(self.is_xhtml());
        let detection = stream.watch(page, true).unwrap_or(detection);
        let passed = &page[..stream.presume() as usize];
        // Where the encoding reads them alike, the text can stay borrowed.
        let is_alike = detection.encoding == UTF_8
            || detection.encoding.is_ascii_compatible() && passed.is_ascii();
        (detection, if is_alike { 0 } else { passed.len() })
    }
}

/// What a stream finds for HTML, without a stream's copies.
fn sniff(page: &[u8]) -> Detection {
    if let Some(found) = meta::prescan(page) {
        return Source::Meta.chose(found.encoding);
    }
    let (ascii, mut room) = (plain_ascii_len(page), Room::FIRST);
    loop {
        let seen = &page[..page.len().min(ascii + room.len())];
        if let Some(found) = meta::find_real(seen) {
            return Source::Meta.chose(found.encoding);
        }
        let (before, window) = seen.split_at(ascii);
        if let Some(detection) = fallback::decide(page, before, window, room) {
            return detection;
        }
        room.grow();
    }
}

/// A page as text, from [`decode`].
///
/// ```
/// let page = tagstream::encoding::decode(b"<meta charset=koi8-r>\xC4\xC1");
/// assert_eq!(page.detection().name(), "KOI8-R");
/// assert!(page.text().ends_with("да") && !page.is_malformed());
/// ```
#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    text: Cow<'a, str>,
    detection: Detection,
    is_malformed: bool,
}

impl<'a> Decoded<'a> {
    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, which borrows from the page if the page needed no conversion.
    pub fn into_text(self) -> Cow<'a, str> {
        self.text
    }

    /// The encoding, and what decided it.
    pub fn detection(&self) -> Detection {
        self.detection
    }

    /// Whether any bytes were malformed in the page's encoding, and so became U+FFFD.
    pub fn is_malformed(&self) -> bool {
        self.is_malformed
    }
}
