//! The tree builder's settings.

use crate::construct::{Driver, Settings, Sink};
use crate::error::Error;
use crate::names::{Name, Namespace};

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

    /// Whether `noscript` holds text, as in a browser that runs scripts. Off by default.
    pub fn scripting(mut self, scripting: bool) -> Self {
        self.settings.scripting = scripting;
        self
    }

    /// Whether the page is XHTML, in which `/>` closes any element and CDATA is text. Off by default.
    ///
    /// All else stays as in HTML, so a page need not be well-formed.
    pub fn xhtml(mut self, xhtml: bool) -> Self {
        self.settings.xhtml = xhtml;
        self
    }

    /// Parses a fragment, as the content of an element with this namespace and name.
    pub fn context(mut self, namespace: Namespace, name: &str) -> Self {
        // Only known names have rules of their own.
        let name = Name::of(name);
        self.settings.context = Some((namespace, name));
        self
    }

    /// How deep elements nest inside `html`, so that your code may recurse over the tree. The default
    /// is 512. This crate never recurses, and `usize::MAX` gives the standard's tree at any depth.
    ///
    /// In a deeper tree, the elements between the outer three quarters of `depth` and the innermost
    /// quarter become siblings. No node then has more than `depth + 2` ancestors, or 3 if `depth` is 0.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.settings.flatten_past = depth;
        self
    }

    /// How many nodes the tree may have for each byte of input, on top of 10,000 that any input
    /// gets. The default is 1; real pages need about 0.01. Anything below zero, or NaN, counts as zero.
    ///
    /// The standard copies unclosed formatting elements into every later block, so a small page
    /// can ask for a huge tree. A copy counts three times, and once more for each 32 bytes of its
    /// start tag.
    pub fn node_budget(mut self, nodes_per_byte: f64) -> Self {
        self.settings.node_budget = nodes_per_byte;
        self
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
