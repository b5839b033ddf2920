//! The standard's parse errors, each with its code and its place.
//!
//! Malformed markup never stops a parse, so errors are only worked out on request.

mod code;
mod error;
mod token;

pub use code::Code;
pub use error::ParseError;
pub use token::TokenErrors;
