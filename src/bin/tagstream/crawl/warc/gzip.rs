//! The gzip members of an archive, each of which is normally one record.
//!
//! Inflating takes longer than most jobs, so it must not be done in order. A member does not say where
//! it ends, but its last four bytes are its unpacked length, and the record's header gives that too. So
//! inflating only the header tells what to search for. Any member for which that fails is read as a stream.
//!
//! <https://www.rfc-editor.org/rfc/rfc1952#section-2.3>

use std::io::{self, ErrorKind, Read};

use flate2::{Decompress, FlushDecompress, Status};
use memchr::memmem;

use super::head::{Head, VERSION};
use crate::crawl::unpack::Source;

const MAGIC: &[u8] = b"\x1F\x8B\x08";
const WINDOW_BITS: u8 = 15;
/// This much of a member has a record's header, unless that is unusually long.
pub const PROBE: usize = 1536;
/// How many members or frames are tried, to tell an archive whose start is damaged.
pub const PROBES: usize = 8;
/// A member with a longer record is read as a stream.
const MAX_LEN: u64 = 4 << 20;
/// The blank lines that end a record.
const RECORD_END: u64 = 4;

pub enum Member {
    Record(Packed),
    /// It is to be read, along with the members after it that start no record.
    Stream,
}

/// Gives each member with its offset.
pub struct Members {
    packed: Source,
    /// For the member that is being read as a stream, and where that starts.
    inflater: Option<(Decompress, u64)>,
    is_after_damage: bool,
}

impl Members {
    pub fn new(packed: Source) -> Self {
        Self { packed, inflater: None, is_after_damage: false }
    }

    pub fn has_more_at_hand(&mut self) -> bool {
        self.packed.peek(0).len() >= PROBE
    }

    /// Takes the member that starts here, if it is just one record.
    fn take_record(&mut self) -> Option<Packed> {
        let (inflater, record, has_ended) = inflate_start(self.packed.peek(PROBE), PROBE);
        let head = Head::parse(&record).ok()??;
        let len = Some(head.record_len()).filter(|&len| len <= MAX_LEN)? + RECORD_END;
        let read = inflater.total_in() as usize;
        let (packed_len, rest) = if has_ended {
            (record.len() as u64 == len).then_some((read, None))?
        } else {
            let packed_len = self.measure(len)?;
            let rest = self.packed.peek(packed_len).get(read..packed_len)?.to_vec();
            (packed_len, Some((Box::new(inflater), rest)))
        };
        self.packed.skip(packed_len as u64);
        Some(Packed { record, len: len as usize, rest })
    }

    /// The length of the member that starts here, if it unpacks to `len` bytes.
    fn measure(&mut self, len: u64) -> Option<usize> {
        let (trailer, max_packed) = ((len as u32).to_le_bytes(), 2 * len as usize + PROBE);
        let mut from = MAGIC.len();
        while from < max_packed {
            let ahead = self.packed.peek(from + MAGIC.len());
            if ahead.len() < from + MAGIC.len() {
                return ahead.ends_with(&trailer).then_some(ahead.len());
            }
            let Some(found) = memmem::find(&ahead[from..], MAGIC).map(|at| from + at) else {
                from = ahead.len() + 1 - MAGIC.len();
                continue;
            };
            if ahead[..found].ends_with(&trailer) {
                return Some(found);
            } else if starts_record(&self.packed.peek(found + PROBE)[found..]) {
                return None;
            }
            from = found + 1;
        }
        None
    }

    fn start_stream(&mut self) {
        self.inflater = Some((Decompress::new_gzip(WINDOW_BITS), self.packed.offset()));
    }

    /// Whether another member follows. Tapes and some writers pad a file with zeros.
    fn has_member(&mut self) -> bool {
        while self.packed.starts_with(b"\0") {
            self.packed.skip(1);
        }
        !self.packed.peek(1).is_empty() || self.packed.error.is_some()
    }
}

impl Iterator for Members {
    type Item = (u64, Member);

