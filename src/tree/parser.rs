//! A document from chunks.

use std::fmt;

use super::sink::{self, DocumentSink};
use super::{Document, Error, Options, run};
use crate::construct::{Constructor, tokenizer_options};
use crate::scan;
use crate::tokenizer::Tokenizer;

/// Builds a [`Document`] from chunks of UTF-8, parsing each as it arrives.
///
/// The result is the same however the input is split. Since the input's length is not known, the
/// [node budget](Options::node_budget) is that of the input so far.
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
    tokenizer: Tokenizer,
    parse: Constructor<DocumentSink>,
    source: String,
    /// What may be the start of a character, from the end of the last chunk.
    cut_off: Vec<u8>,
    error: Option<Error>,
}

impl Parser {
    /// A parser of a whole document, with the default [`Options`].
    pub fn new() -> Self {
        Self::with_options(Options::new())
    }

    /// A parser with these options.
    pub fn with_options(options: Options) -> Self {
        Self {
            // The document keeps all of the input anyway.
            tokenizer: Tokenizer::with_options(tokenizer_options().max_held(usize::MAX)),
            parse: Constructor::new(options.settings, DocumentSink::new(0)),
            source: String::new(),
            cut_off: Vec::new(),
            error: None,
        }
    }

    /// Parses a chunk, which may end anywhere. Invalid UTF-8 becomes U+FFFD, and spans count that.
    ///
    /// # Errors
    ///
    /// As for [`parse`](super::parse). Every later call then fails in the same way.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        self.error.map_or(Ok(()), Err)?;
        let start = self.source.len();
        self.push_lossy(chunk.as_ref());
        self.parse_from(start).inspect_err(|&error| self.error = Some(error))
    }

    /// Ends the input, and returns the document.
    ///
    /// # Errors
    ///
    /// As for [`feed`](Self::feed).
    pub fn finish(mut self) -> Result<Document<'static>, Error> {
        self.error.map_or(Ok(()), Err)?;
        let start = self.source.len();
        self.source += &String::from_utf8_lossy(&self.cut_off);
        self.parse_from(start)?;
        self.tokenizer.close();
        self.parse_tokens()?;
        run::finish(&mut self.parse, self.source.len() as u64)?;
        sink::into_document(self.parse, self.source.into())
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
        match scan::as_text(whole) {
            Some(text) => self.source += text,
            None => self.source += &String::from_utf8_lossy(whole),
        }
        cut_off.clone_into(&mut self.cut_off);
    }

    fn parse_from(&mut self, start: usize) -> Result<(), Error> {
        run::check_len(self.source.len())?;
        self.tokenizer.append(&self.source.as_bytes()[start..]);
        self.parse_tokens()
    }

    fn parse_tokens(&mut self) -> Result<(), Error> {
        let settings = *self.parse.settings();
        run::run(&mut self.parse, &mut self.tokenizer.unvalidated_tokens(), |len| {
            run::max_nodes(&settings, len)
        })
    }
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Parser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("len", &self.source.len()).finish_non_exhaustive()
    }
}
