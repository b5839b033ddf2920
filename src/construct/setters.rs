//! The options that a tree and a stream share.

/// The setters for an options type that has [`Settings`](super::Settings) in a field `settings`.
macro_rules! shared_setters {
    () => {
        /// Whether `noscript` holds text, as in a browser that runs scripts. Off by default.
        pub fn scripting(mut self, scripting: bool) -> Self {
            self.settings.scripting = scripting;
            self
        }

        /// Whether the page is XHTML, in which `/>` closes any element and CDATA is text. Off by default.
        ///
        /// A page need not be well-formed. A tree nests as XML does if all tags pair up, and else as HTML does.
        pub fn xhtml(mut self, xhtml: bool) -> Self {
            self.settings.xhtml = xhtml;
            self
        }

        /// Reads a fragment, as the content of an element with this namespace and name.
        pub fn context(mut self, namespace: crate::names::Namespace, name: &str) -> Self {
            self.settings.context = Some((namespace, crate::names::Name::of(name)));
            self
        }

        /// Whether input that starts with a row, a cell or another part of a table is read as if a `<table>`
        /// came first. Off by default, since the standard drops such tags and joins their text.
        pub fn implied_table(mut self, implies: bool) -> Self {
            self.settings.implies_table = implies;
            self
        }

        /// How many nodes there may be for each byte of input, on top of 10,000. The default is 1, and real
        /// pages need about 0.01. With chunks, only the bytes fed so far count. A negative value or NaN is zero.
        ///
        /// The standard copies unclosed formatting elements into every later block, so a small page can
        /// ask for a huge number. A copy counts as three nodes, plus one for each 32 bytes of its tag.
        pub fn node_budget(mut self, nodes_per_byte: f64) -> Self {
            self.settings.node_budget = nodes_per_byte;
            self
        }
    };
}

pub(crate) use shared_setters;
