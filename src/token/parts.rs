//! Splitting a whole start tag into attributes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state>

use std::hint::select_unpredictable;
use std::ops::Range;

use super::syntax::{ends_name, skip_spaces, tag_name};
use crate::scan::{self, InvisibleOr, ValueStop};

/// Where an attribute's parts are in the window, and what finding them showed.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub(super) at: Offsets,
    pub(super) spelling: Spelling,
}

/// What decoding an attribute takes. It fills a word, or padding would be copied with each attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(usize)]
pub(super) enum Spelling {
    /// Neither folding the name nor decoding the value changes anything.
    Plain,
    /// Like `Plain`, but the name, which is short and ASCII, may have capitals.
    Capitals,
    /// Anything else, or not known.
    Other,
}

/// All that the general rules find out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Offsets {
    pub(super) start: usize,
    name_end: usize,
    value_start: usize,
    value_end: usize,
    pub(super) end: usize,
    /// A hash that is equal for names that fold alike. Odd names, such as those beyond ASCII, share 0.
    pub(super) name_key: usize,
}

impl Offsets {
    #[inline]
    pub(super) fn name(&self) -> Range<usize> {
        self.start..self.name_end
    }

    #[inline]
    pub(super) fn value(&self) -> Option<Range<usize>> {
        (self.end > self.name_end).then_some(self.value_or_empty())
    }

    #[inline]
    pub(super) fn value_or_empty(&self) -> Range<usize> {
        self.value_start..self.value_end
    }
}

/// The attributes of a tag, repeated ones included.
#[derive(Clone)]
pub(super) struct Splitter<'a> {
    window: &'a [u8],
    /// Where the tag's `>` is.
    close: usize,
    at: usize,
}

impl<'a> Splitter<'a> {
    /// A splitter of `window[tag]`.
    #[inline]
    pub(super) fn new(window: &'a [u8], tag: Range<usize>) -> Self {
        Self { window, close: tag.end - 1, at: tag_name(window, tag.start + 1).end }
    }
}

/// Whether a space, `name` and `=` stand at `at`.
#[cfg(feature = "select")]
#[inline(always)]
pub(super) fn is_named_at(window: &[u8], at: usize, name: &str) -> bool {
    matches!(window[at..].get(..name.len() + 2), Some([b' ', own @ .., b'=']) if own == name.as_bytes())
}

/// True only if a name can follow the start of a tag at `window[before]` and a space. That is so after
/// a `"` that opens no value, since it follows neither `=` nor a space, unless a `'` has opened one.
#[cfg(feature = "select")]
#[inline]
pub(super) fn ends_attribute(window: &[u8], before: Range<usize>) -> bool {
    matches!(window[before.clone()], [.., last, b'"'] if last > b' ' && last != b'=')
        && scan::find::<48>(window, before.clone(), *b"'") == before.end
}

impl Iterator for Splitter<'_> {
    type Item = Parts;

    #[inline(always)]
    fn next(&mut self) -> Option<Parts> {
        let Self { window, close, at } = *self;
        if at >= close {
            return None;
        }
        // Branching on the simple spelling lets the CPU run ahead, where arithmetic would make it wait.
        let parts = match simple_attribute(window, at, close) {
            Some(parts) => parts,
            None => Parts { at: any_attribute(window, at, close)?, spelling: Spelling::Other },
        };
        self.at = parts.at.end;
        Some(parts)
    }
}

/// The attribute at `at`, if it is a space, a short name, `=` and a value with nothing to decode.
///
/// Most are, and this path saves 15% of decoding every token.
#[inline(always)]
fn simple_attribute(window: &[u8], at: usize, close: usize) -> Option<Parts> {
    let head: &[u8; 19] = window[at..].first_chunk()?;
    let [b' ', name @ .., _, _] = head else { return None };
    let (len, name_is_plain) = scan::guess_attribute_name(name);
    let closer = CLOSERS[usize::from(head[len + 2])];
    if head[len + 1] != b'=' || len == 0 || closer == 0 {
        return None;
    }
    // Old pages mix quoted and unquoted values at random, so telling them apart takes no branch.
    let (name_end, quotes) = (at + 1 + len, usize::from(closer != b' '));
    // No simple value starts with `>`, so `close` is past its first byte.
    let value_end = scan::find::<48>(window, name_end + 2..close, ValueStop(closer));
    // The search passes any other `>`, and the tag's own closes an unquoted value too.
    let stop = window[value_end];
    if select_unpredictable(stop == b'>', b' ', stop) != closer {
        return None;
    }
    let at = Offsets {
        start: at + 1,
        name_end,
        value_start: name_end + 1 + quotes,
        value_end,
        end: value_end + quotes,
        name_key: ascii_key(head[1], head[len], len),
    };
    Some(Parts { at, spelling: if name_is_plain { Spelling::Plain } else { Spelling::Capitals } })
}