    fn next(&mut self) -> Option<(u64, Member)> {
        if std::mem::take(&mut self.is_after_damage) {
            while self.packed.skip_to(MAGIC, u64::MAX) && !starts_record(self.packed.peek(PROBE)) {
                self.packed.skip(1);
            }
        }
        let offset = self.has_member().then(|| self.packed.offset())?;
        let Some(record) = self.take_record() else {
            self.start_stream();
            return Some((offset, Member::Stream));
        };
        Some((offset, Member::Record(record)))
    }
}

/// It ends before the next member that starts a record.
impl Read for Members {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some((inflater, start)) = &mut self.inflater {
            let (read, written) = (inflater.total_in(), inflater.total_out());
            let status = inflater.decompress(self.packed.peek(1), room, FlushDecompress::None);
            let (read, written) = (inflater.total_in() - read, inflater.total_out() - written);
            self.packed.skip(read);
            let error = match status {
                Ok(Status::StreamEnd) => {
                    self.inflater = None;
                    if self.has_member()
                        && self.packed.starts_with(MAGIC)
                        && !starts_record(self.packed.peek(PROBE))
                    {
                        self.start_stream();
                    }
                    None
                }
                Ok(_) if read + written > 0 => None,
                Ok(_) => Some((
                    self.packed.error.take().unwrap_or(ErrorKind::UnexpectedEof.into()),
                    *start,
                )),
                // What came before the error is given first, and the next call meets it again.
                Err(_) if written > 0 => None,
                Err(error) => Some((io::Error::new(ErrorKind::InvalidData, error), *start)),
            };
            if let Some((error, start)) = error {
                // A member that was cut short has been read into the next one.
                self.packed.return_after(start);
                (self.inflater, self.is_after_damage) = (None, true);
                return Err(error);
            } else if written > 0 {
                return Ok(written as usize);
            }
        }
        Ok(0)
    }
}

/// Whether any of the first members in `packed` starts a record.
pub fn has_record(packed: &[u8]) -> bool {
    memmem::find_iter(packed, MAGIC).take(PROBES).any(|at| starts_record(&packed[at..]))
}

/// Whether a member starts here, and a record with it.
fn starts_record(packed: &[u8]) -> bool {
    inflate_start(packed, VERSION.len()).1 == VERSION
}

/// The first `len` bytes of a member, the inflater that can go on from there, and whether there is no more.
fn inflate_start(packed: &[u8], len: usize) -> (Decompress, Vec<u8>, bool) {
    let (packed, mut start) = (&packed[..packed.len().min(PROBE)], vec![0; len]);
    let mut inflater = Decompress::new_gzip(WINDOW_BITS);
    // Damage further on is for whoever inflates the rest to report.
    let status = inflater.decompress(packed, &mut start, FlushDecompress::None);
    start.truncate(inflater.total_out() as usize);
    (inflater, start, matches!(status, Ok(Status::StreamEnd)))
}

/// A member that is one record, of which at least the header has been inflated.
pub struct Packed {
    record: Vec<u8>,
    /// How long the record should be.
    len: usize,
    rest: Option<(Box<Decompress>, Vec<u8>)>,
}

impl Packed {
    /// About how much memory it takes, with an inflater's window.
    pub fn size(&self) -> usize {
        self.record.len()
            + self.rest.as_ref().map_or(0, |(_, rest)| rest.len() + (1 << WINDOW_BITS))
    }

    pub fn inflate(&mut self) -> Result<&[u8], String> {
        let Some((mut inflater, rest)) = self.rest.take() else { return Ok(&self.record) };
        let end = inflater.total_in() + rest.len() as u64;
        self.record.reserve_exact(self.len.saturating_sub(self.record.len()));
        match inflater.decompress_vec(&rest, &mut self.record, FlushDecompress::Finish) {
            Ok(Status::StreamEnd) if inflater.total_in() == end => Ok(&self.record),
            Ok(_) => Err("its gzip member is damaged".into()),
            Err(error) => Err(format!("its gzip member is damaged: {error}")),
        }
    }
}
