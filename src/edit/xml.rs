//! What may be written into XHTML: well-formed XML, with every prefix declared.
//!
//! <https://www.w3.org/TR/xml/#NT-content>

use std::collections::{HashMap, HashSet};

use bstr::{BStr, ByteSlice};

use super::EditError;
use crate::construct::{Subject, tokenizer_options};
use crate::token::{StartTag, Token};

/// Whether the elements around some markup declare a prefix.
pub(crate) type Declares<'d> = &'d dyn Fn(&str) -> bool;

/// Whether `markup` could stand in an element, were its prefixes declared.
pub(crate) fn is_well_formed(markup: &str) -> bool {
    check(markup, &|_| true).is_ok()
}

/// Checks markup that is to stand in an element. Returns whether it is one element and no text.
pub(crate) fn check(markup: &str, declares: Declares<'_>) -> Result<bool, EditError> {
    check_characters(markup)?;
    let (mut open, mut prefixes) = (Vec::<StartTag<'_>>::new(), HashMap::<&[u8], usize>::new());
    let (mut roots, mut has_text) = (0, false);
    for token in tokenizer_options().xhtml(true).tokenize(markup) {
        let raw: &[u8] = token.raw();
        roots += usize::from(open.is_empty() && matches!(token, Token::StartTag(_)));
        has_text |= open.is_empty() && token.characters().is_some() && !raw.trim_ascii().is_empty();
        let is_good = match token {
            Token::StartTag(tag) => {
                open.push(tag);
                declared(tag).for_each(|prefix| *prefixes.entry(prefix).or_default() += 1);
                let declares = |prefix: &str| {
                    prefixes.get(prefix.as_bytes()).is_some_and(|&count| count > 0)
                        || declares(prefix)
                };
                check_name(tag.raw_name(), &declares)?;
                for attr in tag.attrs_with_repeats() {
                    check_attribute(attr.raw_name(), &attr.value().unwrap_or_default(), &declares)?;
                }
                has_xml_attributes(tag)
            }
            Token::EndTag(tag) => {
                open.last().is_some_and(|start| start.raw_name() == tag.raw_name())
                    && raw[2 + tag.raw_name().len()..].trim_ascii() == b">"
            }
            Token::Data(_) => is_escaped(raw) && !raw.contains_str("]]>"),
            Token::CData(_) => raw.ends_with(b"]]>"),
            Token::Comment(_) => raw
                .strip_prefix(b"<!--")
                .is_some_and(|rest| rest.find("--").is_some_and(|at| &rest[at..] == b"-->")),
            Token::Pi(pi) => {
                raw.ends_with(b"?>")
                    && is_name(&pi.target())
                    && matches!(raw[2 + pi.target().len()..], [b'?', b'>'] | [..=b' ', ..])
            }
            _ => false,
        };
        if !is_good {
            return Err(EditError::not_xml(format!("XML does not allow {:?}", token.raw())));
        }
        let ends = matches!(token, Token::EndTag(_))
            || matches!(token, Token::StartTag(tag) if tag.self_closing());
        for prefix in open.pop_if(|_| ends).into_iter().flat_map(declared) {
            prefixes.entry(prefix).and_modify(|count| *count -= 1);
        }
    }
    match open.last() {
        Some(tag) => Err(EditError::not_xml(format!("<{}> is not closed", tag.raw_name()))),
        None => Ok(roots == 1 && !has_text),
    }
}

/// The error for a document that would not be one element and no text.
pub(crate) fn no_single_root() -> EditError {
    EditError::not_xml("a document has one root element, and only comments beside it".into())
}

/// <https://www.w3.org/TR/xml/#NT-Char>
pub(crate) fn check_characters(text: &str) -> Result<(), EditError> {
    let lacking = text.chars().find(|&character| !is_character(character));
    lacking.map_or(Ok(()), |it| Err(EditError::not_xml(format!("XML has no character {it:?}"))))
}

/// Checks the name of an element or attribute.
///
/// <https://www.w3.org/TR/xml-names/#NT-QName>
pub(crate) fn check_name(name: &BStr, declares: Declares<'_>) -> Result<(), EditError> {
    let name = name.to_str_lossy();
    match name.split_once(':') {
        _ if !name.splitn(2, ':').all(is_name) => Err(EditError::invalid_name(&name)),
        Some((prefix, _)) if prefix != "xml" && !declares(prefix) => {
            Err(EditError::not_xml(format!("no xmlns:{prefix} declares the prefix of {name}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_attribute(
    name: &BStr,
    value: &str,
    declares: Declares<'_>,
) -> Result<(), EditError> {
    check_characters(value)?;
    match name.strip_prefix(b"xmlns:") {
        Some(_) if value.is_empty() => Err(EditError::not_xml(format!("{name} cannot be empty"))),
        Some(b"xml" | b"xmlns") => Err(EditError::invalid_name(&name.to_str_lossy())),
        Some(_) => check_name(name, &|_| true),
        None => check_name(name, declares),
    }
}

/// Checks that `element` can lose the attributes that `goes` names. What is inside it may need a prefix
/// that only it declares.
pub(crate) fn check_loses(
    element: impl Subject,
    goes: impl Fn(&str) -> bool,
    around: Declares<'_>,
) -> Result<(), EditError> {
    let is_needed = |name: &str| {
        name.strip_prefix("xmlns:").is_some_and(|prefix| goes(name) && !around(prefix))
    };
    element.attrs().find(|attr| is_needed(attr.name())).map_or(Ok(()), |attr| {
        Err(EditError::not_xml(format!("what is inside may need the declaration {}", attr.name())))
    })
}

/// The prefixes that `tag` declares.
pub(crate) fn declared(tag: StartTag<'_>) -> impl Iterator<Item = &[u8]> {
    tag.attrs_with_repeats().filter_map(|attr| attr.raw_name().as_bytes().strip_prefix(b"xmlns:"))
}

/// Whether each attribute follows a space and has a value in quotes, and none is repeated.
fn has_xml_attributes(tag: StartTag<'_>) -> bool {
    let (mut rest, mut seen) = (&tag.raw().as_bytes()[1 + tag.raw_name().len()..], HashSet::new());
    let are_good = tag.attrs_with_repeats().all(|attr| {
        let after = rest.trim_ascii_start().strip_prefix(attr.raw().as_bytes());
        let is_apart = rest.first().is_some_and(u8::is_ascii_whitespace) && after.is_some();
        rest = after.unwrap_or_default();
        let value = attr.raw()[attr.raw_name().len()..].trim_ascii_start().get(1..);
        is_apart
            && seen.insert(attr.raw_name())
            && matches!(value.map(<[u8]>::trim_ascii_start), Some([b'"' | b'\'', rest @ ..]) if is_escaped(rest))
    });
    are_good && matches!(rest.trim_ascii_start(), b">" | b"/>")
}

/// Whether `text` has no `<`, and each `&` starts a reference that needs no DTD.
fn is_escaped(text: &[u8]) -> bool {
    let is_number = |digits: &[u8], radix| {
        let number =
            digits.to_str().ok().and_then(|digits| u32::from_str_radix(digits, radix).ok());
        !digits.starts_with(b"+") && number.and_then(char::from_u32).is_some_and(is_character)
    };
    let is_reference = |rest: &[u8]| match rest.split_once_str(";") {
        Some(([b'#', b'x', digits @ ..], _)) => is_number(digits, 16),
        Some(([b'#', digits @ ..], _)) => is_number(digits, 10),
        other => matches!(other, Some((b"lt" | b"gt" | b"amp" | b"quot" | b"apos", _))),
    };
    !text.contains(&b'<') && text.split_str("&").skip(1).all(is_reference)
}

fn is_character(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// <https://www.w3.org/TR/xml-names/#NT-NCName>
fn is_name(name: &str) -> bool {
    let may_start = |character| {
        matches!(character, 'A'..='Z' | '_' | 'a'..='z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{2FF}'
            | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}' | '\u{200C}' | '\u{200D}'
            | '\u{2070}'..='\u{218F}' | '\u{2C00}'..='\u{2FEF}' | '\u{3001}'..='\u{D7FF}'
            | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}' | '\u{10000}'..='\u{EFFFF}')
    };
    let may_follow = |character| matches!(character, '-' | '.' | '0'..='9' | '·' | '\u{300}'..='\u{36F}' | '‿' | '⁀');
    name.starts_with(may_start) && name.chars().all(|it| may_start(it) || may_follow(it))
}
