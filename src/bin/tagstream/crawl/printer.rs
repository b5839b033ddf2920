//! The one writer to standard output and standard error during a crawl.

use std::io::{self, ErrorKind, IsTerminal, StdoutLock, Write};
use std::process::ExitCode;

use anstream::AutoStream;

use super::message::Message;
use super::progress::Progress;
use crate::terminal::{report, without_controls};

/// Files and pipes get the exact bytes; a terminal gets control characters escaped. Styled output
/// keeps its colours on a terminal, unless the environment says otherwise.
pub struct Printer<'a> {
    stdout: AutoStream<StdoutLock<'static>>,
    is_terminal: bool,
    is_styled: bool,
    progress: &'a Progress,
    so_far: SoFar,
}

#[derive(Default)]
struct SoFar {
    has_failure: bool,
    is_closed: bool,
    has_output: bool,
    is_gap_due: bool,
}

impl<'a> Printer<'a> {
    pub fn new(progress: &'a Progress, is_styled: bool) -> Self {
        let (stdout, is_terminal) = (io::stdout().lock(), io::stdout().is_terminal());
        let stdout =
            if is_styled { AutoStream::auto(stdout) } else { AutoStream::always_ansi(stdout) };
        Self { stdout, is_terminal, is_styled, progress, so_far: SoFar::default() }
    }

    /// Fails once standard output has. A reader that has had enough is nobody's fault.
    pub fn print(&mut self, message: Message) -> io::Result<()> {
        match message {
            _ if self.so_far.is_closed => {}
            Message::Output(bytes) => {
                if let Err(error) = self.write(&bytes) {
                    if error.kind() != ErrorKind::BrokenPipe {
                        self.fail(&format!("standard output: {error}"));
                    }
                    self.so_far.is_closed = true;
                }
            }
            Message::Gap => self.so_far.is_gap_due = self.so_far.has_output,
            Message::Warning(line) => self.progress.suspend(|| report(&line)),
            Message::Failure(line) => self.fail(&line),
        }
        if self.so_far.is_closed { Err(ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.so_far.has_failure { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_terminal {
            // The bar would draw over an unfinished line, and the output shows the progress.
            self.progress.dismiss();
        }
        if std::mem::take(&mut self.so_far.is_gap_due) {
            writeln!(self.stdout)?;
        }
        self.so_far.has_output = true;
        if self.is_terminal && !self.is_styled {
            self.stdout.write_all(without_controls(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.stdout.write_all(bytes)?;
        }
        self.stdout.flush()
    }

    fn fail(&mut self, line: &str) {
        self.so_far.has_failure = true;
        self.progress.suspend(|| report(&line));
    }
}
