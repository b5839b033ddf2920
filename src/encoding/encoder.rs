//! Writing text in a page's own encoding.

use std::io::Write;

use encoding_rs::{Encoding, UTF_8};

use super::{Detection, Source};

/// Encodes what an edit adds to a page.
#[derive(Clone, Copy)]
pub(crate) struct Encoder {
    /// `None` for a page that gives no sign of its encoding, where only ASCII is sure to be read back.
    encoding: Option<&'static Encoding>,
}

/// A character that an encoding lacks.
pub(crate) struct Unencodable {
    pub(crate) character: char,
    pub(crate) encoding: &'static str,
}

impl Encoder {
    pub(super) fn new(detection: Option<Detection>) -> Self {
        let known = detection.filter(|detection| detection.source != Source::Default);
        Self { encoding: known.map(|detection| detection.encoding) }
    }

    /// Appends `text`, with a numeric reference for each character that the encoding lacks.
    pub(crate) fn encode(self, text: &str, out: &mut Vec<u8>) {
        if self.copy(text, out) {
            return;
        }
        for character in text.chars() {
            if !self.push(character, out) {
                // Writing to a vector cannot fail.
                let _ = write!(out, "&#{};", u32::from(character));
            }
        }
    }

    /// Appends `text`, or nothing if the encoding lacks any of it.
    pub(crate) fn encode_literally(self, text: &str, out: &mut Vec<u8>) -> Result<(), Unencodable> {
        let start = out.len();
        if !self.copy(text, out)
            && let Some(character) = text.chars().find(|&character| !self.push(character, out))
        {
            out.truncate(start);
            return Err(Unencodable {
                character,
                encoding: self.encoding.map_or("ASCII", Encoding::name),
            });
        }
        Ok(())
    }

    /// Appends `text` if it needs no encoding.
    fn copy(self, text: &str, out: &mut Vec<u8>) -> bool {
        let is_same = self.encoding == Some(UTF_8) || text.is_ascii();
        out.extend_from_slice(if is_same { text.as_bytes() } else { &[] });
        is_same
    }

    /// Appends `character` if it would be read back. Some encoders write a likeness instead, such
    /// as Shift_JIS's backslash for `¥`.
    fn push(self, character: char, out: &mut Vec<u8>) -> bool {
        let text = &*character.encode_utf8(&mut [0; 4]).to_owned();
        let Some(encoding) = self.encoding.filter(|_| !character.is_ascii()) else {
            return self.copy(text, out);
        };
        let (bytes, ..) = encoding.encode(text);
        let is_exact = encoding.decode_without_bom_handling(&bytes).0 == text;
        out.extend_from_slice(if is_exact { &bytes } else { &[] });
        is_exact
    }
}
