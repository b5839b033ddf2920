//! What all eight views of a token have in common.

use std::ops::Range;

use bstr::BStr;

use super::{CData, CharRef, Comment, Data, Decl, EndTag, Kind, Lexeme, Pi, StartTag, Token};

/// Each view has the name of its [`Kind`] and of its variant of [`Token`].
macro_rules! views {
    ($($view:ident),*) => {
        $(impl<'a> $view<'a> {
            /// The token's bytes, exactly as they stand in the input.
            #[inline]
            pub fn raw(&self) -> &'a BStr {
                self.0.raw()
            }

            /// Where the token stands, in bytes from the start of the stream.
            #[inline]
            pub fn span(&self) -> Range<u64> {
                self.0.span()
            }
        })*

        impl<'a> Token<'a> {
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

views!(StartTag, EndTag, Data, Comment, Decl, Pi, CData, CharRef);
