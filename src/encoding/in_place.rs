//! Reading a page as UTF-8 while keeping its own bytes, so that it can be edited in its own encoding.
//!
//! In every encoding that keeps ASCII, a byte below `@` that is no digit stands for itself: the bytes
//! after a character's first can look like letters and digits, but never like these. So such *anchors*
//! come in the same order in the source and in the text, and only what follows the last needs decoding again.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Decoder, Detection, Encoder, Options, Then};

fn is_anchor(byte: &u8) -> bool {
    (*byte < b'@') & !byte.is_ascii_digit()
}

/// Turns a page's chunks into text, and pieces of that text back into the page's bytes.
pub(crate) struct InPlace {
    decoder: Decoder,
    detection: Option<Detection>,
    encoder: Encoder,
    /// Whether the text is the page's own bytes. If so, `source` has only those that were refused.
    is_utf_8: bool,
    /// The bytes that have been neither copied nor skipped.
    source: Vec<u8>,
    /// How many at the start of `source` have been, and wait to be dropped.
    spent: usize,
    /// How much of the text has been copied or skipped, unless that is the page's own bytes.
    offset: u64,
    has_text: bool,
    /// Whether chunks go straight to `out`.
    is_passing: bool,
    pub(crate) out: Vec<u8>,
}

impl InPlace {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            decoder: Decoder::with_options(options),
            detection: None,
            encoder: Encoder::new(None),
            is_utf_8: false,
            source: Vec::new(),
            spent: 0,
            offset: 0,
            has_text: false,
            is_passing: false,
            out: Vec::new(),
        }
    }

    /// Takes a chunk, and offers the text that it adds to `take`, which returns whether it did.
    ///
    /// # Errors
    ///
    /// Gives the name of an encoding in which the source of a piece of text cannot be told.
    pub(crate) fn push(
        &mut self,
        chunk: &[u8],
        then: Then,
        mut take: impl FnMut(&[u8]) -> bool,
    ) -> Result<(), &'static str> {
        self.out.reserve(chunk.len() + chunk.len() / 4);
        // Where UTF-8 is given, even the first chunk needs no copy and no check.
        if self.detection.is_none()
            && self.source.is_empty()
            && let Some((detection, _)) = self.decoder.settled_by(chunk)
            && detection.encoding == UTF_8
        {
            self.note_decision(detection)?;
        }
        // The decoder would only check UTF-8, and malformed bytes stay as they are anyway.
        if self.is_utf_8 {
            if !take(chunk) || self.is_passing {
                self.keep(chunk);
            }
            return Ok(());
        }
        self.keep(chunk);
        let passed = self.decoder.push(chunk, then);
        // The mark stays in the text, so that a second one is not taken for the first.
        let mark = match self.decoder.detection().filter(|_| self.detection.is_none()) {
            Some(detection) if self.note_decision(detection)? => "\u{FEFF}",
            _ => "",
        };
        for text in [mark.as_bytes(), &chunk[..passed], self.decoder.output()]
            .into_iter()
            .filter(|text| !text.is_empty())
        {
            self.has_text = true;
            if !take(text) && self.is_utf_8 && !self.is_passing {
                self.source.extend_from_slice(text);
            }
        }
        Ok(())
    }

    /// Returns whether the decoder has just dropped a byte order mark.
    fn note_decision(&mut self, detection: Detection) -> Result<bool, &'static str> {
        let encoding = detection.encoding;
        if !encoding.is_ascii_compatible() && !is_utf_16(encoding) {
            return Err(detection.name());
        }
        (self.detection, self.encoder) = (Some(detection), Encoder::new(Some(detection)));
        let has_mark =
            !self.has_text && Encoding::for_bom(&self.source).is_some_and(|bom| bom.0 == encoding);
        if encoding == UTF_8 {
            (self.is_utf_8, self.source, self.spent) = (true, Vec::new(), 0);
        }
        Ok(has_mark)
    }

    /// Takes a chunk that is not to be read.
    pub(crate) fn keep(&mut self, chunk: &[u8]) {
        // Moving no more than was spent keeps the copying linear.
        if self.spent >= self.source.len() - self.spent {
            self.source.drain(..std::mem::take(&mut self.spent));
        }
        if self.is_passing { &mut self.out } else { &mut self.source }.extend_from_slice(chunk);
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.detection.is_some()
    }

    pub(crate) fn is_utf_8(&self) -> bool {
        self.is_utf_8
    }

    /// Whether the page is known not to be in UTF-8.
    pub(crate) fn is_transcoded(&self) -> bool {
        self.is_decided() && !self.is_utf_8
    }

    #[inline]
    pub(crate) fn encoder(&self) -> Encoder {
        self.encoder
    }

    /// Writes the source of the next piece of `text`.
    #[inline(always)]
    pub(crate) fn copy(&mut self, text: &[u8]) {
        if self.is_utf_8 { self.out.extend_from_slice(text) } else { self.copy_source(text) }
    }

    fn copy_source(&mut self, text: &[u8]) {
        let start = self.spent;
        self.skip_source(text);
        self.out.extend_from_slice(&self.source[start..self.spent]);
    }

    /// Leaves out the source of the next piece of `text`.
    #[inline]
    pub(crate) fn skip(&mut self, text: &[u8]) {
        if !self.is_utf_8 {
            self.skip_source(text);
        }
    }

    fn skip_source(&mut self, text: &[u8]) {
        // What has passed before the decision is its own source.
        let own = self.decoder.passed().saturating_sub(self.offset).min(text.len() as u64) as usize;
        self.offset += text.len() as u64;
        let (text, rest) = (&text[own..], &self.source[self.spent + own..]);
        self.spent += own
            + match self.detection {
                None => text.len(),
                Some(detection) if is_utf_16(detection.encoding) => {
                    utf_16_len(text).min(rest.len())
                }
                Some(detection) => source_len(text, rest, detection.encoding),
            };
    }

    #[inline(always)]
    pub(crate) fn write<const N: usize>(&mut self, texts: [&str; N]) {
        self.encoder.encode(texts, &mut self.out);
    }

    /// Writes all that is left, of which `text` has been taken, and from now on each chunk as it comes.
    pub(crate) fn pass(&mut self, text: &[u8]) {
        self.out.extend_from_slice(if self.is_utf_8 { text } else { &[] });
        self.out.extend_from_slice(&self.source[self.spent..]);
        (self.source, self.spent, self.is_passing) = (Vec::new(), 0, true);
    }
}

