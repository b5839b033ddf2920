//! The answer: an encoding, and the step that chose it.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8};

use crate::url::Charset;

/// The encoding of a page, and what decided it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detection {
    pub(super) encoding: &'static Encoding,
    pub(super) source: Source,
}

impl Detection {
    /// The name in the Encoding Standard, such as `UTF-8`, `windows-1252` or `Shift_JIS`.
    pub fn name(&self) -> &'static str {
        self.encoding.name()
    }

    pub(crate) fn charset(&self) -> &'static dyn Charset {
        // A page of ASCII that declares nothing is nearly always served as UTF-8.
        if self.source == Source::Default { UTF_8 } else { self.encoding }
    }

    /// The step that decided.
    pub fn source(&self) -> Source {
        self.source
    }
}

/// <https://url.spec.whatwg.org/#string-percent-encode-after-encoding>
impl Charset for Encoding {
    fn encode_query<'q>(&'static self, query: &'q str) -> Cow<'q, [u8]> {
        let (bytes, _, lacks_some) = self.encode(query);
        if !lacks_some {
            return bytes;
        }
        let encode = |c: char| match self.encode(c.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => bytes.into_owned(),
            _ => format!("%26%23{}%3B", u32::from(c)).into_bytes(),
        };
        query.chars().flat_map(encode).collect()
    }
}

/// The steps of detection, in the order that they are tried for HTML. Each prints as the word in its docs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// `override`: the caller's [`Options::encoding`](super::Options::encoding).
    Override,
    /// `bom`: a byte order mark.
    Bom,
    /// `transport`: the caller's [`Options::transport`](super::Options::transport).
    Transport,
    /// `meta`: a `<meta>` declaration.
    Meta,
    /// `xml-declaration`: `<?xml … encoding="…"?>` at the very start.
    XmlDeclaration,
    /// `valid-utf-8`: the bytes that depend on the encoding are UTF-8.
    ValidUtf8,
    /// `guess`: the statistics of the bytes. That includes UTF-8 with a few stray bytes.
    Guess,
    /// `default`: windows-1252, for a page that declares nothing and has only ASCII and lone symbols.
    /// XHTML that has only ASCII is UTF-8.
    Default,
}

impl Source {
    pub(super) fn chose(self, encoding: &'static Encoding) -> Detection {
        Detection { encoding, source: self }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Override => "override",
            Self::Bom => "bom",
            Self::Transport => "transport",
            Self::Meta => "meta",
            Self::XmlDeclaration => "xml-declaration",
            Self::ValidUtf8 => "valid-utf-8",
            Self::Guess => "guess",
            Self::Default => "default",
        })
    }
}
