//! What all eight views of a token have in common.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use bstr::BStr;

use super::{CData, CharRef, Comment, Data, Decl, EndTag, Kind, Lexeme, Pi, StartTag, Token};

/// Each view has the name of its [`Kind`] and of its variant of [`Token`].
macro_rules! views {
    ($($view:ident $as_view:ident),*) => {
        $(impl<'a> $view<'a> {
            /// The token's bytes, exactly as they stand in the input.
            #[inline]
            pub fn raw(&self) -> &'a BStr {
                self.0.raw()
            }

            /// The token's [bytes](Self::raw) as text. The text is borrowed, unless the bytes are not valid UTF-8.
            #[inline]
            pub fn source(&self) -> Cow<'a, str> {
                self.0.source()
            }

            /// Where the token stands, in bytes from the start of the stream.
            #[inline]
            pub fn span(&self) -> Range<u64> {
                self.0.span()
            }
        }

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?} at {:?})", stringify!($view), self.raw(), self.span())
            }
        })*

        impl fmt::Debug for Token<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$view(view) => view.fmt(f),)*
                }
            }
        }

        impl<'a> Token<'a> {
            $(
                #[doc = concat!("The token, if it is a [`", stringify!($view), "`].")]
                #[inline]
                pub fn $as_view(self) -> Option<$view<'a>> {
                    if let Self::$view(view) = self { Some(view) } else { None }
                }
            )*

            #[inline]
            pub(crate) fn new(kind: Kind, lexeme: Lexeme<'a>) -> Self {
                match kind {
                    $(Kind::$view => Self::$view($view(lexeme)),)*
                }
            }

            #[inline]
            pub(super) fn parts(&self) -> (Kind, Lexeme<'a>) {
                match *self {
                    $(Self::$view(view) => (Kind::$view, view.0),)*
                }
            }

            /// The name that the text and serde forms give this kind of token.
            pub(super) fn kind_name(&self) -> &'static str {
                match self {
                    $(Self::$view(_) => stringify!($view),)*
                }
            }
        }
    };
}

views! {
    StartTag as_start_tag,
    EndTag as_end_tag,
    Data as_data,
    Comment as_comment,
    Decl as_decl,
    Pi as_pi,
    CData as_cdata,
    CharRef as_char_ref
}
