//! Writing text in a page's own encoding.

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Detection, Source};

/// Encodes what an edit adds to a page.
#[derive(Clone, Copy)]
pub(crate) struct Encoder {
    /// `None` for a page that gives no sign of its encoding.
    encoding: Option<&'static Encoding>,
    /// If not, the page may well be served as something else, and only ASCII is sure to be read back.
    is_declared: bool,
    /// Whether any character is sure to be read back. Knowing that saves 2% of setting an attribute.
    takes_all: bool,
}

impl Encoder {
    pub(crate) const UTF_8: Self =
        Self { encoding: Some(UTF_8), is_declared: true, takes_all: true };

    pub(super) fn new(detection: Option<Detection>) -> Self {
        let known = detection.filter(|detection| detection.source != Source::Default);
        let encoding = known.map(|detection| detection.encoding);
        let is_declared =
            known.is_some_and(|it| !matches!(it.source, Source::ValidUtf8 | Source::Guess));
        Self { encoding, is_declared, takes_all: is_declared && encoding.is_some_and(is_unicode) }
    }

    #[inline]
    pub(crate) fn takes_all(self) -> bool {
        self.takes_all
    }

    pub(crate) fn name(self) -> &'static str {
        self.encoding.map_or("ASCII", Encoding::name)
    }

    /// `text`, with a numeric reference for each character that may not be read back.
    #[inline]
    pub(crate) fn with_references(self, text: &str) -> Cow<'_, str> {
        if self.takes_all || text.is_ascii() {
            text.into()
        } else {
            self.add_references(text).into()
        }
    }

    fn add_references(self, text: &str) -> String {
        let mut out = String::new();
        for character in text.chars() {
            if character.is_ascii() || self.is_declared && self.has(character) {
                out.push(character);
            } else {
                // Writing to a string cannot fail.
                let _ = write!(out, "&#{};", u32::from(character));
            }
        }
        out
    }

    /// The first character of `text` that the encoding lacks.
    pub(crate) fn first_lacking(self, text: &str) -> Option<char> {
        text.chars().find(|&character| !character.is_ascii() && !self.has(character))
    }

    /// Appends `texts`, of which the encoding lacks nothing.
    #[inline(always)]
    pub(super) fn encode<const N: usize>(self, texts: [&str; N], out: &mut Vec<u8>) {
        match self.encoding.filter(|&encoding| encoding != UTF_8) {
            None => {
                for text in texts {
                    out.extend_from_slice(text.as_bytes())
                }
            }
            Some(encoding) => {
                for text in texts {
                    encode(encoding, text, out)
                }
            }
        }
    }

    /// Some encoders write a likeness of what they lack, such as Shift_JIS's backslash for `¥`.
    fn has(self, character: char) -> bool {
        let mut buffer = [0; 4];
        let text = character.encode_utf8(&mut buffer);
        let reads_back = |encoding: &'static Encoding| {
            encoding.decode_without_bom_handling(&encoding.encode(text).0).0 == *text
        };
        self.encoding.is_some_and(|encoding| is_unicode(encoding) || reads_back(encoding))
    }
}

fn is_unicode(encoding: &'static Encoding) -> bool {
    [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)
}

/// The Encoding Standard has no encoder for UTF-16.
fn encode(encoding: &'static Encoding, text: &str, out: &mut Vec<u8>) {
    if encoding == UTF_16LE {
        out.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        out.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        out.extend_from_slice(&encoding.encode(text).0);
    }
}
