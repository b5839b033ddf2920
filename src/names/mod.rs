//! Element and attribute names as small integers, and every list of elements, each written once.

mod category;
mod known;
mod namespace;
#[cfg(feature = "sanitize")]
pub(crate) mod urls;

pub(crate) use known::{KNOWN, Name, known_attribute, known_element};
pub use namespace::Namespace;
