//! The tree builder's settings.

use crate::construct::{Driver, Settings, Sink, shared_setters, tokenizer_options};
use crate::error::Error;
use crate::token::Token;

/// Ids have 32 bits, and this leaves room for the token that overruns the budget.
const NODE_CAP: u64 = 1 << 31;

/// A tree's offsets have 32 bits.
pub(super) fn check_len(len: usize) -> Result<(), Error> {
    u32::try_from(len).map(drop).map_err(|_| Error::InputTooLarge { len: len as u64 })
}

/// Settings for building a tree.
///
/// ```
/// use tagstream::tree::{Namespace, Options};
///
/// let shapes = Options::new().context(Namespace::Svg, "g").parse("<path/><circle/>")?;
/// assert_eq!(shapes.root().children().count(), 2);
/// # Ok::<(), tagstream::tree::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) settings: Settings,
}

impl Options {
    /// The defaults: a whole document, with scripting off.
    pub fn new() -> Self {
        Self { settings: Settings { flatten_past: 512, node_cap: NODE_CAP, ..Settings::new() } }
    }

    shared_setters!();

    /// How deep elements nest inside `html`, so that your code may recurse over the tree. The default
    /// is 512. This crate walks a tree with loops, and `usize::MAX` gives the standard's tree at any depth.
    ///
    /// In a deeper tree, the elements between the outer three quarters of `depth` and the innermost
    /// quarter become siblings. No node then has more than `depth + 2` ancestors, or 3 if `depth` is 0.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.settings.flatten_past = depth;
        self
    }

    /// Whether `xhtml` is a fragment or an `html` element whose tags all pair up, so that XML's nesting is
    /// what its author meant.
    #[cold]
    pub(super) fn is_xml(&self, xhtml: &str) -> bool {
        let (mut open, mut may_start) = (Vec::new(), self.settings.context.is_some());
        let are_paired = tokenizer_options().xhtml(true).tokenize(xhtml).all(|token| match token {
            Token::StartTag(tag) => {
                may_start |= tag.raw_name().rsplit(|&byte| byte == b':').next() == Some(b"html");
                open.extend((!tag.self_closing()).then(|| tag.raw_name()));
                may_start
            }
            Token::EndTag(tag) => open.pop() == Some(tag.raw_name()),
            _ => true,
        });
        are_paired && may_start && open.is_empty()
    }

    /// Tells `sink` all of `html`, within a tree's limits, and gives what `finish` makes of that.
    #[inline(always)]
    pub(crate) fn run<'a, S: Sink, T, E: From<Error>>(
        &self,
        html: &'a str,
        sink: S,
        finish: impl FnOnce(&mut Driver<'a, S>) -> Result<T, E>,
    ) -> Result<T, E> {
        check_len(html.len())?;
        let mut driver = Driver::of_text(html, self.settings, sink);
        driver.run_all()?;
        finish(&mut driver)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
