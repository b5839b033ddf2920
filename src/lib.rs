//! A zero-copy streaming HTML tokenizer, with encoding detection, a WHATWG tree builder, CSS
//! selectors, a rewriter and a sanitizer on top of it.
//!
//! ```
//! use tagstream::{Dialect, Options, Token};
//!
//! let html = r#"<p>See <A HREF="/menu?a=1&amp;b=2">the menu</A>"#;
//! let mut links = Vec::new();
//! for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
//!     if let Token::StartTag(tag) = token && tag.is("a") {
//!         links.extend(tag.attr("href"));
//!     }
//! }
//! assert_eq!(links, ["/menu?a=1&b=2"]);
//! ```
//!
//! | to | use | feature |
//! |---|---|---|
//! | tokenize a document in memory | [`tokenize`], [`Options::tokenize`] | |
//! | tokenize chunks as they come | [`Tokenizer`] | |
//! | write tokens back as HTML | `write` | `tree` (default) |
//! | get callbacks, as from Python's `HTMLParser` | [`push`] | |
//! | escape or unescape text | [`escape()`], [`unescape()`], [`entities`] | |
//! | get a page's text, Markdown or URLs | [`extract`] | `markdown` for Markdown, `url` to resolve |
//! | get its main content, tables or metadata | [`extract`] | `tree` (default); `metadata` |
//! | find parse errors | [`check`] | |
//! | snapshot tokens | [`snapshot`], or `Serialize` | `serde` for the latter |
//! | read bytes in any encoding | `encoding`, `io` | `encoding` (default); `tokio` or `futures` for async |
//! | follow a browser's structure on a stream | [`stream`] | |
//! | build the tree that a browser builds | `tree` | `tree` (default) |
//! | find elements by CSS selector | `select` | `select` |
//! | edit a page as it streams past | `rewrite` | `rewrite` |
//! | clean untrusted HTML | `sanitize` | `sanitize` (default) |
//!
//! Malformed markup is never an error, and nothing panics on any input. Tokenizing is not
//! sanitizing; and wherever security depends on the tokens, choose [`Dialect::Whatwg`].
//!
//! The [`manual`] has a page for each topic.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "tree")]
mod arena;
pub mod check;
mod construct;
#[cfg(feature = "tree")]
pub mod edit;
#[cfg(feature = "encoding")]
pub mod encoding;
pub mod entities;
mod error;
mod escape;
pub mod extract;
mod fed;
#[cfg(feature = "encoding")]
pub mod io;
mod names;
pub mod push;
#[cfg(feature = "rewrite")]
pub mod rewrite;
#[cfg(feature = "sanitize")]
pub mod sanitize;
mod scan;
#[cfg(feature = "select")]
pub mod select;
#[cfg(feature = "tree")]
mod serialize;
pub mod stream;
mod token;
mod tokenizer;
#[cfg(feature = "tree")]
pub mod tree;
mod unescape;
mod url;
#[cfg(feature = "tree")]
pub mod write;

#[doc(no_inline)]
pub use bstr::{self, BStr};

pub use error::Error;
pub use escape::{escape, escape_into, escape_text, escape_text_into};
pub use names::is_void;
#[doc(hidden)]
pub use scan::VectorPath;
pub use token::{
    Attribute, Attributes, CData, CharRef, Comment, Data, Decl, Dialect, Discarded, Doctype,
    EndTag, LineIndex, OwnedToken, Pi, Position, StartTag, Token, snapshot,
};
pub use tokenizer::{
    CDATA_CONTENT_ELEMENTS, Input, Options, RCDATA_CONTENT_ELEMENTS, RingBuffer, State, Tokenizer,
    Tokens, tokenize,
};
pub use unescape::{unescape, unescape_attribute, unescape_attribute_into, unescape_into};

/// The manual, a topic a page. It has no code to import.
// `build.rs` makes the pages from `docs/`. Their examples run only with the features that they use.
#[cfg(all(doc, any(not(doctest), all(feature = "cli", feature = "tokio"))))]
pub mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));

    #[cfg(doctest)]
    #[doc = include_str!("../README.md")]
    struct Readme;
}
