//! JSON Lines: cutting them into batches, and writing a record back with one more field.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;
use tagstream::bstr::ByteSlice;
use tagstream::encoding;

use crate::{Result, json, sniff};

/// A batch ends with the last whole line in the buffer, so none waits for a slow source.
const BUFFER: usize = 64 * 1024;
/// A record is held whole, so a source with no newline must be stopped somewhere.
const MAX_LINE: u64 = 256 << 20;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// Whole lines, enough to be worth a task.
pub struct Batch {
    first_line: u64,
    bytes: Vec<u8>,
}

impl Batch {
    /// The lines that are not blank, with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        // Files that were joined have a byte order mark on later lines too.
        let lines =
            ByteSlice::lines(&*self.bytes).map(|line| line.strip_prefix(BOM).unwrap_or(line));
        (self.first_line..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty())
    }
}

pub struct Batches {
    /// `None` after an error.
    source: Option<BufReader<Box<dyn Read + Send>>>,
    next_line: u64,
}

impl Batches {
    pub fn new(source: Box<dyn Read + Send>) -> Result<Self> {
        let source: Box<dyn Read + Send> =
            Box::new(sniff::refuse_garbage(source, &encoding::Options::new())?);
        Ok(Self { source: Some(BufReader::with_capacity(BUFFER, source)), next_line: 1 })
    }

    fn read(&mut self, source: &mut BufReader<impl Read>) -> Result<Batch> {
        let (first_line, mut bytes) = (self.next_line, Vec::new());
        source.take(MAX_LINE).read_until(b'\n', &mut bytes)?;
        if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
            return Err(format!("line {first_line} is over the limit of 256 MiB a record").into());
        }
        if first_line == 1 && matches!(*bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            return Err("this is UTF-16, and JSON Lines must be UTF-8".into());
        }
        let more = source.buffer().rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        bytes.extend_from_slice(&source.buffer()[..more]);
        source.consume(more);
        self.next_line += ByteSlice::lines(&*bytes).count() as u64;
        Ok(Batch { first_line, bytes })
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

/// An object's fields in order, with values as they were written, so that no number is rounded.
pub struct Record<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Record<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        if line.starts_with(b"[") {
            return Err("an array is not a record; `jq -c '.[]'` puts its items on lines".into());
        }
        let mut parser = serde_json::Deserializer::from_slice(line);
        let record = parser.deserialize_map(Record(Vec::new()));
        record.and_then(|record| parser.end().map(|()| record)).map_err(|error| {
            format!("not a JSON object: {} at byte {}", cause(&error), error.column()).into()
        })
    }

    pub fn string(&self, field: &str) -> Result<String> {
        let found = self.0.iter().rfind(|(name, _)| name == field);
        let (_, value) = found.ok_or_else(|| format!("the record has no field {field:?}"))?;
        serde_json::from_str(value.get())
            .map_err(|error| format!("the field {field:?}: {}", cause(&error)).into())
    }

    /// Writes the record with `field` moved to the end, and stops where its value belongs.
    pub fn write_up_to(&self, field: &str, out: &mut Vec<u8>) -> io::Result<()> {
        out.push(b'{');
        for (name, value) in self.0.iter().filter(|(name, _)| name != field) {
            json::write(out, name)?;
            out.push(b':');
            out.extend_from_slice(value.get().as_bytes());
            out.push(b',');
        }
        json::write(out, field)?;
        out.push(b':');
        Ok(())
    }
}

impl<'a> Visitor<'a> for Record<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{`")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

/// The message without its "line 1", which is not the file's line.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
