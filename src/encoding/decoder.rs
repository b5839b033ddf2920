//! Detecting and decoding over a stream.

use std::{fmt, mem};

use encoding_rs::UTF_8;

use super::convert::Converter;
use super::undecided::Undecided;
use super::{Detection, Options};

/// How much room for output is kept whatever the size of the chunks.
const KEPT: usize = 256 * 1024;

/// Turns chunks in any encoding into UTF-8 for [`Tokenizer::feed`](crate::Tokenizer::feed).
///
/// It [decides late](crate::manual::encodings#deciding-late), and how the stream is split never changes
/// the encoding. Until it decides, ASCII passes through, and so does each token of valid UTF-8 once the
/// body has begun. Other bytes wait for the decision: usually for 32 KiB, and for 1 MiB at most.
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
    /// The first bytes, while they are too few for the options to settle anything.
    start: Vec<u8>,
    /// How many bytes have come before the decision.
    len: u64,
    /// How many of them have passed as they were.
    passed: u64,
    out: Vec<u8>,
    detection: Option<Detection>,
    is_malformed: bool,
}

enum Phase {
    /// A byte order mark may be coming.
    Start(Options),
    Undecided(Box<Undecided>),
    Decided(Converter),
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
            start: Vec::new(),
            len: 0,
            passed: 0,
            out: Vec::new(),
            detection: None,
            is_malformed: false,
        }
    }

    /// Takes a chunk, and returns the UTF-8 that is ready. Where possible, the result borrows from `chunk`.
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

    /// The encoding and what decided it, once known. After [`finish`](Self::finish), this is always `Some`.
    pub fn detection(&self) -> Option<Detection> {
        self.detection
    }

    /// Whether any bytes so far were malformed in the page's encoding, and so read as U+FFFD.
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
        let mut joined = mem::take(&mut self.start);
        let is_joined = !joined.is_empty();
        if is_joined {
            joined.extend_from_slice(chunk);
        }
        let start = if is_joined { &joined } else { chunk };
        if then == Then::More && options.needs_more_than(start) {
            self.start = start.to_vec();
            return 0;
        }
        let bom = match options.settle(start) {
            Some((detection, bom)) => {
                self.decide(detection);
                bom
            }
            None => {
                self.phase = Phase::Undecided(Box::new(Undecided::new(options.is_xhtml())));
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

    /// Turns [`Options::xhtml`] on, unless the page has begun.
    pub(crate) fn expect_xhtml(&mut self) {
        if let Phase::Start(options) = &mut self.phase {
            *options = mem::take(options).xhtml(true);
        }
    }

    pub(crate) fn output(&self) -> &[u8] {
        &self.out
    }

    /// Whether the encoding is open, although a token that depends on it may have ended.
    pub(crate) fn has_token_in_doubt(&self) -> bool {
        matches!(&self.phase, Phase::Undecided(undecided)
            if memchr::memchr2(b'<', b'>', undecided.window().1).is_some())
    }

    /// How many bytes at the start of the page have passed as they were, whatever the encoding.
    #[cfg(feature = "rewrite")]
    pub(super) fn passed(&self) -> u64 {
        self.passed
    }

    /// What the options or a byte order mark say, if `chunk` is the first and no more is needed.
    pub(super) fn settled_by(&self, chunk: &[u8]) -> Option<(Detection, usize)> {
        match &self.phase {
            Phase::Start(options) if self.start.is_empty() && !options.needs_more_than(chunk) => {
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
        let Phase::Undecided(undecided) = &mut self.phase else {
            return self.convert(&[], chunk, then);
        };
        let detection = undecided.watch(chunk, then != Then::More);
        let is_utf_8 = detection.is_some_and(|detection| detection.encoding == UTF_8);
        let passed =
            if is_utf_8 { self.passed.max(undecided.window().0) } else { undecided.presume() };
        // What has not passed yet is `held` from earlier chunks, and then `chunk`.
        let (opening, window) = undecided.window();
        let [from, to] = [self.passed, self.len].map(|at| at.saturating_sub(opening) as usize);
        let (held, ready) = (&window[from..to], (passed - self.passed) as usize);
        (self.len, self.passed) = (self.len + chunk.len() as u64, passed);
        let (ready_held, held) = held.split_at(ready.min(held.len()));
        let (ready, rest) = chunk.split_at(ready - ready_held.len());
        let mut in_place = ready.len();
        if !ready_held.is_empty() {
            (self.out, in_place) = ([ready_held, ready].concat(), 0);
        }
        let Some(detection) = detection else { return in_place };
        let held = held.to_vec();
        self.decide(detection);
        in_place + self.convert(&held, rest, then)
    }

    /// Converts what was `held` for the decision, and `chunk`. Returns how much of `chunk` stands as it is.
    fn convert(&mut self, held: &[u8], chunk: &[u8], then: Then) -> usize {
        let Phase::Decided(converter) = &mut self.phase else { return 0 };
        self.is_malformed |= converter.convert(held, false, &mut self.out);
        self.is_malformed |= converter.convert(chunk, then == Then::End, &mut self.out);
        if let (Then::End, Some(detection)) = (then, self.detection) {
            *converter = Converter::new(detection.encoding);
        }
        if converter.is_identity() && held.is_empty() {
            return chunk.len();
        }
        if converter.is_identity() {
            self.out = [held, chunk].concat();
        }
        0
    }

    fn decide(&mut self, detection: Detection) {
        self.detection = Some(detection);
        self.phase = Phase::Decided(Converter::new(detection.encoding));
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
