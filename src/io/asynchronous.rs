//! The async readers, which differ only in the trait that they poll.

use std::future::poll_fn;
use std::io;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::{Feed, OwnedTokens, TokenReader};
use crate::token::OwnedToken;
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
#[cfg(feature = "tokio")]
pub type TokioReader<R> = TokenReader<R, Async<Tokio>>;

/// Reads from the `AsyncRead` of the futures crates and tokenizes.
#[cfg(feature = "futures")]
pub type FuturesReader<R> = TokenReader<R, Async<Futures>>;

/// Marks a [`TokenReader`] that awaits its reads.
#[derive(Debug)]
pub struct Async<Family>(PhantomData<Family>);

/// A family of async I/O that can read from `R`.
pub trait PollRead<R> {
    fn poll_read(source: &mut R, cx: &mut Context<'_>, room: &mut [u8]) -> Poll<io::Result<usize>>;
}

#[cfg(feature = "tokio")]
#[derive(Debug)]
pub enum Tokio {}

#[cfg(feature = "tokio")]
impl<R: tokio::io::AsyncRead + Unpin> PollRead<R> for Tokio {
    fn poll_read(source: &mut R, cx: &mut Context<'_>, room: &mut [u8]) -> Poll<io::Result<usize>> {
        let mut room = tokio::io::ReadBuf::new(room);
        Pin::new(source).poll_read(cx, &mut room).map_ok(|()| room.filled().len())
    }
}

#[cfg(feature = "futures")]
#[derive(Debug)]
pub enum Futures {}

#[cfg(feature = "futures")]
impl<R: futures_io::AsyncRead + Unpin> PollRead<R> for Futures {
    fn poll_read(source: &mut R, cx: &mut Context<'_>, room: &mut [u8]) -> Poll<io::Result<usize>> {
        Pin::new(source).poll_read(cx, room)
    }
}

impl<R, Family: PollRead<R>> TokenReader<R, Async<Family>> {
    /// Like [`Reader::next_chunk`](super::Reader::next_chunk), awaiting the read.
    ///
    /// The future is `Send` if `R` is. It is safe to cancel: a read that is pending has taken
    /// nothing, and one that is ready is recorded in the same poll.
    ///
    /// # Errors
    ///
    /// As for [`Reader::next_chunk`](super::Reader::next_chunk).
    pub async fn next_chunk(&mut self) -> io::Result<Option<Tokens<'_>>> {
        Ok(poll_fn(|cx| self.poll_news(cx)).await?.then(|| self.pump.tokens()))
    }

    /// Like [`Reader::feed`](super::Reader::feed), awaiting the read. It too is safe to cancel.
    ///
    /// # Errors
    ///
    /// As for [`Reader::feed`](super::Reader::feed).
    pub async fn feed(&mut self, target: &mut impl Feed) -> io::Result<bool> {
        self.pump.meet(target);
        Ok(poll_fn(|cx| self.poll_news(cx)).await? && self.pump.feed(target).map(|()| true)?)
    }

    /// The tokens as a `futures::Stream` of [`OwnedToken`]s, which is `Send` if `R` is.
    pub fn into_stream(self) -> OwnedTokens<R, Async<Family>> {
        OwnedTokens::new(self)
    }

    /// Reads until there is news, and gives `false` if there will be no more.
    fn poll_news(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<bool>> {
        self.pump.poll(|room| Family::poll_read(&mut self.source, cx, room))
    }
}

impl<R: Unpin, Family: PollRead<R> + Unpin> futures_core::Stream for OwnedTokens<R, Async<Family>> {
    type Item = io::Result<OwnedToken>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.get_mut().poll(|reader| reader.poll_news(cx))
    }
}
