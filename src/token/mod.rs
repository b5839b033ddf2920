//! Tokens and their views. A token is a slice of the input; everything else is read on request.
//!
//! The paths to a name, to an attribute and to a plain value are `inline(always)`, which saves 4% of decoding.

pub(crate) mod attribute;
mod characters;
mod data;
mod display;
mod doctype;
mod kept;
mod lexeme;
mod lines;
mod markup;
mod owned;
mod parts;
mod position;
mod repeats;
#[cfg(feature = "serde")]
mod serialize;
pub(crate) mod syntax;
mod tag;
mod view;

use std::borrow::Cow;
use std::ops::Range;

use bstr::BStr;

pub(crate) use crate::scan::Kind;
pub use attribute::{Attribute, Attributes};
pub use data::{CData, CharRef, Data, Discarded};
pub use display::snapshot;
pub use doctype::{Decl, Doctype};
pub use lexeme::Dialect;
pub(crate) use lexeme::{Form, Lexeme};
pub use lines::LineIndex;
pub use markup::{Comment, Pi};
pub use owned::OwnedToken;
pub use position::Position;
pub(crate) use tag::has_class;
pub use tag::{EndTag, StartTag};
pub(crate) use {characters::Characters, kept::Excerpt};

pub(crate) use display::Line;

/// One piece of the input, borrowed from the document or from the tokenizer's buffer.
///
/// The tokens' [`raw`](Self::raw) bytes, joined, are the input. A token prints as one line; see
/// [`snapshot`]. Tokens are equal only if their spans are too. No variant will ever be added.
///
/// ```
/// use tagstream::{Token, tokenize};
///
/// let mut outline = String::new();
/// for token in tokenize("<P>Fish &amp; chips<!-- hot --></P>") {
///     match token {
///         Token::StartTag(tag) => outline += &format!("({} ", tag.name()),
///         Token::Data(data) => outline += &data.text(),
///         Token::EndTag(_) => outline += ")",
///         _ => {}
///     }
/// }
/// assert_eq!(outline, "(p Fish & chips)");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// `<a href="/">` or `<br/>`
    StartTag(StartTag<'a>),
    /// `</a>`
    EndTag(EndTag<'a>),
    /// A run of text, or markup that the rules discard.
    Data(Data<'a>),
    /// `<!-- note -->`, or malformed markup that counts as a comment.
    Comment(Comment<'a>),
    /// `<!DOCTYPE html>`
    Decl(Decl<'a>),
    /// `<?target data?>`
    Pi(Pi<'a>),
    /// `<![CDATA[text]]>`
    CData(CData<'a>),
    /// `&amp;` or `&#169;`, only when [`convert_charrefs`](crate::Options::convert_charrefs) is off.
    CharRef(CharRef<'a>),
}

impl<'a> Token<'a> {
    /// The token's bytes, exactly as they stand in the input.
    #[inline]
    pub fn raw(&self) -> &'a BStr {
        self.parts().1.raw()
    }

    /// The token's [bytes](Self::raw) as text. The text is borrowed, unless the bytes are not valid UTF-8.
    ///
    /// ```
    /// let sources: Vec<_> = tagstream::tokenize("<P>R&amp;D").map(|token| token.source()).collect();
    /// assert_eq!(sources, ["<P>", "R&amp;D"]);
    /// ```
    #[inline]
    pub fn source(&self) -> Cow<'a, str> {
        self.parts().1.source()
    }

    /// Where the token stands, in bytes from the start of the stream.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.parts().1.span()
    }

    /// Copies the token's bytes, so that it can outlive the input or the next `feed`.
    pub fn into_owned(self) -> OwnedToken {
        OwnedToken::from(self)
    }
}
