//! One document to read, from a file, standard input, a record or an archive.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use tagstream::encoding::{self, Decoded, Detection};
use tagstream::extract::BaseUrl;
use tagstream::io::{Feed, Reader};
use tagstream::tree::{self, Document};
use tagstream::{Options, Tokens};

use crate::Result;
use crate::flags::TreeLimits;
use crate::output::Output;
use crate::xhtml::Watcher;

/// A page that is read whole takes its turn from this length on.
pub const LARGE: usize = 4 << 20;
/// A job that can stream takes a page of up to this length in one piece, which spares it two copies.
const SHORT: usize = 2 << 20;
/// As much as a reader feeds at once.
const CHUNK: usize = 32 * 1024;
/// A node can take 220 bytes of memory, so this keeps a page of 64 MiB within 1 GiB.
const BYTES_PER_NODE: u64 = 16;

pub enum Source<'a> {
    /// With its length in bytes, if that is known before reading.
    Stream(&'a mut dyn Read, Option<u64>),
    Bytes(Cow<'a, [u8]>),
}

/// What bounds the memory of a page that was unpacked or taken out of something else, and so may be
/// far larger than its file.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    pub max_len: u64,
    pub wait_for_turn: &'a dyn Fn(),
}

impl Bound<'_> {
    /// Keeps the memory for large pages from growing with the number of jobs.
    pub fn wait_if_large(self, len: usize) {
        if len >= LARGE {
            (self.wait_for_turn)();
        }
    }

    /// The node budget for a page of `len` bytes, if it must be lower than the default.
    fn node_budget(self, len: usize) -> Option<f64> {
        Some((self.max_len / BYTES_PER_NODE) as f64 / len as f64).filter(|&budget| budget < 1.0)
    }
}

/// As a [`Read`], it gives the bytes as they are stored.
pub struct Page<'a> {
    pub source: Source<'a>,
    pub bound: Option<Bound<'a>>,
    max_read: usize,
    pub encoding: encoding::Options,
    /// How much has been read of a source that is in memory.
    read: usize,
    /// The most bytes that may be taken in one piece by a job that would otherwise stream.
    max_short: usize,
    /// The encoding, once bytes were met that are malformed in it.
    pub malformed: Option<Detection>,
    pub is_xhtml: bool,
    /// Whether it says that it is XHTML, and its name does not say otherwise.
    pub may_be_xhtml: bool,
    /// What its URLs are resolved against, along with its `base` element.
    pub address: Option<BaseUrl>,
    /// For a page that is read as HTML.
    pub watcher: Option<Watcher>,
}

impl<'a> Page<'a> {
    pub fn new(source: Source<'a>, encoding: encoding::Options, address: Option<BaseUrl>) -> Self {
        Self {
            source,
            bound: None,
            max_read: usize::MAX,
            is_xhtml: encoding.is_xhtml(),
            encoding,
            read: 0,
            max_short: SHORT,
            may_be_xhtml: false,
            malformed: None,
            address,
            watcher: None,
        }
    }

    /// Whether it is all there, and not still to come through a pipe.
    pub fn is_whole(&self) -> bool {
        self.len().is_some()
    }

    fn len(&self) -> Option<u64> {
        match &self.source {
            Source::Stream(_, len) => *len,
            Source::Bytes(bytes) => Some(bytes.len() as u64),
        }
    }

    /// Lets no read bring more than `bytes`.
    pub fn limit_reads(&mut self, bytes: Option<NonZeroUsize>) {
        self.max_read = bytes.map_or(usize::MAX, NonZeroUsize::get);
        self.limit_held(bytes.map(NonZeroUsize::get));
    }

    /// Lets no more than `bytes` count as [short](Self::short), so that a stream's limit applies.
    pub fn limit_held(&mut self, bytes: Option<usize>) {
        self.max_short = bytes.into_iter().fold(self.max_short, usize::min);
    }

