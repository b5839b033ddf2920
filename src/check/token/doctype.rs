//! Errors in doctypes.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#doctype-state>

use super::{Code, Finds, Found};
use crate::token::syntax::{DOCTYPE_OPEN, skip_spaces};

/// What can be wrong with one identifier.
struct Identifier {
    /// `None` if it may be left out.
    missing: Option<Code>,
    no_space: Code,
    no_quote: Code,
    abrupt: Code,
}

const PUBLIC: Identifier = Identifier {
    missing: Some(Code::MissingDoctypePublicIdentifier),
    no_space: Code::MissingWhitespaceAfterDoctypePublicKeyword,
    no_quote: Code::MissingQuoteBeforeDoctypePublicIdentifier,
    abrupt: Code::AbruptDoctypePublicIdentifier,
};
const SYSTEM: Identifier = Identifier {
    missing: Some(Code::MissingDoctypeSystemIdentifier),
    no_space: Code::MissingWhitespaceAfterDoctypeSystemKeyword,
    no_quote: Code::MissingQuoteBeforeDoctypeSystemIdentifier,
    abrupt: Code::AbruptDoctypeSystemIdentifier,
};
const SYSTEM_AFTER_PUBLIC: Identifier = Identifier {
    missing: None,
    no_space: Code::MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers,
    ..SYSTEM
};

/// How reading a doctype ended.
enum End {
    /// The bytes ran out. If they did so at a `>`, this is what that cut short.
    Reached(Option<Found>),
    /// The bytes from this offset on make no sense, and are ignored.
    Bogus(Code, usize),
}

pub(super) fn read(bytes: &[u8], finds: &mut Finds) {
    let inside = bytes.strip_suffix(b">").unwrap_or(bytes);
    let end = parts(inside, finds);
    finds.extend(match end {
        End::Bogus(code, start) => Some(Found::at_start(code, start..inside.len())),
        End::Reached(cut_short) if inside.len() < bytes.len() => cut_short,
        End::Reached(_) => Some(Found::at_end(Code::EofInDoctype, 0..bytes.len())),
    });
}

fn parts(bytes: &[u8], finds: &mut Finds) -> End {
    let mut at = skip_spaces(bytes, DOCTYPE_OPEN.len());
    if at == bytes.len() {
        return End::Reached(Some(Found::at_end(Code::MissingDoctypeName, 0..at)));
    }
    let name = at..at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
    if at == DOCTYPE_OPEN.len() {
        finds.push(Found::at_start(Code::MissingWhitespaceBeforeDoctypeName, name.clone()));
    }
    at = skip_spaces(bytes, name.end);
    let identifiers: &[Identifier] = match bytes.get(at..at + 6) {
        _ if at == bytes.len() => return End::Reached(None),
        Some(keyword) if keyword.eq_ignore_ascii_case(b"public") => &[PUBLIC, SYSTEM_AFTER_PUBLIC],
        Some(keyword) if keyword.eq_ignore_ascii_case(b"system") => &[SYSTEM],
        _ => return End::Bogus(Code::InvalidCharacterSequenceAfterDoctypeName, at),
    };
    let keyword = at;
    at += 6;
    for identifier in identifiers {
        let start = skip_spaces(bytes, at);
        let quote = match bytes.get(start) {
            Some(&quote @ (b'"' | b'\'')) => quote,
            Some(_) => return End::Bogus(identifier.no_quote, start),
            None => {
                let missing = |code| Found::at_end(code, keyword..start);
                return End::Reached(identifier.missing.map(missing));
            }
        };
        if start == at {
            finds.push(Found::at_start(identifier.no_space, start..start + 1));
        }
        let Some(len) = memchr::memchr(quote, &bytes[start + 1..]) else {
            return End::Reached(Some(Found::at_end(identifier.abrupt, start..bytes.len())));
        };
        at = start + len + 2;
    }
    match skip_spaces(bytes, at) {
        junk if junk < bytes.len() => {
            End::Bogus(Code::UnexpectedCharacterAfterDoctypeSystemIdentifier, junk)
        }
        _ => End::Reached(None),
    }
}
