//! Errors in character references.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state>

use super::{Code, Finds, Found};
use crate::unescape::reference::{self, Context, Value};

/// Reads what starts with the `&` at `start`, and returns where the text goes on.
pub(super) fn read(bytes: &[u8], start: usize, context: Context, finds: &mut Finds) -> usize {
    let here = &bytes[start..];
    let Some((len, value)) = reference::read(here, context) else {
        finds.extend(almost_a_reference(here, start));
        return start + 1;
    };
    let span = start..start + len;
    if here[len - 1] != b';' {
        finds.push(Found::at_end(Code::MissingSemicolonAfterCharacterReference, span.clone()));
    }
    if let Value::Numeric(number) = value {
        // The states have seen nothing past the semicolon yet.
        let noticed = span.end - usize::from(here[len - 1] == b';');
        let found = |code| Found { noticed, ..Found::at_end(code, span.clone()) };
        finds.extend(bad_number(number).map(found));
    }
    span.end
}

fn almost_a_reference(here: &[u8], start: usize) -> Option<Found> {
    let no_digits =
        |len| Found::at_end(Code::AbsenceOfDigitsInNumericCharacterReference, start..start + len);
    match here[1..] {
        [b'#', b'x' | b'X', ..] => Some(no_digits(3)),
        [b'#', ..] => Some(no_digits(2)),
        _ => {
            let len = here[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            // In an attribute, a name that starts with a legacy one is left as text, unexamined.
            let is_unknown = len > 0
                && here.get(1 + len) == Some(&b';')
                && reference::read(here, Context::Text).is_none();
            let span = start..start + len + 2;
            is_unknown.then(|| Found::at_start(Code::UnknownNamedCharacterReference, span))
        }
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state>
fn bad_number(number: u32) -> Option<Code> {
    Some(match number {
        0 => Code::NullCharacterReference,
        0x11_0000.. => Code::CharacterReferenceOutsideUnicodeRange,
        0xD800..=0xDFFF => Code::SurrogateCharacterReference,
        0x09 | 0x0A | 0x0C => return None,
        0x01..0x20 | 0x7F..0xA0 => Code::ControlCharacterReference,
        0xFDD0..=0xFDEF => Code::NoncharacterCharacterReference,
        _ if number & 0xFFFE == 0xFFFE => Code::NoncharacterCharacterReference,
        _ => return None,
    })
}
