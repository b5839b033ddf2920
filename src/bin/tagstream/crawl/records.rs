//! One record of JSON Lines: finding its page, and writing it back with its result or its error.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};
use tagstream::bstr::ByteSlice;

use super::lines::Line;
use super::message::explain;
use crate::flags::Records;
use crate::output::{Remarks, Sink};
use crate::{Result, json};

/// The field that says why a record has no result.
const ERROR: &str = "tagstream_error";
/// The field that keeps what a failed record would otherwise lose.
const INPUT: &str = "tagstream_input";

/// A result is held whole. It may be this much longer than four times its page.
const FREE_RESULT: usize = 64 << 20;

/// What is done with a record's page and its address.
type Work<'a> = &'a dyn Fn(&str, Option<&str>, &mut Sink<'_>) -> Result<Remarks>;

/// Converts records, and keeps its buffers from one to the next.
pub struct Converter<'a> {
    flags: &'a Records,
    /// The fields that get the result.
    results: &'a [&'a str],
    /// The members that stay, each as it was written, so that no number is rounded, and with a comma.
    kept: Vec<u8>,
    /// Where in `kept` an earlier run's error is.
    earlier: Range<usize>,
    /// Where in the line the value is of each of `results`.
    old: Vec<Option<Range<usize>>>,
    page: Field,
    url: Field,
    error: Field,
    /// The parser's own buffer.
    tape: Vec<u8>,
    result: BufWriter<Held>,
}

/// A field that is wanted as text.
#[derive(Default)]
struct Field {
    /// What its value starts with, if the record has it.
    kind: Option<Peek>,
    text: String,
}

