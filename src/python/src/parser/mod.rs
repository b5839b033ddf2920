//! One pass of `HTMLParser` over its buffer.
//!
//! All that lasts from one feed to the next is in the Python object's attributes, where CPython keeps it.
//! So a subclass may read them, and a parser can be copied or pickled.

mod calls;
mod overrides;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tagstream::push::Parser;
use tagstream::{Options, Position, Token};

use crate::error::LimitError;
use crate::text::Exact;
use calls::Calls;

/// A buffer, and how far its handling has come. Handlers ask it through the parser's methods.
#[pyclass(frozen, module = "tagstream._native")]
pub struct Run {
    buffer: Exact,
    /// The line and column where the buffer starts.
    origin: (i64, i64),
    /// Where the token being handled starts.
    at: AtomicUsize,
    /// An earlier offset, and its position in the buffer. Lines are counted on request.
    counted: Mutex<(usize, Position)>,
    /// The position in the buffer where handling has ended.
    end: OnceLock<(u64, u64)>,
    /// Where the last start tag starts and ends. It is empty before the first.
    start_tag: [AtomicUsize; 2],
    has_new_tag: AtomicBool,
    is_steered: AtomicBool,
    is_stopped: AtomicBool,
}

#[pymethods]
impl Run {
    #[new]
    fn new(buffer: Exact, origin: (i64, i64)) -> Self {
        Self {
            buffer,
            origin,
            at: AtomicUsize::new(0),
            counted: Mutex::default(),
            end: OnceLock::new(),
            start_tag: Default::default(),
            has_new_tag: AtomicBool::new(false),
            is_steered: AtomicBool::new(false),
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Calls those handlers of `parser` that are not among the `defaults`, and returns what is left over.
    fn handle<'py>(
        &self,
        parser: &Bound<'py, PyAny>,
        defaults: &Bound<'py, PyDict>,
        is_last: bool,
    ) -> PyResult<Bound<'py, PyString>> {
        let py = parser.py();
        let options = Options::new()
            .self_steering(false)
            .convert_charrefs(parser.getattr(intern!(py, "convert_charrefs"))?.is_truthy()?)
            .max_held(parser.getattr(intern!(py, "max_held"))?.extract()?);
        let calls = Calls::new(self, parser, defaults)?;
        let mut adapter = Parser::with_split_text(calls, options);
        adapter.with_context(Calls::steer)?;
        adapter.feed(self.buffer.as_bytes()).map_err(|error| {
            let ((line, column), limit) = (self.origin, error.limit());
            LimitError::new_err(format!(
                "the markup at line {line}, column {column} is still unfinished after {limit} bytes; \
                 the parser's max_held raises the limit"
            ))
        })?;
        if is_last {
            adapter.close();
        }
        let handled = self.buffer.len() - adapter.held().len();
        let position = adapter.getpos();
        adapter.into_handler().finish()?;
        self.end.get_or_init(|| position);
        self.buffer.string(py, &self.buffer[handled..])
    }

    fn getpos(&self) -> (i64, i64) {
        let (line, column) = self.end.get().copied().unwrap_or_else(|| self.count_lines());
        let (lines, column) = (line as i64 - 1, column as i64);
        match lines {
            0 => (self.origin.0, self.origin.1.saturating_add(column)),
            _ => (self.origin.0.saturating_add(lines), column),
        }
    }

    /// The source of the buffer's last start tag so far, or the empty string.
    fn start_tag<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.buffer.string(py, self.start_tag_source())
    }

    /// The name of that tag, unless it has been taken already.
    fn take_tag_name<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        let is_new = self.has_new_tag.swap(false, Relaxed);
        match is_new.then(|| tagstream::tokenize(self.start_tag_source()).next()) {
            Some(Some(Token::StartTag(tag))) => self.buffer.string(py, &tag.name()).map(Some),
            _ => Ok(None),
        }
    }

    /// Notes that the parser's raw-text element, or its support for CDATA, has changed.
    fn steer(&self) {
        self.is_steered.store(true, Relaxed);
    }

    /// Lets no more handlers be called.
    fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

impl Run {
    fn count_lines(&self) -> (u64, u64) {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let (offset, position) = &mut *counted;
        let at = self.at.load(Relaxed).max(*offset);
        position.advance(&self.buffer.as_bytes()[*offset..at]);
        *offset = at;
        (position.line(), position.column())
    }

    fn start_tag_source(&self) -> &str {
        let [start, end] = &self.start_tag;
        // Another thread can see one end of a tag before the other.
        self.buffer.get(start.load(Relaxed)..end.load(Relaxed)).unwrap_or_default()
    }
}
