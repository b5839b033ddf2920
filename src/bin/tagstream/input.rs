//! The files, or standard input, and what the flags say about their encoding.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use tagstream::encoding::{self, UnknownLabelError};

use crate::args::{Files, Pages};

pub struct Input {
    /// `None` is standard input.
    path: Option<PathBuf>,
    pub encoding: encoding::Options,
}

impl Input {
    pub fn pages(pages: Pages) -> Result<Vec<Self>, UnknownLabelError> {
        Self::all(pages.files, pages.transport.as_deref().unwrap_or_default())
    }

    /// Plain text declares no encoding, so it is UTF-8 unless a byte order mark or a flag says otherwise.
    pub fn texts(files: Files) -> Result<Vec<Self>, UnknownLabelError> {
        Self::all(files, "utf-8")
    }

    fn all(mut files: Files, transport: &str) -> Result<Vec<Self>, UnknownLabelError> {
        let mut encoding = encoding::Options::new().transport(transport);
        if let Some(label) = &files.encoding {
            encoding = encoding.encoding(label)?;
        }
        if files.paths.is_empty() {
            files.paths.push("-".into());
        }
        let input = |path: PathBuf| Self {
            path: (path.as_os_str() != "-").then_some(path),
            encoding: encoding.clone(),
        };
        Ok(files.paths.into_iter().map(input).collect())
    }

    /// A reader whose reads bring at most `chunk_size` bytes.
    pub fn open(&self, chunk_size: Option<NonZeroUsize>) -> io::Result<impl Read> {
        let source: Box<dyn Read> = match &self.path {
            Some(path) => Box::new(io::BufReader::new(File::open(path)?)),
            None => Box::new(io::stdin().lock()),
        };
        Ok(Chunks { source, size: chunk_size.map_or(usize::MAX, NonZeroUsize::get) })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard input"),
        }
    }
}

struct Chunks {
    source: Box<dyn Read>,
    size: usize,
}

impl Read for Chunks {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let len = room.len().min(self.size);
        self.source.read(&mut room[..len])
    }
}
