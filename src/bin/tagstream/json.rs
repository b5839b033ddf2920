//! JSON that is safe to show, and that every reader of lines takes for one line.
//!
//! A line is written in three steps: `{`, the [members](member) that say where its page is from, and the answer.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::terminal::is_acted_on;

pub fn write(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escapes { depth: 1 }))?)
}

/// Writes a string without its quotes, or an object without its braces.
pub fn write_inside(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escapes { depth: 0 }))?)
}

pub fn key(out: &mut impl Write, name: &str) -> io::Result<()> {
    write(out, name).and_then(|()| out.write_all(b":"))
}

/// Writes a member of an object that is not its last.
pub fn member(out: &mut impl Write, name: &str, value: impl Serialize) -> io::Result<()> {
    key(out, name)?;
    write(out, &value).and_then(|()| out.write_all(b","))
}

/// JSON only demands escapes for the C0 controls. This adds DEL, the C1 controls, and the line
/// separators and direction overrides.
struct Escapes {
    /// Quotes and braces are left out where this is 0.
    depth: usize,
}

impl Escapes {
    fn delimit(&self, out: &mut (impl Write + ?Sized), byte: u8) -> io::Result<()> {
        if self.depth > 0 { out.write_all(&[byte]) } else { Ok(()) }
    }
}

impl Formatter for Escapes {
    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.delimit(out, b'"')
    }

    fn end_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.delimit(out, b'"')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.delimit(out, b'{').map(|()| self.depth += 1)
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        self.delimit(out, b'}')
    }

    /// Compact JSON has such characters only in its strings.
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        while let Some((at, c)) = text.char_indices().find(|&(_, c)| is_acted_on(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(c))?;
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
