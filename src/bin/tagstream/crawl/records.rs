//! JSON Lines: cutting them into batches, and writing each back with its result or its error.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use tagstream::bstr::ByteSlice;

use super::message::explain;
use super::unpack::Source;
use crate::{Result, json};

/// The field that says why a record has no result.
const ERROR: &str = "tagstream_error";
/// The field that keeps what a failed record would otherwise lose.
const INPUT: &str = "tagstream_input";

/// A batch ends with the last whole line in the buffer, so none waits for a slow source.
const BUFFER: usize = 64 * 1024;
/// A record is held whole, so there must be a limit.
const MAX_LINE: usize = 256 << 20;
/// How much of a longer line comes out, to know it by.
const SAMPLE: usize = 1024;
/// A result is held whole too. It may be this much longer than four times its page.
const FREE_RESULT: usize = 64 << 20;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Whole lines, enough to be worth a task.
pub struct Batch {
    first_line: u64,
    bytes: Vec<u8>,
    /// Whether this is only the start of one line, which is past the limit.
    is_cut: bool,
}

impl Batch {
    /// The lines that are not blank, with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        // Files that were joined have a byte order mark on later lines too.
        let lines =
            ByteSlice::lines(&*self.bytes).map(|line| line.strip_prefix(BOM).unwrap_or(line));
        let lines = (self.first_line..).zip(lines);
        let lines = lines.map(|(number, bytes)| Line { number, bytes, is_cut: self.is_cut });
        lines.filter(|line| line.is_cut || !line.bytes.trim_ascii().is_empty())
    }
}

pub struct Batches {
    /// `None` after an error.
    source: Option<BufReader<Source>>,
    next_line: u64,
}

impl Batches {
    pub fn new(source: Source) -> Self {
        Self { source: Some(BufReader::with_capacity(BUFFER, source)), next_line: 1 }
    }

    fn read(&mut self, source: &mut BufReader<impl Read>) -> Result<Batch> {
        let (first_line, mut bytes) = (self.next_line, Vec::new());
        source.take(MAX_LINE as u64).read_until(b'\n', &mut bytes)?;
        if first_line == 1 && matches!(*bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            return Err("this is UTF-16, and JSON Lines must be UTF-8".into());
        }
        if bytes.len() == MAX_LINE && !bytes.ends_with(b"\n") {
            source.skip_until(b'\n')?;
            self.next_line += 1;
            return Ok(Batch { first_line, bytes: bytes[..SAMPLE].to_vec(), is_cut: true });
        }
        let more = source.buffer().rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        bytes.extend_from_slice(&source.buffer()[..more]);
        source.consume(more);
        self.next_line += ByteSlice::lines(&*bytes).count() as u64;
        Ok(Batch { first_line, bytes, is_cut: false })
    }
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Result<Batch>> {
        let mut source = self.source.take()?;
        let batch = self.read(&mut source);
        if batch.as_ref().is_ok_and(|batch| batch.bytes.is_empty()) {
            return None;
        }
        self.source = batch.is_ok().then_some(source);
        Some(batch)
    }
}

pub struct Line<'a> {
    pub number: u64,
    bytes: &'a [u8],
    is_cut: bool,
}

/// Which fields of a record have the page and its address, and which get the result.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub page: &'a str,
    pub url: Option<&'a str>,
    pub results: &'a [&'a str],
    /// Whether the work gives an object with all of `results`, and not the value of the only one.
    pub is_spread: bool,
    /// Whether the user named the result's field, and so means it to replace one.
    pub may_replace: bool,
}

/// What is done with a record's page and its address.
pub trait Work: FnOnce(&str, Option<&str>, &mut dyn Write) -> Result<()> {}

impl<F: FnOnce(&str, Option<&str>, &mut dyn Write) -> Result<()>> Work for F {}

impl Line<'_> {
    /// Writes the record with what `work` makes of its page, or else with an error, which it returns.
    pub fn convert(
        &self,
        fields: Fields<'_>,
        out: &mut impl Write,
        work: impl Work,
    ) -> io::Result<Option<String>> {
        let (record, result) = match self.record() {
            Ok(record) => {
                let result = record.result(fields, work);
                (Some(record), result)
            }
            Err(error) => (None, Err(error)),
        };
        let mut object = Object { out, separator: "{" };
        let old = |name| record.as_ref().and_then(|record| record.get(name));
        let is_replaced = |name: &str| {
            fields.may_replace && fields.results.contains(&name) || result.is_err() && name == ERROR
        };
        for field in record.iter().flat_map(|record| &record.0).filter(|it| !is_replaced(&it.name))
        {
            object.raw_field(field.key.get(), field.value.get().as_bytes())?;
        }
        let error = match (result.as_deref(), fields.results) {
            (Ok([b'{', members @ .., b'}']), _) if fields.is_spread => {
                return object.end_with(members).map(|()| None);
            }
            (Ok(value), names) => {
                names.iter().try_for_each(|name| object.field(name, value))?;
                return object.end_with(b"").map(|()| None);
            }
            (Err(error), _) => explain(&**error),
        };
        if record.is_none() {
            object.text(INPUT, &self.bytes.to_str_lossy())?;
        }
        for name in fields.results {
            match old(name) {
                Some(_) if !fields.may_replace => continue,
                Some(lost) if lost != "null" => object.field(INPUT, lost.as_bytes())?,
                _ => {}
            }
            object.field(name, b"null")?;
        }
        let earlier = old(ERROR).and_then(|earlier| unquote(earlier).ok());
        object
            .text(ERROR, &earlier.map_or(error.clone(), |earlier| format!("{earlier}; {error}")))?;
        object.end_with(b"").map(|()| Some(error))
    }

    fn record(&self) -> Result<Record<'_>> {
        if self.is_cut {
            return Err("the line is over the limit of 256 MiB a record".into());
        }
        if self.bytes.starts_with(b"[") {
            return Err("an array is not a record; `jq -c '.[]'` puts its items on lines".into());
        }
        let mut parser = serde_json::Deserializer::from_slice(self.bytes);
        let record = parser.deserialize_map(Record(Vec::new()));
        record.and_then(|record| parser.end().map(|()| record)).map_err(|error| {
            format!("not a JSON object: {} at byte {}", cause(&error), error.column()).into()
        })
    }
}

