//! Where a subcommand puts its answer for one page, in whichever form the flags ask for.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::mem;

use serde::Serialize;

use crate::json;

/// What a subcommand makes of a page, and the field that holds it in JSON.
#[derive(Clone, Copy)]
pub struct Answer {
    pub field: &'static str,
    /// What stands before and after it in a record.
    brackets: [&'static str; 2],
    is_text: bool,
}

impl Answer {
    /// One string, given in pieces to [`Output::text`].
    pub fn text(field: &'static str) -> Self {
        Self { field, brackets: ["\"", "\""], is_text: true }
    }

    /// Any number of calls to [`Output::item`] or [`Output::object`].
    pub fn list(field: &'static str) -> Self {
        Self { field, brackets: ["[", "]"], is_text: false }
    }

    /// Exactly one call to [`Output::item`].
    pub fn single(field: &'static str) -> Self {
        Self { field, brackets: ["", ""], is_text: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As it is, into a file or a pipe.
    Exact,
    /// As it is, for a person.
    Terminal,
    /// `--json`: objects with their `file`, one a line.
    Lines,
    /// `--records`: one JSON value.
    Field,
}

/// As a [`Write`], it passes on bytes whatever the form.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    form: Form,
    answer: Answer,
    file: &'a str,
    /// Whether a JSON string or list is open.
    has_begun: bool,
    /// What to say of this page on standard error.
    pub warning: Option<String>,
    /// Whether the output is the page itself, byte for byte.
    pub is_unchanged: bool,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write, form: Form, answer: Answer, file: &'a str) -> Self {
        Self { sink, form, answer, file, has_begun: false, warning: None, is_unchanged: false }
    }

    /// The page's path, or `-`.
    pub fn file(&self) -> &'a str {
        self.file
    }

    pub fn is_json(&self) -> bool {
        matches!(self.form, Form::Lines | Form::Field)
    }

    /// The next piece of the page's one string.
    pub fn text(&mut self, piece: &str) -> io::Result<()> {
        if !self.is_json() {
            return self.sink.write_all(piece.as_bytes());
        }
        self.begin()?;
        json::write_unquoted(&mut self.sink, piece)
    }

    /// A line of its own; under `--json`, an object that has it at `key`.
    pub fn item(&mut self, key: &str, value: &(impl Display + Serialize)) -> io::Result<()> {
        match self.form {
            Form::Exact | Form::Terminal => writeln!(self.sink, "{value}"),
            Form::Lines => self.object(&BTreeMap::from([(key, value)])),
            Form::Field => self.object(value),
        }
    }

    /// An item with several fields, for when the output [is JSON](Self::is_json).
    pub fn object(&mut self, fields: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'a, T> {
            file: &'a str,
            #[serde(flatten)]
            fields: T,
        }

        if self.form != Form::Field {
            json::write(&mut self.sink, &Line { file: self.file, fields })?;
            return writeln!(self.sink);
        }
        if self.has_begun {
            self.sink.write_all(b",")?;
        }
        self.begin()?;
        json::write(&mut self.sink, fields)
    }

    /// Ends output that has no newline of its own, so that the prompt starts a line.
    pub fn end_on_terminal(&mut self) -> io::Result<()> {
        if self.form == Form::Terminal { writeln!(self.sink) } else { Ok(()) }
    }

    fn begin(&mut self) -> io::Result<()> {
        if mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        if self.form == Form::Lines {
            self.sink.write_all(b"{\"file\":")?;
            json::write(&mut self.sink, self.file)?;
            write!(self.sink, ",\"{}\":", self.answer.field)?;
        }
        self.sink.write_all(self.answer.brackets[0].as_bytes())
    }

    /// Closes the JSON that is open. A line that was under way when its page failed says so.
    pub fn finish(mut self, is_complete: bool) -> io::Result<()> {
        let end = match self.form {
            Form::Field => "",
            Form::Lines if self.answer.is_text && is_complete => "}\n",
            Form::Lines if self.has_begun => ",\"truncated\":true}\n",
            _ => return Ok(()),
        };
        self.begin()?;
        write!(self.sink, "{}{end}", self.answer.brackets[1])
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
