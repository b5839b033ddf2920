//! What a task sends to the printer: its output, and what went wrong.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::mem;

/// The most bytes of output in one message.
const PIECE: usize = 64 * 1024;

pub enum Message {
    Output(Vec<u8>),
    /// A blank line is due before the next output, if there has been any.
    Gap,
    /// A line for standard error.
    Warning(String),
    /// The same, and the exit code is 1.
    Failure(String),
}

impl Message {
    pub fn warning(place: &dyn Display, warning: &str) -> Self {
        Self::Warning(format!("{place}: warning: {warning}"))
    }

    pub fn failure(place: &dyn Display, error: &(dyn Error + 'static)) -> Self {
        Self::Failure(format!("{place}: {}", explain(error)))
    }
}

/// An error's message. For a limit it names the flag, which every command that can meet it has.
pub fn explain(error: &(dyn Error + 'static)) -> String {
    let inner = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    let inner = inner.map_or(error, |inner| inner);
    let limit = match inner.downcast_ref() {
        Some(tagstream::rewrite::Error::Limit(limit)) => Some(limit),
        _ => inner.downcast_ref(),
    };
    match limit.and_then(|limit| Some((limit, limit.option()?))) {
        Some((limit, option)) => {
            format!("{limit:#}; --{} raises the limit", option.replace('_', "-"))
        }
        None => error.to_string(),
    }
}

/// Gathers a task's output into messages.
pub struct Outbox<'a> {
    send: &'a mut dyn FnMut(Message) -> io::Result<()>,
    piece: Vec<u8>,
}

impl<'a> Outbox<'a> {
    pub fn new(send: &'a mut dyn FnMut(Message) -> io::Result<()>) -> Self {
        Self { send, piece: Vec::new() }
    }

    /// Sends `message` after the output so far.
    pub fn say(&mut self, message: Message) -> io::Result<()> {
        self.flush()?;
        (self.send)(message)
    }
}

impl Write for Outbox<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.piece.len() + bytes.len() > PIECE {
            self.flush()?;
        }
        // The printer escapes each message for a terminal, so none may end inside a character.
        let is_boundary = |&at: &usize| !matches!(bytes[at], 0x80..0xC0);
        let len = match bytes.len() {
            len @ ..=PIECE => len,
            _ => (PIECE - 3..=PIECE).rfind(is_boundary).unwrap_or(PIECE),
        };
        self.piece.extend_from_slice(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.piece.is_empty() {
            return Ok(());
        }
        (self.send)(Message::Output(mem::take(&mut self.piece)))
    }
}
