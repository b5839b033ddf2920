//! What a reader can feed.

use std::io;

use crate::encoding::{self, Detection};
use crate::fed::Fed;

/// Something that takes chunks, and so can be given to a reader's [`feed`](super::Reader::feed).
///
/// Each such type, from [`Tokenizer`](crate::Tokenizer) and [`Stream`](crate::stream::Stream) to the
/// rewriter, has the same four methods: `feed`, `close`, `is_finished` and `reset`. This trait is sealed.
pub trait Feed: Target {}

impl<T: Target> Feed for T {}

/// Nothing outside the crate can name this.
pub trait Target {
    /// Past a limit, the error has the kind `InvalidData`, and wraps the target's own.
    fn take_chunk(&mut self, chunk: &[u8]) -> io::Result<()>;

    /// The input has ended.
    fn take_end(&mut self);

    /// The reader has found the encoding.
    fn take_detection(&mut self, _detection: Detection) {}

    /// Whether it wants the page's own bytes, and not UTF-8. It is then told what the reader knows.
    fn decodes(&mut self, _known: &encoding::Options) -> bool {
        false
    }
}

impl<T: Fed> Target for T {
    fn take_chunk(&mut self, chunk: &[u8]) -> io::Result<()> {
        Ok(self.take(chunk)?)
    }

    fn take_end(&mut self) {
        self.end();
    }

    fn take_detection(&mut self, detection: Detection) {
        self.note_charset(detection.charset());
    }
}
