//! The type and `charset` of a `Content-Type` header, by the Fetch and MIME Sniffing standards.

use std::iter;

const HTTP_WHITESPACE: [char; 4] = ['\t', '\n', '\r', ' '];

/// As much of a MIME type as the encoding depends on.
pub(super) struct MimeType<'a> {
    /// The type and subtype, in any case.
    pub(super) essence: &'a str,
    pub(super) charset: Option<String>,
}

/// The type and subtype in a `Content-Type` header, in lower case, if it has any. Of several types
/// joined by commas, the last counts, as in a browser.
///
/// ```
/// let mime_type = tagstream::encoding::mime_type("text/plain, Text/HTML; charset=utf-8");
/// assert_eq!(mime_type.as_deref(), Some("text/html"));
/// ```
pub fn mime_type(content_type: &str) -> Option<String> {
    Some(extract(content_type)?.essence.to_ascii_lowercase())
}

/// The MIME type of a header, or of several joined by commas.
///
/// The last MIME type counts. If it has no charset, it inherits that of the first in its run of
/// the same type.
///
/// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
pub(super) fn extract(header: &str) -> Option<MimeType<'_>> {
    let mut types = split(header).filter_map(parse).filter(|mime| mime.essence != "*/*");
    let (mut first, mut own) = (types.next()?, None);
    for mime in types {
        if mime.essence.eq_ignore_ascii_case(first.essence) {
            own = mime.charset;
        } else {
            (first, own) = (mime, None);
        }
    }
    Some(MimeType { essence: first.essence, charset: own.or(first.charset) })
}

/// The values between the commas that are not in quotes.
///
/// <https://fetch.spec.whatwg.org/#header-value-get-decode-and-split>
fn split(header: &str) -> impl Iterator<Item = &str> {
    let mut next = Some(header);
    iter::from_fn(move || {
        let start = next?;
        let mut rest = until(start, &['"', ',']).1;
        while let Some(quoted) = rest.strip_prefix('"') {
            rest = until(unquote(quoted).1, &['"', ',']).1;
        }
        next = rest.strip_prefix(',');
        Some(&start[..start.len() - rest.len()])
    })
}

/// <https://mimesniff.spec.whatwg.org/#parse-a-mime-type>
fn parse(value: &str) -> Option<MimeType<'_>> {
    let (essence, mut rest) = until(value.trim_matches(HTTP_WHITESPACE), &[';']);
    let essence = essence.trim_end_matches(HTTP_WHITESPACE);
    essence.split_once('/').filter(|(kind, subtype)| is_token(kind) && is_token(subtype))?;
    while let Some(parameter) = rest.strip_prefix(';') {
        let (name, value);
        (name, rest) = until(parameter.trim_start_matches(HTTP_WHITESPACE), &[';', '=']);
        let Some(after) = rest.strip_prefix('=') else { continue };
        (value, rest) = parameter_value(after);
        if name.eq_ignore_ascii_case("charset")
            && value.as_ref().is_some_and(|value| value.chars().all(is_quotable))
        {
            return Some(MimeType { essence, charset: value });
        }
    }
    Some(MimeType { essence, charset: None })
}

/// The value that `input` starts with, and the rest from the next parameter's `;` on. Only a
/// quoted value can be empty.
fn parameter_value(input: &str) -> (Option<String>, &str) {
    if let Some(quoted) = input.strip_prefix('"') {
        let (value, rest) = unquote(quoted);
        return (Some(value), until(rest, &[';']).1);
    }
    let (value, rest) = until(input, &[';']);
    let value = value.trim_end_matches(HTTP_WHITESPACE);
    ((!value.is_empty()).then(|| value.to_owned()), rest)
}

/// The value of the string whose opening quote came before `input`, and what follows it.
///
/// <https://fetch.spec.whatwg.org/#collect-an-http-quoted-string>
fn unquote(input: &str) -> (String, &str) {
    let (mut value, mut chars) = (String::new(), input.chars());
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        value.push(if c == '\\' { chars.next().unwrap_or(c) } else { c });
    }
    (value, chars.as_str())
}

/// `input` up to the first of `stops`, and from it on.
fn until<'a>(input: &'a str, stops: &[char]) -> (&'a str, &'a str) {
    input.split_at(input.find(stops).unwrap_or(input.len()))
}

fn is_token(text: &str) -> bool {
    !text.is_empty()
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
}

fn is_quotable(c: char) -> bool {
    matches!(c, '\t' | ' '..='~' | '\u{80}'..='\u{FF}')
}
