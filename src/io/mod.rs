//! Tokens from a reader, in whatever encoding it has.
//!
//! One loop covers the whole input, its end included. It is the same for [`Reader`] and, with
//! `.await`, for `TokioReader` and `FuturesReader`, which have the features `tokio` and `futures`.
//!
//! ```
//! let source: &[u8] = b"<meta charset=latin1><title>Caf\xE9</title>";
//! let mut reader = tagstream::io::Reader::new(source);
//! let mut text = String::new();
//! while let Some(tokens) = reader.next_chunk()? {
//!     for token in tokens {
//!         if let tagstream::Token::Data(data) = token {
//!             text += &data.text();
//!         }
//!     }
//! }
//! assert_eq!(text, "Café");
//! # Ok::<(), std::io::Error>(())
//! ```

#[cfg(any(feature = "tokio", feature = "futures"))]
pub(crate) mod asynchronous;
mod feed;
mod owned;
mod pump;

use std::io::{self, Read};
use std::marker::PhantomData;
use std::task::Poll;

pub use feed::Feed;
pub use owned::OwnedTokens;
use pump::Pump;

#[cfg(feature = "futures")]
pub use self::asynchronous::FuturesReader;
#[cfg(feature = "tokio")]
pub use self::asynchronous::TokioReader;
use crate::encoding::{self, Detection};
use crate::tokenizer::{Options, Tokens};

/// Reads from a [`Read`] and tokenizes. It reads in large pieces, so it needs no `BufReader`.
///
/// ```
/// let mut reader = tagstream::io::Reader::new(&b"<p>One<p>Two"[..]);
/// let mut count = 0;
/// while let Some(tokens) = reader.next_chunk()? {
///     count += tokens.count();
/// }
/// assert_eq!(count, 4);
/// # Ok::<(), std::io::Error>(())
/// ```
pub type Reader<R> = TokenReader<R, Blocking>;

/// Marks a [`TokenReader`] over [`std::io::Read`].
#[doc(hidden)]
#[derive(Debug)]
pub enum Blocking {}

/// What all readers share. Name it as [`Reader`], `TokioReader` or `FuturesReader`.
///
/// UTF-8 is read straight into the tokenizer's buffer. Spans count bytes of UTF-8 after any byte
/// order mark, so in another encoding they are not offsets in the source.
#[derive(Debug)]
pub struct TokenReader<R, Kind> {
    source: R,
    pump: Pump,
    kind: PhantomData<Kind>,
}

impl<R, Kind> TokenReader<R, Kind> {
    /// A reader with the default options, which detects the encoding.
    pub fn new(source: R) -> Self {
        Self::with_options(source, Options::new(), encoding::Options::new())
    }

    /// A reader with options for the tokenizer, and with what is known about the encoding.
    pub fn with_options(source: R, options: Options, encoding: encoding::Options) -> Self {
        Self { source, pump: Pump::new(options, encoding), kind: PhantomData }
    }

    /// Starts on another document, and returns the old source. Bytes that were read from the old source and not
    /// yielded are dropped. The options stay, and so does the buffer, which makes small documents faster.
    ///
    /// ```
    /// let mut reader = tagstream::io::Reader::new(&b"<!-- never closed"[..]);
    /// reader.next_chunk()?;
    /// reader.reset(b"<p>");
    /// assert_eq!(reader.next_chunk()?.map(tagstream::snapshot).unwrap(), "StartTag p\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn reset(&mut self, source: R) -> R {
        self.pump.reset();
        std::mem::replace(&mut self.source, source)
    }

    /// The encoding and what decided it, once known. At the end of the input, this is always `Some`.
    pub fn detection(&self) -> Option<Detection> {
        self.pump.decoder().detection()
    }

    /// Whether any bytes so far were malformed in the page's encoding, and so read as U+FFFD.
    pub fn is_malformed(&self) -> bool {
        self.pump.decoder().is_malformed()
    }

    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// The source. Whatever is read from it directly is missing from the tokens.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// The source, and the bytes that were read from it but not yielded as tokens.
    ///
    /// The bytes are UTF-8, like tokens. From another encoding, a half-read character is U+FFFD.
    pub fn into_parts(self) -> (R, Vec<u8>) {
        (self.source, self.pump.into_unconsumed())
    }
}

impl<R: Read> TokenReader<R, Blocking> {
    /// Reads once, and returns the tokens that are now complete, which may be none. After the last
    /// tokens it returns `None`. If a loop stops partway through the tokens, the next call starts with the rest.
    ///
    /// # Errors
    ///
    /// `Interrupted` is retried. Any other error comes after every complete token, and the call may
    /// be repeated. Past the hold limit, the error has the kind `InvalidData` and wraps an
    /// [`Error`](crate::Error). [`into_parts`](Self::into_parts) has what is left.
    pub fn next_chunk(&mut self) -> io::Result<Option<Tokens<'_>>> {
        Ok(self.read()?.then(|| self.pump.tokens()))
    }

    /// Reads once, and feeds the UTF-8 to `target`, or closes `target` at the end of the input. The call after
    /// the closing returns `false`, so one loop covers all the input. The tokenizer's options play no part.
    ///
    /// A rewriter gets the bytes as they are, since it keeps the page's encoding.
    ///
    /// # Errors
    ///
    /// A read's errors are as for [`next_chunk`](Self::next_chunk). If `target` refuses the chunk,
    /// the error has the kind `InvalidData`, and [`into_parts`](Self::into_parts) has the chunk.
    pub fn feed(&mut self, target: &mut impl Feed) -> io::Result<bool> {
        self.pump.meet(target);
        Ok(self.read()? && self.pump.feed(target).map(|()| true)?)
    }

    /// Reads until there is news, and returns `false` if there will be no more.
    fn read(&mut self) -> io::Result<bool> {
        Ok(self.pump.poll(|room| Poll::Ready(self.source.read(room)))? == Poll::Ready(true))
    }
}
