//! A stream's settings.

use std::sync::Arc;

use crate::construct::{Driver, Settings, Sink, shared_setters};
use crate::tokenizer::Options;

/// Settings for a [`Stream`](super::Stream), and for all that is built on one.
///
/// ```
/// use tagstream::stream::{Namespace, Stream, StreamOptions};
///
/// let rows = Stream::with_options(StreamOptions::new().context(Namespace::Html, "tbody"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct StreamOptions {
    pub(crate) settings: Settings,
    self_closing: Option<Arc<[String]>>,
}

impl StreamOptions {
    /// The defaults: a whole document, with scripting off.
    pub fn new() -> Self {
        let (max_depth, max_held) = (10_000, Options::MAX_HELD);
        Self { settings: Settings { max_depth, max_held, ..Settings::new() }, self_closing: None }
    }

    shared_setters!();

    /// Declares element names that `/>` closes, such as `esi:include`. Otherwise HTML ignores the slash, and
    /// the element takes in all that follows it.
    ///
    /// Such a self-closed element stands wherever a comment could: it does not end the head, and stays in a table.
    pub fn self_closing(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.self_closing = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// How deep elements may nest before the stream fails. The default is 10,000.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.settings.max_depth = depth;
        self
    }

    /// How many bytes may be held for one unfinished construct, as for
    /// [`Options::max_held`](crate::Options::max_held). The default is 64 MiB.
    pub fn max_held(mut self, bytes: usize) -> Self {
        self.settings.max_held = bytes;
        self
    }

    /// Whether text is handed out as it arrives, rather than a run at a time. Off by default.
    pub fn eager_text(mut self, eager: bool) -> Self {
        self.settings.eager_text = eager;
        self
    }

    /// A driver that tells `sink` all of `html`, or else what it is fed.
    #[inline(always)]
    pub(crate) fn driver<'a, S: Sink>(self, html: Option<&'a str>, sink: S) -> Driver<'a, S> {
        Driver::new(html, self.settings, self.self_closing, sink)
    }
}

impl Default for StreamOptions {
    fn default() -> Self {
        Self::new()
    }
}
