//! A document from chunks.

use super::options::check_len;
use super::sink::{self, DocumentSink};
use super::{Document, Error, Options};
use crate::construct::Driver;
use crate::fed::fed;
use crate::scan;
use crate::url::Charset;

/// Builds a [`Document`] from chunks of UTF-8, parsing each as it arrives.
///
/// The result is the same however the input is split. Since the input's length is not known, the
/// [node budget](Options::node_budget) counts only the bytes fed so far.
///
/// ```
/// let mut parser = tagstream::tree::Parser::new();
/// for chunk in ["<ul><l", "i>Tea<li>Mi", "lk"] {
///     parser.feed(chunk)?;
/// }
/// assert_eq!(parser.finish()?.root().text(), "TeaMilk");
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
pub struct Parser {
    driver: Driver<'static, DocumentSink>,
    /// What may be the start of a character, from the end of the last chunk.
    cut_off: Vec<u8>,
    charset: Option<&'static dyn Charset>,
}

impl Parser {
    /// A parser of a whole document, with the default [`Options`].
    pub fn new() -> Self {
        Self::with_options(Options::new())
    }

    /// A parser with these options.
    pub fn with_options(options: Options) -> Self {
        let driver = Driver::new(None, options.settings, None, DocumentSink::new(0));
        Self { driver, cut_off: Vec::new(), charset: None }
    }

    /// Parses a chunk, which may end anywhere. Invalid UTF-8 becomes U+FFFD, which spans count as three bytes.
    ///
    /// # Errors
    ///
    /// As for [`parse`](super::parse), and every later call then fails in the same way. It also fails
    /// after [`close`](Self::close).
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.driver.check_open()?;
        self.push_lossy(chunk.as_ref());
        self.run()
    }

    /// Ends the input. [`finish`](Self::finish) does this too.
    pub fn close(&mut self) {
        if self.driver.check_open().is_ok() {
            *self.driver.text_mut() += &String::from_utf8_lossy(&self.cut_off);
            self.driver.close();
            // The driver keeps an error for `finish`.
            let _ = self.run();
        }
    }

    /// Whether the input has been closed, and the document is whole.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished()
    }

    /// Drops all that has been parsed, ready for a new document.
    pub fn reset(&mut self) {
        self.driver.reset(DocumentSink::new(0));
        self.cut_off.clear();
        self.charset = None;
    }

    /// Ends the input, and returns the document.
    ///
    /// # Errors
    ///
    /// As for [`parse`](super::parse).
    pub fn finish(mut self) -> Result<Document<'static>, Error> {
        self.close();
        self.run()?;
        let mut document = sink::take_document(&mut self.driver)?;
        // Only all of the input tells how XHTML nests.
        if document.settings.xhtml {
            document = Options { settings: document.settings }.parse_owned(document.source)?;
        }
        Ok(Document { charset: self.charset, ..document })
    }

    fn run(&mut self) -> Result<(), Error> {
        check_len(self.driver.text_mut().len()).map_err(|error| self.driver.fail(error))?;
        self.driver.run_all().map(drop)
    }

    fn push_lossy(&mut self, chunk: &[u8]) {
        let joined;
        let chunk = if self.cut_off.is_empty() {
            chunk
        } else {
            joined = [&self.cut_off, chunk].concat();
            &joined
        };
        // A character has at most three bytes after its first.
        let lead = chunk.iter().rev().take(3).position(|&byte| byte >= 0xC0);
        let (whole, cut_off) = chunk.split_at(chunk.len() - lead.map_or(0, |behind| behind + 1));
        let source = self.driver.text_mut();
        match scan::as_text(whole) {
            Some(text) => *source += text,
            None => *source += &String::from_utf8_lossy(whole),
        }
        cut_off.clone_into(&mut self.cut_off);
    }
}

fed!(
    Parser,
    driver,
    fn note_encoding(&mut self, detection: crate::encoding::Detection) {
        self.charset = Some(detection.charset());
    }
);

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}
