//! The tokenizer: one machine, over a whole document or over a ring buffer, in either dialect.
//!
//! The dialects part in five places: `states::tag` (a quote that never closes), `states::markup`
//! (processing instructions), `states::reference` (what counts as a reference), `steering` (what
//! follows a tag) and `Machine::scan` (where CDATA is allowed). All other differences are in decoding,
//! which is `token::Dialect`'s job.

mod buffer;
mod chunks;
mod fallback;
mod foreign;
mod input;
mod machine;
mod options;
mod states;
mod steering;
mod tokens;
mod viewport;

use std::fmt;
use std::iter::FusedIterator;

pub use buffer::RingBuffer;
pub use input::Input;
pub(crate) use input::Storage;
use machine::Machine;
pub use options::{CDATA_CONTENT_ELEMENTS, Options, RCDATA_CONTENT_ELEMENTS, State};
pub use tokens::Tokens;
use viewport::Viewport;

use crate::scan::Window;
use crate::token::Token;

/// Tokenizes a whole document, given as text or as UTF-8 bytes, with the default [`Options`].
///
/// Tokens borrow from `html`. Nothing is copied or allocated.
///
/// ```
/// use tagstream::Token;
///
/// let mut links = Vec::new();
/// for token in tagstream::tokenize(r#"<A HREF="/?a=1&amp;b=2">Next</A>"#) {
///     if let Token::StartTag(tag) = token && tag.is("a") {
///         links.extend(tag.attr("href"));
///     }
/// }
/// assert_eq!(links, ["/?a=1&b=2"]);
/// ```
#[inline]
pub fn tokenize(html: &(impl Input + ?Sized)) -> Tokenizer<&[u8]> {
    Tokenizer::whole(html.view(), Options::new())
}

impl Options {
    /// Like [`tokenize`], with these options.
    #[inline]
    pub fn tokenize<'a>(&self, html: &'a (impl Input + ?Sized)) -> Tokenizer<&'a [u8]> {
        Tokenizer::whole(html.view(), self.clone())
    }
}

/// Splits HTML into [`Token`]s. Every byte string tokenizes, in linear time.
///
/// `Tokenizer<&[u8]>`, from [`tokenize`], is an iterator over a whole document. Plain `Tokenizer`
/// takes a stream of chunks, and yields the same tokens however the stream is split:
///
/// ```
/// let mut tokenizer = tagstream::Tokenizer::new();
/// let mut seen = Vec::new();
/// for chunk in ["<p cla", "ss=x>one t", "wo"] {
///     tokenizer.feed(chunk)?;
///     for token in &mut tokenizer {
///         seen.push(token.to_string());
///     }
/// }
/// tokenizer.close();
/// seen.extend(tokenizer.tokens().map(|token| token.to_string()));
/// assert_eq!(seen, [r#"StartTag p class="x""#, r#"Data "one two""#]);
/// # Ok::<(), tagstream::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tokenizer<I: Storage = RingBuffer> {
    input: I::Bytes,
    machine: Machine,
}

impl<'a> Tokenizer<&'a [u8]> {
    #[inline]
    fn whole(window: Window<'a>, options: Options) -> Self {
        Self { input: Viewport::new(window), machine: Machine::new(options, true) }
    }

    /// Switches to `state` for the input after the last token taken. A state such as `RawText` lasts until
    /// the end tag that matches the last start tag.
    ///
    /// For a stream, this and `set_allow_cdata` are on [`Tokens`].
    ///
    /// ```
    /// use tagstream::{Options, State};
    ///
    /// let mut tokenizer = Options::new().self_steering(false).tokenize("<code><b></code>");
    /// tokenizer.next();
    /// tokenizer.set_state(State::RawText);
    /// assert_eq!(tagstream::snapshot(tokenizer), "Data \"<b>\"\nEndTag code\n");
    /// ```
    pub fn set_state(&mut self, state: State) {
        self.machine.set_state(self.input.bytes, state);
    }

    /// Changes [`Options::allow_cdata`] from the next token on.
    #[inline]
    pub fn set_allow_cdata(&mut self, allow: bool) {
        self.machine.set_cdata_allowed(allow);
    }
}

impl<'a> Iterator for Tokenizer<&'a [u8]> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.machine.next(&mut self.input)
    }
}

impl FusedIterator for Tokenizer<&[u8]> {}

/// So one function can take the tokens of a whole document and those of a stream.
impl<'a> From<&'a mut Tokenizer<&[u8]>> for Tokens<'a> {
    fn from(tokenizer: &'a mut Tokenizer<&[u8]>) -> Self {
        // The machine will have moved on when the tokenizer next looks.
        tokenizer.input.show_all();
        Self { viewport: tokenizer.input, machine: &mut tokenizer.machine }
    }
}

impl<I: Storage> Tokenizer<I> {
    /// Where the next token starts in the stream.
    #[inline]
    pub(crate) fn offset(&self) -> u64 {
        self.machine.offset()
    }

    /// Whether `<![CDATA[` would start a section after the last token taken.
    #[cfg(feature = "tree")]
    pub(crate) fn allows_cdata(&self) -> bool {
        self.machine.allows_cdata()
    }

    /// The offset and state after the last token taken, and whether a script's `<!--` is open there.
    pub(crate) fn standing(&self) -> (u64, State, bool) {
        (self.machine.offset(), self.machine.state, self.machine.progress.is_escaped())
    }
}

impl<I: Storage> fmt::Debug for Tokenizer<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokenizer")
            .field("offset", &self.machine.offset())
            .field("state", &self.machine.state)
            .field("options", &self.machine.options)
            .finish_non_exhaustive()
    }
}
