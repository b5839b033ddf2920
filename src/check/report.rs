//! All the errors of a page in memory.

use std::fmt;

use super::{Checker, Code, ParseError};
use crate::names::Namespace;
use crate::stream::{Error, StreamOptions};
use crate::token::LineIndex;

/// Checks a whole document.
///
/// # Errors
///
/// Fails past one of the default limits in [`StreamOptions`].
pub fn document(html: &str) -> Result<Report<'_>, Error> {
    Report::new(html, StreamOptions::new())
}

/// Checks a piece of a page's body, which needs no doctype.
///
/// # Errors
///
/// Fails past one of the default limits in [`StreamOptions`].
pub fn fragment(html: &str) -> Result<Report<'_>, Error> {
    Report::new(html, StreamOptions::new().context(Namespace::Html, "body"))
}

/// The errors of one page, in the order of their spans.
///
/// It prints one error per line, for a snapshot: line and column from 1, code, and message.
///
/// ```
/// use tagstream::check::{Code, Report};
/// use tagstream::stream::{Namespace, StreamOptions};
///
/// let in_row = StreamOptions::new().context(Namespace::Html, "tr");
/// let report = Report::new("<td><b>1<p>2</b>3</p><x-icon/></td>", in_row)?
///     .ignore(Code::NonVoidHtmlElementStartTagWithTrailingSolidus);
/// assert_eq!(
///     report.to_string(),
///     "1:13 misnested-formatting: `</b>` comes while `<p>` is still open (see 1:9)\n"
/// );
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Report<'a> {
    html: &'a str,
    errors: Vec<ParseError>,
}

impl<'a> Report<'a> {
    /// Checks `html` with these options.
    ///
    /// # Errors
    ///
    /// Fails past one of the limits in `options`.
    pub fn new(html: &'a str, options: StreamOptions) -> Result<Self, Error> {
        let (mut checker, mut errors) = (Checker::with_options(options), Vec::new());
        checker.feed(html)?;
        checker.close();
        while let Some(error) = checker.next_error()? {
            errors.push(error);
        }
        errors.sort_by_key(|error| error.span.start);
        Ok(Self { html, errors })
    }

    /// Leaves out the errors that have this code.
    pub fn ignore(mut self, code: Code) -> Self {
        self.errors.retain(|error| error.code != code);
        self
    }

    /// The errors. A [`LineIndex`] turns their spans into lines and columns.
    pub fn errors(&self) -> &[ParseError] {
        &self.errors
    }

    /// Asserts that the report is empty, for use in tests.
    ///
    /// # Panics
    ///
    /// Panics with the list of errors, if there is any.
    #[track_caller]
    pub fn assert_no_errors(&self) {
        assert!(self.errors.is_empty(), "the HTML has parse errors:\n{self}");
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = LineIndex::new(self.html);
        let place = |offset: u64| {
            let at = lines.position(offset as usize).unwrap_or_default();
            format!("{}:{}", at.line(), at.column() + 1)
        };
        for error in &self.errors {
            write!(f, "{} {}: {error}", place(error.span.start), error.code)?;
            if let Some(related) = &error.related_span {
                write!(f, " (see {})", place(related.start))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.errors).finish()
    }
}
