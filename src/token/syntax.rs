//! Facts about markup that both the views and the tokenizer's states need.

use std::ops::Range;

use crate::names::Name;
use crate::scan;

pub(crate) const CDATA_OPEN: &[u8] = b"<![CDATA[";
pub(crate) const DOCTYPE_OPEN: &[u8] = b"<!doctype";

/// Whether `byte` ends a tag name.
#[inline]
pub(crate) fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}

/// The name that starts at `start` in `window`, which holds its whole tag.
///
/// Guessing its end first saves 5% of decoding every token.
#[inline(always)]
pub(crate) fn tag_name(window: &[u8], start: usize) -> Range<usize> {
    if let Some(head @ &[word @ .., _]) = window[start..].first_chunk::<9>()
        && let len = scan::guess_tag_name(word)
        && ends_name(head[len])
    {
        return start..start + len;
    }
    start..any_tag_name(window, start).end
}

/// The number of that name, if it is a known one.
///
/// Looking up the bytes that the guess has loaded saves 1.5% of the instructions of a rewrite.
#[inline(always)]
pub(crate) fn known_tag_name(window: &[u8], start: usize) -> Option<Name> {
    if let Some(head) = window[start..].first_chunk()
        && let len = scan::guess_tag_name(*head)
        && head.get(len).is_some_and(|&next| ends_name(next))
    {
        return Name::of_letters(*head, len);
    }
    any_known_tag_name(window, start)
}

#[inline(never)]
fn any_known_tag_name(window: &[u8], start: usize) -> Option<Name> {
    Name::known(window, any_tag_name(window, start))
}

/// Like [`tag_name`], as a call.
#[inline(never)]
fn any_tag_name(window: &[u8], start: usize) -> Range<usize> {
    start..scan::find_space_or(window, start..window.len(), *b">/")
}

/// The first offset from `at` on that is not ASCII whitespace.
#[inline]
pub(crate) fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(u8::is_ascii_whitespace) {
        at += 1;
    }
    at
}

/// What the standard makes of the bytes after `<?`.
pub(crate) enum PiTarget {
    /// A processing instruction.
    Valid,
    /// A bogus comment.
    Invalid,
    /// The bytes ended before they could tell.
    Unfinished,
}

/// Judges the target of `markup`, which starts with `<?`.
pub(crate) fn pi_target(markup: &[u8]) -> PiTarget {
    let rest = &markup[2..];
    let in_target = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (target, after) = rest.split_at(rest.iter().take_while(in_target).count());
    let is_reserved =
        target.eq_ignore_ascii_case(b"xml") || target.eq_ignore_ascii_case(b"xml-stylesheet");
    match (rest.first(), after.first()) {
        (Some(first), _) if !first.is_ascii_alphabetic() && *first != b'_' => PiTarget::Invalid,
        (_, None) => PiTarget::Unfinished,
        (_, Some(&next)) if ends_pi_target(next) && !is_reserved => PiTarget::Valid,
        _ => PiTarget::Invalid,
    }
}

pub(crate) fn ends_pi_target(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'?' || byte == b'>'
}
