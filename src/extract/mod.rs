//! What pipelines want from a page: its text, Markdown, main content, metadata, tables and URLs.
//!
//! | to get | from a stream | from a tree |
//! |---|---|---|
//! | visible text | [`text`], [`Text`] | `Node::visible_text` |
//! | Markdown | | `Node::to_markdown`, with the feature `markdown` |
//! | the main content | | `main_content` |
//! | what the page declares | | `metadata`, with the feature `metadata` |
//! | tables | | `tables` |
//! | hyperlinks | [`link`] | `Resolver::links`, with the feature `url` |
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

#[cfg(feature = "tree")]
mod main_content;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "metadata")]
mod metadata;
mod shown;
mod table;
mod text;
mod urls;

#[cfg(feature = "tree")]
pub use main_content::{MainContent, main_content};
#[cfg(feature = "markdown")]
pub use markdown::MarkdownOptions;
#[cfg(feature = "metadata")]
pub use metadata::{Item, ItemValue, Link, Metadata, metadata};
#[cfg(feature = "tree")]
pub use table::cells::{Table, tables};
pub use text::{Text, TextOptions, text};
#[cfg(all(feature = "tree", feature = "url"))]
pub use urls::tree::Resolver;
pub use urls::{FoundUrl, UrlKind, UrlOptions, Urls, link};

#[cfg(feature = "url")]
pub use crate::url::{BaseUrl, BaseUrlError};
