//! The lines of `tokens --json`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use tagstream::{Position, Token};

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    token: Token<'a>,
    line: u64,
    column: u64,
}

pub fn write_line(out: &mut impl Write, token: Token<'_>, at: Position) -> io::Result<()> {
    let line = Line { token, line: at.line(), column: at.column() };
    line.serialize(&mut Serializer::with_formatter(&mut *out, EscapeControls))?;
    out.write_all(b"\n")
}

/// JSON only demands escapes for the C0 controls. This adds DEL, the C1 controls, and the line
/// separators and direction overrides.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        let needs_escape = |c: char| {
            c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        };
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| needs_escape(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
