//! Errors in text: its references, and each `<` that opens nothing.

use super::{Code, Finds, Found, reference};
use crate::unescape::reference::Context;

#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    at: usize,
    /// Whether `<` could open a tag.
    has_tags: bool,
    ends_input: bool,
}

impl Text {
    pub(super) fn among_tags(ends_input: bool) -> Self {
        Self { at: 0, has_tags: true, ends_input }
    }

    /// Reads until there are finds, or to the end.
    pub(super) fn read_on(&mut self, bytes: &[u8], finds: &mut Finds) {
        while finds.is_empty()
            && let Some(skipped) = memchr::memchr2(b'&', b'<', &bytes[self.at..])
        {
            let start = self.at + skipped;
            self.at = start + 1;
            match bytes[start..] {
                [b'&', ..] => self.at = reference::read(bytes, start, Context::Text, finds),
                _ if !self.has_tags => {}
                [_] | [_, b'/'] if self.ends_input => {
                    finds.push(Found::at_end(Code::EofBeforeTagName, start..bytes.len()));
                }
                _ => {
                    finds.push(Found::at_end(Code::InvalidFirstCharacterOfTagName, start..self.at))
                }
            }
        }
    }
}
