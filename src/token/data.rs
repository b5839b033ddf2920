//! The tokens that hold a page's text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::syntax::CDATA_OPEN;
use super::{Form, Lexeme};
use crate::unescape::reference::Context;

/// A run of text, or markup that the rules [discard](Self::discarded).
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::Data(data)) = tokenize("1 &lt; 2<br>").next() else { panic!() };
/// assert_eq!(data.text(), "1 < 2");
/// assert_eq!(data.raw(), "1 &lt; 2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Data<'a>(pub(crate) Lexeme<'a>);

impl<'a> Data<'a> {
    /// The text with its references decoded, except in [raw text](Self::is_raw_text).
    ///
    /// The WHATWG dialect also turns CR and CRLF into LF, and NUL into U+FFFD inside elements
    /// such as `script` and `title`. Elsewhere the standard leaves NUL to the tree builder.
    #[inline(always)]
    pub fn text(&self) -> Cow<'a, str> {
        match self.0.form {
            Form::DataState => self.0.decode_keeping_nul(self.0.range(), Some(Context::Text)),
            Form::Rcdata => self.0.decode(self.0.range(), Some(Context::Text)),
            Form::Discarded => Cow::Borrowed(""),
            _ => self.0.decode(self.0.range(), None),
        }
    }

    /// Whether this is the content of an element such as `script` or `style`, in which neither
    /// tags nor references count.
    #[inline]
    pub fn is_raw_text(&self) -> bool {
        self.0.form == Form::RawText
    }

    /// Why this token has bytes but no text, if it stands for discarded markup.
    #[inline]
    pub fn discarded(&self) -> Option<Discarded> {
        (self.0.form == Form::Discarded).then(|| match self.0.bytes() {
            b"</>" => Discarded::EmptyEndTag,
            [_, b'?', ..] => Discarded::UnfinishedPi,
            _ => Discarded::UnfinishedTag,
        })
    }
}

/// Why markup yields no token of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Discarded {
    /// `</>`. It prints as `empty-end-tag`.
    EmptyEndTag,
    /// The input ended inside a tag. It prints as `unfinished-tag`.
    UnfinishedTag,
    /// The input ended inside a processing instruction, in the WHATWG dialect. It prints as
    /// `unfinished-pi`.
    UnfinishedPi,
}

impl fmt::Display for Discarded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyEndTag => "empty-end-tag",
            Self::UnfinishedTag => "unfinished-tag",
            Self::UnfinishedPi => "unfinished-pi",
        })
    }
}

/// A CDATA section: `<![CDATA[text]]>`.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let Some(Token::CData(section)) = tokenize("<![CDATA[1 < 2]]>").next() else { panic!() };
/// assert_eq!(section.text(), "1 < 2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CData<'a>(pub(crate) Lexeme<'a>);

impl<'a> CData<'a> {
    /// The text between `<![CDATA[` and `]]>`.
    pub fn text(&self) -> Cow<'a, str> {
        self.0.decode_keeping_nul(self.0.in_window(self.content()), None)
    }

    pub(crate) fn content(&self) -> Range<usize> {
        let start = if self.0.form == Form::OpenCdata { 0 } else { CDATA_OPEN.len() };
        let rest = &self.0.bytes()[start..];
        start..start + rest.strip_suffix(b"]]>").unwrap_or(rest).len()
    }
}

/// A character reference, such as `&amp;` or `&#169;`.
///
/// ```
/// use tagstream::{Options, Token};
///
/// let mut tokens = Options::new().convert_charrefs(false).tokenize("&copy; 1999");
/// let Some(Token::CharRef(reference)) = tokens.next() else { panic!() };
/// assert_eq!((reference.name(), reference.text()), ("copy", "©".into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CharRef<'a>(pub(crate) Lexeme<'a>);

impl<'a> CharRef<'a> {
    /// What stands between `&` and `;`: `amp`, `#169` or `#xA9`.
    pub fn name(&self) -> &'a str {
        let name = &self.0.bytes()[1..];
        // The states only accept ASCII.
        str::from_utf8(name.strip_suffix(b";").unwrap_or(name)).unwrap_or_default()
    }

    /// The text that the reference stands for.
    ///
    /// The Python dialect reports unknown names too, and their text is the reference as written.
    pub fn text(&self) -> Cow<'a, str> {
        self.0.decode_keeping_nul(self.0.range(), Some(Context::Text))
    }
}
