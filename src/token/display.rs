//! The text form of tokens. Users keep it in snapshots, so it must never change.

use std::cell::Cell;
use std::fmt::{self, Display, Formatter};

use super::Token;
use crate::scan::{self, ControlOr};

/// Prints one token per line, for `insta::assert_snapshot!` and the like.
///
/// The form is stable. It has no spans, so that an edit changes only the lines that it touches.
///
/// ```
/// let tokens = tagstream::tokenize("<a href=/x hidden>R&amp;D\n</a><br/>");
/// assert_eq!(tagstream::snapshot(tokens), r#"StartTag a href="/x" hidden
/// Data "R&D\n"
/// EndTag a
/// StartTag br /
/// "#);
/// ```
pub fn snapshot(tokens: impl IntoIterator<Item: Display>) -> String {
    tokens.into_iter().map(|token| format!("{token}\n")).collect()
}

impl Display for Token<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut line = Line::new(self.kind_name());
        match self {
            Self::StartTag(tag) => {
                line.word(&tag.name());
                tag.attrs().for_each(|it| line.attribute(&it.name(), it.value().as_deref()));
                if tag.self_closing() {
                    line.push(" /");
                }
            }
            Self::EndTag(tag) => line.word(&tag.name()),
            Self::Data(data) => match data.discarded() {
                Some(why) => {
                    line.push(&format!("{why} ")).quoted(&String::from_utf8_lossy(data.raw()))
                }
                None => line.quoted(&data.text()),
            },
            Self::Comment(comment) => line.quoted(&comment.text()),
            Self::Decl(decl) => line.quoted(&decl.text()),
            Self::Pi(pi) => line.quoted(&pi.text()),
            Self::CData(cdata) => line.quoted(&cdata.text()),
            Self::CharRef(reference) => {
                line.push(reference.name()).push(" ").quoted(&reference.text())
            }
        }
        line.print(f)
    }
}

/// The text form of a token or an event. Its pieces are too small to be worth a formatter's call each.
pub(crate) struct Line(String);

thread_local! {
    /// The last line's memory. Allocating for each would take a tenth of the time.
    static SPARE: Cell<String> = const { Cell::new(String::new()) };
}

impl Line {
    /// A line that starts with `kind` and a space.
    #[inline(always)]
    pub(crate) fn new(kind: &str) -> Self {
        let mut line = Self(SPARE.try_with(Cell::take).unwrap_or_default());
        line.push(kind).push(" ");
        line
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    /// Adds a space and an attribute.
    pub(crate) fn attribute(&mut self, name: &str, value: Option<&str>) {
        self.push(" ").word(name);
        value.into_iter().for_each(|value| self.push("=").quoted(value));
    }

    /// Adds a name, which is quoted only if it could be misread.
    #[inline(always)]
    pub(crate) fn word(&mut self, name: &str) {
        // Copying while looking saves a second loop, and a call, for a few bytes.
        for (at, byte) in name.bytes().enumerate() {
            if !matches!(byte, b'a'..=b'z' | b'-') {
                self.0.truncate(self.0.len() - at);
                return self.odd_word(name);
            }
            self.0.push(byte.into());
        }
    }

    fn odd_word(&mut self, name: &str) {
        if name.contains(|c| c == '=' || needs_escape(c)) {
            self.quoted(name);
        } else {
            self.push(name);
        }
    }

    /// Adds text in double quotes, on one line, with nothing that a terminal would act on.
    pub(crate) fn quoted(&mut self, text: &str) {
        /// The first bytes of all that [`needs_escape`].
        const STOPS: ControlOr<[u8; 6]> = ControlOr(*b"\"\\\x7F\xC2\xE2\xEF");
        /// What follows the backslash for each byte that has a short escape.
        const LETTERS: [u8; 256] = {
            let mut letters = [0; 256];
            (letters[0x09], letters[0x0A], letters[0x0D]) = (b't', b'n', b'r');
            (letters[b'"' as usize], letters[b'\\' as usize]) = (b'"', b'\\');
            letters
        };
        let (out, mut copied) = (&mut self.0, 0);
        out.push('"');
        scan::find_each(text.as_bytes(), STOPS, |at| {
            if at > copied {
                scan::push_prefix::<32>(out, &text[copied..], at - copied);
            }
            copied = at;
            if let letter @ 1..0x80 = LETTERS[usize::from(text.as_bytes()[at])] {
                out.push('\\');
                out.push(letter.into());
                copied += 1;
            } else if let Some(c) = text[at..].chars().next().filter(|&c| needs_escape(c)) {
                out.extend(c.escape_unicode());
                copied += c.len_utf8();
            }
        });
        if copied < text.len() {
            out.push_str(&text[copied..]);
        }
        out.push('"');
    }

    #[inline(always)]
    pub(crate) fn print(mut self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)?;
        self.0.clear();
        if self.0.capacity() <= 64 * 1024 {
            // It fails only while the thread ends.
            let _ = SPARE.try_with(|spare| spare.set(self.0));
        }
        Ok(())
    }
}

/// Quotes, controls, line separators, direction overrides and the BOM. The list is our own,
/// because `char::escape_debug` changes with each version of Unicode.
fn needs_escape(c: char) -> bool {
    matches!(c, '"' | '\\' | '\0'..='\x1F' | '\x7F'..='\u{9F}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}
