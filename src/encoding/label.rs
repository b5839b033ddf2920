//! Reading an encoding's label out of a header, a `content` attribute or an XML declaration.

use bstr::ByteSlice;
use encoding_rs::{Encoding, WINDOWS_1252, X_USER_DEFINED};

use super::{PRESCAN, content_type};
use crate::scan::find_word;

/// A bare label, or the `charset` parameter of a `Content-Type` value.
pub(super) fn from_transport(value: &str) -> Option<&'static Encoding> {
    Encoding::for_label(value.trim_ascii().trim_matches(['"', '\'']).as_bytes())
        .or_else(|| Encoding::for_label(content_type::extract(value)?.charset?.as_bytes()))
}

/// Whether `label` names UTF-16 and leaves the byte order open.
pub(super) fn is_utf16_in_either_order(label: &str) -> bool {
    ["utf-16", "ucs-2", "iso-10646-ucs-2", "unicode", "csunicode"]
        .iter()
        .any(|name| label.trim_ascii().eq_ignore_ascii_case(name))
}

/// A label that the page itself gives. It was legible as ASCII, so the page is not in UTF-16.
pub(super) fn declared(label: &[u8]) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label(label)?;
    Some(if encoding == X_USER_DEFINED {
        WINDOWS_1252
    } else if encoding.name().starts_with("UTF-16") {
        encoding_rs::UTF_8
    } else {
        encoding
    })
}

/// <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element>
pub(super) fn from_content(mut content: &[u8]) -> Option<&'static Encoding> {
    let value = loop {
        content = content[find_word(content, b"charset")? + "charset".len()..].trim_ascii_start();
        if let Some(value) = content.strip_prefix(b"=") {
            break value.trim_ascii_start();
        }
    };
    match value.first()? {
        b'"' | b'\'' => declared(quoted(value)?),
        _ => declared(value.split(|byte| byte.is_ascii_whitespace() || *byte == b';').next()?),
    }
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#concept-get-xml-encoding-when-sniffing>
pub(super) fn from_xml_declaration(start: &[u8]) -> Option<&'static Encoding> {
    let start = &start[..start.len().min(PRESCAN)];
    let (declaration, _) = start.strip_prefix(b"<?xml")?.split_once_str(">")?;
    let (_, after) = declaration.split_once_str("encoding")?;
    declared(quoted(after.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start())?)
}

/// What stands between the quote that `value` starts with and the next one like it.
fn quoted(value: &[u8]) -> Option<&[u8]> {
    let (quote, rest) = value.split_first().filter(|(quote, _)| matches!(quote, b'"' | b'\''))?;
    Some(&rest[..rest.find_byte(*quote)?])
}
