//! Errors in text: its references, and each `<` that opens nothing.

use super::{Code, Finds, Found, reference};
use crate::unescape::reference::Context;

/// Reads from `at` until there are finds, or to the end. `<` could open a tag only if the text `has_tags`.
pub(super) fn read_on(
    bytes: &[u8],
    at: &mut usize,
    has_tags: bool,
    ends_input: bool,
    finds: &mut Finds,
) {
    while finds.is_empty()
        && let Some(skipped) = memchr::memchr2(b'&', b'<', &bytes[*at..])
    {
        let start = *at + skipped;
        *at = start + 1;
        match bytes[start..] {
            [b'&', ..] => *at = reference::read(bytes, start, Context::Text, finds),
            _ if !has_tags => {}
            [_] | [_, b'/'] if ends_input => {
                finds.push(Found::at_end(Code::EofBeforeTagName, start..bytes.len()));
            }
            _ => finds.push(Found::at_end(Code::InvalidFirstCharacterOfTagName, start..*at)),
        }
    }
}
