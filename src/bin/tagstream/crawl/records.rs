//! JSON Lines: cutting them into batches, and writing each back with its result or its error.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use tagstream::bstr::ByteSlice;

use super::message::explain;
use super::unpack::Source;
use crate::flags::Records;
use crate::output::{Remarks, Sink};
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
    pub flags: &'a Records,
    pub results: &'a [&'a str],
}

/// What is done with a record's page and its address.
type Work<'a> = &'a dyn Fn(&str, Option<&str>, &mut Sink<'_>) -> Result<Remarks>;

impl Line<'_> {
    /// Writes the record with what `work` makes of its page, or else with an error, which it returns.
    pub fn convert(
        &self,
        fields: Fields<'_>,
        out: &mut impl Write,
        work: Work<'_>,
    ) -> io::Result<Result<Remarks>> {
        let (result, record) = match self.record() {
            Ok(record) => (record.result(fields, work), Some(record)),
            Err(error) => (Err(error), None),
        };
        let old = |name| record.as_ref().and_then(|record| record.get(name));
        let may_replace = fields.flags.into.is_some();
        let is_replaced = |name: &str| {
            may_replace && fields.results.contains(&name) || result.is_err() && name == ERROR
        };
        out.write_all(b"{")?;
        for field in record.iter().flat_map(|it| &it.0).filter(|it| !is_replaced(&it.name)) {
            write!(out, "{}:{},", field.key, field.value)?;
        }
        let error = match result {
            Ok((members, remarks)) => {
                return out
                    .write_all(&members)
                    .and_then(|()| out.write_all(b"}\n"))
                    .map(|()| Ok(remarks));
            }
            Err(error) => error,
        };
        if record.is_none() {
            json::member(out, INPUT, self.bytes.to_str_lossy())?;
        }
        for name in fields.results {
            match old(name) {
                Some(_) if !may_replace => continue,
                Some(lost) if lost != "null" => write!(out, "\"{INPUT}\":{lost},")?,
                _ => {}
            }
            json::member(out, name, ())?;
        }
        let earlier = old(ERROR).and_then(|it| Some(unquote(it).ok()? + "; ")).unwrap_or_default();
        json::key(out, ERROR)?;
        json::write(out, &format!("{earlier}{}", explain(&*error)))?;
        out.write_all(b"}\n").map(|()| Err(error))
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

    fn result(&self, fields: Fields<'_>, work: Work<'_>) -> Result<(Vec<u8>, Remarks)> {
        let Records { field, into, url_field } = fields.flags;
        if let Some(name) =
            fields.results.iter().find(|it| into.is_none() && self.get(it).is_some())
        {
            let advice = match fields.results.len() {
                1 => "name it with --into to replace it, or name another",
                _ => "name a field for all the results with --into",
            };
            return Err(format!("the record already has a field {name:?}; {advice}").into());
        }
        let html = self.text(field.as_deref().unwrap_or_default())?;
        let url = url_field.as_deref().filter(|name| self.get(name) != Some("null"));
        let url = url.map(|name| self.text(name)).transpose()?;
        let mut held =
            BufWriter::new(Held { bytes: Vec::new(), limit: FREE_RESULT + 4 * html.len() });
        let remarks = work(&html, url.as_deref(), &mut held)?;
        Ok((held.into_inner().map_err(io::IntoInnerError::into_error)?.bytes, remarks))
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
        parser.deserialize_bytes(Lossy)
    } else {
        parser.deserialize_str(Lossy)
    }
}

struct Lossy;

impl<'a> Visitor<'a> for Lossy {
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

/// The message without its "line 1", which is not the file's line.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
