//! What pipelines want from a page: its visible text, its Markdown and its URLs.
//!
//! | to get | from a stream | from a tree |
//! |---|---|---|
//! | visible text | [`text`], [`Text`] | `Node::visible_text` |
//! | Markdown | | `Node::to_markdown`, with the feature `markdown` |
//! | hyperlinks | [`link`] | |
//! | every URL, with its place and link text | [`Urls`] | |
//!
//! Tokens for [`link`] must be in [`Dialect::Whatwg`](crate::Dialect::Whatwg).
//!
//! ```
//! use tagstream::{Dialect, Options, extract};
//!
//! let html = "<h1>Tea</h1><script>x()</script><p>Green  or <a href=' /black '>black</a>";
//! assert_eq!(extract::text(html)?, "Tea\nGreen or black");
//! let tokens = Options::new().dialect(Dialect::Whatwg).tokenize(html);
//! assert_eq!(Vec::from_iter(tokens.filter_map(extract::link)), ["/black"]);
//! # Ok::<(), tagstream::Error>(())
//! ```

mod display;
mod event_text;
mod formula;
mod highlighters;
mod lines;
mod link;
#[cfg(feature = "tree")]
mod main_content;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "tree")]
mod node;
mod options;
mod steps;
mod style;
mod table;
mod text;
mod urls;
mod viewer;
mod words;

pub use link::link;
#[cfg(feature = "tree")]
pub use main_content::{MainContent, main_content};
#[cfg(feature = "markdown")]
pub use markdown::MarkdownOptions;
pub use options::TextOptions;
pub use text::{Text, text};
pub use urls::{FoundUrl, UrlKind, UrlOptions, Urls};

#[cfg(feature = "url")]
pub use crate::url::{BaseUrl, BaseUrlError};
