//! Errors from chunks.

use std::fmt;

use super::ParseError;
use super::token::Reading;
use super::tree::TreeChecker;
use crate::stream::{Error, StreamOptions};
use crate::tokenizer::Tokenizer;

/// Finds the errors of tokens and of tree construction in chunks of UTF-8, however they are split.
///
/// Errors come as they are noticed, so an unclosed element comes when something cuts it off. Memory
/// grows with the depth and with the longest token, but not with the number of errors.
///
/// ```
/// use tagstream::check::Checker;
///
/// let mut checker = Checker::new();
/// checker.feed("<!DOCTYPE html><div><sp")?;
/// assert_eq!(checker.next_error()?, None);
/// checker.feed("an></div>")?;
/// let error = checker.next_error()?.unwrap();
/// assert_eq!((error.element(), error.related_element()), (Some("span"), Some("div")));
/// checker.close();
/// assert_eq!(checker.next_error()?, None);
/// # Ok::<(), tagstream::stream::Error>(())
/// ```
#[derive(Clone)]
pub struct Checker {
    tokenizer: Tokenizer,
    tree: TreeChecker,
    /// A copy of the last token, while more of its errors may be to come.
    unfinished: Option<(Vec<u8>, Reading)>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Open,
    Closed,
    /// The end of input has been checked.
    Finished,
    Failed(Error),
}

impl Checker {
    /// A checker of a whole document, with the default options.
    pub fn new() -> Self {
        Self::with_options(StreamOptions::new())
    }

    /// A checker with these options. It reads text a run at a time, whatever `eager_text` says.
    pub fn with_options(options: StreamOptions) -> Self {
        Self {
            tokenizer: Tokenizer::with_options(options.tokenizer().eager_text(false)),
            tree: TreeChecker::new(&options),
            unfinished: None,
            phase: Phase::Open,
        }
    }

    /// Copies `chunk` in. It may end anywhere. A chunk after [`close`](Self::close) is ignored.
    ///
    /// Take the errors after each feed, or the checker keeps all the chunks.
    ///
    /// # Errors
    ///
    /// Fails if one unfinished construct would hold more than [`max_held`](StreamOptions::max_held)
    /// bytes, or if the checker has failed before.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), Error> {
        match self.phase {
            Phase::Open => {
                // The state that the last tag asked for decides whether what follows it is unfinished.
                self.tree.steer(&mut self.tokenizer.tokens());
                let fed = self.tokenizer.feed(chunk);
                fed.inspect_err(|&error| self.phase = Phase::Failed(error))
            }
            Phase::Closed | Phase::Finished => Ok(()),
            Phase::Failed(error) => Err(error),
        }
    }

    /// Ends the input, so that what it leaves unfinished is reported.
    pub fn close(&mut self) {
        if self.phase == Phase::Open {
            self.tokenizer.close();
            self.phase = Phase::Closed;
        }
    }

    /// The next parse error, or `None` if that needs more input or the last one has come.
    ///
    /// # Errors
    ///
    /// Fails past one of the limits in [`StreamOptions`], after the parse errors before that point.
    /// Each later call fails in the same way.
    pub fn next_error(&mut self) -> Result<Option<ParseError>, Error> {
        loop {
            if let Some((bytes, reading)) = &mut self.unfinished {
                match reading.next_error(bytes) {
                    Some(error) => return Ok(Some(self.tree.hear(error))),
                    None => self.unfinished = None,
                }
            }
            if let Some(error) = self.tree.next_error() {
                return Ok(Some(error));
            }
            let phase = self.phase;
            match phase {
                Phase::Failed(error) => return Err(error),
                Phase::Finished => return Ok(None),
                _ if self.advance() => {}
                Phase::Open => return Ok(None),
                Phase::Closed => {
                    self.tree.steer(&mut self.tokenizer.tokens());
                    self.tree.finish(self.tokenizer.end_error());
                    self.phase = Phase::Finished;
                }
            }
        }
    }

    /// Takes tokens until one has something to report. Returns whether one had.
    fn advance(&mut self) -> bool {
        let mut tokens = self.tokenizer.tokens();
        while let Some(token) = self.tree.read(&mut tokens) {
            let mut errors = token.errors();
            if errors.reading.has_error(errors.bytes) {
                self.unfinished = Some((errors.bytes.to_vec(), errors.reading));
            }
            if let Err(error) = self.tree.take(&token) {
                self.phase = Phase::Failed(error);
                return true;
            }
            if self.unfinished.is_some() || self.tree.has_error() {
                return true;
            }
        }
        false
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("phase", &self.phase).finish_non_exhaustive()
    }
}

#[cfg(feature = "encoding")]
impl crate::io::Feed for Checker {}

#[cfg(feature = "encoding")]
impl crate::io::Target for Checker {
    fn take_chunk(&mut self, chunk: &[u8]) -> std::io::Result<()> {
        Ok(self.feed(chunk)?)
    }

    fn take_end(&mut self) {
        self.close();
    }
}
