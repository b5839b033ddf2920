//! Visible text, from a stream or a tree.

pub(super) mod events;
pub(super) mod lines;
mod options;
mod stream;
#[cfg(feature = "tree")]
mod tree;
pub(super) mod words;

pub use options::TextOptions;
pub use stream::{Text, text};
