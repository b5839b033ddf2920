//! Writing HTML, a piece at a time and with no tree.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments>

use std::borrow::Cow;
use std::ops::Range;

use crate::names::Name;
use crate::scan::{self, Window};
use crate::token::{Comment, Doctype, Pi};
use crate::unescape::Rules;

/// What may need an escape. A no-break space starts with 0xC2.
const IN_TEXT: [u8; 5] = *b"&<>\xC2\r";
const IN_VALUE: [u8; 6] = *b"&<>\xC2\r\"";
/// XML reads a tab or a newline in a value as a space.
const IN_XML_VALUE: [u8; 8] = *b"&<>\xC2\r\"\t\n";
/// What may need decoding or an escape.
const IN_SOURCE: [u8; 6] = *b"&<>\xC2\r\0";

/// `value` as it stands between double quotes, with nothing lost.
#[inline(always)]
pub(crate) fn escape_value(value: &str, style: Style) -> Cow<'_, str> {
    for byte in value.bytes() {
        if !byte.is_ascii_lowercase() && IN_XML_VALUE.contains(&byte) {
            return escaped_value(value, style).into();
        }
    }
    value.into()
}

fn escaped_value(value: &str, style: Style) -> String {
    let mut writer = Writer::new(style, String::new());
    writer.escaped_value(value);
    writer.out
}

/// How closely the output follows the standard's serialization.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// To the letter. Parsing that again loses CR, a newline at the start of `pre`, and a leading U+FEFF.
    Standard,
    /// But for those, which it keeps.
    Lossless,
    /// As `Lossless`, with a doctype that selects limited-quirks mode, which a name alone cannot.
    LimitedQuirks,
    /// As XML reads it back: with no named reference that needs a DTD, and `/>` for void elements.
    Xml,
}

/// What the next parse would swallow if the next text started with it.
#[derive(Clone, Copy)]
enum Swallows {
    Nothing,
    ByteOrderMark,
    Newline,
}

impl Swallows {
    #[inline]
    fn start_of(self, text: &str) -> bool {
        match self {
            Self::Nothing => false,
            Self::ByteOrderMark => text.starts_with('\u{FEFF}'),
            Self::Newline => text.starts_with('\n'),
        }
    }
}

/// Writes what it is given, in that order. Names are written as they come.
pub(crate) struct Writer {
    pub(crate) out: String,
    style: Style,
    swallows: Swallows,
}

impl Writer {
    /// A writer at the start of a document, which appends to `out`.
    pub(crate) fn new(style: Style, out: String) -> Self {
        Self { out, style, swallows: Swallows::ByteOrderMark }
    }

    /// Starts a start tag. Its [attributes](Self::attribute) follow, and then [`close_tag`](Self::close_tag).
    #[inline]
    pub(crate) fn open_tag(&mut self, name: &str) {
        self.out.push('<');
        self.out.push_str(name);
    }

    pub(crate) fn attribute(&mut self, name: &str, value: &str) {
        self.out.push(' ');
        self.out.push_str(name);
        self.value(value);
    }

    /// Writes `="value"`.
    #[inline]
    pub(crate) fn value(&mut self, value: &str) {
        self.out.push_str("=\"");
        self.escaped_value(value);
        self.out.push('"');
    }

    #[inline]
    fn escaped_value(&mut self, value: &str) {
        match self.style {
            Style::Xml => self.escaped(value, IN_XML_VALUE),
            _ => self.escaped(value, IN_VALUE),
        }
    }

    /// Ends the start tag of an element, whose `html_name` is `NONE` if it is foreign.
    #[inline]
    pub(crate) fn close_tag(&mut self, html_name: Name) {
        if self.style == Style::Xml {
            return self.verbatim(&[if html_name.is_void() { "/>" } else { ">" }]);
        }
        self.out.push('>');
        self.swallows =
            if html_name.skips_newline() { Swallows::Newline } else { Swallows::Nothing };
    }

    /// Writes an end tag, unless the element is void.
    #[inline]
    pub(crate) fn end_tag(&mut self, name: &str, html_name: Name) {
        if !html_name.is_void() {
            self.out.push_str("</");
            self.out.push_str(name);
            self.out.push('>');
            self.swallows = Swallows::Nothing;
        }
    }