/// What ends a simple value, by the byte after `=`, or 0 if no simple value starts so.
static CLOSERS: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = b'!' as usize;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            quote @ (b'"' | b'\'') => quote,
            b'&' | b'>' => 0,
            _ => b' ',
        };
        byte += 1;
    }
    table
};

#[inline]
fn ascii_key(first: u8, last: u8, len: usize) -> usize {
    len << 16 | usize::from(last) << 8 | usize::from(first) | 0x2020
}

/// The first attribute from `start` on, however it is spelled.
#[inline(never)]
fn any_attribute(window: &[u8], mut start: usize, close: usize) -> Option<Offsets> {
    while window[start] == b'/' || window[start].is_ascii_whitespace() {
        start += 1;
    }
    if start >= close {
        return None;
    }
    let mut name_end = scan::find::<32>(window, start..close, InvisibleOr(*b"=/"));
    let next = window[name_end];
    let name_key = if name_end > start && (next == b'=' || ends_name(next)) {
        ascii_key(window[start], window[name_end - 1], name_end - start)
    } else {
        // The first byte belongs to the name even if it is `=`.
        name_end = scan::find_space_or(window, start + 1..close, *b"=/");
        0
    };
    let (Range { start: value_start, end: value_end }, end) =
        any_value(window, name_end, close).unwrap_or((name_end..name_end, name_end));
    Some(Offsets { start, name_end, value_start, value_end, end, name_key })
}

/// The value after the name that ends at `at`, and where the attribute then ends.
#[inline]
fn any_value(window: &[u8], at: usize, close: usize) -> Option<(Range<usize>, usize)> {
    let equals = Some(skip_spaces(window, at)).filter(|&at| window[at] == b'=')?;
    let start = skip_spaces(window, equals + 1);
    if let quote @ (b'"' | b'\'') = window[start] {
        let end = scan::find::<48>(window, start + 1..close, [quote]);
        // Only Python ends a tag with the quote still open, and reads a name at the `=`.
        (end < close).then_some((start + 1..end, end + 1))
    } else {
        let end = scan::find_space_or(window, start..close, *b" ");
        Some((start..end, end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simple_attribute_is_what_the_general_rules_find() {
        const PIECES: &[&str] = &[
            "a",
            "Z",
            "data-x",
            "0123456789abcdefghijklmnopqrstuvwxyz",
            "=",
            "=",
            "=\"",
            "='",
            "\"",
            "'",
            " ",
            "/",
            "x>y",
            "_",
            "\t",
            "\x0C",
            "&",
            "\r",
            "\n",
            "\0",
            "\x01",
            "é",
        ];
        let mut random = fastrand::Rng::with_seed(7);
        let mut simple = 0;
        for _ in 0..100_000 {
            let mut tag = String::from([" x", " x", " "][random.usize(..3)]);
            tag.extend((0..random.usize(..7)).map(|_| PIECES[random.usize(..PIECES.len())]));
            let close = tag.len();
            tag +=
                &">\" ' and what follows the tag, for the vectors to load"[..random.usize(1..54)];
            let Some(parts) = simple_attribute(tag.as_bytes(), 0, close) else { continue };
            simple += 1;
            assert_eq!(Some(parts.at), any_attribute(tag.as_bytes(), 0, close), "{tag:?}");
            assert!(!tag[parts.at.value_or_empty()].contains(['&', '\r', '\0']), "{tag:?}");
            assert_eq!(
                parts.spelling == Spelling::Plain,
                !tag[parts.at.name()].contains(['Z', '_']),
                "{tag:?}"
            );
        }
        assert!(simple > 1_000, "{simple}");
    }
}
