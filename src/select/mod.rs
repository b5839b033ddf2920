//! CSS selectors, which match what a browser's `querySelectorAll` does.
//!
//! A [`Selector`] runs on a tree through [`Node::select`](crate::tree::Node::select) and its kin. On a
//! stream, [`Matches`] finds start tags, [`Subtrees`] whole elements, and [`MarkedStream`] marks every event.
//!
//! ```
//! use tagstream::{select::Selector, tree};
//!
//! let links = Selector::parse("nav a[href]")?;
//! let document = tree::parse("<nav><a href=/menu>Menu</a><a>Soon</a></nav><a href=/top>Top</a>")?;
//! let found: Vec<_> = document.select(&links).filter_map(|link| link.attr("href")).collect();
//! assert_eq!(found, ["/menu"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attribute;
mod capture;
mod compile;
mod edit;
mod error;
mod forward;
mod grammar;
mod hash;
mod marked;
mod matches;
mod names;
mod program;
mod query;
mod selector;
mod subtrees;
mod syntax;
mod words;

pub use error::{SelectorError, SelectorErrorKind};
pub(crate) use forward::Matcher;
pub use marked::{MarkedEvent, MarkedStream};
pub use matches::{Match, Matches};
pub use query::Select;
pub use selector::Selector;
pub use subtrees::{Subtree, Subtrees};
