//! Where a subcommand puts its answer for one page, in whichever form the flags ask for.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::{mem, slice};

use serde::Serialize;

use crate::json;

/// Output comes in small pieces, so only a full buffer is worth a dynamic call.
pub type Sink<'a> = BufWriter<dyn Write + 'a>;

/// What a subcommand makes of a page, and the field that holds it in JSON.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// `None` if its own fields stand in the line or record.
    field: Option<&'a str>,
    /// Those fields.
    spread: &'a [&'a str],
    /// The name under which an item has its page's address.
    url_key: &'static str,
    /// What stands before and after it in a record.
    brackets: [&'static str; 2],
}

impl<'a> Answer<'a> {
    /// One string, given in pieces to [`Output::text`].
    pub fn text(field: &'a str) -> Self {
        Self { brackets: ["\"", "\""], ..Self::single(field) }
    }

    /// Any number of calls to [`Output::item`] or [`Output::object`].
    pub fn list(field: &'a str) -> Self {
        Self { brackets: ["[", "]"], ..Self::single(field) }
    }

    /// Exactly one call to [`Output::item`].
    pub fn single(field: &'a str) -> Self {
        Self { field: Some(field), spread: &[], url_key: "url", brackets: ["", ""] }
    }

    /// A call to [`Output::field`] for each of these.
    pub fn object(spread: &'a [&'a str]) -> Self {
        Self { field: None, spread, ..Self::single("") }
    }

    /// Says that the items have a `url` of their own.
    pub fn with_own_url(self) -> Self {
        Self { url_key: "page_url", ..self }
    }

    /// Puts all of it in this one field of a record.
    pub fn within(self, field: &'a str) -> Self {
        let brackets = if self.field.is_some() { self.brackets } else { ["{", "}"] };
        Self { field: Some(field), brackets, ..self }
    }

    /// The fields that it adds to a record.
    pub fn fields(&self) -> &[&'a str] {
        self.field.as_ref().map_or(self.spread, slice::from_ref)
    }
}

/// Where a page is from, as its JSON says.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    /// The path, or `-`.
    pub file: &'a str,
    pub url: Option<&'a str>,
    /// What an archive says of the page.
    pub record: &'a [(&'static str, Option<&'a str>)],
}

/// What there is to say of a page, besides its output.
#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Whether the output is the page itself, byte for byte.
    pub is_unchanged: bool,
    /// Whether `--select` found nothing in it.
    pub is_unmatched: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As it is, into a file or a pipe.
    Exact,
    /// As it is, for a person.
    Terminal,
    /// `--json`: objects with their `file`, one a line.
    Lines,
    /// `--records`: the last members of a record.
    Members,
}

/// As a [`Write`], it passes on bytes whatever the form.
pub struct Output<'a> {
    sink: &'a mut Sink<'a>,
    form: Form,
    answer: Answer<'a>,
    origin: Origin<'a>,
    /// Whether a JSON string, list or object is open.
    has_begun: bool,
    pub remarks: Remarks,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut Sink<'a>, form: Form, answer: Answer<'a>, origin: Origin<'a>) -> Self {
        Self { sink, form, answer, origin, has_begun: false, remarks: Remarks::default() }
    }

    /// What a person knows the page by: its path, or its URL if it is from an archive.
    pub fn name(&self) -> &'a str {
        self.origin.url.filter(|_| !self.origin.record.is_empty()).unwrap_or(self.origin.file)
    }

    pub fn is_json(&self) -> bool {
        matches!(self.form, Form::Lines | Form::Members)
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
            Form::Members => self.object(value),
        }
    }

    /// A line for each of many small items, whatever the form.
    pub fn lines(&mut self, items: impl Iterator<Item: Display>) -> io::Result<()> {
        let mut lines = String::new();
        for item in items {
            fmt::Write::write_fmt(&mut lines, format_args!("{item}")).map_err(io::Error::other)?;
            lines.push('\n');
            if lines.len() >= self.sink.capacity() {
                self.sink.write_all(lines.as_bytes())?;
                lines.clear();
            }
        }
        self.sink.write_all(lines.as_bytes())
    }

    /// An item with several fields, for when the output [is JSON](Self::is_json).
    pub fn object(&mut self, fields: &impl Serialize) -> io::Result<()> {
        if self.form != Form::Members {
            self.begin_line()?;
            json::write_inside(&mut self.sink, fields)?;
            return self.sink.write_all(b"}\n");
        }
        if self.has_begun {
            self.sink.write_all(b",")?;
        }
        self.begin()?;
        json::write(&mut self.sink, fields)
    }

    /// The next field of the page's one object.
    pub fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
        self.begin_field(name).and_then(|()| json::write(&mut self.sink, value))
    }

    /// The same, for a value that is JSON already.
    pub fn raw_field(&mut self, name: &str, json: &str) -> io::Result<()> {
        self.begin_field(name).and_then(|()| json::write_raw(&mut self.sink, json.as_bytes()))
    }

    fn begin_field(&mut self, name: &str) -> io::Result<()> {
        if self.has_begun { self.sink.write_all(b",") } else { self.begin() }?;
        json::key(&mut self.sink, name)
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
            self.begin_line()?;
        }
        if let Some(field) = self.answer.field {
            json::key(&mut self.sink, field)?;
        }
        self.sink.write_all(self.answer.brackets[0].as_bytes())
    }

    /// Opens an object, up to the comma after the fields that say where the page is from.
    fn begin_line(&mut self) -> io::Result<()> {
        let Origin { file, url, record } = self.origin;
        self.sink.write_all(b"{")?;
        json::member(&mut self.sink, "file", file)?;
        if url.is_some() || self.answer.field.is_none() {
            json::member(&mut self.sink, self.answer.url_key, url)?;
        }
        let mut known = record.iter().filter(|(_, value)| value.is_some());
        known.try_for_each(|(key, value)| json::member(&mut self.sink, key, value))
    }

    /// Closes the JSON that is open. A line that was under way when its page failed says so.
    pub fn finish(mut self, is_complete: bool) -> io::Result<Remarks> {
        let end = match (self.form, self.answer.brackets[1]) {
            (Form::Members, _) => "",
            (Form::Lines, end) if is_complete && (self.has_begun || end == "\"") => "}\n",
            (Form::Lines, _) if self.has_begun => ",\"truncated\":true}\n",
            _ => return Ok(self.remarks),
        };
        self.begin()?;
        write!(self.sink, "{}{end}", self.answer.brackets[1]).map(|()| self.remarks)
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
