//! Cutting a WARC archive into its records, and going on after one that is damaged.
//!
//! Only this is done in order. Inflating a record, and making a page of it, is left to the job that takes it.
//!
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/>

mod gzip;
mod head;
mod response;

use std::fmt;
use std::io::{self, ErrorKind, Read};

pub use response::Capture;

use super::unpack::{self, Source};
use super::window::Window;
use crate::Result;
use gzip::{Member, Members};
use head::{Head, MAX_HEAD, VERSION};

/// A longer record is held only if it is a page.
const MAX_SMALL: usize = 4 << 20;
/// This much of a longer one shows whether it is.
const SAMPLE: usize = 64 * 1024;
/// A task is this many bytes of records, or as many as have come.
const BATCH: usize = 64 * 1024;

/// Where a record starts.
#[derive(Clone, Copy)]
pub enum Offset {
    /// In the file, as an index of the archive would say.
    InFile(u64),
    Unpacked(u64),
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InFile(offset) => write!(f, "record at byte {offset}"),
            Self::Unpacked(offset) => write!(f, "record at byte {offset} of the unpacked data"),
        }
    }
}

pub struct Record {
    pub offset: Offset,
    stored: Stored,
}

enum Stored {
    Whole(Vec<u8>),
    /// A gzip member, and how long the record in it is.
    Packed(Vec<u8>, usize),
    /// A long record that is no page.
    Skipped,
    Damaged(String),
}

impl Record {
    /// The page that it holds, if it holds one.
    pub fn into_capture(self) -> Result<Option<Capture>> {
        match self.stored {
            Stored::Whole(bytes) => Capture::of(bytes),
            Stored::Packed(member, len) => Capture::of(gzip::inflate(&member, len)?),
            Stored::Skipped => Ok(None),
            Stored::Damaged(cause) => Err(cause.into()),
        }
    }
}

enum Stream {
    Plain(Source),
    /// In another format than gzip.
    Unpacked(Source),
    Gzip(Members),
}

impl Read for Stream {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) | Self::Unpacked(source) => source.read(room),
            Self::Gzip(members) => members.read(room),
        }
    }
}

/// Batches of records, in order.
pub struct Archive {
    stream: Window<Stream>,
    max_unpacked: u64,
    /// Where the gzip member starts that is being read as a stream: in `stream`, and in the file.
    member: Option<(u64, u64)>,
}

impl Archive {
    pub fn is_at_start(source: &mut Source) -> bool {
        source.starts_with(VERSION) || source.starts_with(b"WARC/0.")
    }

    pub fn is_at_gzip_start(source: &mut Source) -> bool {
        gzip::starts_record(source.peek(gzip::PROBE))
    }

    pub fn of_gzip(source: Source, max_unpacked: u64) -> Self {
        Self { stream: Window::new(Stream::Gzip(Members::new(source))), max_unpacked, member: None }
    }

    pub fn new(source: Source, is_unpacked: bool, max_unpacked: u64) -> Self {
        let stream = if is_unpacked { Stream::Unpacked(source) } else { Stream::Plain(source) };
        Self { stream: Window::new(stream), max_unpacked, member: None }
    }

    fn next_record(&mut self) -> Option<Record> {
        loop {
            while self.stream.peek(1).first().is_some_and(|byte| b"\r\n\0".contains(byte)) {
                self.stream.skip(1);
            }
            let offset = self.offset();
            if !self.stream.peek(1).is_empty() {
                let stored = self.cut().unwrap_or_else(|cause| self.recover(&cause));
                return Some(Record { offset, stored });
            }
            if let Some(error) = self.stream.error.take() {
                return Some(Record { offset, stored: Stored::Damaged(explain(&error)) });
            }
            let unpacked = self.stream.offset();
            let Stream::Gzip(members) = &mut self.stream.source else { return None };
            let (start, member) = members.next()?;
            match member {
                Member::Record(bytes, len) => {
                    return Some(Record {
                        offset: Offset::InFile(start),
                        stored: Stored::Packed(bytes, len),
                    });
                }
                Member::Stream => {
                    self.member = Some((unpacked, start));
                    self.stream.resume();
                }
            }
        }
    }

