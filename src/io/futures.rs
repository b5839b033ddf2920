//! The reader for the `AsyncRead` of the futures crates.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;

use futures_io::AsyncRead;

use super::pump::Step;
use super::{Feed, TokenReader};
use crate::tokenizer::Tokens;

/// Reads from the `AsyncRead` of the futures crates and tokenizes.
///
/// ```
/// # futures_lite::future::block_on(async {
/// let mut reader = tagstream::io::FuturesReader::new(&b"<p>One<p>Two"[..]);
/// let mut count = 0;
/// while let Some(tokens) = reader.next_chunk().await? {
///     count += tokens.count();
/// }
/// assert_eq!(count, 4);
/// # Ok::<(), std::io::Error>(())
/// # })?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub type FuturesReader<R> = TokenReader<R, Futures>;

/// Marks a [`TokenReader`] over the `AsyncRead` of the futures crates.
#[derive(Debug)]
pub enum Futures {}

impl<R: AsyncRead + Unpin> TokenReader<R, Futures> {
    /// Like [`Reader::next_chunk`](super::Reader::next_chunk), awaiting the read.
    ///
    /// The future is `Send` if `R` is. It is safe to cancel: a read that is pending has taken
    /// nothing, and one that is ready is recorded in the same poll.
    ///
    /// # Errors
    ///
    /// As for the blocking reader.
    pub async fn next_chunk(&mut self) -> io::Result<Option<Tokens<'_>>> {
        Ok(self.read().await?.then(|| self.pump.tokens()))
    }

    /// Like [`Reader::feed`](super::Reader::feed), awaiting the read. It too is safe to cancel.
    ///
    /// # Errors
    ///
    /// As for the blocking reader.
    pub async fn feed(&mut self, target: &mut impl Feed) -> io::Result<bool> {
        self.pump.meet(target);
        Ok(self.read().await? && self.pump.feed(target).map(|()| true)?)
    }

    async fn read(&mut self) -> io::Result<bool> {
        loop {
            match self.pump.step()? {
                Step::Read(room) => {
                    let result = poll_fn(|cx| Pin::new(&mut self.source).poll_read(cx, room)).await;
                    self.pump.record(result);
                }
                Step::Tokens => return Ok(true),
                Step::Done => return Ok(false),
            }
        }
    }
}
