//! The verbs that edit an element, on a stream and in a tree alike.
//!
//! The rewriter and `Document::edit` both lend an [`ElementEditor`], and both follow the rules here
//! for what an edit may do where. [The manual](crate::manual::rewriting) describes them.

mod attributes;
mod context;
mod edits;
mod element;
pub(crate) mod error;
mod markup;

pub(crate) use attributes::{Attributes, check_attribute_name};
pub(crate) use context::{Context, check_element_name};
pub use edits::Side;
pub(crate) use edits::{Addition, Edits, Form, Removal};
pub(crate) use element::Lends;
pub use element::{ElementEditor, InTree, Place};
pub(crate) use error::EditError;
