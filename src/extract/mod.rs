//! What pipelines want from a page: its visible text, its Markdown and its URLs.
//!
//! | to get | from a stream | from a tree |
//! |---|---|---|
//! | visible text | [`Text`] | `Node::visible_text` |
//! | Markdown | | `Node::to_markdown`, with the feature `markdown` |
//! | hyperlinks | [`link`] | |
//! | every URL, with its place and link text | [`Urls`] | |
//!
//! Tokens must be in [`Dialect::Whatwg`](crate::Dialect::Whatwg).
//!
//! ```
//! use tagstream::{Dialect, Options, extract};
//!
//! let html = "<h1>Tea</h1><script>x()</script><p>Green  or <a href=' /black '>black</a>";
//! let (mut extractor, mut text, mut links) = (extract::Text::new(), String::new(), Vec::new());
//! for token in Options::new().dialect(Dialect::Whatwg).tokenize(html) {
//!     extractor.push(token, &mut text);
//!     links.extend(extract::link(token));
//! }
//! assert_eq!(text, "Tea\nGreen or black");
//! assert_eq!(links, ["/black"]);
//! ```

#[cfg(feature = "url")]
mod base;
mod display;
mod event_text;
mod lines;
mod link;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "tree")]
mod node;
mod options;
#[cfg(feature = "tree")]
mod shown;
mod style;
mod text;
mod urls;
mod words;

#[cfg(feature = "url")]
pub use base::{BaseUrl, BaseUrlError};
pub use link::link;
#[cfg(feature = "markdown")]
pub use markdown::MarkdownOptions;
pub use options::TextOptions;
pub use text::Text;
pub use urls::{FoundUrl, UrlKind, UrlOptions, Urls};
