//! What a reader can feed.

use std::io;

use crate::encoding::{self, Detection};
use crate::push::{Handler, Parser};
use crate::tokenizer::Tokenizer;

/// Something that takes chunks, and so can be given to a reader's [`feed`](super::Reader::feed).
///
/// Each such type in this crate, from [`Tokenizer`] and [`Stream`](crate::stream::Stream) to the
/// rewriter, has the same four methods of its own: `feed`, `close`, `is_finished` and `reset`.
pub trait Feed {
    /// Takes a chunk of UTF-8, which may end anywhere.
    ///
    /// # Errors
    ///
    /// Past a limit, the error has the kind `InvalidData`, and wraps the error of the type's own `feed`.
    fn feed(&mut self, chunk: &[u8]) -> io::Result<()>;

    /// Ends the input.
    fn close(&mut self);

    /// Whether the page is XHTML, which has its own rules for the encoding.
    #[doc(hidden)]
    fn is_xhtml(&self) -> bool {
        false
    }

    /// The reader has found the encoding.
    #[doc(hidden)]
    fn note_encoding(&mut self, _detection: Detection) {}

    /// Whether it wants the page's own bytes, and not UTF-8. It is then told what the reader knows.
    #[doc(hidden)]
    fn decodes(&mut self, _known: &encoding::Options) -> bool {
        false
    }
}

impl Feed for Tokenizer {
    fn feed(&mut self, chunk: &[u8]) -> io::Result<()> {
        Ok(self.feed(chunk)?)
    }

    fn close(&mut self) {
        self.close();
    }

    fn is_xhtml(&self) -> bool {
        self.options().xhtml
    }
}

impl<H: Handler> Feed for Parser<H> {
    fn feed(&mut self, chunk: &[u8]) -> io::Result<()> {
        Ok(self.feed(chunk)?)
    }

    fn close(&mut self) {
        self.close();
    }

    fn is_xhtml(&self) -> bool {
        self.tokenizer.is_xhtml()
    }
}
