//! Errors in comments, and in the markup that ends up as one.

use bstr::ByteSlice;

use super::{Code, Finds, Found};
use crate::token::syntax::{CDATA_OPEN, ends_pi_target};

pub(super) const OPEN: &[u8] = b"<!--";

/// Reads from `next` until there are finds, and leaves `None` there once the end has been judged.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#comment-start-state>
pub(super) fn read_on(bytes: &[u8], next: &mut Option<usize>, finds: &mut Finds) {
    let (Some(at), len) = (next.take(), bytes.len()) else { return };
    // An opener directly before `>` is the comment's end instead.
    if let Some(start) = bytes[at..].find(OPEN).map(|skipped| at + skipped)
        && bytes.get(start + OPEN.len()).is_some_and(|&next| next != b'>')
    {
        *next = Some(start + OPEN.len());
        let nested = Found::at_end(Code::NestedComment, start..start + OPEN.len());
        return finds.push(Found { related: Some(0..OPEN.len()), ..nested });
    }
    finds.push(match bytes[OPEN.len()..] {
        [b'>'] | [b'-', b'>'] => Found::at_start(Code::AbruptClosingOfEmptyComment, 0..len),
        [.., b'-', b'-', b'>'] => return,
        [.., b'-', b'-', b'!', b'>'] => Found::at_end(Code::IncorrectlyClosedComment, len - 4..len),
        _ => Found::at_end(Code::EofInComment, 0..len),
    });
}

/// Why markup that does not start with `<!--` became a comment.
///
/// <https://html.spec.whatwg.org/multipage/parsing.html#bogus-comment-state>
pub(super) fn bogus(bytes: &[u8]) -> Found {
    match bytes {
        [_, b'/', ..] => Found::at_end(Code::InvalidFirstCharacterOfTagName, 0..2),
        [_, b'?', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let in_target = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
            let end = 2 + bytes[2..].iter().take_while(in_target).count();
            if bytes.get(end).is_some_and(|&next| ends_pi_target(next)) {
                Found::at_end(Code::DisallowedProcessingInstructionTarget, 0..end)
            } else {
                Found::at_end(Code::InvalidProcessingInstructionTarget, 0..end)
            }
        }
        [_, b'?', ..] => {
            Found::at_end(Code::InvalidFirstCharacterOfProcessingInstructionTarget, 0..2)
        }
        _ if bytes.starts_with(CDATA_OPEN) => {
            Found::at_start(Code::CdataInHtmlContent, 0..CDATA_OPEN.len())
        }
        _ => Found::at_end(Code::IncorrectlyOpenedComment, 0..2),
    }
}