    /// All of a page that is short and at hand, unless decoding it would hide a fault. It can still be
    /// streamed afterwards.
    pub fn short(&mut self) -> Result<Option<Decoded<'_>>> {
        if self.len().is_none_or(|len| len > self.max_short as u64) {
            return Ok(None);
        }
        Ok(Some(self.decode(u32::MAX)?).filter(|decoded| !decoded.is_malformed()))
    }

    pub fn reader(&mut self, options: &Options) -> Reader<&mut Self> {
        let encoding = self.encoding.clone();
        let options = options.clone().xhtml(self.is_xhtml);
        Reader::with_options(self, options, encoding)
    }

    /// Calls `print` with the tokens of each chunk.
    pub fn tokenize(
        &mut self,
        options: &Options,
        out: &mut Output<'_>,
        mut print: impl FnMut(Tokens<'_>, &mut Output<'_>) -> io::Result<()>,
    ) -> Result<()> {
        let is_xhtml = self.is_xhtml;
        if let Some(html) = self.short()? {
            let tokenizer = &mut options.clone().xhtml(is_xhtml).tokenize(html.text());
            return Ok(print(tokenizer.into(), out)?);
        }
        let (may_pause, mut reader) = (!self.is_whole(), self.reader(options));
        while let Some(tokens) = reader.next_chunk()? {
            print(tokens, out)?;
            // A flush a chunk keeps a pipeline moving when the input is slow.
            may_pause.then(|| out.flush()).transpose()?;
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
        if let Some(decoded) = self.short()? {
            target.note_encoding(decoded.detection());
            for chunk in decoded.text().as_bytes().chunks(CHUNK) {
                target.feed(chunk)?;
                drain(target, out)?;
            }
            target.close();
            return drain(target, out);
        }
        let (may_pause, mut reader) = (!self.is_whole(), self.reader(&Options::new()));
        while reader.feed(target)? {
            drain(target, out)?;
            may_pause.then(|| out.flush()).transpose()?;
        }
        self.malformed = reader.detection().filter(|_| reader.is_malformed());
        Ok(())
    }

    /// The whole page, decoded. One of more than `max_input` bytes is refused.
    pub fn read_whole(&mut self, max_input: u32) -> Result<Cow<'_, str>> {
        Ok(self.decode(max_input)?.into_text())
    }

    /// The whole page, and the node budget for its tree if that is not the one that the flags give.
    pub fn read_for_tree(&mut self, limits: &TreeLimits) -> Result<(Decoded<'_>, Option<f64>)> {
        let bound = self.bound.filter(|_| limits.nodes.per_byte.is_none());
        let decoded = self.decode(limits.max_input)?;
        let budget = bound.and_then(|bound| bound.node_budget(decoded.text().len()));
        Ok((decoded, budget))
    }

    /// The tree of the whole page.
    pub fn parse(
        &mut self,
        limits: &TreeLimits,
        options: impl FnOnce(tree::Options) -> tree::Options,
    ) -> Result<Document<'_>> {
        let options = options(limits.options().xhtml(self.is_xhtml));
        let (decoded, budget) = self.read_for_tree(limits)?;
        Ok(budget.into_iter().fold(options, tree::Options::node_budget).parse_decoded(decoded)?)
    }

    fn decode(&mut self, max_input: u32) -> Result<Decoded<'_>> {
        let limit = u64::from(max_input);
        let too_long = || match max_input {
            u32::MAX => "the page reaches the limit of 4 GiB on what is read whole".into(),
            _ => format!("the page is over the limit of {limit} bytes; --max-input raises it"),
        };
        if self.len().is_some_and(|len| len > limit) {
            return Err(too_long().into());
        }
        if let Source::Stream(source, len) = &mut self.source {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(len.unwrap_or(0).try_into()?)?;
            let mut source = source.take(limit + 1);
            (&mut source).take(LARGE as u64).read_to_end(&mut bytes)?;
            if bytes.len() == LARGE {
                self.bound.iter().for_each(|bound| bound.wait_if_large(LARGE));
                source.read_to_end(&mut bytes)?;
            }
            if bytes.len() as u64 > limit {
                return Err(too_long().into());
            }
            self.source = Source::Bytes(bytes.into());
        }
        let bytes = if let Source::Bytes(bytes) = &self.source { &**bytes } else { &[] };
        self.bound.iter().for_each(|bound| bound.wait_if_large(bytes.len()));
        let decoded = self.encoding.decode(bytes);
        self.malformed = decoded.is_malformed().then(|| decoded.detection());
        // The watcher can read any other encoding as it is stored.
        if let Some(watcher) = &mut self.watcher
            && decoded.detection().name().starts_with("UTF-16")
        {
            watcher.read(decoded.text().as_bytes());
        }
        Ok(decoded)
    }

    /// What a user should know of the bytes that were read.
    pub fn warnings(&mut self) -> impl Iterator<Item = String> + use<> {
        if let (Source::Bytes(bytes), Some(watcher)) = (&self.source, &mut self.watcher) {
            watcher.read(bytes);
        }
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
        let most = room.len().min(self.max_read);
        match &mut self.source {
            Source::Bytes(bytes) => {
                (&bytes[self.read..]).read(&mut room[..most]).inspect(|len| self.read += len)
            }
            Source::Stream(source, _) => {
                let len = source.read(&mut room[..most])?;
                self.watcher.iter_mut().for_each(|watcher| watcher.feed(&room[..len]));
                Ok(len)
            }
        }
    }
}
