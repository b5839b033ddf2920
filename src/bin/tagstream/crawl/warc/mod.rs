//! Cutting a WARC archive into its records, and going on after one that is damaged.
//!
//! Only this is done in order. Inflating a record, and making a page of it, is left to the job that takes it.
//!
//! <https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/>

mod coding;
mod digest;
mod gzip;
mod head;
mod record;
mod response;

use std::io::{self, ErrorKind, Read};

use tagstream::bstr::ByteSlice;

pub use record::Record;
pub use response::Capture;

use super::unpack::{self, Compression, Source};
use super::window::Window;
use super::{mail, sniff, zstandard};
use gzip::{Member, Members, PROBES};
use head::{FIRST_LINE, Head, Header, MAX_HEAD, VERSION, first_lines, is_first_line};
use record::{Offset, Stored};

/// A longer record is held only if it is a page.
const MAX_SMALL: u64 = 4 << 20;
/// This much of a longer one shows whether it is.
const SAMPLE: usize = 64 * 1024;
/// How far ahead the end of a long record is looked for, once another seems to start inside it.
const MAX_DOUBT: u64 = 64 << 20;
/// A task is this many bytes of records, or as many as have come.
const BATCH: usize = 256 * 1024;

const CUT_OFF: &str = "it is cut off, before the end that its header gives";
const WRONG_END: &str = "it does not end where its Content-Length says";

enum Stream {
    Plain(Source),
    /// In another format than gzip.
    Unpacked(Source, Compression),
    Gzip(Members),
}

impl Read for Stream {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) | Self::Unpacked(source, _) => source.read(room),
            Self::Gzip(members) => members.read(room),
        }
    }
}

/// Batches of records, in order.
pub struct Archive {
    stream: Window<Stream>,
    max_unpacked: u64,
    /// The end of the last record that had swallowed others.
    searched: u64,
    /// Where the gzip member starts that is being read as a stream: in `stream`, and in the file.
    member: Option<(u64, u64)>,
}

impl Archive {
    /// Whether `source`, which has been unpacked from any `compression`, is an archive. If its first record
    /// is damaged, what else has come tells.
    pub fn is_in(source: &mut Source, compression: Option<Compression>) -> bool {
        if source.starts_with(b"WARC/1.") || source.starts_with(b"WARC/0.") {
            return true;
        }
        if compression == Some(Compression::Zstandard)
            && source.peek(1).is_empty()
            && source.error.is_some()
        {
            // The next frame stays unread unless it is a record, and then the loss is reported as damage.
            let error = source.error.take();
            source.resume();
            let is_record = source.starts_with(VERSION);
            source.fail_first(error);
            return is_record;
        }
        let start = source.peek(0);
        let has = |field| start.contains_str(field);
        !sniff::is_markup(start)
            && !start.starts_with(b"{")
            && sniff::advice(start).is_none()
            && has("\nWARC-Type: ")
            && has("\nContent-Length: ")
            && !mail::is_at_start(source)
    }

    /// The same for gzip, where each record is a member.
    pub fn is_in_gzip(source: &mut Source) -> bool {
        gzip::has_record(source.peek(gzip::PROBE))
    }

    /// What an archive is compressed with, if its first bytes no longer say so but a later record does.
    pub fn compression_after_damage(source: &mut Source) -> Option<Compression> {
        let start = source.peek(0);
        if sniff::is_markup(start) || start.starts_with(VERSION) {
            return None;
        }
        let starts_record = |at| {
            let mut first = [0; VERSION.len()];
            let frame = zstd::Decoder::with_buffer(&start[at..]);
            frame.and_then(|mut it| it.read_exact(&mut first)).is_ok() && first == VERSION
        };
        let is_zstandard = || zstandard::starts(start).take(PROBES).any(starts_record);
        gzip::has_record(start)
            .then_some(Compression::Gzip)
            .or_else(|| is_zstandard().then_some(Compression::Zstandard))
    }

    pub fn of_gzip(source: Source, max_unpacked: u64) -> Self {
        let stream = Window::new(Stream::Gzip(Members::new(source)));
        Self { stream, max_unpacked, searched: 0, member: None }
    }

