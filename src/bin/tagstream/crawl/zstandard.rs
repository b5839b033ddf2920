//! Zstandard's frames, with the dictionary that a WARC archive may give for them, and going on after damage.
//!
//! <https://www.rfc-editor.org/rfc/rfc8878#name-frames>,
//! <https://iipc.github.io/warc-specifications/specifications/warc-zstd/>

use std::io::{self, ErrorKind, Read};

use zstd::stream::raw::{Decoder, Operation};

use super::window::Window;

pub const MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
/// That of the skippable frame which holds a dictionary.
const DICTIONARY: &[u8] = b"\x5D\x2A\x4D\x18";
/// Readers of archives must take 8 MiB.
const MAX_DICTIONARY: usize = 32 << 20;

/// Where in `bytes` frames seem to start.
pub fn starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(bytes, MAGIC)
}

/// After an error, it reads on from the next frame.
pub struct Frames<R> {
    packed: Window<R>,
    decoder: Decoder<'static>,
    /// Where the frame starts that is being read.
    start: Option<u64>,
    /// Whether any of that frame has been given.
    has_output: bool,
}

impl<R: Read> Frames<R> {
    pub fn new(packed: Window<R>) -> io::Result<Self> {
        Ok(Self { packed, decoder: Decoder::new()?, start: None, has_output: false })
    }

    /// Takes the dictionary in the frame that starts here. The decoder will skip that frame.
    fn load_dictionary(&mut self) -> io::Result<()> {
        let [_, _, _, _, a, b, c, d, ..] = *self.packed.peek(8) else { return Ok(()) };
        let len = u32::from_le_bytes([a, b, c, d]) as usize;
        let too_long = || io::Error::other("its dictionary is over the limit of 32 MiB");
        let end = 8 + Some(len).filter(|&len| len <= MAX_DICTIONARY).ok_or_else(too_long)?;
        let stored = self.packed.peek(end).get(8..end).ok_or(ErrorKind::UnexpectedEof)?;
        let mut unpacked = Vec::new();
        if stored.starts_with(MAGIC) {
            let limit = MAX_DICTIONARY as u64 + 1;
            zstd::Decoder::with_buffer(stored)?.take(limit).read_to_end(&mut unpacked)?;
        }
        self.decoder = match unpacked.len() {
            0 => Decoder::with_dictionary(stored)?,
            1..=MAX_DICTIONARY => Decoder::with_dictionary(&unpacked)?,
            _ => return Err(too_long()),
        };
        Ok(())
    }

    fn read_frames(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.start.is_none() {
                if self.packed.peek(1).is_empty() {
                    return self.packed.error.take().map_or(Ok(0), Err);
                }
                (self.start, self.has_output) = (Some(self.packed.offset()), false);
                if self.packed.starts_with(DICTIONARY) {
                    self.load_dictionary()?;
                }
            }
            let status = self.decoder.run_on_buffers(self.packed.peek(1), room)?;
            self.packed.skip(status.bytes_read as u64);
            self.start.take_if(|_| status.remaining == 0);
            if status.bytes_written > 0 {
                self.has_output = self.start.is_some();
                return Ok(status.bytes_written);
            } else if status.bytes_read == 0 && self.start.is_some() {
                return Err(self.packed.error.take().unwrap_or(ErrorKind::UnexpectedEof.into()));
            }
        }
    }
}

/// An error has the kind `UnexpectedEof` unless it puts in doubt what has been read.
impl<R: Read> Read for Frames<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.read_frames(room).or_else(|error| {
            if let Some(start) = self.start.take() {
                // A frame that was cut short has been read into the next one.
                self.packed.return_after(start);
                self.packed.skip_to(MAGIC, u64::MAX);
                self.decoder.reinit()?;
            }
            let kind = if self.has_output { error.kind() } else { ErrorKind::UnexpectedEof };
            Err(io::Error::new(kind, error))
        })
    }
}
