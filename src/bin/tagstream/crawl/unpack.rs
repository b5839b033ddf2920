//! Reading compressed input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use niffler::send::compression::Format;

use super::window::Window;
use crate::Result;

pub type Source = Window<Box<dyn Read + Send>>;

const EXTENSIONS: [&str; 5] = ["gz", "zst", "zstd", "xz", "bz2"];

/// `path` as it would be called when unpacked, if its name says that it is compressed.
pub fn unpacked_path(path: &Path) -> Option<PathBuf> {
    let extension = path.extension()?;
    EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)).then(|| path.with_extension(""))
}

/// What `source` is compressed with, going by its first bytes.
pub fn format(source: &mut Source) -> Format {
    // No format starts as a page does, so a slow pipe is not kept waiting for more.
    if source.peek(1).first().is_none_or(|byte| b"<{ \t\r\n".contains(byte)) {
        return Format::No;
    }
    match niffler::send::sniff(Box::new(source.peek(5))).map_or(Format::No, |(_, format)| format) {
        // niffler goes by `BZ` alone, with which text may start. A block or the end comes after the level.
        Format::Bzip
            if !matches!(
                source.peek(7),
                [_, _, b'h', _, b'1', b'A', b'Y', ..] | [_, _, b'h', _, 0x17, ..]
            ) =>
        {
            Format::No
        }
        format => format,
    }
}

pub fn unpack(source: Source, format: Format) -> Result<Source> {
    Ok(Window::new(Box::new(Unpacking(match format {
        Format::No => return Ok(source),
        // niffler's reader ends with the first of several streams.
        Format::Lzma => Box::new(liblzma::bufread::XzDecoder::new_multi_decoder(source)),
        _ => niffler::send::get_reader(Box::new(source))?.0,
    }))))
}

/// A decoder, whose errors such as "unexpected end of file" do not say by themselves what they are about.
struct Unpacking(Box<dyn Read + Send>);

impl Read for Unpacking {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.read(room).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("the compressed data is cut off or damaged: {error}"),
            )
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
