//! A document from bytes in any encoding: a slice, or one of the readers.

use std::io;

use super::{Document, Error, Options, Parser};
use crate::encoding::{self, Decoded};
#[cfg(any(feature = "tokio", feature = "futures"))]
use crate::io::asynchronous::{Async, PollRead};
use crate::io::{Blocking, TokenReader};

/// Detects the encoding of a whole page, and parses it. Valid UTF-8 is borrowed, not copied.
///
/// ```
/// let document = tagstream::tree::parse_bytes(b"<meta charset=latin1><p>caf\xE9")?;
/// assert_eq!(document.root().text(), "café");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
///
/// # Errors
///
/// As for [`parse`](super::parse).
pub fn parse_bytes(page: &[u8]) -> Result<Document<'_>, Error> {
    Options::new().parse_decoded(encoding::decode(page))
}

impl Options {
    /// Like [`parse_bytes`], with these options and for a page that the caller has decoded, perhaps
    /// with its transport charset. Spans count the decoded text, which is [`Document::source`].
    ///
    /// # Errors
    ///
    /// As for [`parse`](super::parse).
    pub fn parse_decoded<'a>(&self, page: Decoded<'a>) -> Result<Document<'a>, Error> {
        let charset = Some(page.detection().charset());
        Ok(Document { charset, ..self.parse_owned(page.into_text())? })
    }
}

impl<R: io::Read> TokenReader<R, Blocking> {
    /// Reads to the end, parsing as the bytes arrive, and returns the document.
    ///
    /// ```
    /// use tagstream::{io::Reader, tree::Options};
    ///
    /// let document = Reader::new(&b"<p>caf\xE9 cr\xE8me"[..]).read_document(&Options::new())?;
    /// assert_eq!(document.root().text(), "café crème");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the source does, or with the kind `InvalidData` around an [`Error`]. To go on after
    /// a read has failed, [`feed`](Self::feed) a [`Parser`] instead.
    pub fn read_document(&mut self, options: &Options) -> io::Result<Document<'static>> {
        let mut parser = Parser::with_options(options.clone());
        while self.feed(&mut parser)? {}
        Ok(parser.finish()?)
    }
}

#[cfg(any(feature = "tokio", feature = "futures"))]
impl<R, Family: PollRead<R>> TokenReader<R, Async<Family>> {
    /// Like [`Reader::read_document`](crate::io::Reader::read_document), awaiting the reads.
    ///
    /// # Errors
    ///
    /// As for [`Reader::read_document`](crate::io::Reader::read_document).
    pub async fn read_document(&mut self, options: &Options) -> io::Result<Document<'static>> {
        let mut parser = Parser::with_options(options.clone());
        while self.feed(&mut parser).await? {}
        Ok(parser.finish()?)
    }
}