    fn offset(&self) -> Offset {
        match (&self.stream.source, self.member, self.stream.offset()) {
            (Stream::Plain(_), _, offset) => Offset::InFile(offset),
            (_, Some((start, 0)), offset) if offset > start => Offset::Unpacked(offset),
            (_, Some((_, stored)), _) => Offset::InFile(stored),
            (_, None, offset) => Offset::Unpacked(offset),
        }
    }

    /// Takes the record that starts here. If it is damaged, nothing of it is passed unless it is long.
    fn cut(&mut self) -> Result<Stored, String> {
        let head = self.head()?;
        let len = head.record_len();
        if len > MAX_SMALL as u64 {
            let sample = self.stream.peek(head.len + SAMPLE);
            let sample = sample[..sample.len().min(head.len + SAMPLE)].to_vec();
            let is_page = matches!(Capture::of(sample), Ok(Some(_)));
            if !is_page || head.block_len > self.max_unpacked {
                self.stream.skip(len).then_some(()).ok_or(CUT_OFF)?;
                self.check_end(0)?;
                let refusal = || {
                    format!(
                        "{}: {}",
                        head.url().unwrap_or_default(),
                        unpack::too_large(self.max_unpacked)
                    )
                };
                return Ok(if is_page { Stored::Damaged(refusal()) } else { Stored::Skipped });
            }
        }
        let len = usize::try_from(len).map_err(|error| error.to_string())?;
        self.check_end(len)?;
        let bytes = self.stream.peek(len)[..len].to_vec();
        self.stream.skip(len as u64);
        Ok(Stored::Whole(bytes))
    }

    fn head(&mut self) -> Result<Head, String> {
        let mut wanted = 1;
        loop {
            let ahead = self.stream.peek(wanted);
            match Head::parse(ahead)? {
                Some(head) => return Ok(head),
                None if ahead.len() < wanted => return Err(CUT_OFF.into()),
                None if ahead.len() >= MAX_HEAD => return Err("its header has no end".into()),
                None => wanted = 2 * ahead.len(),
            }
        }
    }

    /// Checks that a record ends `len` bytes ahead.
    fn check_end(&mut self, len: usize) -> Result<(), String> {
        // Looking past a member's end is what checks its sum.
        let ahead = self.stream.peek(len.saturating_add(2 * VERSION.len()));
        let after = ahead.get(len..).ok_or(CUT_OFF)?;
        let next = after[..after.len().min(2 * VERSION.len())].trim_ascii_start();
        let is_last = next.is_empty();
        if !(is_last || next.starts_with(b"WARC/") || after.starts_with(b"\r\n\r\n")) {
            return Err("it does not end where its Content-Length says".into());
        }
        let is_unchecked = |error: &io::Error| error.kind() != ErrorKind::UnexpectedEof;
        if is_last && self.stream.error.as_ref().is_some_and(is_unchecked) {
            return Err(CUT_OFF.into());
        }
        Ok(())
    }

    /// Goes on at the next record after a damaged one.
    fn recover(&mut self, cause: &str) -> Stored {
        self.stream.skip(1);
        let error = if self.stream.skip_to(VERSION) { None } else { self.stream.error.take() };
        Stored::Damaged(error.map_or(cause.into(), |error| explain(&error)))
    }

    /// Whether more can be taken without waiting for a slow source.
    fn has_more_at_hand(&mut self) -> bool {
        if let Stream::Gzip(members) = &mut self.stream.source
            && members.has_more_at_hand()
        {
            return true;
        }
        self.stream.peek(0).len() > 4 * VERSION.len()
    }
}

const CUT_OFF: &str = "it is cut off, before the end that its header gives";

fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::UnexpectedEof => "the compressed data is cut off here".into(),
        _ => format!("the data cannot be read from here to the next gzip member, if any: {error}"),
    }
}

impl Iterator for Archive {
    type Item = Vec<Record>;

    fn next(&mut self) -> Option<Vec<Record>> {
        let (mut batch, mut len) = (Vec::new(), 0);
        while len < BATCH && (batch.is_empty() || self.has_more_at_hand()) {
            let Some(record) = self.next_record() else { break };
            len += match &record.stored {
                Stored::Whole(bytes) | Stored::Packed(bytes, _) => bytes.len(),
                Stored::Skipped | Stored::Damaged(_) => size_of::<Record>(),
            };
            batch.push(record);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}
