//! Reading a page as UTF-8 while keeping its own bytes, so that it can be edited in its own encoding.
//!
//! In every encoding that keeps ASCII, a byte below `@` that is no digit stands for itself: the bytes
//! after a character's first can look like letters and digits, but never like these. So such *anchors*
//! come in the same order in the source and in the text, and only what follows the last needs decoding again.

use encoding_rs::{Encoding, UTF_8};

use super::{Decoder, Detection, Encoder, Options, Then};
use crate::scan::Window;
use crate::token::Excerpt;

fn is_anchor(byte: &u8) -> bool {
    *byte < b'@' && !byte.is_ascii_digit()
}

/// The part of a page that has come and has not been [advanced](Self::advance) over.
pub(crate) struct InPlace {
    decoder: Decoder,
    detection: Option<Detection>,
    source: Queue,
    /// The decoded text, unless that is the source itself.
    transcoded: Option<Queue>,
    /// Where the text starts and ends in the decoded stream.
    start: u64,
    end: u64,
}

/// Bytes that are added at the back and taken from the front.
#[derive(Default)]
struct Queue {
    bytes: Vec<u8>,
    taken: usize,
}

impl Queue {
    #[inline]
    fn rest(&self) -> &[u8] {
        &self.bytes[self.taken..]
    }

    /// Moving no more than has been taken keeps the copying linear.
    fn push(&mut self, bytes: &[u8]) {
        if self.taken >= self.rest().len() {
            self.bytes.drain(..self.taken);
            self.taken = 0;
        }
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn take(&mut self, len: usize) -> &[u8] {
        self.taken += len;
        &self.bytes[self.taken - len..self.taken]
    }
}

impl InPlace {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            decoder: Decoder::with_options(options),
            detection: None,
            source: Queue::default(),
            transcoded: None,
            start: 0,
            end: 0,
        }
    }

    /// Takes a chunk, or the end of the page, and returns the text that this adds. A byte order
    /// mark goes to `out`.
    ///
    /// # Errors
    ///
    /// Gives the name of an encoding that does not keep ASCII.
    pub(crate) fn push(
        &mut self,
        chunk: Option<&[u8]>,
        out: &mut Vec<u8>,
    ) -> Result<&[u8], &'static str> {
        let (chunk, then) = chunk.map_or((&[][..], Then::End), |chunk| (chunk, Then::More));
        self.source.push(chunk);
        let known = self.text_len();
        // The decoder would only check UTF-8, and malformed bytes stay as they are anyway.
        if self.is_decided() && !self.is_transcoded() {
            self.end += chunk.len() as u64;
            return Ok(&self.decoded()[known..]);
        }
        let passed = self.decoder.push(chunk, then);
        let added = [&chunk[..passed], self.decoder.output()];
        if let Some(detection) = self.decoder.detection().filter(|_| self.detection.is_none()) {
            if !detection.encoding.is_ascii_compatible() {
                return Err(detection.name());
            }
            self.detection = Some(detection);
            match Encoding::for_bom(self.source.rest()) {
                // What has passed before the decision is ASCII.
                _ if detection.encoding != UTF_8 => {
                    self.transcoded.insert(Queue::default()).push(&self.source.rest()[..known]);
                }
                Some((_, len @ 3)) if self.end == 0 => out.extend_from_slice(self.source.take(len)),
                _ => {}
            }
        }
        for piece in added {
            self.end += piece.len() as u64;
            self.transcoded.iter_mut().for_each(|text| text.push(piece));
        }
        Ok(&self.decoded()[known..])
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.detection.is_some()
    }

    /// Whether the page is known not to be in UTF-8.
    pub(crate) fn is_transcoded(&self) -> bool {
        self.transcoded.is_some()
    }

    pub(crate) fn encoder(&self) -> Encoder {
        Encoder::new(self.detection)
    }

    #[inline]
    fn decoded(&self) -> &[u8] {
        &self.transcoded.as_ref().unwrap_or(&self.source).rest()[..self.text_len()]
    }

    #[inline]
    pub(crate) fn text_len(&self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline]
    pub(crate) fn text(&self) -> Excerpt<'_> {
        Excerpt::new(Window::Bytes(self.decoded()), self.start)
    }

    /// The text before `offset`.
    #[inline]
    pub(crate) fn text_to(&self, offset: u64) -> &[u8] {
        &self.decoded()[..offset.saturating_sub(self.start) as usize]
    }

    /// The source that is left, whether or not it has been decoded.
    pub(crate) fn rest(&self) -> &[u8] {
        self.source.rest()
    }

    /// Moves on to `offset` of the text, and returns the source that this passes.
    #[inline]
    pub(crate) fn advance(&mut self, offset: u64) -> &[u8] {
        let len = offset.saturating_sub(self.start) as usize;
        self.start += len as u64;
        let source_len = match (&mut self.transcoded, self.detection) {
            (Some(text), Some(found)) => {
                source_len(text.take(len), self.source.rest(), found.encoding)
            }
            _ => len,
        };
        self.source.take(source_len)
    }
}

/// How many bytes at the start of `source` decode to `text`.
fn source_len(text: &[u8], source: &[u8], encoding: &'static Encoding) -> usize {
    let anchors = source.iter().enumerate().filter(|(_, byte)| is_anchor(byte));
    let count = text.iter().filter(|byte| is_anchor(byte)).count();
    let mut len = anchors.take(count).last().map_or(0, |(at, _)| at + 1);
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
