//! Cutting JSON Lines into batches.

use std::io::{BufRead, BufReader, Read};

use tagstream::bstr::ByteSlice;

use super::unpack::Source;
use crate::Result;

/// A batch ends with the last whole line in the buffer, so none waits for a slow source.
const BUFFER: usize = 64 * 1024;
/// A record is held whole, so there must be a limit.
const MAX_LINE: usize = 256 << 20;
/// How much of a longer line comes out, to know it by.
const SAMPLE: usize = 1024;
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

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub bytes: &'a [u8],
    /// Whether these are only its first bytes.
    pub is_cut: bool,
}
