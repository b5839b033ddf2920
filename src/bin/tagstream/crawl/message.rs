//! What a task sends to the printer: its output, and what went wrong.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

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
pub type Outbox<'a> = BufWriter<Sender<'a>>;

pub struct Sender<'a>(&'a mut dyn FnMut(Message) -> io::Result<()>);

pub fn outbox(send: &mut dyn FnMut(Message) -> io::Result<()>) -> Outbox<'_> {
    BufWriter::with_capacity(PIECE, Sender(send))
}

/// Sends `message` after the output so far.
pub fn say(outbox: &mut Outbox<'_>, message: Message) -> io::Result<()> {
    outbox.flush().and_then(|()| (outbox.get_mut().0)(message))
}

impl Write for Sender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The printer escapes each message for a terminal, so none may end inside a character.
        let is_boundary = |&at: &usize| !matches!(bytes[at], 0x80..0xC0);
        let len = match bytes.len() {
            len @ ..=PIECE => len,
            _ => (PIECE - 3..=PIECE).rfind(is_boundary).unwrap_or(PIECE),
        };
        (self.0)(Message::Output(bytes[..len].to_vec())).map(|()| len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
