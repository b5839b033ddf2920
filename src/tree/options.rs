//! The tree builder's settings.

use super::name::{Name, Namespace};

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
    pub(super) scripting: bool,
    pub(super) context: Option<(Namespace, Name)>,
    pub(super) max_depth: usize,
    node_budget: f64,
}

impl Options {
    /// The defaults: a whole document, with scripting off.
    pub fn new() -> Self {
        Self { scripting: false, context: None, max_depth: 512, node_budget: 1.0 }
    }

    /// Whether `noscript` holds text, as in a browser that runs scripts. Off by default.
    pub fn scripting(mut self, scripting: bool) -> Self {
        self.scripting = scripting;
        self
    }

    /// Parses a fragment, as the content of an element with this namespace and name.
    pub fn context(mut self, namespace: Namespace, name: &str) -> Self {
        // Only known names have rules of their own.
        let name = Name::of(name);
        self.context = Some((namespace, name));
        self
    }

    /// How many elements may be open before new ones become siblings rather than children, as in
    /// Chromium. Nothing is refused or lost. The default is 512.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.max_depth = depth;
        self
    }

    /// How many nodes the tree may have for each byte of input, on top of 10,000 that any input
    /// gets. The default is 1; real pages need about 0.01. Anything below zero, or NaN, counts as zero.
    ///
    /// The standard copies unclosed formatting elements into every later block, so a small page
    /// can ask for a huge tree. A copy counts three times, and once more for each 32 bytes of its
    /// start tag.
    pub fn node_budget(mut self, nodes_per_byte: f64) -> Self {
        self.node_budget = nodes_per_byte;
        self
    }

    /// The budget for `len` bytes. Its cap leaves room in 32 bits for the token that overruns it.
    pub(super) fn max_nodes(&self, len: usize) -> u64 {
        ((len as f64 * self.node_budget) as u64).saturating_add(10_000).min(1 << 31)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