    pub(crate) fn comment(&mut self, comment: Comment<'_>) {
        self.verbatim(&["<!--", &comment.text(), "-->"]);
    }

    pub(crate) fn pi(&mut self, pi: Pi<'_>) {
        self.verbatim(&["<?", &pi.target(), " ", &pi.data(), "?>"]);
    }

    pub(crate) fn doctype(&mut self, doctype: &Doctype<'_>) {
        if self.style == Style::LimitedQuirks {
            return self.verbatim(&[
                r#"<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "#,
                r#""http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">"#,
            ]);
        }
        self.verbatim(&["<!DOCTYPE ", doctype.name().unwrap_or_default(), ">"]);
    }

    /// Writes markup, or the text of an element such as `script`, with no escapes.
    pub(crate) fn verbatim(&mut self, pieces: &[&str]) {
        self.out.extend(pieces.iter().copied());
        self.swallows = Swallows::Nothing;
    }

    /// Writes the text of an element such as `script` that was read as XHTML, where it may hold what
    /// HTML takes for a tag of that element. A string in JavaScript, JSON or CSS means the same after.
    pub(crate) fn raw_text_of_xhtml(&mut self, element: &str, text: &str) {
        let starts_tag = |rest: &str| {
            rest.get(..element.len()).is_some_and(|name| name.eq_ignore_ascii_case(element))
        };
        // Only after `<!--` does a start tag keep a script from ending.
        let minds_start_tags = element == "script" && text.contains("<!--");
        let mut pieces = text.split('<');
        self.out.extend(pieces.next());
        for rest in pieces {
            let bracket = match rest.strip_prefix('/') {
                Some(name) if starts_tag(name) => "<\\",
                None if minds_start_tags && starts_tag(rest) => "\\u003C",
                _ => "<",
            };
            self.verbatim(&[bracket, rest]);
        }
    }

    /// Writes a range of `source` as text. Most need neither decoding nor escapes, and one scan
    /// shows that.
    #[inline]
    pub(crate) fn source_text(&mut self, source: &str, range: Range<usize>, rules: Rules) {
        let text = &source[range.clone()];
        if !self.swallows.start_of(text)
            && scan::find::<32>(source.as_bytes(), range.clone(), IN_SOURCE) == range.end
        {
            self.out.push_str(text);
            self.swallows = Swallows::Nothing;
        } else {
            self.text(&rules.apply_within(Window::Text(source), range));
        }
    }

    pub(crate) fn text(&mut self, mut text: &str) {
        if self.style != Style::Standard && self.swallows.start_of(text) {
            match text.strip_prefix('\u{FEFF}') {
                Some(rest) => {
                    self.out.push_str("&#xFEFF;");
                    text = rest;
                }
                None => self.out.push('\n'),
            }
        }
        self.swallows = Swallows::Nothing;
        self.escaped(text, IN_TEXT);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#escapingString>
    #[inline]
    fn escaped<const N: usize>(&mut self, text: &str, set: [u8; N]) {
        let bytes = text.as_bytes();
        let (mut copied, mut at) = (0, 0);
        loop {
            at = scan::find::<16>(bytes, at..bytes.len(), set);
            let (len, reference) = match bytes[at..] {
                [] => break,
                [b'&', ..] => (1, "&amp;"),
                [b'<', ..] => (1, "&lt;"),
                [b'>', ..] => (1, "&gt;"),
                [b'"', ..] => (1, "&quot;"),
                [b'\t', ..] => (1, "&#9;"),
                [b'\n', ..] => (1, "&#10;"),
                [0xC2, 0xA0, ..] if self.style == Style::Xml => (2, "&#160;"),
                [0xC2, 0xA0, ..] => (2, "&nbsp;"),
                [b'\r', ..] if self.style != Style::Standard => (1, "&#13;"),
                _ => {
                    at += 1;
                    continue;
                }
            };
            self.out.push_str(&text[copied..at]);
            self.out.push_str(reference);
            at += len;
            copied = at;
        }
        self.out.push_str(&text[copied..]);
    }
}