impl<'a> Converter<'a> {
    pub fn new(flags: &'a Records, results: &'a [&'a str]) -> Self {
        let [page, url, error] = Default::default();
        let (kept, tape, old, result) = (vec![], vec![], vec![], BufWriter::new(Held::default()));
        Self { flags, results, kept, earlier: 0..0, old, page, url, error, tape, result }
    }

    /// Writes the record with what `work` makes of its page, or else with an error, which it returns.
    pub fn convert(
        &mut self,
        line: Line<'_>,
        out: &mut impl Write,
        work: Work<'_>,
    ) -> io::Result<Result<Remarks>> {
        out.write_all(b"{")?;
        let result = match self.read(line) {
            Ok(()) => self.work(work),
            Err(error) => {
                self.clear();
                json::member(out, INPUT, line.bytes.to_str_lossy())?;
                Err(error)
            }
        };
        match &result {
            Ok(_) => {
                out.write_all(&self.kept)?;
                out.write_all(&self.result.get_ref().bytes)?;
            }
            Err(error) => self.write_failure(line.bytes, &explain(&**error), out)?,
        }
        out.write_all(b"}\n").map(|()| result)
    }

    fn clear(&mut self) {
        self.kept.clear();
        self.old.splice(.., self.results.iter().map(|_| None));
        (self.earlier, self.page.kind, self.url.kind, self.error.kind) = (0..0, None, None, None);
    }

    fn read(&mut self, line: Line<'_>) -> Result<()> {
        if line.is_cut {
            return Err("the line is over the limit of 256 MiB a record".into());
        }
        if line.bytes.starts_with(b"[") {
            return Err("an array is not a record; `jq -c '.[]'` puts its items on lines".into());
        }
        let result = self.parse(line.bytes, line.bytes).or_else(|error| match mend(line.bytes) {
            Some(mended) => self.parse(&mended, line.bytes),
            None => Err(error),
        });
        Ok(result
            .map_err(|it| format!("not a JSON object: {} at byte {}", it.error_type, it.index))?)
    }

    /// Reads `json` in one pass, and copies from `written`, which has everything in the same place.
    fn parse(&mut self, json: &[u8], written: &[u8]) -> Result<(), JiterError> {
        self.clear();
        self.kept.reserve(json.len());
        let mut parser =
            Jiter::with_tape(json, std::mem::take(&mut self.tape)).with_allow_inf_nan();
        let (Records { field, into, url_field }, mut start) = (self.flags, 0);
        let mut next = parser.next_object()?;
        while let Some(name) = next {
            let result = self.results.iter().position(|result| *result == name);
            let is =
                [field.as_deref(), url_field.as_deref(), Some(ERROR)].map(|it| it == Some(name));
            // The parser has passed `{` or a comma, the key and a colon.
            let key =
                written[start..parser.current_index() - 1].trim_ascii()[1..].trim_ascii_start();
            let (kind, value_start) = (parser.peek()?, parser.current_index());
            let text = match kind {
                Peek::String if is.contains(&true) => Some(parser.known_str()?),
                _ => parser.known_skip(kind).map(|()| None)?,
            };
            let fields = [&mut self.page, &mut self.url, &mut self.error].into_iter().zip(is);
            for (field, _) in fields.filter(|&(_, is)| is) {
                field.kind = Some(kind);
                text.unwrap_or_default().clone_into(&mut field.text);
            }
            let is_checked = text.is_some();
            start = parser.current_index();
            let value = &written[value_start..start];
            if !is_checked && let Err(error) = str::from_utf8(value) {
                let error_type = JiterErrorType::JsonError(JsonErrorType::InvalidUnicodeCodePoint);
                return Err(JiterError { error_type, index: value_start + error.valid_up_to() });
            }
            result.into_iter().for_each(|result| self.old[result] = Some(value_start..start));
            if result.is_none() || into.is_none() {
                let at = self.kept.len();
                [key, b":", value, b","].iter().for_each(|it| self.kept.extend_from_slice(it));
                if let [.., true] = is {
                    self.earlier = at..self.kept.len();
                }
            }
            next = parser.next_key()?;
        }
        parser.finish().map(|()| self.tape = parser.into_tape())
    }

    fn work(&mut self, work: Work<'_>) -> Result<Remarks> {
        let Records { field, into, url_field } = self.flags;
        if let Some(taken) = self.old.iter().position(Option::is_some).filter(|_| into.is_none()) {
            let advice = match self.results.len() {
                1 => "name it with --into to replace it, or name another",
                _ => "name a field for all the results with --into",
            };
            let name = self.results[taken];
            return Err(format!("the record already has a field {name:?}; {advice}").into());
        }
        let html = self.page.text(field.as_deref().unwrap_or_default())?;
        let url = url_field.as_deref().filter(|_| self.url.kind != Some(Peek::Null));
        let url = url.map(|name| self.url.text(name)).transpose()?;
        self.result.get_mut().start(FREE_RESULT + 4 * html.len());
        let result = work(html, url, &mut self.result)
            .and_then(|it| Ok(self.result.flush().map(|()| it)?));
        if result.is_err() {
            self.result = BufWriter::new(Held::default());
        }
        result
    }

    fn write_failure(&self, line: &[u8], error: &str, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.kept[..self.earlier.start])?;
        out.write_all(&self.kept[self.earlier.end..])?;
        for (name, old) in self.results.iter().zip(&self.old) {
            match old.clone().map(|old| &line[old]) {
                Some(_) if self.flags.into.is_none() => continue,
                None | Some(b"null") => {}
                Some(lost) => write!(out, "\"{INPUT}\":{},", lost.to_str_lossy())?,
            }
            json::member(out, name, ())?;
        }
        let earlier = self.error.text(ERROR).map(|earlier| format!("{earlier}; {error}"));
        json::key(out, ERROR)?;
        json::write(out, &earlier.map_or(Cow::from(error), Cow::from))
    }
}

impl Field {
    fn text(&self, name: &str) -> Result<&str> {
        match self.kind {
            Some(Peek::String) => Ok(&self.text),
            Some(_) => Err(format!("the field {name:?} is not a string").into()),
            None => Err(format!("the record has no field {name:?}").into()),
        }
    }
}

/// `json` with `\ufffd` for each lone surrogate, as Python writes for half an emoji, if it has any.
fn mend(json: &[u8]) -> Option<Vec<u8>> {
    let unit = |at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let (mut mended, mut from) = (None, 0);
    while let Some(at) = json.get(from..).and_then(|it| it.find_byte(b'\\')).map(|at| from + at) {
        from = match (unit(at), unit(at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at + 12,
            (Some(0xD800..0xE000), _) => {
                mended.get_or_insert_with(|| json.to_vec())[at..at + 6].copy_from_slice(b"\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
    mended
}

/// A result, which is held because none of it may be printed unless all of it can be.
#[derive(Default)]
struct Held {
    bytes: Vec<u8>,
    limit: usize,
}

impl Held {
    fn start(&mut self, limit: usize) {
        self.bytes.clear();
        self.limit = limit;
    }
}

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            let message = format!("the result is over this record's limit of {} bytes", self.limit);
            return Err(io::Error::other(message));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
