//! The standard's parse errors, each with its code and its place.
//!
//! Malformed markup never stops a parse, so errors are only worked out on request. They are about
//! syntax, not content models or accessibility. [The manual](crate::manual::checking) lists every code.
//!
//! ```
//! use tagstream::check;
//!
//! check::fragment("<ul><li>Tea<li>Milk</ul>")?.assert_no_errors();
//!
//! assert_eq!(
//!     check::fragment("<div><span>Tea</div>")?.to_string(),
//!     "1:6 unclosed-element: `<span>` has no end tag before `</div>` (see 1:15)\n"
//! );
//! # Ok::<(), tagstream::stream::Error>(())
//! ```
//!
//! | for | use |
//! |---|---|
//! | a page in memory | [`document`], [`fragment`], [`Report`] |
//! | chunks as they come | [`Checker`] |
//! | one token | [`Token::errors`](crate::Token::errors) |

mod checker;
mod code;
mod error;
mod report;
mod token;
mod tree;

pub use checker::Checker;
pub use code::Code;
pub use error::ParseError;
pub use report::{Report, document, fragment};
pub use token::TokenErrors;
