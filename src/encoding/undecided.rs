//! A stream whose encoding is not known yet: what may pass, what must wait, and when to decide.

use encoding_rs::{Encoding, UTF_8};

use super::fallback::{self, Room};
use super::meta::Watcher;
use super::{Detection, Source, label};
use crate::scan::plain_ascii_len;

/// Watches a page until it can tell the encoding.
///
/// ASCII passes at once. The first other byte opens the *window*, which is kept as evidence. Once
/// the body has begun, the window's tokens are *presumed* to be UTF-8 for as long as they are valid,
/// and pass too. They stay UTF-8 even if the rest of the page turns out to be something else.
pub(super) struct Undecided {
    is_xhtml: bool,
    watcher: Watcher,
    /// In XHTML, what a `<meta>` says. It counts only if the bytes are not UTF-8.
    meta: Option<&'static Encoding>,
    /// How many bytes came before the window, and the last few of them.
    ascii: u64,
    context: Vec<u8>,
    window: Vec<u8>,
    room: Room,
    /// How many bytes at the window's start are known to say nothing for UTF-8.
    idle: usize,
    /// How many are known to be valid UTF-8.
    valid: usize,
    /// How many of those are presumed.
    presumed: usize,
}

impl Undecided {
    pub(super) fn new(is_xhtml: bool) -> Self {
        Self {
            is_xhtml,
            watcher: Watcher::new(),
            meta: None,
            ascii: 0,
            context: Vec::new(),
            window: Vec::new(),
            room: Room::FIRST,
            idle: 0,
            valid: 0,
            presumed: 0,
        }
    }

    /// Reads `chunk` until the decision is due, which it is after the `last` one.
    pub(super) fn watch(&mut self, chunk: &[u8], last: bool) -> Option<Detection> {
        let mut rest = chunk;
        loop {
            let offset = self.watcher.len();
            let piece = &rest[..rest.len().min(Watcher::PIECE)];
            let ascii = if self.window.is_empty() { plain_ascii_len(piece) } else { 0 };
            let piece = &piece[..piece.len().min(ascii + self.room.len() - self.window.len())];
            rest = &rest[piece.len()..];
            let last = last && rest.is_empty();
            match self.watcher.feed(piece, last) {
                Some(found) if self.is_xhtml && found.encoding != UTF_8 => {
                    self.meta.get_or_insert(found.encoding);
                }
                Some(found) if self.meta.is_none() => {
                    let len = piece.len().min(found.end.saturating_sub(offset) as usize);
                    self.take(&piece[..len], ascii.min(len));
                    return Some(Source::Meta.chose(found.encoding));
                }
                _ => {}
            }
            self.take(piece, ascii);
            if self.window.len() == self.room.len() || last {
                match self.judge() {
                    None => self.room.grow(),
                    detection => return detection,
                }
            } else if rest.is_empty() {
                return None;
            }
        }
    }

    fn take(&mut self, piece: &[u8], ascii: usize) {
        self.ascii += ascii as u64;
        fallback::keep_context(&mut self.context, &piece[..ascii]);
        self.window.extend_from_slice(&piece[ascii..]);
    }

    fn judge(&self) -> Option<Detection> {
        let found = fallback::decide(self.watcher.start(), &self.context, &self.window, self.room)?;
        Some(match self.meta {
            _ if !self.is_xhtml || found.encoding == UTF_8 => found,
            _ if self.window.is_ascii() => Source::Default.chose(UTF_8),
            Some(encoding) => Source::Meta.chose(encoding),
            None => found,
        })
    }

    /// Presumes what it can of the window, and returns the offset up to which the page is UTF-8.
    pub(super) fn presume(&mut self) -> u64 {
        let checked = self.valid;
        self.valid += Encoding::utf8_valid_up_to(&self.window[checked..]);
        // Legacy text is often valid for a character or two, and hardly ever for a whole token.
        if let Some(at) = memchr::memrchr2(b'<', b'>', &self.window[checked..self.valid])
            && (self.presumed > 0 || self.may_presume_to(checked + at))
        {
            self.presumed = checked + at + 1;
        }
        if self.presumed > 0 {
            self.presumed += plain_ascii_len(&self.window[self.presumed..]);
        }
        self.ascii + self.presumed as u64
    }

    /// Whether the first token to be presumed may end at this `bracket` of the window.
    fn may_presume_to(&mut self, bracket: usize) -> bool {
        // A head may yet declare another encoding, which in XHTML would not count.
        let is_past_head = self.is_xhtml
            || self.watcher.body().is_some_and(|body| body <= self.ascii + bracket as u64);
        let declared = label::from_xml_declaration(self.watcher.start());
        if !self.is_xhtml && self.watcher.body().is_some_and(|body| body > self.ascii) {
            self.idle = self.idle.max(doubtful_word_len(&self.window));
        }
        // An ESC opens the window too.
        self.idle += Encoding::ascii_valid_up_to(&self.window[self.idle..bracket]);
        let has_evidence = self.idle < bracket;
        is_past_head && has_evidence && declared.is_none_or(|encoding| encoding == UTF_8)
    }

    /// Where the window starts in the page, and its bytes.
    pub(super) fn window(&self) -> (u64, &[u8]) {
        (self.ascii, &self.window)
    }
}

/// The length of a word of two or three two-byte characters at the start of `window`, or else 0. A title that
/// short in GBK or its kin can be valid UTF-8 by chance, so the body must have more to show.
fn doubtful_word_len(window: &[u8]) -> usize {
    let len = window.iter().take(7).take_while(|byte| matches!(byte, 0x80..=0xDF)).count();
    let is_whole =
        window.get(len).is_some_and(|next| next.is_ascii() && !next.is_ascii_alphabetic());
    if matches!(len, 4 | 6) && is_whole { len } else { 0 }
}
