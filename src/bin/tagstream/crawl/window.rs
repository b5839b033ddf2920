//! A reader that can look far ahead, and step a little way back.

use std::io::{self, BufRead, ErrorKind, Read};

const READ: usize = 64 * 1024;
/// How much of what has been passed is kept.
const LOOK_BACK: usize = 256 * 1024;

/// The bytes around the place that has been reached in `source`. An error ends them, and is kept.
pub struct Window<R> {
    pub source: R,
    /// How much room is made for a read.
    step: usize,
    bytes: Vec<u8>,
    at: usize,
    end: usize,
    /// How many bytes have been dropped from the start.
    dropped: u64,
    /// How many bytes it has gone back over, in all.
    returned: u64,
    has_ended: bool,
    pub error: Option<io::Error>,
    first_error: Option<io::Error>,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        Self::with_len(source, None)
    }

    /// For a source that may be known to be short. Room must be zeroed, which a tiny file would notice.
    pub fn with_len(source: R, len: Option<u64>) -> Self {
        Self {
            source,
            step: len.map_or(READ, |len| len.clamp(4096, READ as u64) as usize),
            bytes: Vec::new(),
            at: 0,
            end: 0,
            dropped: 0,
            returned: 0,
            has_ended: false,
            error: None,
            first_error: None,
        }
    }

    pub fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// All that has been read ahead, which is at least `len` bytes unless the source has ended.
    pub fn peek(&mut self, len: usize) -> &[u8] {
        while self.end - self.at < len && !self.has_ended {
            self.make_room();
            match self.source.read(&mut self.bytes[self.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.has_ended, self.error) = (true, Some(error)),
            }
        }
        &self.bytes[self.at..self.end]
    }

    /// Reads on only while the input could still start with `prefix`, which keeps a slow pipe moving.
    pub fn starts_with(&mut self, prefix: &[u8]) -> bool {
        (1..=prefix.len()).all(|len| self.peek(len).starts_with(&prefix[..len]))
    }

    fn make_room(&mut self) {
        let spent = self.at.saturating_sub(LOOK_BACK);
        // Moving far less than is freed keeps the time linear, and small.
        if spent / 3 > self.end - spent {
            self.bytes.copy_within(spent..self.end, 0);
            (self.at, self.end) = (self.at - spent, self.end - spent);
            self.dropped += spent as u64;
        }
        if self.bytes.len() < self.end + self.step / 2 {
            self.bytes.resize(self.end + self.step, 0);
        }
    }

    /// Passes `len` bytes, and returns whether there were so many.
    pub fn skip(&mut self, mut len: u64) -> bool {
        while len > 0 && !self.peek(1).is_empty() {
            let step = len.min((self.end - self.at) as u64);
            (self.at, len) = (self.at + step as usize, len - step);
        }
        len == 0
    }

    /// Passes all before the next `needle` but not the offset `end`, and returns whether one starts before that.
    pub fn skip_to(&mut self, needle: &[u8], end: u64) -> bool {
        loop {
            let room = usize::try_from(end.saturating_sub(self.offset())).unwrap_or(usize::MAX);
            let ahead = self.peek(needle.len());
            let ahead = &ahead[..ahead.len().min(room.saturating_add(needle.len() - 1))];
            let (found, len) = (memchr::memmem::find(ahead, needle), ahead.len());
            if found.is_some() || len < needle.len() {
                self.at += found.unwrap_or(len.min(room));
                return found.is_some();
            }
            self.at += len + 1 - needle.len();
        }
    }

    /// Goes back to just after the `start` of damaged data, which may have been read into what follows it.
    /// It goes no further back than is kept, and in all only a few times as far as it has come.
    pub fn return_after(&mut self, start: u64) {
        self.skip(u64::from(self.offset() == start));
        let allowed = (4 * (self.offset() + LOOK_BACK as u64)).saturating_sub(self.returned);
        let len = self.offset().saturating_sub(start + 1).min(allowed).min(self.at as u64);
        (self.at, self.returned) = (self.at - len as usize, self.returned + len);
    }

    /// Has the next `read` fail with `error`, before it gives what has been read ahead.
    pub fn fail_first(&mut self, error: Option<io::Error>) {
        self.first_error = error;
    }

    /// Reads on after the source has said that it has no more.
    pub fn resume(&mut self) {
        self.has_ended = false;
    }
}

impl<R: Read> Read for Window<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.first_error.take().map_or(Ok(()), Err)?;
        if self.at == self.end && !self.has_ended {
            let len = self.source.read(room)?;
            (self.dropped, self.at, self.end) = (self.offset() + len as u64, 0, 0);
            return Ok(len);
        }
        let len = self.fill_buf()?.read(room)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R: Read> BufRead for Window<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.peek(1).is_empty() {
            self.error.take().map_or(Ok(()), Err)?;
        }
        Ok(self.peek(0))
    }

    fn consume(&mut self, len: usize) {
        self.at += len;
    }
}
