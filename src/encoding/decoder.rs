//! Detecting and decoding over a stream.

use std::{fmt, mem};

use super::convert::Converter;
use super::fallback::{self, Room};
use super::meta::Watcher;
use super::options::is_too_short;
use super::{Detection, Options, Source};
use crate::scan::plain_ascii_len;

/// How much room for output is kept whatever the size of the chunks.
const KEPT: usize = 256 * 1024;

/// Turns chunks in any encoding into UTF-8 for [`Tokenizer::feed`](crate::Tokenizer::feed).
///
/// It decides as late as it can, and how the stream is split never changes the answer. ASCII
/// passes through while it watches for a declaration. From the first byte that depends on the
/// encoding it holds 32 KiB, and then decides. If that is not valid UTF-8 and has too few letters
/// to guess from, it holds on, to at most 1 MiB.
///
/// UTF-8 passes through unchanged but for its byte order mark. So the output may end inside a
/// character or be malformed; the tokenizer takes care of both.
///
/// ```
/// let mut decoder = tagstream::encoding::Decoder::new();
/// let mut tokenizer = tagstream::Tokenizer::new();
/// for chunk in [&b"<p>caf\xE9 "[..], b"cr\xE8me"] {
///     tokenizer.feed(decoder.decode(chunk))?;
/// }
/// tokenizer.feed(decoder.finish())?;
/// tokenizer.close();
/// assert_eq!(tagstream::snapshot(&mut tokenizer), "StartTag p\nData \"café crème\"\n");
/// # Ok::<(), tagstream::Error>(())
/// ```
pub struct Decoder {
    phase: Phase,
    /// Input that waits for the decision.
    held: Vec<u8>,
    out: Vec<u8>,
    detection: Option<Detection>,
    is_malformed: bool,
}

enum Phase {
    /// A byte order mark may be coming.
    Start(Options),
    Watching(Box<Watching>),
    Decided(Converter),
}

struct Watching {
    watcher: Watcher,
    /// The last few bytes that passed through.
    context: Vec<u8>,
    room: Room,
}

/// How a chunk ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    More,
    /// More may come, but the encoding must be decided now.
    Decide,
    End,
}

impl Decoder {
    /// A decoder that knows nothing about the page.
    pub fn new() -> Self {
        Self::with_options(Options::new())
    }

    /// A decoder with an override or a transport charset.
    pub fn with_options(options: Options) -> Self {
        Self {
            phase: Phase::Start(options),
            held: Vec::new(),
            out: Vec::new(),
            detection: None,
            is_malformed: false,
        }
    }

    /// Takes a chunk, and returns the UTF-8 that is ready. Where it can, that is `chunk` itself.
    pub fn decode<'a>(&'a mut self, chunk: &'a [u8]) -> &'a [u8] {
        let chunk = self.skip_mark(chunk);
        let passed = &chunk[..self.push(chunk, Then::More)];
        if self.out.is_empty() {
            return passed;
        }
        self.out.splice(..0, passed.iter().copied());
        &self.out
    }

    /// Ends the stream, and returns whatever was held. Later chunks are decoded in the same encoding.
    pub fn finish(&mut self) -> &[u8] {
        self.push(&[], Then::End);
        &self.out
    }

    /// The encoding and what decided it, once that is known. It is after [`finish`](Self::finish).
    pub fn detection(&self) -> Option<Detection> {
        self.detection
    }

    /// Whether any bytes so far were malformed in that encoding, and so read as U+FFFD.
    pub fn is_malformed(&self) -> bool {
        self.is_malformed
    }

    /// Takes `chunk`, and returns how much of it stands as it is. [`output`](Self::output) follows that.
    pub(crate) fn push(&mut self, chunk: &[u8], then: Then) -> usize {
        self.out.clear();
        // One huge chunk's output is not kept for the rest of the stream.
        if self.out.capacity() > KEPT.max(chunk.len().saturating_mul(8)) {
            self.out = Vec::new();
        }
        let Phase::Start(options) = &self.phase else { return self.advance(chunk, then) };
        let mut joined = mem::take(&mut self.held);
        let is_joined = !joined.is_empty();
        if is_joined {
            joined.extend_from_slice(chunk);
        }
        let start = if is_joined { &joined } else { chunk };
        if then == Then::More && is_too_short(start) {
            self.held = start.to_vec();
            return 0;
        }
        let bom = match options.settle(start) {
            Some((detection, bom)) => {
                self.decide(detection);
                bom
            }
            None => {
                self.phase = Phase::Watching(Box::new(Watching {
                    watcher: Watcher::new(),
                    context: Vec::new(),
                    room: Room::FIRST,
                }));
                0
            }
        };
        let passed = self.advance(&start[bom..], then);
        if !is_joined && bom == 0 {
            return passed;
        }
        self.out.splice(..0, start[bom..bom + passed].iter().copied());
        0
    }

