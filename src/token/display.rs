//! The text form of tokens. Users keep it in snapshots, so it must never change.

use std::fmt::{self, Display, Formatter, Write};

use super::Token;

/// Prints tokens one a line, for `insta::assert_snapshot!` and the like.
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
        write!(f, "{} ", self.kind_name())?;
        match self {
            Self::StartTag(tag) => {
                Word(&tag.name()).fmt(f)?;
                for attribute in tag.attrs() {
                    write!(f, " {}", Word(&attribute.name()))?;
                    if let Some(value) = attribute.value() {
                        write!(f, "={}", Quoted(&value))?;
                    }
                }
                f.write_str(if tag.self_closing() { " /" } else { "" })
            }
            Self::EndTag(tag) => Word(&tag.name()).fmt(f),
            Self::Data(data) => match data.discarded() {
                Some(why) => write!(f, "{why} {}", Quoted(&String::from_utf8_lossy(data.raw()))),
                None => Quoted(&data.text()).fmt(f),
            },
            Self::Comment(comment) => Quoted(&comment.text()).fmt(f),
            Self::Decl(decl) => Quoted(&decl.text()).fmt(f),
            Self::Pi(pi) => Quoted(&pi.text()).fmt(f),
            Self::CData(cdata) => Quoted(&cdata.text()).fmt(f),
            Self::CharRef(reference) => {
                write!(f, "{} {}", reference.name(), Quoted(&reference.text()))
            }
        }
    }
}

/// Text in double quotes, on one line, with nothing that a terminal would act on.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let mut copied = 0;
        for (at, c) in self.0.char_indices().filter(|&(_, c)| needs_escape(c)) {
            f.write_str(&self.0[copied..at])?;
            copied = at + c.len_utf8();
            match c {
                '"' | '\\' => write!(f, "\\{c}"),
                '\n' => f.write_str("\\n"),
                '\r' => f.write_str("\\r"),
                '\t' => f.write_str("\\t"),
                _ => write!(f, "\\u{{{:x}}}", u32::from(c)),
            }?;
        }
        f.write_str(&self.0[copied..])?;
        f.write_char('"')
    }
}

/// A name, which is quoted only if it could be misread.
pub(crate) struct Word<'a>(pub(crate) &'a str);

impl Display for Word<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.contains(|c| c == '=' || needs_escape(c)) {
            Quoted(self.0).fmt(f)
        } else {
            f.write_str(self.0)
        }
    }
}

/// Quotes, controls, line separators, direction overrides and the BOM. The list is our own,
/// because `char::escape_debug` changes with each version of Unicode.
fn needs_escape(c: char) -> bool {
    matches!(c, '"' | '\\' | '\0'..='\x1F' | '\x7F'..='\u{9F}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}
