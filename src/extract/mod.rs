//! The visible text and the links of a page, a token at a time and in constant memory.
//!
//! Both expect tokens in [`Dialect::Whatwg`](crate::Dialect::Whatwg).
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
#[cfg(feature = "tree")]
mod display;
#[cfg(feature = "tree")]
mod lines;
mod link;
#[cfg(feature = "markdown")]
mod markdown;
#[cfg(feature = "tree")]
mod node;
#[cfg(feature = "tree")]
mod options;
#[cfg(feature = "tree")]
mod shown;
#[cfg(feature = "tree")]
mod style;
mod text;
#[cfg(feature = "tree")]
mod words;

#[cfg(feature = "url")]
pub use base::{BaseUrl, BaseUrlError};
pub use link::link;
#[cfg(feature = "markdown")]
pub use markdown::MarkdownOptions;
#[cfg(feature = "tree")]
pub use options::TextOptions;
pub use text::Text;
