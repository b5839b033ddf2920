//! A reader's tokens one at a time, each with its own copy of its bytes.

use std::io::{self, Read};
use std::iter::FusedIterator;
use std::task::Poll;

use super::pump::is_pause;
use super::{Blocking, TokenReader};
use crate::token::{OwnedToken, Token};

/// The tokens of a reader, as an `Iterator` from `into_iter` or as a `Stream` from `into_stream`.
///
/// Each token is copied, so [`next_chunk`](super::Reader::next_chunk) is faster. The tokens end after
/// any error but `WouldBlock` or `TimedOut`.
///
/// ```
/// let reader = tagstream::io::Reader::new(&b"<p>caf\xE9"[..]);
/// let tokens = reader.into_iter().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(tagstream::snapshot(tokens), "StartTag p\nData \"café\"\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct OwnedTokens<R, Kind = Blocking> {
    /// `None` once the tokens have ended.
    reader: Option<TokenReader<R, Kind>>,
}

impl<R, Kind> OwnedTokens<R, Kind> {
    pub(super) fn new(reader: TokenReader<R, Kind>) -> Self {
        Self { reader: Some(reader) }
    }

    /// The next token. `read` waits for news, and gives `false` if there will be no more.
    pub(super) fn poll(
        &mut self,
        mut read: impl FnMut(&mut TokenReader<R, Kind>) -> Poll<io::Result<bool>>,
    ) -> Poll<Option<io::Result<OwnedToken>>> {
        while let Some(reader) = &mut self.reader {
            if let Some(token) = reader.pump.tokens().next().map(Token::into_owned) {
                return Poll::Ready(Some(Ok(token)));
            }
            match std::task::ready!(read(reader)) {
                Ok(true) => {}
                Ok(false) => self.reader = None,
                Err(error) => {
                    self.reader.take_if(|_| !is_pause(&error));
                    return Poll::Ready(Some(Err(error)));
                }
            }
        }
        Poll::Ready(None)
    }
}

impl<R: Read> IntoIterator for TokenReader<R, Blocking> {
    type Item = io::Result<OwnedToken>;
    type IntoIter = OwnedTokens<R>;

    fn into_iter(self) -> OwnedTokens<R> {
        OwnedTokens::new(self)
    }
}

impl<R: Read> Iterator for OwnedTokens<R> {
    type Item = io::Result<OwnedToken>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.poll(|reader| Poll::Ready(reader.read())) {
            Poll::Ready(item) => item,
            Poll::Pending => None,
        }
    }
}

impl<R: Read> FusedIterator for OwnedTokens<R> {}
