//! Reading one character reference.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state>

use crate::entities::{self, LONGEST_LEGACY_NAME, LONGEST_NAME};

/// Where a reference stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    Text,
    Attribute,
}

/// What a reference says.
#[derive(Clone, Copy)]
pub(crate) enum Value {
    Character(char),
    /// One of the rarer names, which may stand for two characters.
    Named(&'static str),
    /// The number as written, capped just above the last code point.
    Numeric(u32),
}

/// The length and value of the reference at the start of `bytes`, which start with `&`.
#[inline(always)]
pub(crate) fn read(bytes: &[u8], context: Context) -> Option<(usize, Value)> {
    if bytes.get(1) == Some(&b'#') {
        return numeric(bytes);
    }
    // The small table saves 11 to 22% of unescaping.
    match entities::common(bytes, 1) {
        Some((len, character)) => Some((len, Value::Character(character))),
        None => named(bytes, context).map(|(len, text)| (len, Value::Named(text))),
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#named-character-reference-state>
fn named(bytes: &[u8], context: Context) -> Option<(usize, &'static str)> {
    let lookup = |end: usize| {
        let name = str::from_utf8(&bytes[1..end]).ok()?;
        Some((end, entities::html5().get(name)?))
    };
    let end = 1 + name_len(&bytes[1..]);
    let next = bytes.get(end);
    if next == Some(&b';')
        && let Some(found) = lookup(end + 1)
    {
        return Some(found);
    }
    match context {
        Context::Text => (3..=end.min(1 + LONGEST_LEGACY_NAME)).rev().find_map(lookup),
        Context::Attribute if next == Some(&b'=') => None,
        Context::Attribute => lookup(end),
    }
}

/// How many letters and digits `bytes` start with, up to more than any name has.
pub(crate) fn name_len(bytes: &[u8]) -> usize {
    bytes.iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count()
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-state>
#[inline]
fn numeric(bytes: &[u8]) -> Option<(usize, Value)> {
    let (number, rest) = match bytes {
        [_, _, b'x' | b'X', rest @ ..] => digits::<16>(rest)?,
        _ => digits::<10>(bytes.get(2..)?)?,
    };
    let semicolon = usize::from(rest.first() == Some(&b';'));
    Some((bytes.len() - rest.len() + semicolon, Value::Numeric(number)))
}

/// The number that starts `bytes`, and what follows it.
#[inline]
fn digits<const RADIX: u32>(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (mut number, mut rest) = (0, bytes);
    while let [byte, tail @ ..] = rest
        && let Some(digit) = char::from(*byte).to_digit(RADIX)
    {
        (number, rest) = ((number * RADIX + digit).min(0x11_0000), tail);
    }
    (rest.len() < bytes.len()).then_some((number, rest))
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state>
#[inline]
pub(crate) fn character(number: u32) -> char {
    const WINDOWS_1252: [char; 32] = [
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž',
        '\u{8F}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}',
        'ž', 'Ÿ',
    ];
    match number {
        0 => char::REPLACEMENT_CHARACTER,
        0x80..=0x9F => WINDOWS_1252[number as usize - 0x80],
        _ => char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

/// Whether Python decodes `number` to nothing: it does so with most controls and all noncharacters.
#[inline]
pub(crate) fn python_drops(number: u32) -> bool {
    matches!(number, 0x01..=0x08 | 0x0B | 0x0E..=0x1F | 0x7F | 0xFDD0..=0xFDEF)
        || number & 0xFFFE == 0xFFFE
}
