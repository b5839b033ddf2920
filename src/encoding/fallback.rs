//! The steps for a page with no `<meta>` declaration.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::convert::is_cut_off;
use super::sample::{CONTEXT, Sample};
use super::{Detection, Source, label};

/// How many bytes the window has room for. It opens at the first byte that depends on the encoding.
///
/// It is judged only when full or at the page's end, so that chunking cannot change the answer.
#[derive(Clone, Copy)]
pub(super) struct Room(usize);

impl Room {
    pub(super) const FIRST: Self = Self(32 * 1024);
    const LAST: Self = Self(1024 * 1024);

    pub(super) fn len(self) -> usize {
        self.0
    }

    /// Doubling keeps the time linear, though each judgement starts afresh.
    pub(super) fn grow(&mut self) {
        self.0 *= 2;
    }
}

/// Decides from the page's `start` and its `window`, which follows the ASCII in `before`.
///
/// A window that does not fill its `room` is all there is. One that does may say too little, and
/// then the answer is `None`: the room must grow.
pub(super) fn decide(start: &[u8], before: &[u8], window: &[u8], room: Room) -> Option<Detection> {
    if let Some(encoding) = label::from_xml_declaration(start) {
        return Some(Source::XmlDeclaration.chose(encoding));
    }
    let has_ended = window.len() < room.len();
    let is_due = has_ended || room.len() == Room::LAST.len();
    let (valid, rest) = window.split_at(Encoding::utf8_valid_up_to(window));
    // A character may be cut off by the window's end, or by a download's.
    let is_valid = rest.is_empty() || is_cut_off(rest);
    if is_valid && !valid.is_ascii() {
        return Some(Source::ValidUtf8.chose(UTF_8));
    }
    if is_valid && !has_ended {
        // An ESC opened the window, and only ASCII has followed.
        return is_due.then_some(Source::ValidUtf8.chose(UTF_8));
    }
    let sample = Sample::new(context(before), window);
    if !is_due && !sample.is_enough() {
        None
    } else if is_mostly_utf8(window) {
        Some(Source::Guess.chose(UTF_8))
    } else if sample.is_empty() {
        Some(Source::Default.chose(WINDOWS_1252))
    } else {
        Some(Source::Guess.chose(sample.guess()))
    }
}

/// Whether `window` is UTF-8 with stray bytes: its characters beyond ASCII are no fewer than those.
///
/// Legacy text forms a valid sequence by chance, one time in five in East Asian encodings. That is
/// seldom far from an error, so a character counts only where the text beside it is valid too.
fn is_mostly_utf8(window: &[u8]) -> bool {
    let (mut characters, mut errors) = (0, 0);
    for chunk in window.utf8_chunks() {
        let mut text = chunk.valid().chars();
        if errors > 0 {
            text.next();
        }
        if !chunk.invalid().is_empty() {
            text.next_back();
            errors += 1;
        }
        characters += text.filter(|c| !c.is_ascii()).count();
    }
    characters >= errors.max(1)
}

/// The bytes that [`decide`] needs from before the window, given those that it had and `more`.
pub(super) fn keep_context(before: &mut Vec<u8>, more: &[u8]) {
    before.extend_from_slice(context(more));
    before.drain(..before.len().saturating_sub(CONTEXT));
}

fn context(before: &[u8]) -> &[u8] {
    &before[before.len().saturating_sub(CONTEXT)..]
}
