//! One document to read, from a file, standard input, a record or an archive.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use tagstream::encoding::{self, Decoded, Detection};
use tagstream::extract::BaseUrl;
use tagstream::io::{Feed, Reader};
use tagstream::tree::{self, Document};
use tagstream::{Options, Token};

use crate::Result;
use crate::flags::TreeLimits;
use crate::output::Output;
use crate::xhtml::Watcher;

/// As a [`Read`], it gives the bytes as they are stored.
pub struct Page<'a> {
    source: &'a mut dyn Read,
    /// The length in bytes, if that is known before reading.
    len: Option<u64>,
    max_read: usize,
    pub encoding: encoding::Options,
    /// What [`Page::read_whole`] lends from.
    bytes: Vec<u8>,
    /// The encoding, once bytes were met that are malformed in it.
    pub malformed: Option<Detection>,
    pub is_xhtml: bool,
    /// What its URLs are resolved against, along with its `base` element.
    pub address: Option<BaseUrl>,
    /// For a page that is read as HTML.
    pub watcher: Option<Watcher>,
}

impl<'a> Page<'a> {
    pub fn new(
        source: &'a mut dyn Read,
        len: Option<u64>,
        encoding: encoding::Options,
        address: Option<BaseUrl>,
    ) -> Self {
        Self {
            source,
            len,
            max_read: usize::MAX,
            is_xhtml: encoding.is_xhtml(),
            encoding,
            bytes: Vec::new(),
            malformed: None,
            address,
            watcher: None,
        }
    }

    /// Whether it is all there, and not still to come through a pipe.
    pub fn is_whole(&self) -> bool {
        self.len.is_some()
    }

    /// Lets no read bring more than `bytes`.
    pub fn limit_reads(&mut self, bytes: Option<NonZeroUsize>) {
        self.max_read = bytes.map_or(usize::MAX, NonZeroUsize::get);
    }

    pub fn reader(&mut self, options: &Options) -> Reader<&mut Self> {
        let encoding = self.encoding.clone();
        let options = options.clone().xhtml(self.is_xhtml);
        Reader::with_options(self, options, encoding)
    }

    pub fn for_each_token(
        &mut self,
        options: &Options,
        out: &mut Output<'_>,
        mut print: impl FnMut(Token<'_>, &mut Output<'_>) -> io::Result<()>,
    ) -> Result<()> {
        let mut reader = self.reader(options);
        while let Some(mut tokens) = reader.next_chunk()? {
            tokens.try_for_each(|token| print(token, out))?;
            // A flush a chunk keeps a pipeline moving when the input is slow.
            out.flush()?;
        }
        self.malformed = reader.detection().filter(|_| reader.is_malformed());
        Ok(())
    }

    /// Feeds the page to `target`, and calls `drain` after each chunk and at the end.
    pub fn feed<T: Feed>(
        &mut self,
        target: &mut T,
        out: &mut Output<'_>,
        mut drain: impl FnMut(&mut T, &mut Output<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut reader = self.reader(&Options::new());
        while reader.feed(target)? {
            drain(target, out)?;
            out.flush()?;
        }
        self.malformed = reader.detection().filter(|_| reader.is_malformed());
        Ok(())
    }

    /// The whole page, decoded. One of more than `max_input` bytes is refused.
    pub fn read_whole(&mut self, max_input: u32) -> Result<Cow<'_, str>> {
        Ok(self.decode(max_input)?.into_text())
    }

    /// The tree of the whole page.
    pub fn parse(
        &mut self,
        limits: &TreeLimits,
        options: impl FnOnce(tree::Options) -> tree::Options,
    ) -> Result<Document<'_>> {
        let options = options(limits.options().xhtml(self.is_xhtml));
        Ok(options.parse_decoded(self.decode(limits.max_input)?)?)
    }

    fn decode(&mut self, max_input: u32) -> Result<Decoded<'_>> {
        let limit = u64::from(max_input);
        let too_long = || match max_input {
            u32::MAX => "the page reaches the limit of 4 GiB on what is read whole".into(),
            _ => format!("the page is over the limit of {limit} bytes; --max-input raises it"),
        };
        let len = self.len.unwrap_or(0);
        if len > limit {
            return Err(too_long().into());
        }
        self.bytes.try_reserve_exact(len.try_into()?)?;
        let read = self.source.take(limit).read_to_end(&mut self.bytes)?;
        if read as u64 == limit && io::copy(&mut self.source.take(1), &mut io::sink())? > 0 {
            return Err(too_long().into());
        }
        let decoded = self.encoding.decode(&self.bytes);
        self.malformed = decoded.is_malformed().then(|| decoded.detection());
        self.watcher.iter_mut().for_each(|watcher| watcher.feed(decoded.text().as_bytes()));
        Ok(decoded)
    }

    /// What a user should know of the bytes that were read.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        self.encoding_warning().into_iter().chain(self.watcher.as_ref().and_then(Watcher::warning))
    }

    fn encoding_warning(&self) -> Option<String> {
        let cause = match self.malformed?.name() {
            "replacement" => "browsers refuse this encoding, so the text became U+FFFD".to_owned(),
            name => format!("bytes that are not valid {name} became U+FFFD"),
        };
        Some(format!("{cause}; --encoding names another encoding"))
    }
}

impl Read for Page<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let len = room.len().min(self.max_read);
        let len = self.source.read(&mut room[..len])?;
        self.watcher.iter_mut().for_each(|watcher| watcher.feed(&room[..len]));
        Ok(len)
    }
}
