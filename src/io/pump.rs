//! The readers' shared core. It does no I/O of its own: it lends a reader the room to read into.

use std::io::{self, ErrorKind};
use std::mem;
use std::task::{Poll, ready};

use super::Feed;
use crate::encoding::{self, Decoder, Then};
use crate::tokenizer::{Options, Tokenizer, Tokens};

/// How much one read may bring. Room must be zeroed, which would take a third of a snippet's time, so
/// it starts small and grows whenever a read fills it.
const FIRST_ROOM: usize = 512;
const MOST_ROOM: usize = 32 * 1024;

/// Whether the rest of the input may yet come. A timeout is either of these, by platform.
pub(super) fn is_pause(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

#[derive(Debug)]
pub(super) struct Pump {
    tokenizer: Tokenizer,
    decoder: Decoder,
    encoding: encoding::Options,
    room: usize,
    /// Whether the bytes go to a target that decodes them itself.
    passes_bytes: bool,
    /// Whether input has come, or ended, since tokens were last offered.
    has_news: bool,
    /// How many bytes were held when they were.
    held_at_offer: usize,
    /// An error that waits for the tokens before it to be offered.
    error: Option<io::Error>,
    has_ended: bool,
}

impl Pump {
    pub(super) fn new(options: Options, encoding: encoding::Options) -> Self {
        let encoding = encoding.or_xhtml(options.xhtml);
        Self {
            tokenizer: Tokenizer::with_options(options),
            decoder: Decoder::with_options(encoding.clone()),
            encoding,
            room: FIRST_ROOM,
            passes_bytes: false,
            has_news: false,
            held_at_offer: 0,
            error: None,
            has_ended: false,
        }
    }

    /// Starts a new document, and keeps the buffer's memory.
    pub(super) fn reset(&mut self) {
        self.tokenizer.reset();
        self.decoder = Decoder::with_options(self.encoding.clone());
        (self.passes_bytes, self.has_news, self.has_ended) = (false, false, false);
        (self.held_at_offer, self.error) = (0, None);
    }

    /// Calls `read` until there is news, and gives `false` if there will be no more. Giving up while
    /// that is pending loses nothing.
    pub(super) fn poll(
        &mut self,
        mut read: impl FnMut(&mut [u8]) -> Poll<io::Result<usize>>,
    ) -> Poll<io::Result<bool>> {
        loop {
            // A caller who takes no token at all is moved on, lest it loop for ever.
            let held = self.tokenizer.held().len();
            if mem::take(&mut self.has_news)
                || held < self.held_at_offer && self.tokenizer.has_token()
            {
                self.held_at_offer = held;
                return Poll::Ready(Ok(true));
            }
            self.held_at_offer = 0;
            if self.error.is_some() || self.has_ended {
                return Poll::Ready(self.error.take().map_or(Ok(false), Err));
            }
            self.tokenizer.check_hold()?;
            let result = ready!(read(self.tokenizer.room(self.room)));
            self.record(result);
        }
    }

    fn record(&mut self, read: io::Result<usize>) {
        match read {
            Ok(0) => {
                self.decode(0, Then::End);
                self.tokenizer.close();
                self.has_ended = true;
            }
            Ok(len) => self.decode(len, Then::More),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                // The rest may never come, so the tokens that wait for the encoding get it now.
                if !is_pause(&error) && self.decoder.has_token_in_doubt() {
                    self.decode(0, Then::Decide);
                }
                self.error = Some(error);
            }
        }
    }

    /// Decodes the `len` bytes that were read into the tokenizer's room.
    fn decode(&mut self, len: usize, then: Then) {
        let read = self.tokenizer.written(len.min(self.room));
        let passed = if self.passes_bytes { read.len() } else { self.decoder.push(read, then) };
        self.tokenizer.commit(passed);
        if !self.decoder.output().is_empty() {
            self.tokenizer.append(self.decoder.output());
        }
        if len >= self.room {
            self.room = MOST_ROOM.min(8 * self.room);
        }
        self.has_news = true;
    }

    pub(super) fn tokens(&mut self) -> Tokens<'_> {
        self.tokenizer.tokens()
    }

    /// Comes before each read for `target`.
    pub(super) fn meet(&mut self, target: &mut impl Feed) {
        self.passes_bytes = target.decodes(&self.encoding);
        if target.is_xhtml() {
            self.decoder.expect_xhtml();
        }
    }

    /// Hands all that is held to `target`, in place of tokenizing it.
    pub(super) fn feed(&mut self, target: &mut impl Feed) -> io::Result<()> {
        self.decoder.detection().into_iter().for_each(|detection| target.note_encoding(detection));
        target.feed(self.tokenizer.held())?;
        self.tokenizer.reset();
        if self.has_ended {
            target.close();
        }
        Ok(())
    }

    pub(super) fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    pub(super) fn into_unconsumed(mut self) -> Vec<u8> {
        [self.tokenizer.held().as_ref(), self.decoder.finish()].concat()
    }
}