    pub(crate) fn output(&self) -> &[u8] {
        &self.out
    }

    /// Whether the end of a token may be waiting for the decision.
    pub(crate) fn is_holding_tokens(&self) -> bool {
        matches!(self.phase, Phase::Watching(_))
            && memchr::memchr2(b'<', b'>', &self.held).is_some()
    }

    /// What the options or a byte order mark say, if `chunk` is the first and no more is needed.
    pub(super) fn settled_by(&self, chunk: &[u8]) -> Option<(Detection, usize)> {
        match &self.phase {
            Phase::Start(options) if self.held.is_empty() && !is_too_short(chunk) => {
                options.settle(chunk)
            }
            _ => None,
        }
    }

    /// The stream's first `chunk` without its byte order mark, so that the rest needs no copy.
    fn skip_mark<'a>(&mut self, chunk: &'a [u8]) -> &'a [u8] {
        if let Some((detection, bom @ 1..)) = self.settled_by(chunk) {
            self.decide(detection);
            return &chunk[bom..];
        }
        chunk
    }

    fn advance(&mut self, chunk: &[u8], then: Then) -> usize {
        let mut passed = 0;
        if let Phase::Watching(watching) = &mut self.phase {
            let detection;
            (passed, detection) = watching.watch(chunk, &mut self.held, then);
            let Some(detection) = detection else { return passed };
            self.decide(detection);
        }
        let Phase::Decided(converter) = &mut self.phase else { return passed };
        let (held, rest) = (mem::take(&mut self.held), &chunk[passed..]);
        self.is_malformed |= converter.convert(&held, false, &mut self.out);
        self.is_malformed |= converter.convert(rest, then == Then::End, &mut self.out);
        if converter.is_identity() && held.is_empty() {
            passed = chunk.len();
        } else if converter.is_identity() {
            self.out = held;
            self.out.extend_from_slice(rest);
        }
        if let (Then::End, Some(detection)) = (then, self.detection) {
            *converter = Converter::new(detection.encoding);
        }
        passed
    }

    fn decide(&mut self, detection: Detection) {
        self.detection = Some(detection);
        self.phase = Phase::Decided(Converter::new(detection.encoding));
    }
}

impl Watching {
    /// How much of `chunk` passes through as ASCII, and the decision if it is due. Until it is,
    /// the rest of `chunk` joins `window`.
    fn watch(
        &mut self,
        chunk: &[u8],
        window: &mut Vec<u8>,
        then: Then,
    ) -> (usize, Option<Detection>) {
        let held = window.len();
        let (mut rest, mut passed) = (chunk, 0);
        let detection = loop {
            let offset = self.watcher.len();
            let piece = &rest[..rest.len().min(Watcher::PIECE)];
            let ascii = if window.is_empty() { plain_ascii_len(piece) } else { 0 };
            let piece = &piece[..piece.len().min(ascii + self.room.len() - window.len())];
            rest = &rest[piece.len()..];
            let last = rest.is_empty() && then != Then::More;
            if let Some(found) = self.watcher.feed(piece, last) {
                passed += ascii.min(found.end.saturating_sub(offset) as usize);
                break Source::Meta.chose(found.encoding);
            }
            passed += ascii;
            fallback::keep_context(&mut self.context, &piece[..ascii]);
            window.extend_from_slice(&piece[ascii..]);
            if window.len() == self.room.len() || last {
                match fallback::decide(self.watcher.start(), &self.context, window, self.room) {
                    Some(detection) => break detection,
                    None => self.room.grow(),
                }
            } else if rest.is_empty() {
                return (passed, None);
            }
        };
        window.truncate(held);
        (passed, Some(detection))
    }
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("detection", &self.detection).finish_non_exhaustive()
    }
}
