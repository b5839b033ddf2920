//! A fast and correct way to read HTML.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "encoding")]
pub mod encoding;
pub mod entities;
mod escape;
pub mod extract;
#[cfg(feature = "encoding")]
pub mod io;
pub mod push;
#[cfg(feature = "sanitize")]
pub mod sanitize;
mod scan;
mod token;
mod tokenizer;
#[cfg(feature = "tree")]
pub mod tree;
mod unescape;

pub use bstr::BStr;

pub use escape::{escape, escape_into, escape_text, escape_text_into};
pub use scan::VectorPath;
pub use token::{
    Attribute, Attributes, CData, CharRef, Comment, Data, Decl, Dialect, Discarded, Doctype,
    EndTag, OwnedToken, Pi, Position, StartTag, Token, snapshot,
};
pub use tokenizer::{
    CDATA_CONTENT_ELEMENTS, HoldLimitError, Input, Options, RCDATA_CONTENT_ELEMENTS, RingBuffer,
    State, Tokenizer, Tokens, tokenize,
};
pub use unescape::{unescape, unescape_attribute, unescape_attribute_into, unescape_into};
