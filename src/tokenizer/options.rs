//! The tokenizer's settings.

use std::sync::Arc;

use crate::names::{Name, RAW_TEXT_ELEMENTS, RCDATA_ELEMENTS, TextContent};
use crate::scan::VectorPath;
use crate::token::Dialect;

/// The elements whose content is raw text by default, as in Python's `HTMLParser`: `script`,
/// `style`, `xmp`, `iframe`, `noembed` and `noframes`.
pub const CDATA_CONTENT_ELEMENTS: &[&str] = &Name::spellings(RAW_TEXT_ELEMENTS);

/// The elements whose content is text with references by default, as in Python's `HTMLParser`:
/// `textarea` and `title`.
pub const RCDATA_CONTENT_ELEMENTS: &[&str] = &Name::spellings(RCDATA_ELEMENTS);

/// How the tokenizer reads what comes next: the states that the standard lets a tree builder set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Text and markup.
    #[default]
    Data,
    /// Text with references, up to the end tag that matches the last start tag.
    Rcdata,
    /// Text without references, up to the end tag that matches the last start tag.
    RawText,
    /// Like `RawText`, but `<!--<script>` hides the next end tag.
    ScriptData,
    /// Text without references, to the end of input.
    Plaintext,
    /// The inside of a CDATA section, up to `]]>`.
    CdataSection,
}

impl State {
    pub(crate) fn for_content(content: TextContent) -> Self {
        match content {
            TextContent::Rcdata => Self::Rcdata,
            TextContent::RawText => Self::RawText,
            TextContent::ScriptData => Self::ScriptData,
            TextContent::Plaintext => Self::Plaintext,
        }
    }
}

/// Settings for a [`Tokenizer`](crate::Tokenizer). Cloning them allocates nothing.
///
/// ```
/// use tagstream::{Dialect, Options};
///
/// let options = Options::new().dialect(Dialect::Whatwg).convert_charrefs(false);
/// assert_eq!(options.tokenize("Fish &amp; chips").count(), 3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) dialect: Dialect,
    pub(super) convert_charrefs: bool,
    pub(super) scripting: bool,
    pub(crate) xhtml: bool,
    pub(super) eager_text: bool,
    pub(super) max_held: usize,
    pub(super) self_steering: bool,
    pub(super) initial_state: State,
    pub(super) allow_cdata: bool,
    pub(super) vector_path: VectorPath,
    /// The settings that own memory, behind one pointer to keep the usual options cheap to copy.
    pub(super) names: Option<Arc<CustomNames>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CustomNames {
    pub(super) raw_text: Option<Vec<String>>,
    pub(super) rcdata: Option<Vec<String>>,
    pub(super) last_start_tag: String,
}

impl Options {
    pub(crate) const MAX_HELD: usize = 64 << 20;

    /// The defaults, which match Python's `HTMLParser()`.
    #[inline]
    pub fn new() -> Self {
        Self {
            dialect: Dialect::Python,
            convert_charrefs: true,
            scripting: false,
            xhtml: false,
            eager_text: false,
            max_held: Self::MAX_HELD,
            self_steering: true,
            initial_state: State::Data,
            allow_cdata: false,
            vector_path: VectorPath::best(),
            names: None,
        }
    }

    /// Whose rules to follow. The default is [`Dialect::Python`].
    #[inline]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Whether references are part of the text around them, as they are by default. If not, each
    /// is a [`CharRef`](crate::CharRef) token. Attribute values are decoded either way.
    #[inline]
    pub fn convert_charrefs(mut self, convert: bool) -> Self {
        self.convert_charrefs = convert;
        self
    }

    /// Whether `noscript` holds raw text, as in a browser that runs scripts. Off by default.
    #[inline]
    pub fn scripting(mut self, scripting: bool) -> Self {
        self.scripting = scripting;
        self
    }

    /// Whether the page is XHTML, in which `<script/>` has no content and HTML elements may hold CDATA, even
    /// `script`. Off by default. The Python dialect already reads `<script/>`, and CDATA between tags, that way.
    #[inline]
    pub fn xhtml(mut self, xhtml: bool) -> Self {
        self.xhtml = xhtml;
        self
    }

    /// Whether a stream hands out text as it arrives, in constant memory, rather than as one token
    /// per run. A piece never ends inside a character, a reference or a CRLF. Off by default.
    #[inline]
    pub fn eager_text(mut self, eager: bool) -> Self {
        self.eager_text = eager;
        self
    }

    /// How many bytes a stream may hold for one unfinished tag, comment or other construct, before
    /// `feed` fails. Longer text comes in pieces instead. The default is 64 MiB.
    #[inline]
    pub fn max_held(mut self, bytes: usize) -> Self {
        self.max_held = bytes;
        self
    }

    /// Replaces [`CDATA_CONTENT_ELEMENTS`], the elements whose content is raw text.
    pub fn raw_text_elements(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.names_mut().raw_text = Some(owned(names));
        self
    }

    /// Replaces [`RCDATA_CONTENT_ELEMENTS`], the elements whose content is text with references.
    pub fn rcdata_elements(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.names_mut().rcdata = Some(owned(names));
        self
    }

    /// Whether the tokenizer changes state by itself after tags such as `script` and `svg`, as it
    /// does by default. A tree builder turns this off and calls
    /// [`set_state`](crate::Tokenizer::set_state).
    #[inline]
    pub fn self_steering(mut self, steer: bool) -> Self {
        self.self_steering = steer;
        self
    }

    /// The state to start in, for a fragment. The default is [`State::Data`].
    #[inline]
    pub fn initial_state(mut self, state: State) -> Self {
        self.initial_state = state;
        self
    }

    /// The element whose end tag ends the initial state. By default no end tag does.
    pub fn last_start_tag(mut self, name: &str) -> Self {
        name.clone_into(&mut self.names_mut().last_start_tag);
        self
    }

    /// Whether the WHATWG dialect reads `<![CDATA[` as a section even where it has seen no SVG or
    /// MathML open. Off by default. The Python dialect always reads it as a section.
    #[inline]
    pub fn allow_cdata(mut self, allow: bool) -> Self {
        self.allow_cdata = allow;
        self
    }

    /// Forces an instruction set, for tests and benchmarks. The default is [`VectorPath::best`].
    #[doc(hidden)]
    #[inline]
    pub fn vector_path(mut self, path: VectorPath) -> Self {
        self.vector_path = path;
        self
    }

    /// Whether a run of text that has not ended after `len` bytes is handed out in pieces.
    pub(super) fn wants_piece(&self, len: usize) -> bool {
        self.eager_text || len > self.max_held
    }

    fn names_mut(&mut self) -> &mut CustomNames {
        Arc::make_mut(self.names.get_or_insert_default())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

fn owned(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().to_owned()).collect()
}
