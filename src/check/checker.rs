//! Errors from chunks.

use super::ParseError;
use super::token::Reading;
use super::tree::{Elements, TreeErrors};
use crate::construct::{Driver, Stop};
use crate::fed::fed_through;
use crate::stream::{Error, StreamOptions};

/// Finds the errors of tokens and of tree construction in chunks of UTF-8, however they are split.
///
/// Errors come as they are noticed, so an unclosed element is reported where something cuts it off. Memory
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
    driver: Driver<'static, Elements>,
    tree: TreeErrors,
    /// A copy of the last token, while more of its errors may be to come.
    unfinished: Option<(Vec<u8>, Reading)>,
}

impl Checker {
    /// A checker of a whole document, with the default options.
    pub fn new() -> Self {
        Self::with_options(StreamOptions::new())
    }

    /// A checker with these options, of which `eager_text` has no effect.
    pub fn with_options(options: StreamOptions) -> Self {
        let driver = options.eager_text(false).driver(None, Elements::new());
        Self { driver, tree: TreeErrors::default(), unfinished: None }
    }

    /// Whether the input has been closed, and the last error taken.
    pub fn is_finished(&self) -> bool {
        self.driver.is_finished() && !self.tree.has_error()
    }

    /// Drops all input and state, ready for a new document. The options stay.
    pub fn reset(&mut self) {
        self.driver.reset(Elements::new());
        (self.tree, self.unfinished) = (TreeErrors::default(), None);
    }

    /// The next parse error, or `None` if more input is needed or there are no more errors.
    ///
    /// # Errors
    ///
    /// Fails past one of the limits in [`StreamOptions`], after the parse errors before that point.
    /// Each later call fails in the same way.
    pub fn next_error(&mut self) -> Result<Option<ParseError>, Error> {
        let Self { driver, tree, unfinished } = self;
        loop {
            if let Some((bytes, reading)) = unfinished {
                match reading.next_error(bytes) {
                    Some(error) => return Ok(Some(tree.hear(error))),
                    None => *unfinished = None,
                }
            }
            if let Some(error) = tree.next_error() {
                return Ok(Some(error));
            }
            let stop = driver.run(|parse, token| {
                let mut errors = token.errors();
                if errors.reading.has_error(errors.bytes) {
                    *unfinished = Some((errors.bytes.to_vec(), errors.reading));
                }
                tree.judge(parse, Some(&token));
                unfinished.is_some() || tree.has_error()
            })?;
            match stop {
                Stop::Asked | Stop::NoscriptEnd => {}
                Stop::End => {
                    let end_error = driver.tokenizer().end_error();
                    tree.finish(&mut driver.parse, end_error);
                }
                Stop::Idle => return Ok(None),
            }
        }
    }
}

fed_through!(Checker, driver);

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}
