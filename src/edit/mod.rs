//! The verbs that edit a node, on a stream and in a tree alike.
//!
//! The rewriter and `Document::edit` both lend an [`ElementEditor`], and both follow the rules here
//! for what an edit may do where. [The manual](crate::manual::rewriting) describes them.

mod attributes;
mod context;
mod edits;
mod element;
pub(crate) mod error;
mod markup;
mod node;
pub(crate) mod xml;

pub(crate) use attributes::{Attributes, check_attribute_name};
pub(crate) use context::{Context, check_element_name};
pub use edits::Side;
pub(crate) use edits::{Addition, Edits, Form, Removal};
pub(crate) use element::Identity;
pub use element::{ElementEditor, Host, InTree};
pub(crate) use error::EditError;
pub(crate) use node::Lends;
pub use node::NodeEditor;