fn is_utf_16(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// How many bytes `text` takes in UTF-16. A lone surrogate takes as many as the U+FFFD that it became.
fn utf_16_len(text: &[u8]) -> usize {
    let len = |byte: &u8| match byte {
        0x80..=0xBF => 0,
        0xF0.. => 4,
        _ => 2,
    };
    text.iter().map(len).sum()
}

/// How many bytes at the start of `source` decode to `text`.
fn source_len(text: &[u8], source: &[u8], encoding: &'static Encoding) -> usize {
    // Counting a block at a time takes whole vectors, which saves a third of a rewrite in GBK.
    const BLOCK: usize = 64;
    let count =
        |block: &[u8]| block.iter().map(|byte| u8::from(is_anchor(byte))).sum::<u8>() as usize;
    let (mut left, mut len) = (text.chunks(BLOCK).map(count).sum::<usize>(), 0);
    for block in source.as_chunks::<BLOCK>().0 {
        let Some(rest @ 1..) = left.checked_sub(count(block)) else { break };
        (left, len) = (rest, len + BLOCK);
    }
    let anchors = (len..).zip(&source[len..]).filter(|(_, byte)| is_anchor(byte));
    len = anchors.take(left).last().map_or(len, |(at, _)| at + 1);
    let tail = text.rsplit(is_anchor).next().unwrap_or_default();
    if tail.is_ascii() {
        return len + tail.len();
    }
    let (mut decoder, mut decoded) = (encoding.new_decoder_without_bom_handling(), 0);
    while decoded < tail.len() && len < source.len() {
        decoded += decoder.decode_to_utf8(&source[len..=len], &mut [0; 16], false).2;
        len += 1;
    }
    // A malformed character is only known to be that at the ASCII after it, which comes out with it.
    len - decoded.saturating_sub(tail.len())
}
