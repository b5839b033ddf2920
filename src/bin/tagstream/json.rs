//! JSON that is safe to show, and that every reader of lines takes for one line.
//!
//! A line is written in three steps: `{`, the [members](member) that say where its page is from, and the answer.

use std::cell::RefCell;
use std::io::{self, Write};

use jiter::serde::write_to_vec;
use serde::Serialize;
use tagstream::bstr;

use crate::terminal::is_acted_on;

/// A long string is escaped in pieces of this length, and no more room than a few is kept.
const PIECE: usize = 64 * 1024;

pub fn write(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    with_json(value, |json| write_raw(out, json))
}

/// Writes an object without its braces, or a string without its quotes.
pub fn write_inside(out: &mut impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    with_json(value, |json| write_raw(out, &json[1..json.len() - 1]))
}

/// Writes a line for each item, with the numbers that `more` gives for it after its own members. Their names
/// must need no escapes. That is faster than `#[serde(flatten)]`.
pub fn write_joined<T: Serialize, const N: usize>(
    out: &mut impl Write,
    items: impl Iterator<Item = T>,
    mut more: impl FnMut(&T) -> [(&'static str, u64); N],
) -> io::Result<()> {
    // jiter zeroes room in proportion to what its buffer has, so each line gets an empty one.
    let (mut line, mut lines) = (Vec::new(), Vec::new());
    for item in items {
        write_to_vec(&mut line, &item).map_err(io::Error::other)?;
        line.pop();
        lines.append(&mut line);
        for (name, number) in more(&item) {
            for piece in [",\"", name, "\":", itoa::Buffer::new().format(number)] {
                lines.extend_from_slice(piece.as_bytes());
            }
        }
        lines.extend_from_slice(b"}\n");
        if lines.len() >= PIECE {
            write_raw(out, &lines)?;
            lines.clear();
        }
    }
    write_raw(out, &lines)
}

/// Writes a part of a string whose quotes the caller writes.
pub fn write_unquoted(out: &mut impl Write, mut text: &str) -> io::Result<()> {
    while !text.is_empty() {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(PIECE));
        write_inside(out, piece)?;
    }
    Ok(())
}

/// Writes compact JSON. That only demands escapes for the C0 controls, and this adds DEL, the C1 controls,
/// and the line separators and direction overrides, all of which it can only have in its strings.
pub fn write_raw(out: &mut impl Write, json: &[u8]) -> io::Result<()> {
    let mut copied = 0;
    for at in memchr::memchr3_iter(0x7F, 0xC2, 0xE2, json) {
        if let (Some(c), len) = bstr::decode_utf8(&json[at..])
            && is_acted_on(c)
        {
            out.write_all(&json[copied..at])?;
            write!(out, "\\u{:04x}", u32::from(c))?;
            copied = at + len;
        }
    }
    out.write_all(&json[copied..])
}

pub fn key(out: &mut impl Write, name: &str) -> io::Result<()> {
    write(out, name).and_then(|()| out.write_all(b":"))
}

/// Writes a member of an object that is not its last.
pub fn member(out: &mut impl Write, name: &str, value: impl Serialize) -> io::Result<()> {
    key(out, name)?;
    write(out, &value).and_then(|()| out.write_all(b","))
}

/// jiter writes what serde_json does, but escapes with vectors, which halves the time of `tokens --json`.
fn with_json(
    value: &(impl Serialize + ?Sized),
    take: impl FnOnce(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    thread_local!(static ROOM: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    ROOM.with_borrow_mut(|json| {
        let result = write_to_vec(json, value).map_err(io::Error::other).and_then(|()| take(json));
        json.clear();
        json.shrink_to(8 * PIECE);
        result
    })
}
