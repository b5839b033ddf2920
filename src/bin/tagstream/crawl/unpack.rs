//! Reading compressed input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::window::Window;
use super::zstandard::Frames;

pub type Source = Window<Box<dyn Read + Send>>;

const EXTENSIONS: [&str; 5] = ["gz", "zst", "zstd", "xz", "bz2"];

/// `path` as it would be called when unpacked, if its name says that it is compressed.
pub fn unpacked_path(path: &Path) -> Option<PathBuf> {
    let extension = path.extension()?;
    EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)).then(|| path.with_extension(""))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Gzip,
    Zstandard,
    Xz,
    Bzip2,
}

impl Compression {
    /// What `source` is compressed with, going by its first bytes.
    pub fn of(source: &mut Source) -> Option<Self> {
        // No format starts as a page does, so a slow pipe is not kept waiting for more.
        source.peek(1).first().filter(|byte| !b"<{ \t\r\n".contains(byte))?;
        let len = if source.starts_with(b"BZh") { 7 } else { 5 };
        match source.peek(len) {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            // A frame, or one that is to be skipped.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Some(Self::Zstandard)
            }
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Some(Self::Xz),
            // Text may start with `BZh`. A block or the end comes after the level.
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] | [b'B', b'Z', b'h', _, 0x17, ..] => {
                Some(Self::Bzip2)
            }
            _ => None,
        }
    }

    /// Reads every stream in `source`, and not only the first.
    pub fn unpack(self, source: Source) -> io::Result<Source> {
        let decoder: Box<dyn Read + Send> = match self {
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(source)),
            Self::Zstandard => Box::new(Frames::new(source)?),
            Self::Xz => Box::new(liblzma::bufread::XzDecoder::new_multi_decoder(source)),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(source)),
        };
        Ok(Window::new(Box::new(Unpacking(decoder))))
    }
}

/// A decoder, whose errors such as "unexpected end of file" do not say by themselves what they are about.
struct Unpacking(Box<dyn Read + Send>);

impl Read for Unpacking {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.read(room).map_err(|error| {
            let message = match error.to_string() {
                cause if cause.contains("too much memory") => {
                    "the compressed data needs over 128 MiB to unpack; pipe it through `zstd -dc --long=31`".into()
                }
                cause => format!("the compressed data is cut off or damaged: {cause}"),
            };
            io::Error::new(error.kind(), message)
        })
    }
}

/// What is being unpacked into one page, which fails once that is over `limit`.
pub struct Limited<R> {
    source: R,
    len: u64,
    limit: u64,
}

impl<R> Limited<R> {
    pub fn new(source: R, limit: u64) -> Self {
        Self { source, len: 0, limit }
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(room)?;
        self.len += len as u64;
        if self.len > self.limit { Err(too_large(self.limit)) } else { Ok(len) }
    }
}

pub fn too_large(limit: u64) -> io::Error {
    let message =
        format!("the page unpacks past the limit of {limit} bytes; --max-unpacked raises it");
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
