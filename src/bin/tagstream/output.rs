//! Standard output and standard error, kept free of what a terminal would act on.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

/// Prints one line on standard error. If that fails, there is nobody left to tell.
pub fn report(message: &dyn Display) {
    let line = message.to_string().replace('\n', "\\n");
    let _ = writeln!(io::stderr(), "tagstream: {}", without_controls(&line));
}

fn without_controls(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Buffered standard output. Files and pipes get the exact bytes; a terminal gets control
/// characters escaped.
pub struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

impl Output {
    pub fn new() -> Self {
        let stdout = io::stdout().lock();
        Self {
            is_terminal: stdout.is_terminal(),
            stdout: BufWriter::with_capacity(64 * 1024, stdout),
        }
    }

    /// Ends output that has no newline of its own, so that the prompt starts a line.
    pub fn end_on_terminal(&mut self) -> io::Result<()> {
        if self.is_terminal { self.stdout.write_all(b"\n") } else { Ok(()) }
    }
}

impl Write for Output {
    /// Every write is whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal {
            self.stdout.write_all(without_controls(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.stdout.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
