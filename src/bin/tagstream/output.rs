//! Where a subcommand puts its answer for one page, in whichever form the flags ask for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::mem;

use serde::Serialize;

use crate::json;

/// What a subcommand makes of a page, and the field that holds it in JSON.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub field: &'static str,
    /// If it is one object for the page, that object's fields. They go into a record one by one.
    pub fields: &'a [&'static str],
    /// The name under which an item has its page's address.
    url_key: &'static str,
    /// What stands before and after it in a record.
    brackets: [&'static str; 2],
    is_text: bool,
}

impl<'a> Answer<'a> {
    /// One string, given in pieces to [`Output::text`].
    pub fn text(field: &'static str) -> Self {
        Self { field, fields: &[], url_key: "url", brackets: ["\"", "\""], is_text: true }
    }

    /// Any number of calls to [`Output::item`] or [`Output::object`].
    pub fn list(field: &'static str) -> Self {
        Self { field, fields: &[], url_key: "url", brackets: ["[", "]"], is_text: false }
    }

    /// Exactly one call to [`Output::item`].
    pub fn single(field: &'static str) -> Self {
        Self { field, fields: &[], url_key: "url", brackets: ["", ""], is_text: false }
    }

    /// Exactly one call to [`Output::object`], with these fields.
    pub fn object(fields: &'a [&'static str]) -> Self {
        Self { fields, ..Self::single("") }
    }

    /// Says that the items have a `url` of their own.
    pub fn with_own_url(self) -> Self {
        Self { url_key: "page_url", ..self }
    }
}

/// Where a page is from, as its JSON says.
#[derive(Default)]
pub struct Origin<'a> {
    /// The path, or `-`.
    pub file: Cow<'a, str>,
    pub url: Option<String>,
    pub record: Option<&'a WarcRecord>,
}

/// What an archive says of a page.
pub struct WarcRecord {
    pub id: Option<String>,
    pub date: Option<String>,
    /// Why the crawler did not store all of it.
    pub truncated: Option<String>,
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
    /// `--records`: one JSON value.
    Field,
}

/// As a [`Write`], it passes on bytes whatever the form.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    form: Form,
    answer: Answer<'a>,
    origin: &'a Origin<'a>,
    /// Whether a JSON string or list is open.
    has_begun: bool,
    pub remarks: Remarks,
}

impl<'a> Output<'a> {
    pub fn new(
        sink: &'a mut dyn Write,
        form: Form,
        answer: Answer<'a>,
        origin: &'a Origin<'a>,
    ) -> Self {
        Self { sink, form, answer, origin, has_begun: false, remarks: Remarks::default() }
    }

    /// What a person knows the page by: its path, or its URL if it is from an archive.
    pub fn name(&self) -> &'a str {
        self.origin.record.and(self.origin.url.as_deref()).unwrap_or(&self.origin.file)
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
        if self.form != Form::Field {
            let mut object = Vec::new();
            json::write(&mut object, fields)?;
            self.write_origin()?;
            self.sink.write_all(object.strip_prefix(b"{").unwrap_or(&object))?;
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
            self.write_origin()?;
            write!(self.sink, "\"{}\":", self.answer.field)?;
        }
        self.sink.write_all(self.answer.brackets[0].as_bytes())
    }

    /// Opens an object, up to the comma after the fields that say where the page is from.
    fn write_origin(&mut self) -> io::Result<()> {
        let Origin { file, url, record } = self.origin;
        let of_record = record.iter().flat_map(|WarcRecord { id, date, truncated }| {
            [("warc_record_id", id), ("warc_date", date), ("warc_truncated", truncated)]
        });
        self.sink.write_all(b"{\"file\":")?;
        json::write(&mut self.sink, file)?;
        for (key, value) in [(self.answer.url_key, url)].into_iter().chain(of_record) {
            if value.is_some() || key == "url" && !self.answer.fields.is_empty() {
                write!(self.sink, ",\"{key}\":")?;
                json::write(&mut self.sink, value)?;
            }
        }
        self.sink.write_all(b",")
    }

    /// Closes the JSON that is open. A line that was under way when its page failed says so.
    pub fn finish(mut self, is_complete: bool) -> io::Result<Remarks> {
        let end = match self.form {
            Form::Field => "",
            Form::Lines if self.answer.is_text && is_complete => "}\n",
            Form::Lines if self.has_begun => ",\"truncated\":true}\n",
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

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
