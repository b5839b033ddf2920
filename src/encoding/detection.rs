//! The answer: an encoding, and the step that chose it.

use std::fmt;

use encoding_rs::Encoding;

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

    /// The step that decided.
    pub fn source(&self) -> Source {
        self.source
    }
}

/// The steps of detection, in the order that they are tried. Each prints as the word in its docs.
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
