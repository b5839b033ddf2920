//! A zero-copy streaming HTML tokenizer, with encoding detection, a WHATWG tree builder and a
//! sanitizer on top of it.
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
//! | get callbacks, as from Python's `HTMLParser` | [`push`] | |
//! | escape or unescape text | [`escape()`], [`unescape()`], [`entities`] | |
//! | get a page's text, Markdown or URLs | [`extract`] | `markdown` for Markdown, `url` to resolve |
//! | find parse errors | [`check`] | |
//! | snapshot tokens | [`snapshot`], or `Serialize` | `serde` for the latter |
//! | read bytes in any encoding | `encoding`, `io` | `encoding` (default); `tokio` or `futures` for async |
//! | follow a browser's structure on a stream | [`stream`] | |
//! | build the tree that a browser builds | `tree` | `tree` (default) |
//! | find elements by CSS selector | `select` | `select` |
//! | clean untrusted HTML | `sanitize` | `sanitize` (default) |
//!
//! Malformed markup is never an error, and nothing panics on any input. Tokenizing is not
//! sanitizing; and wherever security depends on the tokens, choose [`Dialect::Whatwg`].
//!
//! The manual is in the `docs` folder of the source.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "tree")]
mod arena;
pub mod check;
mod construct;
#[cfg(feature = "encoding")]
pub mod encoding;
pub mod entities;
mod escape;
pub mod extract;
#[cfg(feature = "encoding")]
pub mod io;
mod names;
pub mod push;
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

#[doc(no_inline)]
pub use bstr::{self, BStr};

pub use escape::{escape, escape_into, escape_text, escape_text_into};
pub use names::is_void;
pub use scan::VectorPath;
pub use token::{
    Attribute, Attributes, CData, CharRef, Comment, Data, Decl, Dialect, Discarded, Doctype,
    EndTag, LineIndex, OwnedToken, Pi, Position, StartTag, Token, snapshot,
};
pub use tokenizer::{
    CDATA_CONTENT_ELEMENTS, HoldLimitError, Input, Options, RCDATA_CONTENT_ELEMENTS, RingBuffer,
    State, Tokenizer, Tokens, tokenize,
};
pub use unescape::{unescape, unescape_attribute, unescape_attribute_into, unescape_into};

/// Runs the code in the README and the manual as doctests.
#[cfg(all(doctest, feature = "rewrite", feature = "sanitize", feature = "tokio"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/streaming.md")]
    struct Streaming;
    #[doc = include_str!("../docs/dialects.md")]
    struct Dialects;
    #[doc = include_str!("../docs/python.md")]
    struct Python;
    #[doc = include_str!("../docs/snapshots.md")]
    struct Snapshots;
    #[doc = include_str!("../docs/encodings.md")]
    struct Encodings;
    #[doc = include_str!("../docs/trees.md")]
    struct Trees;
    #[doc = include_str!("../docs/sanitizing.md")]
    struct Sanitizing;
    #[doc = include_str!("../docs/sanitizer-policies.md")]
    struct SanitizerPolicies;
    #[cfg(feature = "css")]
    #[doc = include_str!("../docs/sanitizer-presets.md")]
    struct SanitizerPresets;
    #[doc = include_str!("../docs/ammonia.md")]
    struct Ammonia;
    #[cfg(feature = "select")]
    #[doc = include_str!("../docs/selectors.md")]
    struct Selectors;
    #[cfg(feature = "markdown")]
    #[doc = include_str!("../docs/extracting.md")]
    struct Extracting;
    #[doc = include_str!("../docs/checking.md")]
    struct Checking;
}
