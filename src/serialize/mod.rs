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
#[cfg_attr(not(feature = "rewrite"), expect(dead_code))]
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

/// Where the attributes of the start tag `source[tag]` end, if up to there it is in the standard's form:
/// `name`, and attributes in lower case and double quotes that do not repeat and have nothing to escape.
#[inline]
fn standard_tag_end(name: &str, source: &[u8], tag: Range<usize>) -> Option<usize> {
    let (mut at, mut seen) = (tag.start + 1 + name.len(), 0u64);
    source[tag.start + 1..tag.end].iter().zip(name.bytes()).all(|(a, b)| *a == b).then_some(())?;
    loop {
        let rest = match source.get(at..tag.end)? {
            b">" | b"/>" | b" />" => return Some(at),
            [b' ', rest @ ..] => rest,
            _ => return None,
        };
        let letters =
            rest.iter().take_while(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let (len, hash) = letters
            .fold((0, 0u64), |(len, hash), &it| (len + 1, hash.rotate_left(7) ^ u64::from(it)));
        // A name that may be a repeat is left to the general path.
        let hash = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        (len > 0 && seen & bits != bits && rest[len..].starts_with(b"=\"")).then_some(())?;
        (at, seen) = (at + len + 3, seen | bits);
        loop {
            at = scan::find::<32>(source, at..tag.end, *b"\"&<>\xC2\r\0") + 1;
            match source[at - 1..tag.end] {
                [b'"', ..] => break,
                [b'&', b'a', b'm', b'p', b';', ..] => {}
                _ => return None,
            }
        }
    }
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

    /// Starts a start tag with the name and attributes that `source[tag]` has, if they are written there
    /// just as they would be here. Most are, and copying them saves a third of writing a page.
    #[inline]
    pub(crate) fn copy_open_tag(&mut self, name: &str, source: &str, tag: Range<usize>) -> bool {
        let end = standard_tag_end(name, source.as_bytes(), tag.clone());
        end.inspect(|&end| self.out.push_str(&source[tag.start..end])).is_some()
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
        let mut text = comment.text();
        // One from XHTML may hold what ends a comment in HTML, as `<!--> -->` and `<?a.b --> ?>` do.
        if comment.raw().starts_with(b"<?") || text.starts_with('>') || text.starts_with("->") {
            text = text.replace('>', "&gt;").into();
        }
        self.verbatim(&["<!--", &text, "-->"]);
    }

    pub(crate) fn pi(&mut self, pi: Pi<'_>) {
        // Only one that was read as XHTML can hold a `>`, which would end it in HTML.
        let data = pi.data().replace('>', if self.style == Style::Xml { ">" } else { "&gt;" });
        self.verbatim(&["<?", &pi.target(), " ", &data, "?>"]);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dialect, Options, Token};

    #[test]
    fn a_copied_tag_is_what_would_have_been_written() {
        const PIECES: &[&str] = &[
            " a=\"", " b-1=\"", " a=\"x\"", " c=\"\"", " A=\"\"", "\"", "\"", "x", " ", "/", "=",
            "'", "<", ">", "&amp;", "&", "\u{A0}", "é", "\r", "\0",
        ];
        let (mut random, mut copies) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..50_000 {
            let pieces = (0..random.usize(..6)).map(|_| PIECES[random.usize(..PIECES.len())]);
            let html = format!("<p{}>", String::from_iter(pieces));
            let token = Options::new().dialect(Dialect::Whatwg).tokenize(&html).next();
            let Some(Token::StartTag(tag)) = token else { continue };
            let [mut copied, mut written] =
                [(); 2].map(|()| Writer::new(Style::Lossless, String::new()));
            if copied.copy_open_tag("p", &html, 0..tag.raw().len()) {
                written.open_tag(&tag.name());
                tag.attrs()
                    .for_each(|it| written.attribute(&it.name(), &it.value().unwrap_or_default()));
                assert_eq!(copied.out, written.out, "{html:?}");
                copies += usize::from(tag.attrs().count() > 1);
            }
        }
        assert!(copies > 50, "{copies}");
    }
}
