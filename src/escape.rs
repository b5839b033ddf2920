//! Escaping text for HTML, as Python's `html.escape` does.

use std::borrow::Cow;

use crate::scan;

const WITH_QUOTES: [u8; 5] = *b"&<>\"'";
const WITHOUT_QUOTES: [u8; 3] = *b"&<>";

/// Escapes `&`, `<`, `>`, `"` and `'`, so that `text` can stand between tags or in a quoted value.
///
/// Returns `text` itself if it has none of those characters.
///
/// ```
/// assert_eq!(tagstream::escape("<it's>"), "&lt;it&#x27;s&gt;");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    escaped(text, WITH_QUOTES)
}

/// Escapes `&`, `<` and `>` only, like Python's `quote=False`. That is not enough for an attribute.
///
/// ```
/// assert_eq!(tagstream::escape_text("\"R&D\""), "\"R&amp;D\"");
/// ```
pub fn escape_text(text: &str) -> Cow<'_, str> {
    escaped(text, WITHOUT_QUOTES)
}

/// Appends the result of [`escape`] to `out`.
pub fn escape_into(text: &str, out: &mut String) {
    append(text, 0, WITH_QUOTES, out);
}

/// Appends the result of [`escape_text`] to `out`.
pub fn escape_text_into(text: &str, out: &mut String) {
    append(text, 0, WITHOUT_QUOTES, out);
}

#[inline]
fn escaped<const N: usize>(text: &str, set: [u8; N]) -> Cow<'_, str> {
    let first = scan::find::<32>(text.as_bytes(), 0..text.len(), set);
    if first == text.len() {
        return Cow::Borrowed(text);
    }
    let mut out = String::with_capacity(text.len() + text.len() / 4 + 2 * SHORT);
    append(text, first, set, &mut out);
    Cow::Owned(out)
}

/// Appends `text`, in which nothing before `first` needs escaping.
#[inline]
fn append<const N: usize>(text: &str, first: usize, set: [u8; N], out: &mut String) {
    let writer = &mut *out;
    let copied = scan::visit_each(
        text.as_bytes(),
        first..text.len(),
        set,
        0,
        #[inline(always)]
        move |copied, at| {
            scan::push_prefix::<SHORT>(writer, &text[copied..], at - copied);
            let (reference, len) = REFERENCES[usize::from(text.as_bytes()[at] % 32)];
            scan::push_prefix::<8>(writer, reference, len);
            at + 1
        },
    );
    out.push_str(&text[copied..]);
}

const SHORT: usize = 32;

/// Each reference, padded to eight bytes, and its length, by the low five bits of its character.
static REFERENCES: [(&str, usize); 32] = {
    let mut table = [("", 0); 32];
    table[b'&' as usize % 32] = ("&amp;   ", 5);
    table[b'<' as usize % 32] = ("&lt;    ", 4);
    table[b'>' as usize % 32] = ("&gt;    ", 4);
    table[b'"' as usize % 32] = ("&quot;  ", 6);
    table[b'\'' as usize % 32] = ("&#x27;  ", 6);
    table
};
