//! What pipelines want from a page: its text, Markdown, main content, metadata, tables and URLs.
//!
//! A [`Part`] of a tree gives its text, Markdown, HTML, links and tables. It is the whole page, the
//! [`main_content`] or a selection. `metadata`, with the feature of that name, gives what the page declares.
//!
//! With no tree, [`text`] and [`Text`] give the visible text, [`link`] and `Links` the hyperlinks, and [`Urls`] every
//! URL with its place and link text.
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
mod headline;
#[cfg(feature = "tree")]
mod html;
#[cfg(feature = "tree")]
mod main_content;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "metadata")]
mod metadata;
#[cfg(feature = "tree")]
mod part;
mod shown;
mod table;
mod text;
mod urls;

#[cfg(feature = "tree")]
pub use main_content::main_content;
#[cfg(feature = "markdown")]
pub use markdown::MarkdownOptions;
#[cfg(feature = "metadata")]
pub use metadata::{Item, ItemValue, Link, Metadata, metadata};
#[cfg(feature = "tree")]
pub use part::Part;
#[cfg(feature = "tree")]
pub use table::cells::{Table, tables};
pub use text::{Text, TextOptions, text};
#[cfg(feature = "url")]
pub use urls::Links;
#[cfg(all(feature = "tree", feature = "url"))]
pub use urls::resolver::Resolver;
pub use urls::{FoundUrl, UrlKind, UrlOptions, Urls, link};

#[cfg(feature = "url")]
pub use crate::url::{BaseUrl, BaseUrlError};