    /// `source` has been unpacked from any `compression`.
    pub fn new(source: Source, compression: Option<Compression>, max_unpacked: u64) -> Self {
        let stream = match compression {
            Some(compression) => Stream::Unpacked(source, compression),
            None => Stream::Plain(source),
        };
        Self { stream: Window::new(stream), max_unpacked, searched: 0, member: None }
    }

    fn next_record(&mut self) -> Option<Record> {
        loop {
            while self.stream.peek(1).first().is_some_and(|byte| b"\r\n\0".contains(byte)) {
                self.stream.skip(1);
            }
            let offset = self.offset();
            if !self.stream.peek(1).is_empty() {
                let stored = self.cut().unwrap_or_else(|cause| self.recover(cause));
                return Some(Record { offset, stored });
            }
            if let Some(damage) = self.take_error() {
                return Some(Record { offset, stored: damage });
            }
            let unpacked = self.stream.offset();
            let Stream::Gzip(members) = &mut self.stream.source else { return None };
            match members.next()? {
                (start, Member::Record(packed)) => {
                    return Some(Record {
                        offset: Offset::InFile(start),
                        stored: Stored::Packed(packed),
                    });
                }
                (start, Member::Stream) => {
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
            (_, Some((_, start)), _) => Offset::InFile(start),
            (_, None, offset) => Offset::Unpacked(offset),
        }
    }

    /// Takes the record that starts here. If it is damaged, this stops before any record after it.
    fn cut(&mut self) -> Result<Stored, &'static str> {
        let (head_len, len) = self.measure().inspect_err(|_| self.pass_header())?;
        if len > MAX_SMALL {
            let sample = self.stream.peek(head_len + SAMPLE);
            let sample = &sample[..sample.len().min(head_len + SAMPLE)];
            let head = Head::parse(sample)?.ok_or(CUT_OFF)?;
            let is_page = matches!(Capture::of(&head, head.block(sample)), Ok(Some(_)));
            if !is_page || head.block_len > self.max_unpacked {
                let (url, error) =
                    (head.url().unwrap_or_default(), unpack::too_large(self.max_unpacked));
                self.pass_long(len)?;
                return Ok(if is_page {
                    Stored::Damaged(format!("{url}: {error}"))
                } else {
                    Stored::Skipped
                });
            }
        }
        let len = usize::try_from(len).unwrap_or(usize::MAX);
        self.check_end(len).inspect_err(|_| self.pass_header())?;
        let bytes = self.stream.peek(len)[..len].to_vec();
        self.stream.skip(len as u64);
        // The checksums of xz and Zstandard are optional.
        let is_checked = !matches!(
            self.stream.source,
            Stream::Plain(_) | Stream::Unpacked(_, Compression::Xz | Compression::Zstandard)
        );
        Ok(Stored::Whole { bytes, is_checked })
    }

    /// The lengths of the header that starts here, and of its record.
    fn measure(&mut self) -> Result<(usize, u64), &'static str> {
        let mut wanted = 1;
        loop {
            let ahead = self.stream.peek(wanted);
            match Head::parse(ahead)? {
                Some(head) => return Ok((head.header.len, head.record_len())),
                None if ahead.len() < wanted => return Err(CUT_OFF),
                None if ahead.len() >= MAX_HEAD => return Err("its header has no end"),
                None => wanted = 2 * ahead.len(),
            }
        }
    }

    /// Passes the start of a damaged record. Of the records that seem to start in its header, only the
    /// last can be whole. Trying each would take quadratic time.
    fn pass_header(&mut self) {
        let ahead = self.stream.peek(0);
        let len = match ahead.starts_with(VERSION) {
            true => Header::parse(ahead).map_or(ahead.len().min(MAX_HEAD), |header| header.len),
            false => 0,
        };
        let last = first_lines(&ahead[..len]).last().unwrap_or(0);
        self.stream.skip(last.max(1) as u64);
    }

