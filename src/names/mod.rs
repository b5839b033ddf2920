//! Element and attribute names as small integers, and every list of elements, each written once.

// Some lists are only for layers behind a feature, and `cli` has them all.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod category;
mod display;
mod foreign;
mod known;
mod namespace;
mod text;
pub(crate) mod urls;

pub(crate) use category::HEADINGS;
pub use category::is_void;
pub(crate) use foreign::Role;
pub(crate) use known::{KNOWN, Name, known_attribute, known_element};
pub use namespace::Namespace;
pub(crate) use text::{RAW_TEXT_ELEMENTS, RCDATA_ELEMENTS, TextContent};
