//! The steps for a page with no `<meta>` declaration.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::convert::is_cut_off;
use super::{Detection, PRESCAN, Source, WINDOW, label};

/// How many bytes the guess reads. It is slow, so they are the telling ones.
const GUESS_BUDGET: usize = 2 * 1024;

/// How much ASCII on each side of other bytes tells the guess something.
const CONTEXT: usize = 8;

/// Decides from the page's start, and from its `window`: up to [`WINDOW`] bytes from the first
/// that depends on the encoding.
pub(super) fn decide(start: &[u8], before: &[u8], window: &[u8]) -> Detection {
    if let Some(encoding) = label::from_xml_declaration(&start[..start.len().min(PRESCAN)]) {
        return Source::XmlDeclaration.chose(encoding);
    }
    let (valid, rest) = window.split_at(Encoding::utf8_valid_up_to(window));
    let is_last = window.len() < WINDOW;
    // A character may be cut off by the window's end, or by a download's.
    if is_last && window.is_ascii() {
        Source::Default.chose(WINDOWS_1252)
    } else if rest.is_empty() || is_cut_off(rest) && !(is_last && valid.is_ascii()) {
        Source::ValidUtf8.chose(UTF_8)
    } else if has_only_symbols(window) {
        Source::Default.chose(WINDOWS_1252)
    } else {
        Source::Guess.chose(guess(before, window))
    }
}

/// Whether all that is not ASCII is, in windows-1252, a lone or repeated symbol such as `»` or `—`.
/// Letter statistics have nothing to go on there, and take `±` for a Polish `ą`.
fn has_only_symbols(window: &[u8]) -> bool {
    window.split(u8::is_ascii).filter(|run| !run.is_empty()).all(|run| {
        let first = WINDOWS_1252.decode_without_bom_handling(&run[..1]).0;
        run.iter().all(|&byte| byte == run[0])
            && !first.contains(|c: char| c.is_alphabetic() || c.is_control())
    })
}

/// The bytes that [`decide`] needs from before the window, given those that it had and `more`.
pub(super) fn keep_context(before: &mut Vec<u8>, more: &[u8]) {
    before.extend_from_slice(context(more));
    before.drain(..before.len().saturating_sub(CONTEXT));
}

fn context(before: &[u8]) -> &[u8] {
    &before[before.len().saturating_sub(CONTEXT)..]
}

fn guess(before: &[u8], mut window: &[u8]) -> &'static Encoding {
    let mut sample = context(before).to_vec();
    while !window.is_empty() && sample.len() < GUESS_BUDGET {
        let (ascii, rest) = window.split_at(Encoding::ascii_valid_up_to(window));
        let (other, rest) = rest.split_at(rest.iter().position(u8::is_ascii).unwrap_or(rest.len()));
        let (after_last, middle) = ascii.split_at(ascii.len().min(CONTEXT));
        sample.extend([after_last, context(middle), other].concat());
        window = rest;
    }
    sample.truncate(GUESS_BUDGET);
    // As in browsers, ISO-2022-JP must be declared: guessing it lets ASCII hide markup.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(None, Utf8Detection::Deny)
}