    /// Passes a record of `len` bytes without holding it. One that was cut off has the next records
    /// where its own bytes should be, and so does one that holds an archive. Its end tells them apart.
    fn pass_long(&mut self, len: u64) -> Result<(), &'static str> {
        let end = self.stream.offset().saturating_add(len);
        self.pass_header();
        if !self.skip_to_record(end) {
            return if self.stream.offset() < end { Err(CUT_OFF) } else { self.check_end(0) };
        }
        let rest = Some(end - self.stream.offset()).filter(|&rest| rest <= MAX_DOUBT);
        let rest = rest.ok_or("other records start long before the end that its header gives")?;
        self.check_end(rest as usize).map(|()| _ = self.stream.skip(rest))
    }

    /// Checks that a record ends `len` bytes ahead.
    fn check_end(&mut self, len: usize) -> Result<(), &'static str> {
        /// Room for the blank lines, and for what follows them.
        const AFTER: usize = 14;
        // False starts that all claim one end would each have the same bytes searched.
        let is_fresh = self.stream.offset() >= self.searched;
        // Looking past a member's end is what checks its sum.
        let ahead = self.stream.peek(len.saturating_add(AFTER));
        let (record, after) = ahead.split_at_checked(len).ok_or(CUT_OFF)?;
        let next = after[..after.len().min(AFTER)].trim_ascii_start();
        let is_last = next.is_empty();
        // The next record may be the damaged one, unless this one has swallowed it.
        let is_own_end = || after.starts_with(b"\r\n\r\n") && first_lines(record).all(|at| at == 0);
        // An archive in a record would have the blank lines after its last record too.
        let ends_with_it = |at: usize| {
            let inner = Head::parse(&record[at..]).ok().flatten();
            at > 0 && inner.is_some_and(|inner| inner.record_len() == (len - at) as u64)
        };
        let has_swallowed = || is_fresh && first_lines(record).last().is_some_and(ends_with_it);
        if !(is_last || next.starts_with(VERSION) || is_own_end()) {
            return Err(WRONG_END);
        } else if has_swallowed() {
            self.searched = self.stream.offset() + len as u64;
            return Err(WRONG_END);
        }
        let is_unchecked = |error: &io::Error| error.kind() != ErrorKind::UnexpectedEof;
        if is_last && self.stream.error.as_ref().is_some_and(is_unchecked) {
            return Err(CUT_OFF);
        }
        Ok(())
    }

    /// Passes all before the next record, but not `end`. Returns whether one starts before that.
    fn skip_to_record(&mut self, end: u64) -> bool {
        while self.stream.skip_to(VERSION, end) {
            if is_first_line(self.stream.peek(FIRST_LINE)) {
                return true;
            }
            self.stream.skip(1);
        }
        false
    }

    /// Goes on at the next record after a damaged one.
    fn recover(&mut self, cause: &str) -> Stored {
        let error = if self.skip_to_record(u64::MAX) { None } else { self.take_error() };
        error.unwrap_or(Stored::Damaged(cause.into()))
    }

    /// The error that has ended the stream. Only gzip's members and Zstandard's frames go on after one.
    fn take_error(&mut self) -> Option<Stored> {
        let error = self.stream.error.take()?;
        let cause = match &mut self.stream.source {
            Stream::Gzip(_) if error.kind() == ErrorKind::UnexpectedEof => {
                "the compressed data is cut off here".into()
            }
            Stream::Gzip(_) => format!(
                "the data cannot be read from here to the next gzip member, if any: {error}"
            ),
            Stream::Unpacked(frames, Compression::Zstandard) => {
                frames.resume();
                self.stream.resume();
                error.to_string()
            }
            _ => format!("{error}; nothing after this can be read"),
        };
        Some(Stored::Damaged(cause))
    }

    /// Whether more can be taken without waiting for a slow source.
    fn has_more_at_hand(&mut self) -> bool {
        if let Stream::Gzip(members) = &mut self.stream.source
            && members.has_more_at_hand()
        {
            return true;
        }
        self.stream.peek(0).len() > 2 * FIRST_LINE
    }
}

impl Iterator for Archive {
    type Item = Vec<Record>;

    fn next(&mut self) -> Option<Vec<Record>> {
        let (mut batch, mut len) = (Vec::new(), 0);
        while len < BATCH && (batch.is_empty() || self.has_more_at_hand()) {
            let Some(record) = self.next_record() else { break };
            len += record.size();
            batch.push(record);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }
}