/// An object's fields in order and as they were written, so that no number is rounded.
struct Record<'a>(Vec<Field<'a>>);

struct Field<'a> {
    name: Cow<'a, str>,
    key: &'a RawValue,
    value: &'a RawValue,
}

impl Record<'_> {
    /// The JSON of a field's value.
    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|field| field.name == name).map(|field| field.value.get())
    }

    fn text(&self, name: &str) -> Result<Cow<'_, str>> {
        let json = self.get(name).ok_or_else(|| format!("the record has no field {name:?}"))?;
        Ok(unquote(json).map_err(|error| format!("the field {name:?}: {}", cause(&error)))?)
    }

    fn result(&self, fields: Fields<'_>, work: impl Work) -> Result<Vec<u8>> {
        let is_taken = |name: &&&str| !fields.may_replace && self.get(name).is_some();
        if let Some(name) = fields.results.iter().find(is_taken) {
            let advice = match fields.is_spread {
                true => "name a field for all the results with --into",
                false => "name it with --into to replace it, or name another",
            };
            return Err(format!("the record already has a field {name:?}; {advice}").into());
        }
        let html = self.text(fields.page)?;
        let url = fields.url.filter(|name| self.get(name) != Some("null"));
        let url = url.map(|name| self.text(name)).transpose()?;
        let mut held = Held { bytes: Vec::new(), limit: FREE_RESULT + 4 * html.len() };
        work(&html, url.as_deref(), &mut held)?;
        Ok(held.bytes)
    }
}

impl<'a> Visitor<'a> for Record<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{`")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, _>()? {
            let name = unquote(key.get()).map_err(serde::de::Error::custom)?;
            self.0.push(Field { name, key, value });
        }
        Ok(self)
    }
}

/// The text of a JSON string, with U+FFFD for a lone surrogate, as Python writes for half an emoji.
fn unquote(json: &str) -> serde_json::Result<Cow<'_, str>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    // Only as bytes does serde_json let a lone surrogate through. It would take an array for them too.
    if json.starts_with('"') {
        parser.deserialize_bytes(Text)
    } else {
        parser.deserialize_str(Text)
    }
}

struct Text;

impl<'a> Visitor<'a> for Text {
    type Value = Cow<'a, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_str_lossy())
    }

    /// A surrogate comes as three invalid bytes, of which the first is 0xED.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        // This is many times as fast as the chunks, which saves a tenth of a record's time.
        if let Ok(text) = str::from_utf8(bytes) {
            return Ok(text.to_owned().into());
        }
        let pieces = bytes.utf8_chunks().flat_map(|chunk| {
            [chunk.valid(), if chunk.invalid() == [0xED] { "\u{FFFD}" } else { "" }]
        });
        Ok(pieces.collect::<String>().into())
    }
}

/// A result, which is held because none of it may be printed unless all of it can be.
struct Held {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            let message = format!("the result is over this record's limit of {} bytes", self.limit);
            return Err(io::Error::other(message));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A JSON object that is being written.
struct Object<'w, W> {
    out: &'w mut W,
    separator: &'static str,
}

impl<W: Write> Object<'_, W> {
    fn raw_field(&mut self, key: &str, value: &[u8]) -> io::Result<()> {
        write!(self.out, "{}{key}:", std::mem::replace(&mut self.separator, ","))?;
        self.out.write_all(value)
    }

    fn field(&mut self, name: &str, value: &[u8]) -> io::Result<()> {
        self.raw_field(&serde_json::to_string(name)?, value)
    }

    /// Writes any last `members`, and ends the line.
    fn end_with(&mut self, members: &[u8]) -> io::Result<()> {
        let separator = if members.is_empty() { "" } else { self.separator };
        [separator.as_bytes(), members, b"}\n"].iter().try_for_each(|it| self.out.write_all(it))
    }

    fn text(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.field(name, b"")?;
        json::write(self.out, text)
    }
}

/// The message without its "line 1", which is not the file's line.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
