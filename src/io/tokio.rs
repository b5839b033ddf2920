//! The reader for tokio's `AsyncRead`.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;

use tokio::io::{AsyncRead, ReadBuf};

use super::pump::Step;
use super::{Feed, TokenReader};
use crate::tokenizer::Tokens;

/// Reads from tokio's `AsyncRead` and tokenizes.
///
/// ```
/// # tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
/// let mut reader = tagstream::io::TokioReader::new(&b"<p>One<p>Two"[..]);
/// let mut count = 0;
/// while let Some(tokens) = reader.next_chunk().await? {
///     count += tokens.count();
/// }
/// assert_eq!(count, 4);
/// # Ok::<(), std::io::Error>(())
/// # })?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub type TokioReader<R> = TokenReader<R, Tokio>;

/// Marks a [`TokenReader`] over tokio's `AsyncRead`.
#[derive(Debug)]
pub enum Tokio {}

impl<R: AsyncRead + Unpin> TokenReader<R, Tokio> {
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
                    let mut room = ReadBuf::new(room);
                    let result =
                        poll_fn(|cx| Pin::new(&mut self.source).poll_read(cx, &mut room)).await;
                    let len = room.filled().len();
                    self.pump.record(result.map(|()| len));
                }
                Step::Tokens => return Ok(true),
                Step::Done => return Ok(false),
            }
        }
    }
}
